//! The metadata that would accept an output which is wrong only in how it is written.

use itertools::Itertools;

use super::compare::first_unlike_words;
use crate::problem::{Comparison, LetterCase, Tolerance};

const USUAL_TOLERANCE: f64 = 1e-6;

/// Looser and looser ways to compare, with what each forgives.
const LOOSER: [(Comparison, &str, &str); 3] = [
    (Comparison::Lines, r#"compare = "lines""#, "spacing"),
    (Comparison::Tokens, r#"compare = "tokens""#, "spacing"),
    (
        Comparison::Tolerance(Tolerance::both(USUAL_TOLERANCE)),
        "compare = { tolerance = 1e-6 }",
        "how numbers are written",
    ),
];

/// Advice on an output that `mode` and `case` reject, if a looser setting would accept it.
pub fn hint(
    mut mode: Comparison,
    case: LetterCase,
    expected: &[u8],
    actual: &[u8],
    table: &str,
) -> Option<String> {
    let accepts = |mode: Comparison, case| mode.difference(case, expected, actual).is_none();
    let mut changes = Vec::new();
    if !accepts(mode, LetterCase::Ignored) {
        // A stated tolerance is the judge's, and is not to be loosened.
        if matches!(mode, Comparison::Tolerance(_))
            || first_unlike_words(expected, actual, may_be_alike).is_some()
        {
            return None;
        }
        let (looser, line, what) = LOOSER
            .into_iter()
            .find(|it| accepts(it.0, LetterCase::Ignored))?;
        mode = looser;
        changes.push((line, what));
    }
    if !accepts(mode, case) {
        changes.push(("ignore-case = true", "letter case"));
    }
    let (lines, differences): (Vec<_>, Vec<_>) = changes.into_iter().unzip();
    Some(format!(
        "help: it differs only in {}; if the judge allows that, add to {table}:\n{}",
        differences.join(" and "),
        lines.iter().map(|line| format!("      {line}")).join("\n")
    ))
}

/// Whether the words are anything but two different numbers. A tolerance alone would take
/// 1000000007 for 1000000008.
fn may_be_alike(a: &[u8], b: &[u8]) -> bool {
    let [a, b] = [a, b].map(String::from_utf8_lossy);
    let is_whole = |it: &str| !it.contains(['.', 'e', 'E']);
    match (a.parse::<f64>(), b.parse::<f64>()) {
        _ if a == b => true,
        (Ok(_), Ok(_)) if is_whole(&a) && is_whole(&b) => {
            a.parse::<i128>().is_ok_and(|a| b.parse() == Ok(a))
        }
        (Ok(a), Ok(b)) => (a - b).abs() <= USUAL_TOLERANCE,
        _ => true,
    }
}

#[cfg(test)]
mod tests {
    use super::Comparison::{Exact, Lines, Tolerance};
    use super::*;

    #[test]
    fn only_a_matter_of_writing_gets_a_line_of_metadata() {
        let numbers = "compare = { tolerance = 1e-6 }";
        let fine = Tolerance(super::Tolerance::both(1e-9));
        let table = [
            (Lines, "YES", "Yes", "ignore-case = true"),
            (Lines, "1 2", "1\n2", "compare = \"tokens\""),
            (Exact, "1\n", "1 \r\n", "compare = \"lines\""),
            (
                Lines,
                "NO 2",
                "no\n2",
                "compare = \"tokens\"; ignore-case = true",
            ),
            (Lines, "0.5", "0.5000000000", numbers),
            (Lines, "0.3333333333 5", "0.333333\n5.0", numbers),
            (Lines, "0", "-0", numbers),
            (fine, "YES 0.5", "yes 0.50", "ignore-case = true"),
            (fine, "0.3333333333", "0.333333", ""),
            (Lines, "1000000007", "1000000008", ""),
            (Lines, "9007199254740993", "9007199254740992", ""),
            (Lines, "0.5", "0.51", ""),
            (Lines, "YES", "no", ""),
            (Lines, "1 2", "1", ""),
        ];
        for (mode, expected, actual, lines) in table {
            let hint = hint(
                mode,
                LetterCase::Counts,
                expected.as_bytes(),
                actual.as_bytes(),
                "",
            );
            let hint = hint.unwrap_or_default();
            assert_eq!(
                hint.lines().skip(1).map(str::trim).join("; "),
                lines,
                "{actual}"
            );
        }
    }
}
