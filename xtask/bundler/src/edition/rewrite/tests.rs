//! What holds for every rewrite.

use std::collections::HashSet;
use std::fs;
use std::path::Path;

use itertools::Itertools;
use walkdir::WalkDir;

use super::scope::Scope;
use super::{closures, if_let, impl_trait, tails};
use crate::edition::edits::Edits;
use crate::model::edition::Edition::E2021;
use crate::model::sources::Sources;
use crate::model::tokens::shape;
use crate::text::{Layout, Writer};

type Find = fn(&Scope) -> Edits;

const ALL: [Find; 5] = [
    closures::capture_whole,
    if_let::hold_through_else,
    if_let::release_before_else,
    impl_trait::name_lifetimes,
    tails::drop_early,
];

/// The `statements`, all rewritten.
pub fn rewritten(statements: &str, find: Find) -> String {
    let (before, after) = ("fn test() {", "\n;}");
    let text = rewritten_file(&[before, statements, after].concat(), find);
    let (head, _) = text.split_at(text.find(after).unwrap());
    head[before.len()..].into()
}

pub fn rewritten_file(text: &str, find: Find) -> String {
    let scope = Scope::new(text, Vec::from_iter(Some(0..text.len())), &|_| Some(E2021));
    find(&scope).apply(text).unwrap().text
}

#[test]
fn only_the_arguments_of_standard_macros_are_code() {
    let code = "{ let a; f(|| a.0); if let P = f() { g().n } else { h().n }; i().n }";
    for find in [ALL[0], ALL[1], ALL[2], ALL[4]] {
        for (call, is_code) in [
            ("vec![CODE; 2]", true),
            ("matches!(1, 0..2 if CODE)", true),
            ("rep!(i, CODE)", false),
            ("macro_rules! print { () => {} } print!(CODE)", false),
            ("macro_rules! print { () => {} } std::print!(CODE)", true),
        ] {
            let call = call.replace("CODE", code);
            assert_eq!(rewritten(&call, find) != call, is_code, "{call}");
        }
    }
}

#[test]
fn no_rewrite_needs_an_optional_blank() {
    let tokens = |text: &str| shape(text.parse().unwrap());
    let mut used = HashSet::new();
    for text in edition_cases() {
        let tight = without_blanks(&text);
        for (number, &rewrite) in ALL.iter().enumerate() {
            let (plain, made) = (
                rewritten_file(&text, rewrite),
                rewritten_file(&tight, rewrite),
            );
            assert!(tokens(&plain) == tokens(&made), "{plain}\n{made}");
            used.extend((made != tight).then_some(number));
        }
    }
    assert_eq!(used.len(), ALL.len());
}

fn edition_cases() -> Vec<String> {
    let cases = Path::new(env!("CARGO_MANIFEST_DIR")).join("../tests/bundler-cases");
    let walk = WalkDir::new(cases).min_depth(1).into_iter();
    let entries = walk.filter_entry(|it| {
        let name = it.file_name().to_string_lossy();
        it.depth() > 1 || name.starts_with("edition-") || name.starts_with("max-")
    });
    let files = entries.map(|entry| entry.unwrap().into_path());
    let sources = files.filter(|file| file.extension().is_some_and(|end| end == "rs"));
    sources.map(fs::read_to_string).try_collect().unwrap()
}

fn without_blanks(text: &str) -> String {
    let (sources, no_macros) = (Sources::default(), HashSet::new());
    let mut writer = Writer::new(&sources, &no_macros, Layout::Tight);
    writer.item(text.parse().unwrap());
    writer.text
}
