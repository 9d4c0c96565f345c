//! Taking rustc's advice on old syntax that a macro brings into a newer bundle.

use cargo_metadata::diagnostic::{Diagnostic, DiagnosticSpan};
use itertools::Itertools;

use super::{correction, in_bundle, origin, subject};
use crate::emit::print::Printed;
use crate::model::migration::Correction;
use crate::model::program::Program;

/// What rustc's advice may add: it then spells out what the older edition implied.
const IMPLIED_WORDS: &[&str] = &["mut", "ref", "unsafe"];
const IMPLIED_MARKS: &[char] = &[' ', '&', '(', ')'];

/// The only error with a code that is about spelling: a trait object without `dyn`.
const BARE_TRAIT_OBJECT: &str = "E0782";
const SAFE_EXTERN_BLOCK: &str = "extern blocks must be unsafe";

/// The fixes for those `errors` in `printed` that come from the syntax of an older edition.
pub fn spelling_corrections(
    program: &Program,
    printed: &Printed,
    errors: &[Diagnostic],
) -> Vec<Correction> {
    let correct = |span: &DiagnosticSpan| {
        let text =
            (span.suggested_replacement.as_deref()).filter(|_| in_bundle(span) == Some(span))?;
        let mut words = text.split(IMPLIED_MARKS);
        let is_implied = words.all(|word| word.is_empty() || IMPLIED_WORDS.contains(&word));
        let (_, krate) = origin(program, printed, span.byte_start)?;
        (is_implied && krate.edition < program.edition)
            .then(|| correction(program, printed, span.byte_start..span.byte_end, text))?
    };
    let fix = |error: &Diagnostic| {
        let start = subject(error)?.byte_start;
        let prefix = |word| Some(vec![correction(program, printed, start..start, word)?]);
        let mut advice = error.children.iter().filter(|it| !it.spans.is_empty());
        // On the first two, rustc gives no advice inside a macro.
        match &error.code {
            Some(it) if it.code == BARE_TRAIT_OBJECT => prefix("dyn "),
            None if error.message == SAFE_EXTERN_BLOCK => prefix("unsafe "),
            None => advice.find_map(|it| it.spans.iter().map(correct).collect()),
            Some(_) => None,
        }
    };
    errors.iter().filter_map(fix).flatten().unique().collect()
}
