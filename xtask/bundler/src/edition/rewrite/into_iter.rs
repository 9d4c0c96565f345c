//! Keeping what `.into_iter()` yields: references for an array before edition 2021, and for a
//! boxed slice before 2024.
//!
//! A copy of the bundle calls a stand-in there. Each version of that is deprecated, so rustc says
//! which of them every call finds.

use anyhow::Result;
use cargo_metadata::diagnostic::DiagnosticSpan;
use syn::ExprMethodCall;
use syn::visit::{self, Visit};

use super::scope::Scope;
use crate::edition::bundled::{Bundled, subject};
use crate::edition::edits::{Edits, bytes};
use crate::model::edition::Edition::{self, E2018, E2021, E2024};

/// What the notes of the stand-ins end with.
const BORROWED: &str = "is borrowed";
const DEREFERENCED: &str = "is dereferenced";
const CONSUMED: &str = "is consumed";

pub fn keep_items(scope: &Scope, bundled: Bundled) -> Result<Edits> {
    let mut search = Search {
        scope,
        calls: Vec::new(),
        probe: Edits::default(),
    };
    scope.visit(&mut search);
    let mut edits = Edits::default();
    if search.calls.is_empty() {
        return Ok(edits);
    }
    let (probe, edition) = (search.probe.apply(scope.text)?, bundled.program.edition);
    let modules = [E2018, E2021, E2024].map(|own| stand_ins(own, edition));
    let text = probe.text.clone() + &modules.concat();
    // A type that no stand-in takes leaves an error, and needs no change.
    let said = bundled.findings(edition, &text, &["deprecated"])?;
    for call in search.calls {
        let is_here = |it: &DiagnosticSpan| {
            probe.old_offset(it.byte_start as usize) == bytes(&call.method).start
        };
        let notes = said.iter().filter(|it| subject(it).is_some_and(is_here));
        let says = |end| notes.clone().any(|it| it.message.ends_with(end));
        if says(CONSUMED) {
            edits.before(&call.method, "into_vec().");
        } else if says(BORROWED) || says(DEREFERENCED) {
            edits.before(&call.receiver, if says(BORROWED) { "(&" } else { "(&*" });
            edits.after(&call.receiver, ")");
        }
    }
    Ok(edits)
}

struct Search<'s> {
    scope: &'s Scope<'s>,
    calls: Vec<ExprMethodCall>,
    probe: Edits,
}

impl Visit<'_> for Search<'_> {
    fn visit_macro(&mut self, call: &syn::Macro) {
        self.scope.visit_inside(call, self);
    }

    fn visit_expr_method_call(&mut self, call: &ExprMethodCall) {
        let method = Some(&call.method).filter(|it| *it == "into_iter");
        let Some(own) = method.and_then(|it| (self.scope.edition_at)(bytes(it).start)) else {
            return visit::visit_expr_method_call(self, call);
        };
        self.calls.push(call.clone());
        let opening = format!("({{ use crate::__probe{}::*; __Receiver(", own.max(E2018));
        self.probe.before(&call.receiver, opening);
        self.visit_expr(&call.receiver);
        self.probe.after(&call.receiver, ")");
        self.probe.replace(bytes(&call.method), "into_iter_probe");
        self.probe.after(call, "})");
    }
}

/// The module of stand-ins for code of edition `own` in a `bundle`. Inherent methods are found
/// first, then those by value, then those by reference.
fn stand_ins(own: Edition, bundle: Edition) -> String {
    let method = |note, public, result| {
        format!(
            "{{ #[deprecated = \"{note}\"] {public} fn into_iter_probe<'a>(self) -> {result} where Self: Sized {{ loop {{}} }} }}"
        )
    };
    let lends = |note, public| method(note, public, "::std::slice::Iter<'a, T>");
    let (direct, in_box) = (lends(BORROWED, "pub"), lends(DEREFERENCED, "pub"));
    let boxed = match (own < E2024, bundle < E2024) {
        (false, _) => &method(CONSUMED, "pub", "::std::vec::IntoIter<T>"),
        (true, false) => &direct,
        (true, true) => &lends("is kept", "pub"),
    };
    let (other, pointer) = (
        method("is kept", "", "T::IntoIter"),
        lends(DEREFERENCED, ""),
    );
    let if_old = if own < E2021 { "" } else { "#[cfg(any())]" };
    format!(
        "pub mod __probe{own} {{
            pub struct __Receiver<T>(pub T);
            impl<T> __Receiver<Box<[T]>> {boxed}
            pub trait __Other<T: IntoIterator> {other}
            impl<T: IntoIterator> __Other<T> for __Receiver<T> {{}}
            pub trait __Pointer<T> {pointer}
            {if_old} impl<T, const N: usize> __Receiver<[T; N]> {direct}
            {if_old} impl<T, const N: usize> __Receiver<Box<[T; N]>> {in_box}
            {if_old} impl<T, const N: usize, P: ::std::ops::Deref<Target = [T; N]>> __Pointer<T> for &__Receiver<P> {{}}
        }}"
    )
}
