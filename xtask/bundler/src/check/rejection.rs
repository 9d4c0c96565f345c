//! A compiler's errors in a bundle, told at the places where the code was written.

use std::fs;
use std::path::Path;

use cargo_metadata::diagnostic::{Diagnostic, DiagnosticSpan};
use itertools::Itertools;

use super::generate::BUNDLE_FILE;
use crate::cargo::diagnostics;
use crate::emit::print::Printed;
use crate::model::graph::Owner;
use crate::model::program::Program;
use crate::model::sources::{Place, Sources};
use crate::text::comments::one_line;

const MOST_ERRORS_SHOWN: usize = 5;
const MOST_COLUMNS_SHOWN: usize = 160;

/// rustc's codes for a type that it cannot infer.
const NOT_INFERRED: &[&str] = &["E0282", "E0283", "E0284", "E0790"];

/// Leads from a span of the compiled `file` back to the source.
pub struct Origins<'o> {
    pub file: &'o Path,
    pub place_at: Box<dyn Fn(usize) -> Option<Place> + 'o>,
}

impl<'o> Origins<'o> {
    /// For `printed`, compiled under the name that the bundler gives it.
    pub fn of(printed: &'o Printed, sources: &'o Sources) -> Self {
        Self {
            file: Path::new(BUNDLE_FILE),
            place_at: Box::new(|offset| printed.place(sources, offset)),
        }
    }

    /// Where the code of `error` was written, then the macro calls that led there.
    pub fn places(&self, error: &Diagnostic) -> Vec<Place> {
        let spans = diagnostics::places(error);
        spans.filter_map(|span| self.place(span)).collect()
    }

    fn place(&self, span: &DiagnosticSpan) -> Option<Place> {
        let is_inside = Path::new(&span.file_name).ends_with(self.file);
        is_inside.then(|| (self.place_at)(span.byte_start as usize))?
    }

    /// The first `errors`, each with its original line.
    pub fn shown(&self, errors: &[Diagnostic]) -> Vec<String> {
        let show = |error: &Diagnostic| {
            let message = &error.message;
            let Some(place) = self.places(error).into_iter().next() else {
                return format!("error: {message}");
            };
            let text = fs::read_to_string(&place.file).unwrap_or_default();
            let line = one_line(text.lines().nth(place.line - 1).unwrap_or_default());
            format!("error: {message}\n  --> {place}\n   | {line:.MOST_COLUMNS_SHOWN$}")
        };
        let mut distinct = errors.iter().map(show).unique();
        let mut shown = distinct.by_ref().take(MOST_ERRORS_SHOWN).collect_vec();
        let more = distinct.count();
        if more > 0 {
            shown.push(format!("and {more} more"));
        }
        shown
    }

    /// What the user can do about `error`, if the impls of another crate are its cause.
    pub fn inference_advice(&self, program: &Program, error: &Diagnostic) -> Option<String> {
        (error.code.as_ref()).filter(|it| NOT_INFERRED.contains(&it.code.as_str()))?;
        let krate = program.crate_at(self.places(error).first()?)?;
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

#[cfg(test)]
mod tests {
    use serde_json::json;

    use super::*;

    /// An error at each of the `offsets`, in a macro that `file` calls at offset 9.
    fn errors(file: &str, offsets: &[u32]) -> Vec<Diagnostic> {
        let span = |file, at, expansion| {
            json!({
                "file_name": file, "byte_start": at, "byte_end": at, "line_start": 1, "line_end": 1,
                "column_start": 1, "column_end": 1, "is_primary": true, "text": [], "expansion": expansion,
            })
        };
        let error = |&at: &u32| {
            let call =
                json!({ "span": span(BUNDLE_FILE, 9, json!(null)), "macro_decl_name": "m!" });
            let spans = [span(file, at, call)];
            serde_json::from_value(
                json!({ "message": "bad", "level": "error", "spans": spans, "children": [] }),
            )
        };
        offsets.iter().map(error).try_collect().unwrap()
    }

    /// Each offset is the line of that number.
    fn origins() -> Origins<'static> {
        let place_at = |line| {
            Some(Place {
                file: "gone.rs".into(),
                line,
            })
        };
        Origins {
            file: Path::new(BUNDLE_FILE),
            place_at: Box::new(place_at),
        }
    }

    #[test]
    fn an_error_is_traced_through_the_bundles_macros_and_not_into_those_of_std() {
        let lines = |file| {
            origins()
                .places(&errors(file, &[2])[0])
                .iter()
                .map(|it| it.line)
                .collect_vec()
        };
        assert_eq!(lines(BUNDLE_FILE), [2, 9]);
        assert_eq!(lines("core/src/macros.rs"), [9]);
    }

    #[test]
    fn only_the_first_few_distinct_errors_are_shown() {
        let shown = origins().shown(&errors(BUNDLE_FILE, &[1, 1, 2, 3, 4, 5, 6]));
        let places = shown
            .iter()
            .filter_map(|it| it.lines().nth(1)?.strip_prefix("  --> gone.rs:"));
        assert_eq!(places.collect_vec(), ["1", "2", "3", "4", "5"]);
        assert_eq!(shown[5..], ["and 1 more"]);
    }
}
