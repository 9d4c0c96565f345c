//! The code that may be behind a suspect: its function, and every macro which that leads to.

use std::collections::{BTreeMap, HashMap};
use std::fs;
use std::ops::RangeInclusive;
use std::path::{Path, PathBuf};

use proc_macro2::{Span, TokenStream, TokenTree};
use quote::ToTokens;
use syn::spanned::Spanned;
use syn::visit::Visit;
use syn::{Item, Stmt};

use super::{files, syntax};
use crate::model::graph::CrateGraph;
use crate::model::migration::Suspect;
use crate::model::tokens::{Tokens, list, name, walk};

#[derive(Default)]
pub struct Suspicion {
    /// By canonical path.
    pub files: BTreeMap<PathBuf, Lines>,
    /// Whether a macro there is given `_` or `const { … }`, which `expr` matches from 2024 on.
    pub passes_new_expressions: bool,
}

/// Some lines of one file.
#[derive(Default)]
pub struct Lines(pub Vec<RangeInclusive<usize>>);

impl Lines {
    pub fn hold(&self, token: Span) -> bool {
        self.0
            .iter()
            .any(|lines| lines.contains(&token.start().line))
    }
}

impl Suspicion {
    pub fn of(graph: &CrateGraph, suspects: &[Suspect]) -> Self {
        let mut suspicion = Self::default();
        if suspects.is_empty() {
            return suspicion;
        }
        let mut macros = macro_definitions(graph);
        let mut parsed = HashMap::new();
        let places = suspects.iter().flat_map(|it| [&it.function, &it.line]);
        let places = places.filter_map(|it| Some((it.file.canonicalize().ok()?, it.line)));
        let mut pending: Vec<_> = places.collect();
        while let Some((file, line)) = pending.pop() {
            let definitions = (parsed.entry(file.clone())).or_insert_with(|| definitions(&file));
            let found = definitions.extract_if(.., |(lines, _)| lines.contains(&line));
            for (lines, tokens) in found {
                let suspected = suspicion.files.entry(file.clone()).or_default();
                suspected.0.push(lines);
                walk(tokens, &mut |tokens, at| {
                    if let Some((callee, arguments)) = tokens.macro_call(at) {
                        pending.extend(macros.remove(&name(callee)).unwrap_or_default());
                        suspicion.passes_new_expressions |=
                            has_new_expression(&list(arguments.stream()));
                    }
                });
            }
        }
        suspicion
    }
}

fn has_new_expression(arguments: &[TokenTree]) -> bool {
    (0..arguments.len()).any(|at| arguments.is_any_word(at, &["_", "const"]))
}

/// Where a macro of each name seems to be defined. A wrong guess only widens the suspicion.
fn macro_definitions(graph: &CrateGraph) -> HashMap<String, Vec<(PathBuf, usize)>> {
    let mut macros: HashMap<_, Vec<_>> = HashMap::new();
    for file in graph.ids().flat_map(|id| files::of(&graph[id])).flatten() {
        let text = fs::read_to_string(&file).unwrap_or_default();
        for (line, number) in text.lines().zip(1..) {
            for rest in line.split("macro_rules!").skip(1) {
                let mut words = rest.trim_start().split([' ', '{', '(', '[']);
                let name = words.next().unwrap_or_default().into();
                macros.entry(name).or_default().push((file.clone(), number));
            }
        }
    }
    macros
}

/// The lines and tokens of each function, constant and macro in `file`.
fn definitions(file: &Path) -> Vec<(RangeInclusive<usize>, TokenStream)> {
    let mut found = Definitions(Vec::new());
    for statement in syntax::parse(&fs::read_to_string(file).unwrap_or_default()) {
        match &statement {
            Stmt::Item(item) => found.visit_item(item),
            other => found.add(other),
        }
    }
    found.0
}

struct Definitions(Vec<(RangeInclusive<usize>, TokenStream)>);

impl Definitions {
    fn add(&mut self, definition: &impl ToTokens) {
        let tokens = definition.to_token_stream();
        let span = tokens.span();
        self.0.push((span.start().line..=span.end().line, tokens));
    }
}

impl Visit<'_> for Definitions {
    fn visit_item(&mut self, item: &Item) {
        match item {
            Item::Mod(module) => self.visit_item_mod(module),
            Item::Impl(block) => block.items.iter().for_each(|member| self.add(member)),
            Item::Trait(block) => block.items.iter().for_each(|member| self.add(member)),
            other => self.add(other),
        }
    }
}
