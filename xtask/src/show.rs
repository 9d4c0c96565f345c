//! Putting programs' output and measurements on the terminal.

use std::fs::{self, File};
use std::io::{self, BufRead, BufReader};
use std::path::Path;
use std::time::Duration;

use anyhow::{Context, Result};
use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};
use itertools::{Itertools, chain};

use crate::runner::{Limits, MB};

const MOST_COLUMNS: usize = 160;

/// One line of foreign text, with what would steer the terminal or hide in it spelt out.
pub fn printable(line: &str) -> String {
    let mut shown = String::new();
    for character in line.chars() {
        if is_hidden(character) {
            shown.extend(character.escape_default());
        } else {
            shown.push(character);
        }
    }
    shown
}

fn is_hidden(character: char) -> bool {
    if character.is_ascii() {
        return character.is_control() && character != '\t';
    }
    // The standard library knows what has no glyph. It lets an accent pass only after a letter.
    format!("a{character}").escape_debug().count() > 2
}

/// As much of the start of a file as fits on a screen, under a title.
pub fn file(title: &str, path: &Path) -> io::Result<String> {
    const MOST: usize = 40;
    let bytes = fs::read(path)?;
    let text = String::from_utf8_lossy(&bytes);
    let note = match text.lines().count() {
        0 => Some("(nothing)".into()),
        1..=MOST => None,
        lines => Some(format!("… and {} more", count(lines - MOST, "line"))),
    };
    let shown = text.lines().take(MOST).map(clipped).chain(note).join("\n");
    Ok(format!("{title}:\n{}", indented(&shown, 2)))
}

/// The first few lines of a file.
pub fn first_lines(path: &Path) -> Result<String> {
    const MOST: usize = 6;
    let file = File::open(path).with_context(|| format!("cannot read {}", path.display()))?;
    let lines: Vec<_> = BufReader::new(file)
        .split(b'\n')
        .take(MOST + 1)
        .try_collect()?;
    let shown = lines
        .iter()
        .take(MOST)
        .map(|line| clipped(String::from_utf8_lossy(line).trim_end_matches('\r')));
    Ok(shown
        .chain((lines.len() > MOST).then(|| "…".into()))
        .join("\n"))
}

/// A whole file, made printable.
pub fn all_lines(path: &Path) -> Result<String> {
    let bytes = fs::read(path).with_context(|| format!("cannot read {}", path.display()))?;
    Ok(String::from_utf8_lossy(&bytes)
        .lines()
        .map(printable)
        .join("\n"))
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

pub fn indented(text: &str, by: usize) -> String {
    let indent = |line| format!("{:by$}{line}", "").trim_end().to_owned();
    text.lines().map(indent).join("\n")
}

/// `1 case`, `2 cases`.
pub fn count(number: usize, noun: &str) -> String {
    format!("{number} {noun}{}", if number == 1 { "" } else { "s" })
}

/// A path as the user would type it from the current folder.
pub fn path(path: &Path) -> String {
    let here = std::env::current_dir().unwrap_or_default();
    let short = path.strip_prefix(here).ok().filter(|rest| *rest != "");
    // Windows takes either separator, and a joined path would show both.
    let text = short.unwrap_or(path).display().to_string();
    text.replace(std::path::MAIN_SEPARATOR, "/")
}

/// How the user runs this program: through Cargo's alias, or installed.
pub fn xtask() -> &'static str {
    match std::env::var_os("CARGO_PKG_NAME") {
        Some(run) if run == env!("CARGO_PKG_NAME") => "cargo xtask",
        _ => "xtask",
    }
}

/// `12 / 1000 ms`, in a column of fixed width.
pub fn time(cpu: Duration, limits: Limits) -> String {
    // Rounded up, so that a time over the limit never reads as the limit itself.
    let used = cpu.as_micros().div_ceil(1000);
    format!("{used:>5} / {} ms", limits.cpu.as_millis())
}

/// `2.1 / 128 MB`, in a column of fixed width.
pub fn memory(bytes: Option<u64>, limits: Limits) -> String {
    match bytes {
        Some(bytes) => format!(
            "{:>6.1} / {} MB",
            bytes as f64 / MB as f64,
            limits.memory / MB
        ),
        None => "memory cannot be measured on this platform".into(),
    }
}

/// A bar on standard error, drawn only on a terminal and wiped when dropped.
pub fn progress(label: &str, steps: u64) -> ProgressBar {
    let style = ProgressStyle::with_template("{msg} [{bar:30}] {pos}/{len}");
    ProgressBar::new(steps)
        .with_style(style.expect("the template is valid").progress_chars("=> "))
        .with_message(label.to_owned())
        .with_finish(ProgressFinish::AndClear)
}

#[cfg(test)]
mod tests {
    #[test]
    fn only_what_cannot_be_seen_is_spelt_out() {
        let visible = "\"a\\b\"\t미로 भूलभुलैया e\u{301}";
        assert_eq!(super::printable(visible), visible);
        assert_eq!(
            super::printable("\x1b\u{a0}\u{ad}\u{200b}\u{202e}\u{3000}\u{feff}"),
            r"\u{1b}\u{a0}\u{ad}\u{200b}\u{202e}\u{3000}\u{feff}"
        );
    }
}
