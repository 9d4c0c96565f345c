//! Imports run one way.

use std::collections::{BTreeMap, BTreeSet};
use std::fs;
use std::path::Path;

use proc_macro2::{TokenStream, TokenTree};
use walkdir::WalkDir;

/// The modules that each top-level module names.
type Uses = BTreeMap<String, BTreeSet<String>>;

#[test]
fn the_top_level_modules_form_no_circle() {
    let uses = uses("src");
    assert!(uses["pipeline"].contains("read"), "no import was found");
    assert_eq!(uses["model"], BTreeSet::new());
    assert_eq!(entangled(uses), Uses::new());
}

#[test]
fn nor_do_those_of_xtask() {
    let uses = uses("../src");
    assert!(uses["test"].contains("resolve"), "no import was found");
    for module in ["cases", "compile", "judge", "problem"] {
        assert!(!uses[module].contains("resolve"), "{module} reads settings");
    }
    assert_eq!(entangled(uses), Uses::new());
}

#[test]
fn nor_do_the_parts_of_edition() {
    for (folder, parent) in [
        ("src/edition", "edition"),
        ("src/edition/rewrite", "rewrite"),
    ] {
        let mut uses = uses_below(folder, &["super", parent]);
        uses.remove("tests");
        assert!(
            uses.values()
                .any(|used| used.contains("edits") || used.contains("scope"))
        );
        assert_eq!(entangled(uses), Uses::new());
    }
}

#[test]
fn a_circle_would_be_found() {
    let uses = [("a", "b"), ("b", "a"), ("c", "d")];
    let uses = uses.map(|(user, used)| (user.into(), BTreeSet::from([used.into()])));
    assert!(entangled(uses.into()).keys().eq(["a", "b"]));
}

/// What is left after taking away, again and again, the modules that use none of the others.
fn entangled(mut uses: Uses) -> Uses {
    loop {
        let before = uses.clone();
        uses.retain(|_, used| used.iter().any(|module| before.contains_key(module)));
        if uses == before {
            return uses;
        }
    }
}

fn uses(folder: &str) -> Uses {
    uses_below(folder, &["crate"])
}

/// The same for the modules in `folder`, which name each other after one of the `roots`.
fn uses_below(folder: &str, roots: &[&str]) -> Uses {
    let source = Path::new(env!("CARGO_MANIFEST_DIR")).join(folder);
    let mut uses = Uses::new();
    for entry in WalkDir::new(&source) {
        let file = entry.unwrap().into_path();
        if file.extension().is_some_and(|ending| ending == "rs") {
            let inside = file.strip_prefix(&source).unwrap().with_extension("");
            let module = inside.iter().next().unwrap().to_str().unwrap();
            let used = uses.entry(module.into()).or_default();
            add_named(
                fs::read_to_string(&file).unwrap().parse().unwrap(),
                roots,
                used,
            );
            used.remove(module);
        }
    }
    uses
}

/// Adds each `name` of `ROOT::name` and of `ROOT::{name, …}`.
fn add_named(code: TokenStream, roots: &[&str], named: &mut BTreeSet<String>) {
    let tokens = Vec::from_iter(code);
    for (at, token) in tokens.iter().enumerate() {
        match (token, tokens.get(at + 3)) {
            (TokenTree::Group(group), _) => add_named(group.stream(), roots, named),
            (TokenTree::Ident(root), Some(next))
                if roots.iter().any(|it| root == it) && tokens[at + 1].to_string() == ":" =>
            {
                match next {
                    TokenTree::Group(list) => {
                        named.extend(list.stream().into_iter().map(|t| t.to_string()))
                    }
                    name => named.extend([name.to_string()]),
                }
            }
            _ => {}
        }
    }
}
