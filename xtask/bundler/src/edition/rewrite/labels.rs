//! Naming the loop of each `break` and `continue` that a rewrite has put in a labelled block.

use syn::visit::{self, Visit};
use syn::{Expr, Label};

use super::scope::Scope;
use crate::edition::edits::{Edits, bytes};

pub fn name_loops(scope: &Scope) -> Edits {
    let mut naming = Naming {
        scope,
        edits: Edits::default(),
        loops: Vec::new(),
        blocks: 0,
    };
    scope.visit(&mut naming);
    naming.edits
}

/// A label that `code` does not use, and another for each `depth`.
pub fn fresh_label(stem: &str, depth: usize, code: &str) -> String {
    let labels = (1..).map(|count| match count {
        1 => format!("'{stem}"),
        _ => format!("'{stem}{count}"),
    });
    let mut unused = labels.filter(|label| !code.contains(label));
    unused.nth(depth).expect("the text is finite")
}

struct Naming<'s> {
    scope: &'s Scope<'s>,
    edits: Edits,
    /// Those around this point, innermost last.
    loops: Vec<Loop>,
    /// How many labelled blocks are around this point.
    blocks: usize,
}

struct Loop {
    label: String,
    is_named: bool,
    blocks_outside: usize,
}

impl Naming<'_> {
    fn visit_loop(&mut self, whole: &Expr, label: &Option<Label>, keyword: usize) {
        let text = self.scope.text;
        let fresh = || fresh_label("repeat", self.loops.len(), &text[bytes(whole)]);
        self.loops.push(Loop {
            label: (label.as_ref()).map_or_else(fresh, |it| text[bytes(&it.name)].into()),
            is_named: false,
            blocks_outside: self.blocks,
        });
        visit::visit_expr(self, whole);
        if let Some(own) = self.loops.pop().filter(|it| it.is_named && label.is_none()) {
            self.edits.insert(keyword, format!("{}: ", own.label));
        }
    }

    fn name_loop(&mut self, keyword_end: usize) {
        let innermost = self.loops.last_mut();
        if let Some(around) = innermost.filter(|it| it.blocks_outside < self.blocks) {
            around.is_named = true;
            self.edits.insert(keyword_end, format!(" {}", around.label));
        }
    }
}

impl Visit<'_> for Naming<'_> {
    fn visit_macro(&mut self, call: &syn::Macro) {
        self.scope.visit_inside(call, self);
    }

    fn visit_expr(&mut self, expr: &Expr) {
        match expr {
            Expr::While(it) => self.visit_loop(expr, &it.label, bytes(&it.while_token).start),
            Expr::ForLoop(it) => self.visit_loop(expr, &it.label, bytes(&it.for_token).start),
            Expr::Loop(it) => self.visit_loop(expr, &it.label, bytes(&it.loop_token).start),
            Expr::Block(it) if it.label.is_some() => {
                self.blocks += 1;
                visit::visit_expr(self, expr);
                self.blocks -= 1;
            }
            Expr::Break(exit) if exit.label.is_none() => {
                self.name_loop(bytes(&exit.break_token).end);
                visit::visit_expr(self, expr);
            }
            Expr::Continue(next) if next.label.is_none() => {
                self.name_loop(bytes(&next.continue_token).end);
            }
            _ => visit::visit_expr(self, expr),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::name_loops;
    use crate::edition::rewrite::tests::rewritten;

    #[test]
    fn only_a_loop_outside_the_block_gets_a_name() {
        assert_eq!(
            rewritten(
                "loop { 'a: { loop { break } m!(break); continue } break }",
                name_loops
            ),
            "'repeat: loop { 'a: { loop { break } m!(break); continue 'repeat } break }"
        );
    }
}
