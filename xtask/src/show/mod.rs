//! Text for the terminal.

mod excerpt;
mod progress;
mod usage;

use std::collections::BTreeSet;
use std::path::Path;
use std::sync::Mutex;

use itertools::Itertools;

pub use self::excerpt::{all_lines, file, file_around, last_lines, lines_around, section};
pub use self::progress::{progress, spinner};
pub use self::usage::{clock, memory, time};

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

pub fn indented(text: &str, by: usize) -> String {
    let indent = |line| format!("{:by$}{line}", "").trim_end().to_owned();
    text.lines().map(indent).join("\n")
}

/// Prints each of `remarks` on standard error.
pub fn warn(remarks: impl IntoIterator<Item: AsRef<str>>) {
    for remark in remarks {
        eprintln!("warning: {}", printable(remark.as_ref()));
    }
}

/// Prints `warning`, unless this process has done so before.
pub fn warn_once(warning: String) {
    static SAID: Mutex<BTreeSet<String>> = Mutex::new(BTreeSet::new());
    if SAID.lock().is_ok_and(|mut it| it.insert(warning.clone())) {
        eprintln!("warning: {warning}");
    }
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
