//! Taking rustc's suggestions on old syntax that a macro brings into a newer bundle.

use anyhow::Result;
use cargo_metadata::diagnostic::{Diagnostic, DiagnosticSpan};
use itertools::Itertools;

use super::bundled::{Bundled, Stretch, in_bundle, subject};
use crate::cargo::diagnostics;
use crate::model::edition::Texts;

/// What a suggestion may add: it then spells out what the older edition implied.
const IMPLIED_WORDS: &[&str] = &["mut", "ref", "unsafe"];
const IMPLIED_MARKS: &[char] = &[' ', '&', '(', ')'];

/// The only error with a code that is about spelling: a trait object without `dyn`.
const BARE_TRAIT_OBJECT: &str = "E0782";
const SAFE_EXTERN_BLOCK: &str = "extern blocks must be unsafe";

impl Bundled<'_> {
    /// The files that change for those `errors` which come from the syntax of an older edition.
    pub fn take_suggestions(self, errors: &[Diagnostic]) -> Result<Texts> {
        self.replace(errors.iter().filter_map(|it| self.fix(it)).concat())
    }

    fn fix(self, error: &Diagnostic) -> Option<Vec<(Stretch, &str)>> {
        let prefix = |word| {
            let (token, bytes) = self.stretch(subject(error)?)?;
            Some(vec![((token, bytes.start..bytes.start), word)])
        };
        let mut advice = error.children.iter().filter(|it| !it.spans.is_empty());
        // On the first two, rustc gives no advice inside a macro.
        match diagnostics::code(error) {
            BARE_TRAIT_OBJECT => prefix("dyn "),
            "" if error.message == SAFE_EXTERN_BLOCK => prefix("unsafe "),
            "" => advice.find_map(|it| it.spans.iter().map(|span| self.implied(span)).collect()),
            _ => None,
        }
    }

    fn implied(self, span: &DiagnosticSpan) -> Option<(Stretch, &str)> {
        let text =
            (span.suggested_replacement.as_deref()).filter(|_| in_bundle(span) == Some(span))?;
        let mut words = text.split(IMPLIED_MARKS);
        let is_implied = words.all(|word| word.is_empty() || IMPLIED_WORDS.contains(&word));
        let is_older = self.origin(span)?.1.edition < self.program.edition;
        (is_implied && is_older).then_some((self.stretch(span)?, text))
    }
}
