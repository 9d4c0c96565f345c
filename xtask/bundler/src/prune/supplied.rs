//! What the macros of the judge's own crates may need of a bundle, though they are not in it.

use std::collections::{HashMap, HashSet};
use std::fs;

use itertools::chain;
use proc_macro2::TokenStream;
use quote::quote;
use walkdir::WalkDir;

use crate::model::graph::Crate;
use crate::model::program::Program;
use crate::model::tokens::{Tokens, find_all, name, walk};
use crate::model::traverse::rewrite;
use crate::read::names::Mentions;

#[derive(Default)]
pub struct Supplied {
    /// What the expansions of each `macro_rules!` may mention, by its name.
    pub macros: HashMap<String, Mentions>,
    has_procedural: bool,
}

impl Supplied {
    pub fn read(program: &Program) -> Self {
        let (graph, mut supplied) = (program.graph, Self::default());
        let named = program.named_supplied.iter();
        for id in HashSet::<_>::from_iter(named.flat_map(|&id| graph.all_below(id))) {
            match graph[id].is_proc_macro {
                true => supplied.has_procedural = true,
                false => supplied.read_macros(&graph[id]),
            }
        }
        supplied
    }

    /// A procedural macro may make code of attributes, such as `#[error("{}", LIMIT)]` and
    /// `#[display(with = "show")]`.
    pub fn add_attributes(&self, user: &mut Mentions) {
        let mut code: Vec<TokenStream> = Vec::new();
        for meta in user.attributes.iter().filter(|_| self.has_procedural) {
            let in_strings = find_all(meta.clone(), |tokens, at| tokens.string(at)?.parse().ok());
            code.extend(chain([meta.clone()], in_strings));
        }
        if !code.is_empty() {
            user.add(&Mentions::of(quote!(call!(#(#code),*))));
        }
    }

    fn read_macros(&mut self, krate: &Crate) {
        let folder = krate.root_file.parent().unwrap_or(&krate.root_file);
        let files = WalkDir::new(folder).into_iter().flatten();
        let texts = files.filter_map(|file| fs::read_to_string(file.path()).ok());
        for text in texts.filter(|text| text.contains("macro_export")) {
            walk(text.parse().unwrap_or_default(), &mut |tokens, at| {
                if let Some((end, rules)) = tokens.macro_rules(at)
                    && let Some(ident) = tokens.ident(end - 1)
                {
                    let mut body = Mentions::of_rules(without_own_crate(rules.stream()));
                    (body.imports)
                        .retain(|it| ["crate", "self", "super"].contains(&it.path.first()));
                    self.macros.entry(name(ident)).or_default().add(&body);
                }
            });
        }
    }
}

/// `$crate` leads out of the bundle, as `std` does.
fn without_own_crate(rules: TokenStream) -> TokenStream {
    rewrite(rules, &mut |tokens, at| {
        (tokens.is_punct(at, '$') && tokens.is_word(at + 1, "crate")).then(|| (quote!(std), 2))
    })
}
