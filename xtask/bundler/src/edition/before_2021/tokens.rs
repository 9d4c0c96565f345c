//! What older editions spell differently, found on tokens.
//!
//! rustc's lints miss macros that only other crates expand, and code for other targets.

use proc_macro2::{Delimiter, Group, Literal, TokenTree};

use crate::edition::edits::{Edits, bytes};
use crate::edition::syntax::{is_fragment_kind, on_tokens};
use crate::model::tokens::{Tokens, list, split_commas, walk};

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

/// Spells out what edition 2021 reads differently: a panic's lone message was a value and not a
/// format string, `pat` matched no alternatives, and `...` was `..=`.
pub fn keep_meaning(text: &str) -> Edits {
    on_tokens(text, |tokens, at, edits| {
        if let Some((_, arguments)) = tokens.macro_call(at) {
            let arguments = list(arguments.stream());
            if tokens.is_any_word(at, &["panic", "unreachable"]) {
                keep_message(&arguments, 0, edits);
            } else if tokens.is_any_word(at, &["assert", "debug_assert"]) {
                keep_message(&arguments, 1, edits);
            }
        } else if is_fragment_kind(tokens, at, "pat") {
            edits.replace(bytes(&tokens[at]), "pat_param");
        } else if tokens.follows(at + 1, "...") && ends_range_pattern(tokens, at + 1) {
            edits.replace(bytes(&tokens[at]), "=");
        }
    })
}

/// The path of the old `panic!`, and its definition for the crate's root.
pub const HELPER: (&str, &str) = ("$crate::panic_2018", PANIC);
const PANIC: &str = "
#[macro_export]
macro_rules! panic_2018 {
    ($payload:expr $(,)?) => { ::std::panic::panic_any($payload) };
    ($($message:tt)*) => { ::std::panic!($($message)*) };
}
";

/// Where an exported macro hands its arguments to `panic!`, only a caller knows how many they are.
pub fn keep_payloads(text: &str) -> Edits {
    on_tokens(text, |tokens, at, edits| {
        let is_export =
            |(_, brackets): (_, &Group)| list(brackets.stream()).is_word(0, "macro_export");
        let rules = (tokens.attribute(at).is_some_and(is_export))
            .then(|| (at..tokens.len()).find_map(|at| tokens.macro_rules(at)));
        let Some((_, rules)) = rules.flatten() else {
            return;
        };
        walk(rules.stream(), &mut |tokens, at| {
            if let Some((callee, arguments)) = tokens.macro_call(at)
                && callee == "panic"
                && !tokens.follows(at, "::")
                && list(arguments.stream()).is_punct(0, '$')
            {
                edits.replace(bytes(callee), HELPER.0);
            }
        });
    })
}

/// Whether the literal or name at `at` ends the pattern of a `match` arm.
fn ends_range_pattern(tokens: &[TokenTree], at: usize) -> bool {
    let end = at + 1 + usize::from(tokens.is_punct(at, '$') || tokens.is_punct(at, '-'));
    tokens.is_operator(end, "=>") || tokens.is_punct(end, '|') || tokens.is_word(end, "if")
}

/// Protects the message if it is argument number `position` and the last one.
fn keep_message(arguments: &[TokenTree], position: usize, edits: &mut Edits) {
    let parts: Vec<_> = split_commas(arguments).collect();
    let Some([message]) = parts.get(position..) else {
        return;
    };
    if let ([literal], Some(text)) = (message, message.string(0)) {
        if text.contains(['{', '}']) {
            let escaped = Literal::string(&text.replace('{', "{{").replace('}', "}}"));
            edits.replace(bytes(literal), escaped.to_string());
        }
        return;
    }
    // A repetition may bring more arguments, and a comma may be one of `f::<A, B>()`.
    let repeats = |at| arguments.is_punct(at, '$') && arguments.group(at + 1).is_some();
    let is_expression = |part: &&[TokenTree]| {
        let written = part.iter().filter(|token| token.to_string() != "$");
        syn::parse2::<syn::Expr>(written.cloned().collect()).is_ok()
    };
    if !(0..arguments.len()).any(repeats) && parts.iter().all(is_expression) {
        edits.before(&message[0], "\"{}\", ");
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn paths_of_2015_start_at_the_root() {
        let text = "use {a::b, std::c, self::d}; pub(in e) fn f() { ::g(::std::h) }";
        assert_eq!(
            anchor_paths(text).apply(text).unwrap(),
            "use {crate::a::b, ::std::c, self::d}; pub(in crate::e) fn f() { crate::g(::std::h) }"
        );
    }

    #[test]
    fn a_no_std_crate_keeps_its_own_std() {
        let text = "use core as std; use std::a;";
        let edited = anchor_paths(text).apply(text).unwrap();
        assert_eq!(edited, "extern crate core as std; use ::std::a;");
    }

    #[test]
    fn a_lone_message_is_no_format_string() {
        let text = r#"panic!("{}"); assert!(a, $m); panic!(f(1)); $p:pat; 1...2 => 3"#;
        assert_eq!(
            keep_meaning(text).apply(text).unwrap(),
            r#"panic!("{{}}"); assert!(a, "{}", $m); panic!("{}", f(1)); $p:pat_param; 1..=2 => 3"#
        );
        let kept = r#"panic!("a"); panic!("{}", 1); panic!($($t)*); assert!(f::<A, B>())"#;
        assert_eq!(keep_meaning(kept).apply(kept).unwrap(), kept);
    }
}
