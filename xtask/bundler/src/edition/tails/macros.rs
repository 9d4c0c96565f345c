//! Macros such as the usual `max!`, whose rules are a block around one expression.
//!
//! In edition 2024 that block would drop the temporaries of the caller's arguments, and older
//! editions do not mind whether it is there.

use syn::{Expr, ExprBlock, Stmt};

use crate::edition::edits::{Edits, bytes};
use crate::edition::functions::Lines;
use crate::edition::{syntax, temporaries};
use crate::model::tokens::Tokens;

pub fn unwrap(text: &str, lines: &Lines) -> Edits {
    syntax::on_tokens(text, |tokens, at, edits| {
        let rules = tokens.macro_rules(at).map(|(_, rules)| rules.stream());
        for body in rules.into_iter().flat_map(syntax::rule_bodies) {
            if let [Stmt::Expr(Expr::Block(ExprBlock { label, block, .. }), None)] = &body[..]
                && label.is_none()
                && block.stmts.len() == 1
                && lines.hold(block.brace_token.span.open())
                && let Some(tail) =
                    temporaries::tail(block).filter(|it| temporaries::are_left_by(it))
            {
                let (open, close) = match tail {
                    Expr::Binary(_) | Expr::Call(_) | Expr::If(_) => ("", ""),
                    Expr::Match(_) | Expr::MethodCall(_) => ("", ""),
                    // A block makes a value of what may be a place.
                    _ => ("::core::convert::identity(", ")"),
                };
                let (whole, tail) = (block.brace_token.span.join().byte_range(), bytes(tail));
                edits.replace(whole.start..whole.start + 1, "");
                edits.insert(tail.start, open);
                edits.insert(tail.end, close);
                edits.replace(whole.end - 1..whole.end, "");
            }
        }
    })
}

#[cfg(test)]
mod tests {
    use super::unwrap;
    use crate::edition::tests::rewritten;

    #[test]
    fn only_a_block_of_one_expression_goes() {
        let with = |body| format!("macro_rules! m {{ ($a:expr, $($s:stmt)*) => {{{body}}} }}");
        for (before, after) in [
            ("{f($a)}", "f($a)"),
            ("{$a}", "::core::convert::identity($a)"),
            ("{let b = 1; f($a, b)}", "{let b = 1; f($a, b)}"),
            ("{$($s)*}", "{$($s)*}"),
            ("{f($a)} g()", "{f($a)} g()"),
            ("{1}", "{1}"),
        ] {
            assert_eq!(rewritten(&with(before), unwrap), with(after));
        }
    }
}
