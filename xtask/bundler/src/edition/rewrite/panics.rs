//! Keeping the lone message of a panic a value, where edition 2021 would see a format string.

use proc_macro2::{Literal, TokenTree};

use super::scope::Scope;
use crate::edition::edits::{Edits, bytes, on_tokens};
use crate::model::tokens::{Tokens, list, split_commas};

pub fn keep_messages(scope: &Scope) -> Edits {
    on_tokens(scope.text, |tokens, at, edits| {
        let is_assertion = tokens.is_any_word(at, &["assert", "debug_assert"]);
        if (is_assertion || tokens.is_any_word(at, &["panic", "unreachable"]))
            && let Some((_, arguments)) = tokens.macro_call(at)
            && scope.holds(arguments.span())
        {
            keep_message(&list(arguments.stream()), usize::from(is_assertion), edits);
        }
    })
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
    use super::keep_messages;
    use crate::edition::rewrite::tests::rewritten;

    #[test]
    fn a_lone_message_is_no_format_string() {
        let text = rewritten(r#"panic!("{}"); assert!(a, $m)"#, keep_messages);
        assert_eq!(text, r#"panic!("{{}}"); assert!(a, "{}", $m)"#);
        let kept = r#"panic!("a"); panic!("{}", 1); panic!($($t)*); assert!(f::<A, B>())"#;
        assert_eq!(rewritten(kept, keep_messages), kept);
    }
}
