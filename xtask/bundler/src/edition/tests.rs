//! What holds for every rewrite.

use std::collections::HashSet;
use std::fs;
use std::path::Path;

use itertools::Itertools;
use walkdir::WalkDir;

use super::before_2021::{closures, tokens};
use super::functions::{Lines, Rewrite};
use super::{if_let, impl_trait, tails};
use crate::model::sources::Sources;
use crate::model::tokens::shape;
use crate::text::{Layout, Writer};

/// `text` with all its lines rewritten.
pub fn rewritten(text: &str, rewrite: Rewrite) -> String {
    let all = (1..=text.lines().count()).collect();
    rewrite(text, &Lines(all)).apply(text).unwrap()
}

#[test]
fn no_rewrite_needs_an_optional_blank() {
    let rewrites: [Rewrite; 9] = [
        |text, _| tokens::anchor_paths(text),
        |text, _| tokens::keep_meaning(text),
        |text, _| tokens::keep_payloads(text),
        |text, _| closures::capture_whole(text),
        if_let::hold_through_else,
        if_let::release_before_else,
        impl_trait::name_lifetimes,
        tails::down::drop_early,
        tails::macros::unwrap,
    ];
    let tokens = |text: &str| shape(text.parse().unwrap());
    let mut used = HashSet::new();
    for text in edition_cases() {
        let tight = without_blanks(&text);
        for (number, &rewrite) in rewrites.iter().enumerate() {
            let (plain, made) = (rewritten(&text, rewrite), rewritten(&tight, rewrite));
            assert!(tokens(&plain) == tokens(&made), "{plain}\n{made}");
            used.extend((made != tight).then_some(number));
        }
    }
    assert_eq!(used.len(), rewrites.len());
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
