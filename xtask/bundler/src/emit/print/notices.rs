//! The licence notices of the third-party crates in a bundle.

use std::fs;

use itertools::Itertools;

use crate::model::graph::Crate;
use crate::text::comments::one_line;

/// Licences that ask for no notice beyond their name.
const PUBLIC_DOMAIN: &[&str] = &["0BSD", "CC0-1.0", "MIT-0", "Unlicense", "WTFPL"];

/// Longer licences are named and not quoted, as they themselves suggest.
const LONGEST_QUOTED: usize = 4000;

/// One line for each crate, then each distinct licence text once.
pub fn notices(crates: &[&Crate]) -> Vec<String> {
    let (credits, terms): (Vec<_>, Vec<_>) = crates.iter().map(|krate| notice(krate)).unzip();
    let terms = terms.into_iter().flatten().unique_by(|terms| words(terms));
    credits
        .into_iter()
        .chain(terms)
        .map(|line| format!("// {}", one_line(&line)))
        .collect()
}

/// The crate's name, licence and copyright holders, and the terms that have to be repeated.
fn notice(krate: &Crate) -> (String, Option<String>) {
    let licence = krate.package_field("LICENSE");
    let offers = |name: &str| {
        !licence.contains(" AND ")
            && licence
                .split([' ', '/', '(', ')'])
                .any(|offer| offer == name)
    };
    let files = licence_files(krate);
    let is_mit = |text: &&String| words(text).contains("permissionisherebygrantedfreeofcharge");
    let short = files.iter().filter(|text| text.len() <= LONGEST_QUOTED);
    let quoted = if PUBLIC_DOMAIN.iter().any(|name| offers(name)) {
        String::new()
    } else if offers("MIT") {
        short.filter(is_mit).take(1).join("")
    } else {
        short.into_iter().join("\n")
    };

    let root = fs::read_to_string(&krate.root_file).unwrap_or_default();
    let heading = root.lines().map_while(|line| line.strip_prefix("//"));
    let is_copyright = |line: &&str| line.trim_start().starts_with("Copyright");
    let holders = quoted
        .lines()
        .chain(heading)
        .filter(is_copyright)
        .map(str::trim)
        .unique();
    let (name, version) = (krate.package_field("NAME"), krate.package_field("VERSION"));
    let licence = if licence.is_empty() {
        "see its package for the licence"
    } else {
        licence
    };
    let credit = format!("{name} {version} ({licence}) {}", holders.format(" "));

    let is_title = |line: &str| words(line).len() < 24 && words(line).contains("mitlicense");
    let terms = quoted
        .lines()
        .filter(|line| !is_copyright(line) && !is_title(line))
        .join(" ");
    let terms = match terms.trim() {
        "" if offers("MIT") => Some(include_str!("mit.txt").into()),
        "" if offers("Apache-2.0") => {
            Some("Apache-2.0: https://www.apache.org/licenses/LICENSE-2.0".into())
        }
        "" => None,
        _ => Some(terms),
    };
    (credit, terms)
}

fn licence_files(krate: &Crate) -> Vec<String> {
    let entries = fs::read_dir(krate.package_folder())
        .into_iter()
        .flatten()
        .flatten();
    let is_licence = |entry: &fs::DirEntry| {
        let name = entry.file_name().to_string_lossy().to_uppercase();
        ["LICEN", "COPYING", "NOTICE"]
            .iter()
            .any(|start| name.starts_with(start))
    };
    let named = Some(krate.package_field("LICENSE_FILE")).filter(|file| !file.is_empty());
    let named = named.map(|file| krate.package_folder().join(file));
    let files = entries
        .filter(is_licence)
        .map(|entry| entry.path())
        .chain(named);
    files
        .sorted()
        .dedup()
        .filter_map(|file| fs::read_to_string(file).ok())
        .collect()
}

/// The letters of `text`, by which two copies of a licence are the same however they are wrapped.
fn words(text: &str) -> String {
    text.to_lowercase()
        .chars()
        .filter(|c| c.is_alphabetic())
        .collect()
}
