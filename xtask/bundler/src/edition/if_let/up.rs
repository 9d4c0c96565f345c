//! The `if let` of edition 2021, for a newer one.

use syn::visit::{self, Visit};
use syn::{Expr, ExprIf, ExprLet};

use super::{holds_temporaries, leaves, next_branch, open_match};
use crate::edition::edits::{Edits, bytes};
use crate::edition::functions::Lines;
use crate::edition::syntax;

/// `if let P = E { A } else { B }` as `match E { P => { A }, _ => { B } }`.
pub fn hold_through_else(text: &str, lines: &Lines) -> Edits {
    let edits = Edits::default();
    let mut holding = Holding { text, lines, edits };
    syntax::visit(text, &mut holding);
    holding.edits
}

struct Holding<'t> {
    text: &'t str,
    lines: &'t Lines,
    edits: Edits,
}

impl Holding<'_> {
    fn test_to_match<'e>(&self, branch: &'e ExprIf) -> Option<&'e ExprLet> {
        let Expr::Let(test) = &*branch.cond else {
            return None;
        };
        let may_differ = holds_temporaries(&branch.cond)
            && (branch.else_branch.is_some() || !leaves(&branch.then_branch));
        (may_differ && self.lines.hold(branch.if_token.span)).then_some(test)
    }
}

impl Visit<'_> for Holding<'_> {
    fn visit_macro(&mut self, call: &syn::Macro) {
        syntax::visit_inside(call, self);
    }

    fn visit_expr_if(&mut self, branch: &ExprIf) {
        let other = branch.else_branch.as_ref();
        let Some(test) = self.test_to_match(branch) else {
            let next = next_branch(branch).filter(|next| self.test_to_match(next).is_some());
            let Some(next) = next else {
                return visit::visit_expr_if(self, branch);
            };
            self.edits.before(next, "{ ");
            visit::visit_expr_if(self, branch);
            return self.edits.after(next, " }");
        };
        let start = bytes(&branch.if_token).start;
        let arm = open_match(self.text, test, &mut self.edits, start);
        self.visit_expr(&test.expr);
        self.edits.after(&test.expr, arm);
        self.visit_block(&branch.then_branch);
        self.edits.after(&branch.then_branch, ",");
        match other {
            Some((keyword, other)) => {
                self.edits.replace(bytes(keyword), "_ =>");
                self.visit_expr(other);
                self.edits.after(other, " }");
            }
            None => self.edits.after(&branch.then_branch, " _ => {} }"),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::edition::tests::rewritten;

    #[test]
    fn each_if_let_of_a_chain_becomes_a_match() {
        assert_eq!(
            rewritten(
                "if a {1} else if let P = f() {2} else if let Q = q {3} else {4}",
                hold_through_else
            ),
            "if a {1} else { match f() { P => {2}, _ => if let Q = q {3} else {4} } }"
        );
    }

    #[test]
    fn so_does_one_in_a_macro() {
        let with =
            |body| format!("macro_rules! m {{ ($p:pat, $e:expr, $b:block) => {{ {body} }} }}");
        assert_eq!(
            rewritten(&with("$(if let $p = $e $b)*"), hold_through_else),
            with("$(match $e { $p => $b, _ => {} })*")
        );
    }
}
