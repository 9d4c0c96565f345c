//! What a crate's licence asks of a bundle that holds its code.

use std::fs;

use itertools::Itertools;
use spdx::expression::{ExprNode, Operator};
use spdx::{Expression, LicenseId, LicenseReq, ParseMode};

use crate::model::graph::Crate;

/// Licences that ask for nothing.
const UNCONDITIONAL: &[&str] = &["0BSD", "CC0-1.0", "MIT-0", "Unlicense", "WTFPL"];

/// Words by which the file of a short licence is told from the package's others.
const MARKS: &[(&str, &str)] = &[
    ("BSD", "Redistribution and use in source and binary forms"),
    ("BSL", "Boost Software License"),
    ("ISC", "distribute this software for any purpose"),
    ("MIT", "charge, to any person obtaining a copy of this"),
    ("Unicode", "Unicode"),
    ("Zlib", "Altered source versions must be plainly marked"),
];

/// Words of the copyright lines that belong to a licence itself, or are its blanks.
#[rustfmt::skip]
const NO_HOLDERS: &[&str] = &["Free Software Foundation", "and Related Rights", "yyyy", "<year>"];

/// Longer licences are linked to and not quoted, as they themselves suggest.
const LONGEST_QUOTED: usize = 4000;

/// A way to meet a licence expression.
#[derive(Default)]
pub struct Duty {
    /// Of the licences that apply.
    pub names: Vec<String>,
    /// What has to be repeated or linked to; with none, not even the authors have to be named.
    pub terms: Vec<String>,
    /// Whether the terms reach beyond the crate's own code.
    pub is_copyleft: bool,
}

/// The files in which a package states its terms.
#[derive(Default)]
pub struct Papers {
    pub licences: Vec<String>,
    /// Apache-2.0 has these passed on whole.
    pub notices: Vec<String>,
}

impl Papers {
    pub fn of(krate: &Crate) -> Self {
        let folder = krate.package_folder();
        let files = folder.read_dir().into_iter().flatten().flatten();
        let files = files.map(|entry| entry.file_name()).sorted().collect_vec();
        let read = |starts: &[&str]| {
            let is_wanted =
                |name: &str| starts.iter().any(|it| name.to_uppercase().starts_with(it));
            let wanted = files.iter().filter(|it| is_wanted(&it.to_string_lossy()));
            let texts = wanted.filter_map(|name| fs::read_to_string(folder.join(name)).ok());
            texts.collect_vec()
        };
        let named = fs::read_to_string(folder.join(krate.package_field("LICENSE_FILE")));
        let licences = read(&["LICEN", "COPYING", "COPYRIGHT"]).into_iter();
        Self {
            licences: licences.chain(named).unique().collect(),
            notices: read(&["NOTICE"]),
        }
    }

    /// The lines that name the package's copyright holders.
    pub fn holders(&self) -> impl Iterator<Item = &str> {
        let lines = self.licences.iter().flat_map(|text| text.lines());
        lines.filter(|line| is_copyright(line) && !NO_HOLDERS.iter().any(|it| line.contains(it)))
    }

    fn quotable(&self) -> impl Iterator<Item = &String> {
        let texts = self.licences.iter();
        texts.filter(|text| text.len() <= LONGEST_QUOTED)
    }
}

impl Duty {
    /// The lightest that the SPDX `expression` offers: without copyleft, then in the fewest bytes.
    pub fn of(expression: &str, papers: &Papers) -> Self {
        let Ok(parsed) = Expression::parse_mode(expression, ParseMode::LAX) else {
            return Self::unknown(expression, papers);
        };
        let mut operands = Vec::new();
        for node in parsed.iter() {
            let duty = match node {
                ExprNode::Req(wanted) => Self::under(&wanted.req, papers),
                ExprNode::Op(operator) => {
                    let both = operands.drain(operands.len() - 2..);
                    match operator {
                        Operator::And => both.reduce(Self::and),
                        Operator::Or => both.min_by_key(Self::weight),
                    }
                    .expect("there are two")
                }
            };
            operands.push(duty);
        }
        operands.pop().unwrap_or_default()
    }

    fn under(licence: &LicenseReq, papers: &Papers) -> Self {
        let Some(id) = licence.license.id() else {
            return Self::unknown(&licence.to_string(), papers);
        };
        Self {
            names: vec![licence.to_string()],
            terms: Vec::from_iter((!UNCONDITIONAL.contains(&id.name)).then(|| terms(id, papers))),
            is_copyleft: id.is_copyleft(),
        }
    }

