//! What older editions spell differently, found on tokens.
//!
//! rustc's lints miss macros that only other crates expand, and code for other targets.

use proc_macro2::{Delimiter, TokenTree};

use crate::edition::edits::{Edits, bytes, on_tokens};
use crate::model::tokens::{Tokens, list, split_commas};

/// In 2015, `use a::b` and `::a::b` both start at the crate's root.
pub fn anchor_paths(text: &str) -> Edits {
    on_tokens(text, |tokens, at, edits| {
        let is_restriction = at == 1 && tokens.follows_word(at, "in");
        let is_alias = |at| tokens.is_word(at, "core") && tokens.is_word(at + 2, "std");
        if tokens.follows_word(at, "use") && is_alias(at) {
            // A `no_std` crate's own `std`, which only this form lets `::std` find.
            edits.replace(bytes(&tokens[at - 1]), "extern crate");
        } else if tokens.starts_global_path(at) && !is_standard(tokens, at + 2) {
            edits.before(&tokens[at], "crate");
        } else if tokens.follows_word(at, "use") || is_restriction {
            anchor_import(&tokens[at..], edits);
        }
    })
}

fn anchor_import(path: &[TokenTree], edits: &mut Edits) {
    if let Some(tree) = path.group_in(0, Delimiter::Brace) {
        split_commas(&list(tree.stream())).for_each(|path| anchor_import(path, edits));
    } else if is_standard(path, 0) {
        edits.before(&path[0], "::");
    } else if path.ident(0).is_some() && !path.is_any_word(0, &["crate", "self", "super"]) {
        edits.before(&path[0], "crate::");
    }
}

fn is_standard(tokens: &[TokenTree], at: usize) -> bool {
    tokens.is_any_word(at, &["std", "core"])
}

/// Before 2021, `pat` matched no alternatives.
pub fn keep_patterns(text: &str) -> Edits {
    on_tokens(text, |tokens, at, edits| {
        let is_kind = tokens.follows(at, ":") && tokens.is_punct(at.wrapping_sub(3), '$');
        if is_kind && tokens.is_word(at, "pat") {
            edits.replace(bytes(&tokens[at]), "pat_param");
        }
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn paths_of_2015_start_at_the_root() {
        let text = "use {a::b, std::c, self::d}; pub(in e) fn f() { ::g(::std::h) }";
        assert_eq!(
            anchor_paths(text).apply(text).unwrap().text,
            "use {crate::a::b, ::std::c, self::d}; pub(in crate::e) fn f() { crate::g(::std::h) }"
        );
    }

    #[test]
    fn a_no_std_crate_keeps_its_own_std() {
        let text = "use core as std; use std::a;";
        let edited = anchor_paths(text).apply(text).unwrap().text;
        assert_eq!(edited, "extern crate core as std; use ::std::a;");
    }
}
