//! Which names a new crate may have, and making one up.

use cargo_metadata::Package;
use itertools::Itertools;

use super::arrival::Arrival;
use super::manifest::LIBRARIES;
use crate::misuse::Misuse;

/// Rust's own crates, the folders that Cargo keeps beside executables, and the newest keyword.
const RESERVED: [&str; 10] = [
    "alloc",
    "core",
    "proc_macro",
    "std",
    "test",
    "build",
    "deps",
    "examples",
    "incremental",
    "gen",
];

/// Names that no file may have on Windows, alone or with a digit after them.
const DEVICES: [&str; 4] = ["aux", "con", "nul", "prn"];
const NUMBERED_DEVICES: [&str; 2] = ["com", "lpt"];

/// Two of these and a number fit the longest name.
const LONGEST_SLUG: usize = 28;

/// The name as Rust code spells it.
pub fn identifier(name: &str) -> String {
    name.replace('-', "_").to_ascii_lowercase()
}

/// Names for `problem`, the best first and without end, such as `abc300-a` or `codeforces-954g`.
pub fn candidates(problem: &Arrival) -> impl Iterator<Item = String> + use<> {
    let id = slug(problem.facts.id.as_deref().unwrap_or_default());
    let is_numbered = match id.starts_with(char::is_alphabetic) {
        true => id.len() > 2 && id.contains(char::is_numeric),
        false => !id.is_empty(),
    };
    let (judge, group) = (slug(problem.address().judge()), slug(&problem.group));
    // A number is unique on its judge, and a letter or a word only in its contest.
    let contests = match is_numbered {
        true if id.starts_with(char::is_alphabetic) => [String::new(), judge],
        true => [judge, group],
        false if group.is_empty() => [judge, String::new()],
        false => [group, String::new()],
    };
    let own = Some(id).filter(|id| !id.is_empty());
    let own = own.unwrap_or_else(|| slug(problem.title().unwrap_or_default()));
    let [best, second] = contests.map(|contest| joined(&contest, &own));
    let best = match best.chars().next() {
        None => "problem".into(),
        Some('0'..='9') => format!("p{best}"),
        Some(_) => best,
    };
    let second = Some(second).filter(|second| *second != own);
    let numbered = (2..).map({
        let best = best.clone();
        move |number| format!("{best}-{number}")
    });
    [best].into_iter().chain(second).chain(numbered)
}

/// `CONTEST-OWN`, without a word twice where they meet, as in `educational-dp` and `dp-m`.
fn joined(contest: &str, own: &str) -> String {
    let own = match own.split_once('-') {
        Some((first, rest)) if contest.rsplit('-').next() == Some(first) => rest,
        _ => own,
    };
    format!("{contest}-{own}").trim_matches('-').into()
}

/// The first ASCII words of `text` in lower case, joined by hyphens and without repeats in a row.
fn slug(text: &str) -> String {
    let text = text.to_ascii_lowercase();
    let words = text.split(|it: char| !it.is_ascii_alphanumeric());
    let is_word = |word: &str| word.len() > 2 && word.starts_with(char::is_alphabetic);
    let mut slug = words
        .filter(|word| !word.is_empty())
        .dedup_by(|a, b| a == b && is_word(a))
        .join("-");
    if slug.len() > LONGEST_SLUG {
        let last_gap = slug[..=LONGEST_SLUG].rfind('-');
        slug.truncate(last_gap.unwrap_or(LONGEST_SLUG));
    }
    slug
}

pub fn check(name: &str, packages: &[Package]) -> Result<(), Misuse> {
    let lib = identifier(name);
    let is_numbered_device = lib
        .strip_suffix(|last: char| last.is_ascii_digit())
        .is_some_and(|stem| NUMBERED_DEVICES.contains(&stem));
    let mut packages = packages.iter().map(|package| package.name.as_str());

    let fault = if !lib.bytes().all(|b| b.is_ascii_alphanumeric() || b == b'_') {
        "it may hold only ASCII letters, digits, `-` and `_`; any other text fits --title".into()
    } else if name.starts_with(|first: char| first.is_ascii_digit()) {
        let xtask = crate::show::xtask();
        format!("it starts with a digit; try `{xtask} new p{name} --id {name}`")
    } else if !name.starts_with(|first: char| first.is_ascii_alphabetic()) {
        "it must start with a letter".into()
    } else if name.len() > 64 {
        "it is longer than 64 characters".into()
    } else if syn::parse_str::<syn::Ident>(&lib).is_err() || RESERVED.contains(&&*lib) {
        "Rust or Cargo reserves it".into()
    } else if DEVICES.contains(&&*lib) || is_numbered_device {
        "Windows reserves it".into()
    } else if let Some(other) = packages.find(|other| identifier(other) == lib) {
        format!("the package {other} already exists")
    } else if LIBRARIES.iter().any(|library| identifier(library) == lib) {
        "it is the name of a library that problems use".into()
    } else {
        return Ok(());
    };
    Err(Misuse(format!(
        "a new crate cannot be called {name:?}: {fault}"
    )))
}

#[cfg(test)]
mod tests {
    use super::{Arrival, candidates};

    #[test]
    fn a_long_name_is_cut_between_words() {
        let table = [
            (
                "AtCoder - Educational DP Contest",
                "dp_m",
                "atcoder-educational-dp-m",
            ),
            (
                "Northern Eurasia Finals 2024 Mirror",
                "K",
                "northern-eurasia-finals-2024-k",
            ),
            (
                "Donaudampfschifffahrtsgesellschaft",
                "A",
                "donaudampfschifffahrtsgesell-a",
            ),
        ];
        for (group, id, name) in table {
            let mut problem = Arrival::default();
            (problem.group, problem.facts.id) = (group.into(), Some(id.into()));
            assert_eq!(candidates(&problem).next().unwrap(), name);
        }
    }
}