    /// Terms that only the package's own files tell.
    fn unknown(name: &str, papers: &Papers) -> Self {
        let mut terms = Vec::from_iter(papers.quotable().map(|it| without_heading(it)));
        if terms.is_empty() || terms.len() < papers.licences.len() {
            terms.push("See the crate's package for its terms.".into());
        }
        let is_public_licence = |text: &String| {
            let mut title = text.lines().filter(|it| !it.trim().is_empty()).take(3);
            letters(&title.join("")).contains("publiclicense")
        };
        Self {
            names: Vec::from_iter((!name.is_empty()).then(|| name.into())),
            terms,
            is_copyleft: papers.licences.iter().any(is_public_licence),
        }
    }

    fn and(mut self, other: Self) -> Self {
        self.names.extend(other.names);
        self.terms.extend(other.terms);
        self.is_copyleft |= other.is_copyleft;
        self
    }

    fn weight(&self) -> (bool, usize) {
        (self.is_copyleft, self.terms.iter().map(String::len).sum())
    }
}

/// The text of a licence that wants itself repeated, as the package has it; else a link.
fn terms(id: LicenseId, papers: &Papers) -> String {
    let mark = MARKS.iter().find(|(family, _)| id.name.starts_with(family));
    let has_mark =
        |text: &&String| mark.is_some_and(|(_, it)| letters(text).contains(&letters(it)));
    match (papers.quotable().find(has_mark), id.name) {
        (Some(text), _) => without_heading(text),
        (None, "MIT") => include_str!("mit.txt").into(),
        (None, "Apache-2.0") => "Apache-2.0: https://www.apache.org/licenses/LICENSE-2.0".into(),
        (None, name) => format!("{name}: https://spdx.org/licenses/{name}.html"),
    }
}

/// `text` without its title and holders, so that several crates can share it.
fn without_heading(text: &str) -> String {
    let is_title = |line: &str| letters(line).len() < 24 && letters(line).contains("mitlicense");
    let mut lines = text.lines().filter(|it| !is_copyright(it) && !is_title(it));
    lines.join(" ")
}

pub fn is_copyright(line: &str) -> bool {
    let starts = ["Copyright", "©", "(C) ", "SPDX-FileCopyrightText"];
    starts.iter().any(|it| line.trim_start().starts_with(it))
}

/// The letters of `text`, by which two copies of a licence are the same however they are wrapped.
pub fn letters(text: &str) -> String {
    let letters = text.chars().filter(|c| c.is_alphabetic());
    letters.flat_map(char::to_lowercase).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_licences_own_copyright_and_its_blanks_name_no_holder() {
        let text = "Copyright (C) 2007 Free Software Foundation\n  Copyright [yyyy] [name]\nCopyright 2020 A";
        let papers = Papers {
            licences: vec![" ".repeat(LONGEST_QUOTED) + text],
            ..Papers::default()
        };
        assert_eq!(papers.holders().collect_vec(), ["Copyright 2020 A"]);
    }

    #[test]
    fn a_choice_takes_the_lightest_duty() {
        let zlib = "Copyright A\nAltered source versions must be\nplainly marked as such, and must not be misrepresented.";
        let papers = Papers {
            licences: vec![zlib.into()],
            ..Papers::default()
        };
        for (expression, chosen, texts, is_copyleft) in [
            ("MIT OR Apache-2.0", "Apache-2.0", 1, false),
            ("MIT/Apache-2.0", "Apache-2.0", 1, false),
            ("MIT OR Unlicense", "Unlicense", 0, false),
            ("MIT OR Zlib", "Zlib", 1, false),
            ("MPL-2.0 OR MIT", "MIT", 1, false),
            ("(MIT OR CC0-1.0) AND Zlib", "CC0-1.0 Zlib", 1, false),
            ("MIT AND MPL-2.0", "MIT MPL-2.0", 2, true),
            ("GPL-3.0-or-later", "GPL-3.0-or-later", 1, true),
            ("my own terms", "my own terms", 1, false),
        ] {
            let duty = Duty::of(expression, &papers);
            let found = (duty.names.join(" "), duty.terms.len(), duty.is_copyleft);
            assert_eq!(found, (chosen.into(), texts, is_copyleft), "{expression}");
        }
    }
}
