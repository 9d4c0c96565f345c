//! The `if let` of edition 2024, for an older one.

use syn::visit::{self, Visit};
use syn::{BinOp, Block, Expr, ExprIf};

use super::parts::{holds_temporaries, leaves, next_branch, open_match};
use crate::edition::edits::{Edits, bytes};
use crate::edition::rewrite::labels::fresh_label;
use crate::edition::rewrite::scope::Scope;
use crate::edition::rewrite::temporaries;

/// `if let P = E { A } else { B }` as `'choice: { if let P = E { break 'choice A } { B } }`, and
/// let chains as nested tests.
pub fn release_before_else(scope: &Scope) -> Edits {
    let mut releasing = Releasing {
        scope,
        edits: Edits::default(),
        choices: 0,
    };
    scope.visit(&mut releasing);
    releasing.edits
}

struct Releasing<'t> {
    scope: &'t Scope<'t>,
    edits: Edits,
    /// How many of the new labelled blocks are around this point.
    choices: usize,
}

/// The operands of the `&&`s in `condition`, each with the offset of what stands before it.
fn links(condition: &Expr, start: usize) -> Vec<(usize, &Expr)> {
    match condition {
        Expr::Binary(both) if matches!(both.op, BinOp::And(_)) && has_let(condition) => {
            let mut all = links(&both.left, start);
            all.push((bytes(&both.op).start, &both.right));
            all
        }
        single => vec![(start, single)],
    }
}

fn has_let(condition: &Expr) -> bool {
    match condition {
        Expr::Binary(both) => has_let(&both.left) || has_let(&both.right),
        other => matches!(other, Expr::Let(_)),
    }
}

fn is_chain(condition: &Expr) -> bool {
    matches!(condition, Expr::Binary(_)) && has_let(condition)
}

impl Releasing<'_> {
    /// Makes nested tests of `condition` and its keyword at `start`, and returns what ends them.
    fn open_tests(&mut self, start: usize, condition: &Expr) -> String {
        let mut closing = String::new();
        for (from, link) in links(condition, start) {
            if from != start {
                self.edits.insert(from, "{ ");
                closing.insert_str(0, " }");
            }
            if let Expr::Let(test) = link {
                let arm = open_match(self.scope.text, test, &mut self.edits, from);
                self.visit_expr(&test.expr);
                self.edits.after(&test.expr, arm);
                closing.insert_str(0, ", _ => {} }");
            } else {
                self.edits.replace(from..bytes(link).start, "if ");
                self.visit_expr(link);
            }
        }
        closing
    }

    /// One `if` and its block, which hands its value to `exit` if there is more to skip.
    fn branch(&mut self, branch: &ExprIf, exit: Option<&str>) {
        let (condition, block) = (&*branch.cond, &branch.then_branch);
        let exit = exit.filter(|_| !leaves(block));
        let ends = exit.is_none() && !leaves(block);
        let closing = if is_chain(condition) || (ends && holds_temporaries(condition)) {
            self.open_tests(bytes(&branch.if_token).start, condition)
        } else {
            self.visit_expr(condition);
            String::new()
        };
        match (exit, temporaries::tail(block)) {
            (None, _) => self.visit_block(block),
            (Some(label), Some(tail)) => {
                self.edits.before(tail, format!("break {label} "));
                self.visit_block(block);
            }
            (Some(label), None) => self.wrap(block, &format!("{{ break {label} ("), ") }"),
        }
        self.edits.after(block, closing);
    }

    fn wrap(&mut self, block: &Block, before: &str, after: &str) {
        self.edits.before(block, before);
        self.visit_block(block);
        self.edits.after(block, after);
    }

    /// A whole `if … else if … else`, as one statement for each branch.
    fn choice(&mut self, first: &ExprIf) {
        let label = fresh_label("choice", self.choices, &self.scope.text[bytes(first)]);
        self.choices += 1;
        self.edits.before(&first.if_token, format!("{label}: {{ "));
        for branch in chain(first) {
            let Some((keyword, other)) = &branch.else_branch else {
                self.branch(branch, None);
                self.edits.after(&branch.then_branch, ";");
                break;
            };
            self.branch(branch, Some(&label));
            let blanks = self.scope.text[bytes(keyword).end..].starts_with(' ');
            let keyword = bytes(keyword);
            (self.edits).replace(keyword.start..keyword.end + usize::from(blanks), "");
            match &**other {
                Expr::Block(last) if temporaries::are_left_by(other) => {
                    self.wrap(&last.block, &format!("break {label} ("), ");");
                }
                Expr::Block(last) => self.visit_block(&last.block),
                _ => {}
            }
        }
        self.edits.after(first, " }");
        self.choices -= 1;
    }

    /// Whether `condition` is one that edition 2021 rejects or reads differently.
    fn differs(&self, condition: &Expr) -> bool {
        let is_meant = |(_, link): &(_, &Expr)| matches!(link, Expr::Let(test) if self.scope.holds(test.eq_token.span));
        (is_chain(condition) || holds_temporaries(condition))
            && links(condition, 0).iter().any(is_meant)
    }
}

/// `first` and each `else if` after it.
fn chain(first: &ExprIf) -> impl Iterator<Item = &ExprIf> {
    std::iter::successors(Some(first), |branch| next_branch(branch))
}

impl Visit<'_> for Releasing<'_> {
    fn visit_macro(&mut self, call: &syn::Macro) {
        self.scope.visit_inside(call, self);
    }

    fn visit_expr(&mut self, expr: &Expr) {
        match expr {
            Expr::If(first) if chain(first).any(|it| self.differs(&it.cond)) => {
                match first.else_branch {
                    Some(_) => self.choice(first),
                    None => self.branch(first, None),
                }
            }
            Expr::While(it) if is_chain(&it.cond) && self.differs(&it.cond) => {
                let start = bytes(&it.while_token).start;
                self.edits.insert(start, "loop { ");
                let closing = self.open_tests(start, &it.cond);
                self.wrap(&it.body, "{ ", &format!("; continue }}{closing} break }}"));
            }
            _ => visit::visit_expr(self, expr),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::edition::rewrite::tests::rewritten;

    #[test]
    fn the_else_follows_the_test() {
        assert_eq!(
            rewritten(
                "loop { if let P = f() { a } else { break } }",
                release_before_else
            ),
            "loop { 'choice: { if let P = f() { break 'choice a } { break } } }"
        );
    }

    #[test]
    fn a_let_chain_is_nested() {
        assert_eq!(
            rewritten("if a && b && let P = p && c { d }", release_before_else),
            "if a && b { match p { P => { if c { d } }, _ => {} } }"
        );
    }
}
