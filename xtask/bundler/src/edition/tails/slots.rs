//! Keeping a temporary alive past the end of its block, for which rustc offers no fix.
//!
//! It is moved into a slot, a variable that is declared where edition 2021 would drop it.

use std::ops::Range;

use anyhow::Result;
use itertools::Itertools;
use syn::visit::{self, Visit};
use syn::{BinOp, Block, Expr, Stmt};

use crate::edition::edits::{Edits, bytes};
use crate::edition::{syntax, temporaries};

/// The macros that are known to put their arguments in no block with locals of its own.
const IN_PLACE: &[&str] = &["format", "matches", "vec", "write", "writeln"];

/// `text` with slots for the `temporaries` at these bytes, except those that both editions
/// drop at the same point.
pub fn outlive_locals(text: &str, temporaries: Vec<Range<usize>>) -> Result<String> {
    let mut search = Search {
        text,
        temporaries,
        home: None,
        names: 0,
        edits: Edits::default(),
    };
    syntax::visit(text, &mut search);
    search.edits.apply(text)
}

/// Where edition 2021 drops some temporaries, and their slots in the order of their making.
enum Home {
    /// At the end of a block. Its first statements declare the slots.
    Block(Vec<String>),
    /// At the end of the statement around a block, where the slots are temporaries themselves.
    Statement(Vec<String>),
}

struct Search<'t> {
    text: &'t str,
    temporaries: Vec<Range<usize>>,
    /// That of a temporary made at this point, if 2024 would drop it earlier.
    home: Option<Home>,
    names: usize,
    edits: Edits,
}

impl Search<'_> {
    fn new_slot(&mut self) -> String {
        let names = (1..).map(|number| format!("kept{number}"));
        self.names += 1;
        let mut unused = names.filter(|name| !self.text.contains(name));
        unused.nth(self.names - 1).expect("the text is finite")
    }

    fn needs_slot(&self, expr: &Expr) -> bool {
        self.home.is_some() && self.temporaries.contains(&bytes(expr))
    }

    /// A temporary that is only borrowed.
    fn keep_operand(&mut self, operand: &Expr) {
        let slot = self.new_slot();
        (self.edits).before(operand, format!("(*Option::insert({slot}, "));
        self.visit_parts(operand);
        self.edits.after(operand, "))");
        match &mut self.home {
            Some(Home::Block(lets)) => lets.push(format!(" let {slot} = &mut None;")),
            Some(Home::Statement(slots)) => slots.push(slot),
            None => {}
        }
    }

    /// Visits what `choice` matches on, and then its `branches`. Patterns may move out of that
    /// value, so its slot has to be a variable, which only a block can give.
    fn visit_choice(&mut self, choice: &Expr, value: &Expr, branches: impl FnOnce(&mut Self)) {
        if !self.needs_slot(value) || !matches!(self.home, Some(Home::Block(_))) {
            self.visit_parts(value);
            return branches(self);
        }
        let (slot, opening) = (self.new_slot(), bytes(choice).start..bytes(value).start);
        (self.edits).replace(opening.clone(), format!("{{ match ({slot} = "));
        self.visit_parts(value);
        (self.edits).after(value, format!(") {{ () => {}{slot}", &self.text[opening]));
        if let Some(Home::Block(lets)) = &mut self.home {
            lets.push(format!(" let mut {slot};"));
        }
        branches(self);
        self.edits.after(choice, " } }");
    }

    fn with_home(&mut self, home: Option<Home>, visit: impl FnOnce(&mut Self)) -> Vec<String> {
        let outer = std::mem::replace(&mut self.home, home);
        visit(self);
        match std::mem::replace(&mut self.home, outer) {
            Some(Home::Block(slots) | Home::Statement(slots)) => slots,
            None => Vec::new(),
        }
    }

    /// Visits an expression whose temporaries are dropped as soon as it ends.
    fn visit_scope(&mut self, expr: &Expr) {
        match expr {
            Expr::Block(block) => self.visit_block(&block.block),
            Expr::Unsafe(block) => self.visit_block(&block.block),
            other => drop(self.with_home(None, |search| search.visit_expr(other))),
        }
    }

    /// Visits the `block` of an `operand`, which is part of a larger expression.
    fn visit_operand(&mut self, operand: &Expr, block: &Block) {
        if self.home.is_some() {
            return self.visit_statements(block);
        }
        let opening = self.edits.reserve(bytes(operand).start);
        let home = Some(Home::Statement(Vec::new()));
        let slots = self.with_home(home, |search| search.visit_statements(block));
        if !slots.is_empty() {
            let values = slots.iter().map(|_| "&mut None").join(", ");
            let text = format!("match ({values},) {{ ({},) => ", slots.join(", "));
            self.edits.fill(opening, text);
            self.edits.after(operand, " }");
        }
    }

    fn visit_statements(&mut self, block: &Block) {
        for (at, statement) in block.stmts.iter().enumerate() {
            match statement {
                Stmt::Expr(tail, None) if at + 1 == block.stmts.len() => self.visit_expr(tail),
                Stmt::Expr(expr, _) => self.visit_scope(expr),
                Stmt::Local(local) => local.init.iter().for_each(|it| self.visit_scope(&it.expr)),
                other => drop(self.with_home(None, |search| search.visit_stmt(other))),
            }
        }
    }

    fn visit_parts(&mut self, expr: &Expr) {
        match expr {
            Expr::Match(choice) => self.visit_choice(expr, &choice.expr, |search| {
                for arm in &choice.arms {
                    search.visit_scope(&arm.body);
                }
            }),
            Expr::If(branch) => {
                let branches = |search: &mut Self| {
                    search.visit_block(&branch.then_branch);
                    (branch.else_branch.iter()).for_each(|(_, other)| search.visit_scope(other));
                };
                if let Expr::Let(test) = &*branch.cond {
                    return self.visit_choice(expr, &test.expr, branches);
                }
                self.visit_scope(&branch.cond);
                branches(self);
            }
            Expr::Block(block) => self.visit_operand(expr, &block.block),
            Expr::Unsafe(block) => self.visit_operand(expr, &block.block),
            Expr::Closure(closure) => self.visit_scope(&closure.body),
            Expr::Binary(both) if !matches!(both.op, BinOp::And(_) | BinOp::Or(_)) => {
                visit::visit_expr(self, expr)
            }
            Expr::Binary(_) | Expr::ForLoop(_) | Expr::While(_) => {
                drop(self.with_home(None, |search| visit::visit_expr(search, expr)))
            }
            _ => visit::visit_expr(self, expr),
        }
    }
}

