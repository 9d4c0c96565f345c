//! The licence notices of other people's code in a bundle.

use std::collections::HashSet;

use itertools::{Itertools, chain};

use super::licence::{Duty, Papers, is_copyright, letters};
use crate::emit::relocate::{Node, Part};
use crate::model::graph::{BINARY, Owner};
use crate::model::program::Program;
use crate::text::comments::one_line;

/// What a bundle owes one crate.
pub struct Notice {
    /// Its name, licence and copyright holders, and that its code was altered.
    credit: String,
    /// What it wants passed on, which other crates may want too.
    texts: Vec<String>,
    pub warning: Option<String>,
}

impl Notice {
    /// The notice for `part`, unless that is the user's own code.
    pub fn of(program: &Program, part: &Part) -> Option<Self> {
        let krate = &program.graph[part.krate];
        let is_same =
            |field| krate.package_field(field) == program.graph[BINARY].package_field(field);
        if krate.owner != Owner::ThirdParty && is_same("LICENSE") && is_same("LICENSE_FILE") {
            return None;
        }
        let papers = Papers::of(krate);
        let duty = Duty::of(krate.package_field("LICENSE"), &papers);
        // A library by path is as likely the user's as not, and only copyleft is worth the doubt.
        if krate.owner != Owner::ThirdParty && !duty.is_copyleft {
            return None;
        }
        let name = krate.release();
        let licence = match duty.names.join(" AND ") {
            names if names.is_empty() => "its own licence".into(),
            names => names,
        };
        let mut notice = Self {
            credit: format!("{name} ({licence}), altered."),
            texts: Vec::new(),
            warning: duty.is_copyleft.then(|| {
                format!("{name} is under {licence}, a copyleft licence; read what it asks of you before you submit or publish the bundle")
            }),
        };
        if duty.terms.is_empty() {
            return Some(notice);
        }
        let headings = headings(program, part);
        let in_headings = headings.iter().flat_map(|heading| heading.lines());
        let holders = chain(papers.holders(), in_headings.filter(|it| is_copyright(it)));
        for holder in holders.unique_by(|line| one_line(line)) {
            notice.credit += &format!(" {holder}");
        }
        let own = headings.into_iter().filter(|_| duty.is_copyleft);
        notice.texts = chain!(own, papers.notices, duty.terms).collect();
        Some(notice)
    }
}

/// One comment line for each crate, then each distinct text once.
pub fn lines(notices: &[Notice]) -> Vec<String> {
    let texts = notices.iter().flat_map(|notice| &notice.texts);
    let mut seen = HashSet::new();
    let texts =
        texts.filter(|it| seen.insert((letters(it), it.matches(char::is_numeric).join(""))));
    chain(notices.iter().map(|notice| &notice.credit), texts)
        .map(|line| format!("// {}", one_line(line)))
        .collect()
}

/// The legal comments that open the files behind `part`.
fn headings(program: &Program, part: &Part) -> Vec<String> {
    let root = std::fs::read_to_string(&program.graph[part.krate].root_file);
    let sources = part.all_nodes().into_iter().filter_map(|node| match node {
        Node::Module { file, .. } => program.sources.of((*file)?),
        Node::Code(_) => None,
    });
    let others = sources.flat_map(|source| heading(&source.text));
    chain(heading(&root.unwrap_or_default()), others).collect()
}

/// The paragraphs on copyright and terms in the comments that open `file`, without their marks.
fn heading(file: &str) -> Vec<String> {
    let mut is_in_block = false;
    let lines = file.trim_start_matches('\u{feff}').lines().map(str::trim);
    let comments = lines.map_while(|line| {
        let is_block = is_in_block || line.starts_with("/*");
        is_in_block = is_block && !line.contains("*/");
        let text = line.split("*/").next()?;
        let text = text.trim_start_matches(['/', '*', '!']).trim();
        let is_comment = is_block || line.starts_with("//") || line.is_empty();
        (is_comment || line.starts_with("#![")).then_some(if is_comment { text } else { "" })
    });
    let comments = comments.collect_vec();
    let is_legal = |text: &String| {
        let words = ["copyright", "licen", "warranty"];
        text.lines().any(is_copyright) || words.iter().any(|it| letters(text).contains(it))
    };
    let paragraphs = comments.split(|line| line.is_empty());
    let paragraphs = paragraphs.map(|lines| lines.join("\n"));
    paragraphs.filter(is_legal).collect()
}

#[cfg(test)]
mod tests {
    use super::heading;

    #[test]
    fn a_heading_is_found_in_any_kind_of_comment() {
        let expected = ["Copyright A\nand B", "No warranty."];
        for file in [
            "// Copyright A\n// and B\n//\n// No warranty.\n\n//! Sums.\nfn f() {}\n// Licence",
            "/* Copyright A\n * and B\n\n No warranty. */ fn f() {}\nfn licence() {}",
            "#![no_std]\n//! Sums.\n//!\n//! Copyright A\n//! and B\n//!\n//! No warranty.",
        ] {
            assert_eq!(heading(file), expected, "{file}");
        }
    }
}
