//! The macros that show their arguments as text, where even a blank is behaviour.

use std::collections::HashSet;

use crate::emit::relocate::Part;
use crate::model::tokens::{Tokens, name, walk};

/// `stringify` and every macro or alias in `parts` that may lead to it.
pub fn stringifiers(parts: &[Part]) -> HashSet<String> {
    let mut leads_to = Vec::new();
    for part in parts {
        part.walk(&mut |tokens, at| {
            let (Some(first), Some(defined)) = (tokens.ident(at), tokens.ident(at + 2)) else {
                return;
            };
            if tokens.is_word(at + 1, "as") {
                leads_to.push((name(defined), name(first)));
            } else if let Some((_, rules)) = tokens.macro_rules(at) {
                walk(
                    rules.stream(),
                    &mut |tokens, at| match tokens.macro_call(at) {
                        Some(_) if tokens.follows(at, "$") => {
                            leads_to.push((name(defined), "stringify".into()))
                        }
                        Some((callee, _)) => leads_to.push((name(defined), name(callee))),
                        None => {}
                    },
                );
            }
        });
    }
    let mut found = HashSet::from(["stringify".to_owned()]);
    while let Some(at) = leads_to.iter().position(|it| found.contains(&it.1)) {
        found.insert(leads_to.swap_remove(at).0);
    }
    found
}
