//! The variables that format strings name.

use std::collections::HashMap;
use std::ops::Range;

/// The format string `text` with other names for `variables`, if it has any of them.
pub fn rename_captures(text: &str, variables: &HashMap<String, String>) -> Option<String> {
    let mut renamed = text.to_owned();
    for bytes in captures(text).rev() {
        if let Some(new) = variables.get(&text[bytes.clone()]) {
            renamed.replace_range(bytes, new);
        }
    }
    (renamed != text).then_some(renamed)
}

/// Where the format string `text` names a variable, as in `{name:width$}`.
pub fn captures(text: &str) -> impl DoubleEndedIterator<Item = Range<usize>> {
    let is_in_name = |c: char| c.is_alphanumeric() || c == '_';
    let (mut found, mut at) = (Vec::new(), 0);
    while let Some(open) = text[at..].find('{') {
        at += open + 1;
        if text[at..].starts_with('{') {
            at += 1;
            continue;
        }
        at = text.len() - text[at..].trim_start().len();
        let inside = text[at..].split(['{', '}']).next().unwrap_or_default();
        found.push(at..at + inside.find(|c| !is_in_name(c)).unwrap_or(inside.len()));
        for (dollar, _) in inside.match_indices('$') {
            let word = &inside[inside[..dollar].trim_end_matches(is_in_name).len()..dollar];
            found.push(at + dollar - word.trim_start_matches('0').len()..at + dollar);
        }
    }
    found.dedup();
    found.into_iter().filter(|bytes| !bytes.is_empty())
}
