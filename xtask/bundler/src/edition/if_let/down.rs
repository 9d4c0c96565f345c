//! The `if let` of edition 2024, for an older one.

use std::ops::Range;

use proc_macro2::Span;
use syn::visit::{self, Visit};
use syn::{BinOp, Block, Expr, ExprIf, Label};

use super::{holds_temporaries, leaves, next_branch, open_match};
use crate::edition::edits::{Edits, bytes};
use crate::edition::functions::Lines;
use crate::edition::{syntax, temporaries};

/// `if let P = E { A } else { B }` as `'choice: { if let P = E { break 'choice A } { B } }`, and
/// let chains as nested tests.
pub fn release_before_else(text: &str, lines: &Lines) -> Edits {
    let mut releasing = Releasing {
        text,
        lines,
        edits: Edits::default(),
        loops: Vec::new(),
        choices: 0,
    };
    syntax::visit(text, &mut releasing);
    releasing.edits
}

struct Releasing<'t> {
    text: &'t str,
    lines: &'t Lines,
    edits: Edits,
    /// Those around this point, innermost last.
    loops: Vec<Loop>,
    /// How many of the new labelled blocks are around this point.
    choices: usize,
}

/// Inside a labelled block, `break` and `continue` have to name their loop.
struct Loop {
    label: String,
    is_named: bool,
    choices_outside: usize,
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
    /// A label that nothing in the `code` at these bytes names.
    fn fresh_label(&self, stem: &str, depth: usize, code: Range<usize>) -> String {
        let labels = (1..).map(|count| match count {
            1 => format!("'{stem}"),
            _ => format!("'{stem}{count}"),
        });
        let mut unused = labels.filter(|label| !self.text[code.clone()].contains(label));
        unused.nth(depth).expect("the text is finite")
    }

    /// Makes nested tests of `condition` and its keyword at `start`, and returns what ends them.
    fn open_tests(&mut self, start: usize, condition: &Expr) -> String {
        let mut closing = String::new();
        for (from, link) in links(condition, start) {
            if from != start {
                self.edits.insert(from, "{ ");
                closing.insert_str(0, " }");
            }
            if let Expr::Let(test) = link {
                let arm = open_match(self.text, test, &mut self.edits, from);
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
        let label = self.fresh_label("choice", self.choices, bytes(first));
        self.choices += 1;
        self.edits.before(&first.if_token, format!("{label}: {{ "));
        for branch in chain(first) {
            let Some((keyword, other)) = &branch.else_branch else {
                self.branch(branch, None);
                self.edits.after(&branch.then_branch, ";");
                break;
            };
            self.branch(branch, Some(&label));
            let blanks = self.text[bytes(keyword).end..].starts_with(' ');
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

    fn in_loop(
        &mut self,
        whole: &Expr,
        label: &Option<Label>,
        keyword: Span,
        visit: impl FnOnce(&mut Self),
    ) {
        let start = keyword.byte_range().start;
        let code = start..bytes(whole).end;
        let written = label
            .as_ref()
            .map(|label| self.text[bytes(&label.name)].to_owned());
        self.loops.push(Loop {
            label: written.unwrap_or_else(|| self.fresh_label("repeat", self.loops.len(), code)),
            is_named: false,
            choices_outside: self.choices,
        });
        let place = self.edits.reserve(start);
        visit(self);
        if let Some(own) = self.loops.pop().filter(|it| it.is_named && label.is_none()) {
            self.edits.fill(place, format!("{}: ", own.label));
        }
    }

    fn name_loop(&mut self, keyword_end: usize) {
        let innermost = self.loops.last_mut();
        if let Some(around) = innermost.filter(|it| it.choices_outside < self.choices) {
            around.is_named = true;
            self.edits.insert(keyword_end, format!(" {}", around.label));
        }
    }
}

/// `first` and each `else if` after it.
fn chain(first: &ExprIf) -> impl Iterator<Item = &ExprIf> {
    std::iter::successors(Some(first), |branch| next_branch(branch))
}

impl Visit<'_> for Releasing<'_> {
    fn visit_macro(&mut self, call: &syn::Macro) {
        syntax::visit_inside(call, self);
    }

    fn visit_expr(&mut self, expr: &Expr) {
        let differs = |it: &ExprIf| is_chain(&it.cond) || holds_temporaries(&it.cond);
        let visit = |this: &mut Self| visit::visit_expr(this, expr);

        match expr {
            Expr::If(first)
                if self.lines.hold(first.if_token.span) && chain(first).any(differs) =>
            {
                match first.else_branch {
                    Some(_) => self.choice(first),
                    None => self.branch(first, None),
                }
            }
            Expr::While(it) if self.lines.hold(it.while_token.span) && is_chain(&it.cond) => {
                let start = bytes(&it.while_token).start;
                self.in_loop(expr, &it.label, it.while_token.span, |this| {
                    this.edits.insert(start, "loop { ");
                    let closing = this.open_tests(start, &it.cond);
                    this.wrap(&it.body, "{ ", &format!("; continue }}{closing} break }}"));
                });
            }
            Expr::While(it) => self.in_loop(expr, &it.label, it.while_token.span, visit),
            Expr::ForLoop(it) => self.in_loop(expr, &it.label, it.for_token.span, visit),
            Expr::Loop(it) => self.in_loop(expr, &it.label, it.loop_token.span, visit),
            Expr::Break(exit) if exit.label.is_none() => {
                self.name_loop(bytes(&exit.break_token).end);
                visit(self);
            }
            Expr::Continue(next) if next.label.is_none() => {
                self.name_loop(bytes(&next.continue_token).end);
            }
            _ => visit(self),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::edition::tests::rewritten;

    #[test]
    fn the_else_follows_the_test_and_loops_get_names() {
        assert_eq!(
            rewritten(
                "loop { if let P = f() { a } else { break } }",
                release_before_else
            ),
            "'repeat: loop { 'choice: { if let P = f() { break 'choice a } { break 'repeat } } }"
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
