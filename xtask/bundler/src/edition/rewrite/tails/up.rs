//! Finding the temporaries that older code keeps past the end of their block.
//!
//! Edition 2024 would drop them at the `}`. rustc's lint speaks up only if that overtakes a local
//! with a destructor, so a copy of the bundle gives one to each block in doubt.

use anyhow::Result;
use cargo_metadata::diagnostic::{Diagnostic, DiagnosticSpan};
use syn::Expr;
use syn::spanned::Spanned;
use syn::visit::{self, Visit};

use super::slots::outlive_locals;
use crate::cargo::diagnostics;
use crate::edition::bundled::{Bundled, in_bundle, subject};
use crate::edition::edits::{Edits, bytes};
use crate::edition::rewrite::scope::Scope;
use crate::edition::rewrite::temporaries::{are_left_by, tail};
use crate::model::edition::Edition::{E2021, E2024};

const LINT: &str = "tail_expr_drop_order";
const DROPPED_WHILE_BORROWED: &str = "E0716";
const LOCAL: &str = "let __witness = crate::__Witness;";
const WITNESS: &str = "struct __Witness; impl Drop for __Witness { fn drop(&mut self) {} }";

pub fn keep_late(scope: &Scope, bundled: Bundled) -> Result<Edits> {
    let mut witnesses = Witnesses {
        scope,
        edits: Edits::default(),
    };
    scope.visit(&mut witnesses);
    let probe = witnesses.edits.apply(scope.text)?;
    if probe.text == scope.text {
        return Ok(Edits::default());
    }
    let text = probe.text.clone() + WITNESS;
    let in_2024 = bundled.findings(E2024, scope.text, &[])?;
    // The lint looks at each function that is valid in 2021, even if others are not.
    let said = bundled.findings(E2021, &text, &[LINT])?;
    let noticed = said.iter().flat_map(dropped_earlier).filter_map(in_bundle);
    // It passes over plain memory, which matters only while something borrows it.
    let is_borrowed = |it: &&_| diagnostics::code(it) == DROPPED_WHILE_BORROWED;
    let old = |at: u32| probe.old_offset(at as usize);
    let noticed = noticed.map(|it| old(it.byte_start)..old(it.byte_end - 1) + 1);
    let borrowed = in_2024.iter().filter(is_borrowed).filter_map(subject);
    let borrowed = borrowed.map(|it| it.byte_start as usize..it.byte_end as usize);
    let temporaries = noticed.chain(borrowed).collect();
    Ok(outlive_locals(scope, temporaries))
}

/// The temporaries that `finding` is about. Only their labels tell them from what they overtake.
fn dropped_earlier(finding: &Diagnostic) -> impl Iterator<Item = &DiagnosticSpan> {
    let says_so = |label: &String| label.contains("dropped earlier");
    let spans = (finding.spans.iter()).filter(|_| diagnostics::code(finding) == LINT);
    spans.filter(move |it| it.is_primary || it.label.as_ref().is_some_and(says_so))
}

struct Witnesses<'s> {
    scope: &'s Scope<'s>,
    edits: Edits,
}

impl Visit<'_> for Witnesses<'_> {
    fn visit_macro(&mut self, call: &syn::Macro) {
        self.scope.visit_inside(call, self);
    }

    fn visit_expr(&mut self, expr: &Expr) {
        let is_operation = matches!(expr, Expr::Call(_) | Expr::MethodCall(_));
        let holds_block = || self.scope.text[bytes(expr)].contains('{');
        if !(is_operation && holds_block() && self.scope.holds(expr.span())) {
            return visit::visit_expr(self, expr);
        }
        // The temporaries beside a block may need slots as well.
        self.edits.before(expr, format!("({{{LOCAL}"));
        visit::visit_expr(self, expr);
        self.edits.after(expr, "})");
    }

    fn visit_block(&mut self, block: &syn::Block) {
        let brace = block.brace_token.span.open();
        if tail(block).is_some_and(are_left_by) && self.scope.holds(brace) {
            (self.edits).insert(brace.byte_range().end, LOCAL);
        }
        visit::visit_block(self, block);
    }
}
