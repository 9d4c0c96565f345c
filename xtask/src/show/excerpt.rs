//! The part of a program's input or output that is worth a screen.

use std::fs::{self, File};
use std::io::{BufRead, BufReader};
use std::path::Path;

use anyhow::{Context, Result};
use itertools::{Itertools, chain};

use super::{indented, printable};

const MOST_COLUMNS: usize = 160;

/// As much of a file as fits on a screen, under a title.
pub fn file(title: &str, path: &Path) -> Result<String> {
    file_around(title, path, 0)
}

/// The same, with the line at index `line` among it.
pub fn file_around(title: &str, path: &Path, line: usize) -> Result<String> {
    Ok(section(title, None, &lines_around(path, line, 40)?))
}

/// The `most` first lines of a file, or as many around the index `line` if that lies beyond them.
pub fn lines_around(path: &Path, line: usize, most: usize) -> Result<String> {
    let file = File::open(path).with_context(|| format!("cannot read {}", path.display()))?;
    let skipped = if line < most { 0 } else { line - most / 2 };
    let lines = BufReader::new(file)
        .split(b'\n')
        .skip(skipped)
        .take(most + 1);
    let lines = lines.map_ok(|it| clipped(String::from_utf8_lossy(&it).trim_end_matches('\r')));
    let mut lines: Vec<_> = lines.try_collect()?;
    if let Some(beyond) = lines.get_mut(most) {
        *beyond = "…".into();
    }
    let start = (skipped > 0).then(|| format!("… from line {}:", skipped + 1));
    Ok(chain(start, lines).join("\n"))
}

/// A whole file, made printable.
pub fn all_lines(path: &Path) -> Result<String> {
    let bytes = fs::read(path).with_context(|| format!("cannot read {}", path.display()))?;
    let text = String::from_utf8_lossy(&bytes);
    Ok(text.lines().map(printable).join("\n"))
}

/// A program's last words: the end of `text`, or the start of a panic too long to fit there.
pub fn last_lines(text: &str) -> String {
    let lines = without_rusts_own(text.trim_matches(['\r', '\n']));
    let most = if lines.contains(&"stack backtrace:") {
        30
    } else {
        10
    };
    let is_panic = |line: &&str| line.starts_with("thread '") && line.contains(" panicked at ");
    let panic = lines.iter().rposition(is_panic).unwrap_or(usize::MAX);
    let start = lines.len().saturating_sub(most).min(panic);
    let end = lines.len().min(start + most);
    let dots = |is_cut: bool| is_cut.then(|| "…".to_owned());
    let kept = lines[start..end].iter().copied().map(clipped);
    chain!(dots(start > 0), kept, dots(end < lines.len())).join("\n")
}

/// The lines of `text`, without the standard library's frames of a backtrace, or its advice on a
/// variable that programs do not inherit.
fn without_rusts_own(text: &str) -> Vec<&str> {
    let mut lines = Vec::new();
    for line in text.lines() {
        let place = line.trim_start().strip_prefix("at ").unwrap_or_default();
        if place.starts_with("/rustc/") || place.contains("/rustlib/src/") {
            lines.pop();
        } else if !(line.starts_with("note: ") && line.contains("`RUST_BACKTRACE=")) {
            lines.push(line);
        }
    }
    lines
}

fn clipped(line: &str) -> String {
    match line.char_indices().nth(MOST_COLUMNS) {
        Some((cut, _)) => printable(&line[..cut]) + "…",
        None => printable(line),
    }
}

/// `text` under a title, which may name the file that has all of it.
pub fn section(title: &str, file: Option<&Path>, text: &str) -> String {
    let path = file.map(|file| format!(" {}", printable(&super::path(file))));
    let text = if text.is_empty() { "(nothing)" } else { text };
    format!(
        "{title}:{}\n{}",
        path.unwrap_or_default(),
        indented(text, 2)
    )
}
