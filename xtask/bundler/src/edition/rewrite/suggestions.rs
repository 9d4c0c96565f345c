//! Taking rustc's suggestions on old syntax in a newer bundle.
//!
//! Its lints keep quiet about a macro that only other crates call. In the bundle that is local.

use std::ops::Range;

use anyhow::Result;
use cargo_metadata::diagnostic::{Diagnostic, DiagnosticSpan};

use super::scope::Scope;
use crate::cargo::diagnostics;
use crate::edition::bundled::{Bundled, in_bundle, subject};
use crate::edition::edits::Edits;

type Fix<'e> = (Range<usize>, &'e str);

/// What a suggestion may add: it then spells out what the older edition implied.
const IMPLIED_WORDS: &[&str] = &["mut", "ref", "unsafe"];
const IMPLIED_MARKS: &[char] = &[' ', '&', '(', ')', '.', '='];

/// The errors with a code that are about spelling.
const OLD_RANGE: &str = "E0783";
const BARE_TRAIT_OBJECT: &str = "E0782";
const SAFE_EXTERN_BLOCK: &str = "extern blocks must be unsafe";

pub fn spell_out(scope: &Scope, bundled: Bundled) -> Result<Edits> {
    let said = bundled.findings(bundled.program.edition, scope.text, &[])?;
    let fixes = said.iter().filter_map(fixes).flatten();
    Ok(fixes
        .filter(|(bytes, _)| (scope.edition_at)(bytes.start).is_some())
        .collect())
}

/// What mends `error`, if it comes from the syntax of an older edition.
pub fn fixes(error: &Diagnostic) -> Option<Vec<Fix<'_>>> {
    let start = subject(error)
        .filter(|_| diagnostics::is_error(error))?
        .byte_start as usize;
    let mut advice = error.children.iter().filter(|it| !it.spans.is_empty());
    // On the first two, rustc gives no advice inside a macro.
    match diagnostics::code(error) {
        BARE_TRAIT_OBJECT => Some(vec![(start..start, "dyn ")]),
        "" if error.message == SAFE_EXTERN_BLOCK => Some(vec![(start..start, "unsafe ")]),
        "" | OLD_RANGE => advice.find_map(|it| it.spans.iter().map(implied).collect()),
        _ => None,
    }
}

fn implied(span: &DiagnosticSpan) -> Option<Fix<'_>> {
    let text = (span.suggested_replacement.as_deref()).filter(|_| in_bundle(span) == Some(span))?;
    let mut words = text.split(IMPLIED_MARKS);
    let is_implied = words.all(|word| word.is_empty() || IMPLIED_WORDS.contains(&word));
    is_implied.then_some((span.byte_start as usize..span.byte_end as usize, text))
}
