//! Reading what rustc says with `--error-format=json`.

use cargo_metadata::diagnostic::{Diagnostic, DiagnosticLevel, DiagnosticSpan};

pub fn parse(stderr: &str) -> impl Iterator<Item = Diagnostic> {
    let lines = stderr.lines();
    lines.filter_map(|line| serde_json::from_str(line).ok())
}

/// Its error code or the name of its lint; empty if it has neither.
pub fn code(diagnostic: &Diagnostic) -> &str {
    diagnostic.code.as_ref().map_or("", |it| &it.code)
}

/// Whether this is an error about the code, and not the closing count of errors.
pub fn is_error(diagnostic: &Diagnostic) -> bool {
    matches!(
        diagnostic.level,
        DiagnosticLevel::Error | DiagnosticLevel::Ice
    ) && !diagnostic.message.starts_with("aborting due to")
}

/// The place that `diagnostic` is about, then the macro calls that led there.
pub fn places(diagnostic: &Diagnostic) -> impl Iterator<Item = &DiagnosticSpan> {
    let primary = diagnostic.spans.iter().find(|span| span.is_primary);
    std::iter::successors(primary, |span| Some(&span.expansion.as_ref()?.span))
}
