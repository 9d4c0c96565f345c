//! A compiler's errors in a bundle, told at the places where the code was written.

use std::fs;
use std::path::Path;

use cargo_metadata::diagnostic::{Diagnostic, DiagnosticSpan};
use itertools::{Itertools, chain};

use crate::cargo::diagnostics;
use crate::model::graph::Owner;
use crate::model::instance::Complaint;
use crate::model::program::Program;
use crate::model::sources::Place;
use crate::text::comments::one_line;

const MOST_ERRORS_SHOWN: usize = 5;
const MOST_COLUMNS_SHOWN: usize = 160;

/// rustc's codes for a type that it cannot infer.
const NOT_INFERRED: &[&str] = &["E0282", "E0283", "E0284", "E0790"];

/// Leads from a span of the compiled `file` back to the source.
pub struct Origins<'o> {
    pub file: &'o Path,
    pub place_at: &'o dyn Fn(usize) -> Option<Place>,
}

impl Origins<'_> {
    fn place(&self, span: &DiagnosticSpan) -> Option<Place> {
        Path::new(&span.file_name)
            .ends_with(self.file)
            .then(|| (self.place_at)(span.byte_start as usize))?
    }

    pub fn complaint(&self, error: &Diagnostic) -> Complaint {
        let labels = error.spans.iter().filter_map(|span| span.label.clone());
        let notes = error.children.iter().map(|child| child.message.clone());
        Complaint {
            places: diagnostics::places(error)
                .filter_map(|span| self.place(span))
                .collect(),
            sentences: chain!([error.message.clone()], labels, notes).collect(),
        }
    }

    /// The first `errors`, each with its original line.
    pub fn shown(&self, errors: &[Diagnostic]) -> Vec<String> {
        let show = |error: &Diagnostic| {
            let Some(place) = self.complaint(error).places.into_iter().next() else {
                return format!("error: {}", error.message);
            };
            let text = fs::read_to_string(&place.file).unwrap_or_default();
            let line = one_line(text.lines().nth(place.line - 1).unwrap_or_default());
            format!(
                "error: {}\n  --> {place}\n   | {line:.MOST_COLUMNS_SHOWN$}",
                error.message
            )
        };
        errors
            .iter()
            .map(show)
            .unique()
            .take(MOST_ERRORS_SHOWN)
            .collect()
    }

    /// What the user can do about `error`, if the impls of another crate are its cause.
    pub fn inference_advice(&self, program: &Program, error: &Diagnostic) -> Option<String> {
        (error.code.as_ref()).filter(|it| NOT_INFERRED.contains(&it.code.as_str()))?;
        let krate = program.crate_at(self.complaint(error).places.first()?)?;
        let spans = error.children.iter().flat_map(|child| &child.spans);
        let mut rivals = spans.filter_map(|span| self.place(span));
        let is_foreign = |place: &Place| {
            (program.crate_at(place))
                .is_some_and(|it| it.name != krate.name && it.owner != Owner::ThirdParty)
        };
        let remedy = match rivals.find(is_foreign) {
            Some(rival) => format!("make a method of the impl at {rival}"),
            None => "make methods of your impls of operators or `From` for standard types".into(),
        };
        Some(format!(
            "in one file `{}` sees the impls of every crate, so a type is no longer clear; {remedy}",
            krate.name
        ))
    }
}
