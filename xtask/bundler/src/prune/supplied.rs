//! What the judge's own crates may need of a bundle, though none of their code is in it.

use std::collections::HashMap;
use std::fs;

use proc_macro2::TokenStream;
use quote::quote;
use walkdir::WalkDir;

use crate::model::graph::Crate;
use crate::model::path::Path;
use crate::model::program::{Form, ItemId, Kind, ProcMacro, Program};
use crate::model::tokens::{Tokens, name, walk};
use crate::model::traverse::rewrite;
use crate::read::names::Mentions;

#[derive(Default)]
pub struct Supplied {
    /// What the expansions of each of their macros may mention, by its name.
    macros: HashMap<String, Mentions>,
    /// The names of their attribute macros, which may make anything of an item.
    attributes: Vec<String>,
}

impl Supplied {
    pub fn read(program: &Program) -> Self {
        let graph = program.graph;
        let named = program.named_supplied.iter().copied();
        let mut crates: Vec<_> = named.flat_map(|id| graph.below(id, |_| true)).collect();
        crates.sort();
        crates.dedup();
        let mut supplied = Self::default();
        for id in crates {
            match graph[id].is_proc_macro {
                true => supplied.procedural(&graph[id]),
                false => supplied.declarative(&graph[id]),
            }
        }
        for body in supplied.macros.values_mut() {
            let is_local = |first: &String| ["crate", "self", "super"].contains(&first.as_str());
            body.imports
                .retain(|it| it.path.segments.first().is_some_and(is_local));
        }
        supplied
    }

    /// If `path` may name one of their macros, adds what a call of it from `caller` may mention.
    pub fn add_expansion(&self, path: &Path, caller: &mut Mentions) {
        let Some(body) = self.macros.get(path.last()) else {
            return;
        };
        caller.add(body);
        for meta in std::mem::take(&mut caller.attributes) {
            // As in `#[error("{}", LIMIT)]` and `#[display(with = "show")]`.
            let mut code = vec![meta.clone()];
            walk(meta, &mut |tokens, at| {
                code.extend(tokens.string(at).and_then(|text| text.parse().ok()));
            });
            caller.add(&Mentions::of(quote!(call!(#(#code),*))));
        }
    }

    /// Whether `id` has to stay whole, since one of their attributes is on it.
    pub fn transforms(&self, program: &Program, id: ItemId) -> bool {
        let Kind::Plain(item) = &program[id].kind else {
            return false;
        };
        // What `#[fastout]` or `#[memoise]` makes of a function is of no use without it.
        let attributes = match &**item {
            syn::Item::Impl(block) => &block.attrs,
            syn::Item::Trait(block) => &block.attrs,
            _ => return false,
        };
        let mut paths = attributes.iter().map(|it| Path::from(it.path()));
        paths.any(|path| self.attributes.iter().any(|it| it == path.last()))
    }

    fn declarative(&mut self, krate: &Crate) {
        for file in files(krate, "macro_export") {
            walk(file, &mut |tokens, at| {
                if let Some((end, rules)) = tokens.macro_rules(at)
                    && let Some(ident) = tokens.ident(end - 1)
                {
                    let body = Mentions::of_rules(without_own_crate(rules.stream()));
                    self.macros.entry(name(ident)).or_default().add(&body);
                }
            });
        }
    }

    /// Any of the crate's templates may end up in the output of any of its macros.
    fn procedural(&mut self, krate: &Crate) {
        let mut templates = Mentions::default();
        for file in files(krate, "quote") {
            walk(file, &mut |tokens, at| {
                if let Some((callee, template)) = tokens.macro_call(at)
                    && name(callee).contains("quote")
                {
                    templates.add(&Mentions::of(template.stream()));
                }
            });
        }
        // These would come from taking a template's `#variables` for broken code.
        templates.homeless.clear();
        templates.indirections.clear();
        let root = fs::read_to_string(&krate.root_file).unwrap_or_default();
        let items = syn::parse_file(&root).map_or(Vec::new(), |root| root.items);
        for offered in items.iter().filter_map(ProcMacro::declared_by) {
            if matches!(offered.form, Form::Attribute) {
                self.attributes.push(offered.name.clone());
            }
            self.macros.entry(offered.name).or_default().add(&templates);
        }
    }
}

/// The source files of `krate` that hold `word`.
fn files(krate: &Crate, word: &str) -> impl Iterator<Item = TokenStream> {
    let folder = krate.root_file.parent().unwrap_or(&krate.root_file);
    let paths = WalkDir::new(folder).into_iter().flatten();
    let sources = paths.filter(|it| it.path().extension().is_some_and(|it| it == "rs"));
    let texts = sources.filter_map(|entry| fs::read_to_string(entry.path()).ok());
    texts
        .filter(move |text| text.contains(word))
        .filter_map(|text| text.parse().ok())
}

/// `$crate` leads out of the bundle, as `std` does.
fn without_own_crate(rules: TokenStream) -> TokenStream {
    rewrite(rules, &mut |tokens, at| {
        (tokens.is_punct(at, '$') && tokens.is_word(at + 1, "crate")).then(|| (quote!(std), 2))
    })
}
