//! The macros that show their arguments as text, where even a blank is behaviour.

use std::collections::HashSet;

use crate::emit::relocate::Part;
use crate::model::tokens::{Tokens, name, walk};

/// `stringify` and every macro or alias in `parts` that may lead to it.
pub fn stringifiers(parts: &[Part]) -> HashSet<String> {
    let mut leads_to = Vec::new();
    for part in parts {
        part.walk(&mut |tokens, at| {
            if let (Some((_, rules)), Some(caller)) = (tokens.macro_rules(at), tokens.ident(at + 2))
            {
                walk(rules.stream(), &mut |tokens, at| {
                    if let Some((callee, _)) = tokens.macro_call(at) {
                        let callee = if tokens.follows(at, "$") {
                            "stringify".into()
                        } else {
                            name(callee)
                        };
                        leads_to.push((name(caller), callee));
                    }
                });
            } else if let (Some(original), true, Some(alias)) = (
                tokens.ident(at),
                tokens.is_word(at + 1, "as"),
                tokens.ident(at + 2),
            ) {
                leads_to.push((name(alias), name(original)));
            }
        });
    }
    let mut found = HashSet::from(["stringify".to_owned()]);
    while let Some(at) = leads_to
        .iter()
        .position(|(_, callee)| found.contains(callee))
    {
        found.insert(leads_to.swap_remove(at).0);
    }
    found
}
