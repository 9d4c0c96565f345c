//! The comments and line breaks between two tokens.
//!
//! Doc comments are printed as plain ones, so that no comment can change or break the program.

use std::collections::HashSet;

use itertools::Itertools;

#[derive(Clone, Copy, PartialEq)]
pub enum Comments {
    All,
    /// A library's docs are written for its users, not for the readers of a solution.
    WithoutDocs,
}

#[derive(Default)]
pub struct Lines {
    /// The comment that ends the earlier token's line.
    pub trailing: Option<String>,
    /// The comments and empty lines above the later token, each with its margin.
    pub above: Vec<(String, usize)>,
    /// Whether the later token starts a line.
    pub is_broken: bool,
}

/// Takes apart the `gap` between two tokens, or the one at the start of a file.
pub fn lines(gap: &str, starts_file: bool, kept: Comments) -> Lines {
    let gap = without_block_comments(gap);
    let mut lines: Vec<_> = gap.split('\n').collect();
    lines.pop();
    let is_broken = !lines.is_empty();
    let first = (is_broken && !starts_file).then(|| lines.remove(0));
    let plain = |line: &str| match line.trim() {
        line if line.starts_with("//!") => None,
        line if line.starts_with("///") => {
            (kept == Comments::All).then(|| format!("// {}", undecorated(line)).trim_end().into())
        }
        line => Some(line.to_owned()),
    };
    Lines {
        trailing: first.and_then(plain).filter(|comment| !comment.is_empty()),
        above: lines
            .iter()
            .filter_map(|line| Some((plain(line)?, margin(line))))
            .collect(),
        is_broken,
    }
}

/// The `//!` comment that opens `file`, up to an example, without the sentences that would send
/// the reader to one of the `absent` modules.
pub fn introduction(file: &str, absent: &HashSet<String>) -> Vec<String> {
    let docs = file.lines().skip_while(|line| line.trim().is_empty());
    let docs = docs
        .take_while(|line| line.starts_with("//!"))
        .map(undecorated);
    let text = docs.take_while(|line| !line.starts_with("```")).join("\n");
    let leads_away = |sentence: &str| {
        let quoted = sentence.split('`').skip(1).step_by(2);
        quoted
            .flat_map(|path| path.split("::"))
            .any(|name| absent.contains(name))
    };
    let paragraphs = text.split("\n\n").map(|paragraph| {
        let mut sentences = vec![String::new()];
        for word in paragraph.split_inclusive([' ', '\n']) {
            *sentences.last_mut().expect("there is one") += word;
            sentences.extend(word.trim_end().ends_with('.').then(String::new));
        }
        sentences.retain(|sentence| !leads_away(sentence));
        sentences.concat().trim_end().to_owned()
    });
    let text = paragraphs.filter(|it| !it.is_empty()).join("\n\n");
    text.lines().map(|line| format!("// {line}")).collect()
}

/// How far the last line of `text` is indented.
pub fn margin(text: &str) -> usize {
    let line = text.rsplit('\n').next().unwrap_or_default();
    let widths = line.chars().map_while(|c| match c {
        ' ' => Some(1),
        '\t' => Some(4),
        _ => None,
    });
    widths.sum()
}

/// `text` made safe for a `//` comment: one line, and no characters that reorder it.
pub fn one_line(text: &str) -> String {
    let is_unsafe =
        |c: char| c.is_control() || matches!(c, '\u{2028}'..='\u{202e}' | '\u{2066}'..='\u{2069}');
    let words = text.split(|c: char| c.is_whitespace() || is_unsafe(c));
    words.filter(|word| !word.is_empty()).join(" ")
}

/// The text of a line of docs, in which a link such as [`Lines`] leads nowhere any more.
fn undecorated(doc: &str) -> String {
    let text = &doc["///".len()..];
    let mut parts = text.strip_prefix(' ').unwrap_or(text).split("[`");
    let start = parts.next().unwrap_or_default().to_owned();
    parts.fold(start, |text, part| match part.split_once("`]") {
        Some((name, rest)) if !rest.starts_with('(') => {
            format!("{text}`{}`{rest}", name.rsplit('@').next().unwrap_or(name))
        }
        _ => format!("{text}[`{part}"),
    })
}

fn without_block_comments(mut gap: &str) -> String {
    let (mut kept, mut depth) = (String::new(), 0);
    while let Some(next) = gap.chars().next() {
        let mut len = next.len_utf8();
        if gap.starts_with("/*") {
            (depth, len) = (depth + 1, 2);
        } else if depth > 0 && gap.starts_with("*/") {
            (depth, len) = (depth - 1, 2);
        } else if depth == 0 {
            if gap.starts_with("//") {
                len = gap.find('\n').unwrap_or(gap.len());
            }
            kept.push_str(&gap[..len]);
        }
        gap = &gap[len..];
    }
    kept
}

#[cfg(test)]
mod tests {
    #[test]
    fn links_to_items_become_their_names() {
        let doc = "/// [`mod@fast`] and [`a::B`], not [`c`](url) or d[`e.";
        assert_eq!(
            super::undecorated(doc),
            "`fast` and `a::B`, not [`c`](url) or d[`e."
        );
    }
}
