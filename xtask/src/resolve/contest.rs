//! A problem's letter, the contest in which it has it, and the contest that was received last.

use std::fs;
use std::path::PathBuf;

use anyhow::Result;

use super::metadata::{CONTEST, ID, Metadata, TITLE, URL};
use crate::sites::{self, Address};
use crate::workspace::Workspace;

/// What tells where the problem of one package or program belongs.
pub struct Label {
    pub name: String,
    pub id: Option<String>,
    pub title: Option<String>,
    pub url: Option<String>,
    pub contest: Option<String>,
}

impl Label {
    pub fn new(name: &str, metadata: &Metadata) -> Self {
        let [id, title, url, contest] = [ID, TITLE, URL, CONTEST].map(|key| metadata.text(key));
        Self {
            name: name.into(),
            id,
            title,
            url,
            contest,
        }
    }

    /// The title knows best: a problem that two contests share has the id of only one.
    pub fn letter(&self) -> Option<&str> {
        let in_title = self.title.as_deref().and_then(sites::letter_in);
        in_title
            .or(self.id.as_deref().and_then(at_end))
            .or(at_end(&self.name))
    }

    /// The id, unless it is only the letter that a judge's page gave, which the next contest has too.
    pub fn unique_id(&self) -> Option<&str> {
        let is_received =
            self.url.is_some() || self.title.as_deref().and_then(sites::letter_in).is_some();
        self.id.as_deref().filter(|&id| {
            !(is_received && self.letter().is_some_and(|it| it.eq_ignore_ascii_case(id)))
        })
    }

    /// As stated, else from the URL, else what comes before the letter in the name or the id.
    pub fn contest(&self) -> String {
        let stem = |name: &str| {
            let stem = name
                .strip_suffix(at_end(name)?)?
                .trim_end_matches(['-', '_']);
            (!stem.is_empty()).then(|| stem.to_owned())
        };
        let told = self
            .contest
            .clone()
            .or_else(|| in_url(self.url.as_deref()?));
        let guessed = || stem(&self.name).or_else(|| stem(self.id.as_deref()?));
        told.or_else(guessed)
            .unwrap_or(self.name.clone())
            .to_lowercase()
    }
}

/// Such as `codeforces-2001` or `abc300`, as the names of its packages start.
pub fn in_url(url: &str) -> Option<String> {
    let address = Address::parse(url);
    Some(match (address.judge(), address.contest()?) {
        ("atcoder", contest) => contest.into(),
        (judge, contest) => format!("{judge}-{contest}"),
    })
}

/// The contest of the problem that was received last.
pub fn last(workspace: &Workspace) -> Option<String> {
    let text = fs::read_to_string(record(workspace)).ok()?;
    Some(text.trim_start_matches('\u{feff}').trim().to_lowercase()).filter(|it| !it.is_empty())
}

pub fn set_last(workspace: &Workspace, contest: &str) -> Result<()> {
    bundler::write_whole(&record(workspace), format!("{contest}\n"))
}

fn record(workspace: &Workspace) -> PathBuf {
    workspace.root.join(".contest")
}

/// The letter that ends a name such as `954G`, `1B2`, `abc300_a` or `abc300Ex`, or is all of it.
pub fn at_end(name: &str) -> Option<&str> {
    let start = match name.as_bytes() {
        [before @ .., b'E' | b'e', b'x'] => before,
        [before @ .., letter, b'1'..=b'9'] | [before @ .., letter]
            if letter.is_ascii_alphabetic() =>
        {
            before
        }
        _ => return None,
    };
    let stands_apart = matches!(start, [] | [.., b'0'..=b'9' | b'-' | b'_']);
    stands_apart.then(|| &name[start.len()..])
}

#[cfg(test)]
mod tests {
    #[test]
    fn a_letter_stands_apart_from_the_rest_of_a_name() {
        let table = [
            ("954G", Some("G")),
            ("1B2", Some("B2")),
            ("abc300_a", Some("a")),
            ("abc300Ex", Some("Ex")),
            ("C", Some("C")),
            ("death-rain", None),
            ("index", None),
            ("1068", None),
            ("길a", None),
            ("", None),
        ];
        for (name, letter) in table {
            assert_eq!(super::at_end(name), letter, "{name}");
        }
    }
}