impl Visit<'_> for Search<'_> {
    /// The body of a function, loop or branch.
    fn visit_block(&mut self, block: &Block) {
        let inside = (self.edits).reserve(block.brace_token.span.open().byte_range().end);
        let home = temporaries::may_have_locals(block).then(|| Home::Block(Vec::new()));
        let lets = self.with_home(home, |search| search.visit_statements(block));
        self.edits.fill(inside, lets.concat());
    }

    fn visit_macro(&mut self, call: &syn::Macro) {
        let name = call.path.get_ident().map(ToString::to_string);
        if name.is_some_and(|name| IN_PLACE.contains(&name.as_str())) {
            return syntax::visit_inside(call, self);
        }
        self.with_home(None, |search| syntax::visit_inside(call, search));
    }

    fn visit_expr(&mut self, expr: &Expr) {
        if self.needs_slot(expr) {
            self.keep_operand(expr);
        } else {
            self.visit_parts(expr);
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn with_slots(text: &str) -> String {
        let calls = text
            .match_indices("t()")
            .map(|(at, call)| at..at + call.len());
        outlive_locals(text, calls.collect_vec()).unwrap()
    }

    #[test]
    fn slots_come_before_the_locals() {
        assert_eq!(
            with_slots("fn f() { let a = t().n; t().n }"),
            "fn f() { let kept1 = &mut None; let a = t().n; (*Option::insert(kept1, t())).n }"
        );
    }

    #[test]
    fn those_of_an_operand_last_as_long_as_its_statement() {
        assert_eq!(
            with_slots("g({ t().n + t().n })").replace("Option::insert", "put"),
            "g(match (&mut None, &mut None,) { (kept1, kept2,) => { (*put(kept1, t())).n + (*put(kept2, t())).n } })"
        );
    }
}
