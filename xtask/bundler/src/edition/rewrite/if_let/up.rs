//! The `if let` of edition 2021, for a newer one.

use syn::visit::{self, Visit};
use syn::{Expr, ExprIf, ExprLet};

use super::parts::{holds_temporaries, leaves, next_branch, open_match};
use crate::edition::edits::{Edits, bytes};
use crate::edition::rewrite::scope::Scope;

/// `if let P = E { A } else { B }` as `match E { P => { A }, _ => { B } }`.
pub fn hold_through_else(scope: &Scope) -> Edits {
    let edits = Edits::default();
    let mut holding = Holding { scope, edits };
    scope.visit(&mut holding);
    holding.edits
}

struct Holding<'t> {
    scope: &'t Scope<'t>,
    edits: Edits,
}

impl Holding<'_> {
    fn test_to_match<'e>(&self, branch: &'e ExprIf) -> Option<&'e ExprLet> {
        let Expr::Let(test) = &*branch.cond else {
            return None;
        };
        let may_differ = holds_temporaries(&branch.cond)
            && (branch.else_branch.is_some() || !leaves(&branch.then_branch));
        (may_differ && self.scope.holds(test.eq_token.span)).then_some(test)
    }
}

impl Visit<'_> for Holding<'_> {
    fn visit_macro(&mut self, call: &syn::Macro) {
        self.scope.visit_inside(call, self);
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
        let arm = open_match(self.scope.text, test, &mut self.edits, start);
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
    use crate::edition::rewrite::tests::rewritten;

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
}
