//! The macros that show their arguments as text, where even a blank is behaviour.

use std::collections::HashSet;

use crate::emit::relocate::Part;
use crate::model::tokens::{Tokens, find_all, name};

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
                leads_to.extend(find_all(rules.stream(), |tokens, at| {
                    let callee = name(tokens.macro_call(at)?.0);
                    // `$name!(…)` may be any macro.
                    let is_known = !tokens.follows(at, "$");
                    Some((
                        name(defined),
                        if is_known { callee } else { "stringify".into() },
                    ))
                }));
            }
        });
    }
    let mut found = HashSet::from(["stringify".to_owned()]);
    while let Some(at) = leads_to.iter().position(|it| found.contains(&it.1)) {
        found.insert(leads_to.swap_remove(at).0);
    }
    found
}
