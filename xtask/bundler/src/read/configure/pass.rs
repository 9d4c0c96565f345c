//! One pass over some tokens, which settles what the build decides.

use std::cell::Cell;
use std::path::Path;

use proc_macro2::{Delimiter, Group, TokenStream, TokenTree};
use quote::{ToTokens, quote};

use super::predicate::Truth;
use super::switched_off::{starts_dead_code, without_dead_code};
use super::{BUILTINS, Build, Configured, builtins, docs};
use crate::model::tokens::{
    Tokens, any, flattened, in_place_of, list, map_transcribers, name, refill, split_commas,
    stream, walk,
};

impl Build<'_> {
    /// Configures `tokens` as if they stood in `file`.
    pub fn configure(&self, tokens: TokenStream, file: &Path) -> Configured {
        self.run(Some(file), |pass| pass.rewrite(tokens, Context::Code))
    }

    /// Configures the `rules` of an exported macro for calls from this crate.
    pub fn configure_rules(&self, rules: TokenStream) -> Configured {
        self.run(None, |pass| pass.rules(rules, Context::Code))
    }

    fn run(&self, file: Option<&Path>, rewrite: impl FnOnce(&Pass) -> TokenStream) -> Configured {
        let pass = Pass {
            build: self,
            file: Cell::new(file),
            depends_on_build: Cell::new(false),
            has_dead_code: Cell::new(false),
        };
        Configured {
            tokens: rewrite(&pass),
            depends_on_build: pass.depends_on_build.get(),
            has_dead_code: pass.has_dead_code.get(),
        }
    }
}

#[derive(Clone, Copy, PartialEq)]
enum Context {
    Code,
    /// A macro matches on these tokens, so no attribute may come or go.
    MacroArguments,
}

pub struct Pass<'a> {
    pub build: &'a Build<'a>,
    /// What includes are relative to. In a macro's rules that is only known at the call.
    pub file: Cell<Option<&'a Path>>,
    pub depends_on_build: Cell<bool>,
    has_dead_code: Cell<bool>,
}

impl Pass<'_> {
    fn rewrite(&self, input: TokenStream, context: Context) -> TokenStream {
        let tokens = list(input);
        let mut output = Vec::with_capacity(tokens.len());
        let mut is_exported = false;
        let mut at = 0;
        while at < tokens.len() {
            if let Some((end, brackets)) = tokens.attribute(at) {
                let meta = flattened_meta(brackets);
                is_exported |= meta.is_word(0, "macro_export");
                for meta in self.attributes(meta, context) {
                    output.extend_from_slice(&tokens[at..end]);
                    output.push(refill(brackets, meta));
                }
                at = end;
            } else if let Some((end, rules)) = tokens.macro_rules(at) {
                output.extend_from_slice(&tokens[at..end]);
                if tokens.is_word(at + 2, "cfg") || tokens.is_any_word(at + 2, BUILTINS) {
                    let hidden = (self.build.id, tokens[at + 2].to_string());
                    self.build.hidden_builtins.borrow_mut().insert(hidden);
                }
                // An exported macro takes the features and files of whichever crate calls it.
                output.push(if std::mem::take(&mut is_exported) {
                    tokens[end].clone()
                } else {
                    refill(rules, self.rules(rules.stream(), context))
                });
                at = end;
            } else if let Some((_, arguments)) = tokens.macro_call(at) {
                self.macro_call(&tokens, at, arguments, &mut output);
                at += 2;
            } else if context == Context::MacroArguments && self.is_bare_cfg(&tokens, at) {
                let meta = self.attributes(tokens[at..at + 2].to_vec(), context);
                output.extend(meta.into_iter().flatten());
                at += 1;
            } else if let Some(group) = tokens.group(at) {
                // The macros defined in a block end with it.
                let hidden = self.build.hidden_builtins.borrow().clone();
                output.push(refill(group, self.rewrite(group.stream(), context)));
                self.build.hidden_builtins.replace(hidden);
            } else {
                output.push(tokens[at].clone());
            }
            at += 1;
        }
        if context == Context::Code && (0..output.len()).any(|at| starts_dead_code(&output, at)) {
            self.has_dead_code.set(true);
        }
        output.into_iter().collect()
    }

    fn rules(&self, rules: TokenStream, context: Context) -> TokenStream {
        let (file, had_dead_code) = (self.file.take(), self.has_dead_code.get());
        let rules = map_transcribers(rules, |body| match context {
            Context::Code => without_dead_code(self.rewrite(docs::all_emptied(body), context)),
            Context::MacroArguments => self.rewrite(body, context),
        });
        self.file.set(file);
        self.has_dead_code.set(had_dead_code);
        rules
    }

    /// What the attribute `meta` comes to: none, itself, or those that a `cfg_attr` holds.
    fn attributes(&self, meta: Vec<TokenTree>, context: Context) -> Vec<TokenStream> {
        if context == Context::Code && is_test(&meta) {
            return vec![quote!(cfg(any()))];
        }
        let arguments = meta.group_in(1, Delimiter::Parenthesis);
        let Some(arguments) = arguments.filter(|_| meta.is_any_word(0, &["cfg", "cfg_attr"]))
        else {
            let has_variables = || any(stream(&meta), |tokens, at| tokens.is_punct(at, '$'));
            if let Some(emptied) = docs::emptied(&meta).filter(|_| !has_variables()) {
                return vec![emptied];
            }
            let is_doc = meta.is_word(0, "doc");
            let meta = meta.into_iter().collect();
            return vec![if is_doc {
                meta
            } else {
                self.rewrite(meta, context)
            }];
        };
        let inside = flattened(arguments.stream());
        let mut parts = split_commas(&inside);
        let truth = self.decide(parts.next().unwrap_or_default());
        let is_cfg = meta.is_word(0, "cfg");
        let has_variables = (0..inside.len()).any(|at| inside.is_punct(at, '$'));
        match truth {
            Truth::Known(true) if context == Context::Code && is_cfg => Vec::new(),
            Truth::Known(false) if context == Context::Code && !is_cfg => Vec::new(),
            Truth::Known(true) if context == Context::Code && !has_variables => {
                let held = parts.flat_map(|held| self.attributes(held.to_vec(), context));
                held.collect()
            }
            _ => {
                let held = parts.map(|held| self.rewrite(stream(held), Context::MacroArguments));
                let arguments = refill(arguments, quote!(#truth #(, #held)*));
                vec![stream(&[meta[0].clone(), arguments])]
            }
        }
    }

    /// Whether a `cfg(…)` starts here, on its way to a macro that puts the brackets around it.
    fn is_bare_cfg(&self, tokens: &[TokenTree], at: usize) -> bool {
        // A function may be called `cfg` too, but its arguments do not look like a predicate.
        let is_predicate = |inside: &[TokenTree], at| {
            (inside.is_punct(at, '=') && inside.string(at + 1).is_some())
                || matches!(
                    self.build.options.decide(&inside[at..=at]),
                    Truth::Known(true)
                )
        };
        tokens.is_any_word(at, &["cfg", "cfg_attr"])
            && (tokens.group_in(at + 1, Delimiter::Parenthesis))
                .is_some_and(|arguments| any(arguments.stream(), is_predicate))
    }

    fn macro_call(
        &self,
        tokens: &[TokenTree],
        at: usize,
        arguments: &Group,
        output: &mut Vec<TokenTree>,
    ) {
        if tokens.is_word(at, "stringify") {
            return output.extend_from_slice(&tokens[at..at + 3]);
        }
        let mut inside = list(self.rewrite(arguments.stream(), Context::MacroArguments));
        if tokens.is_word(at, "cfg_select") {
            inside = self.selections(&inside);
        }
        let is_hidden = || {
            let callee = (self.build.id, tokens[at].to_string());
            self.build.hidden_builtins.borrow().contains(&callee)
        };
        if let Some(prefix) = builtins::standard_prefix(tokens, at)
            && (prefix > 0 || !is_hidden())
            && let Some(value) = self.builtin(&tokens[at], &inside)
        {
            output.truncate(output.len() - prefix);
            return output.extend(in_place_of(&tokens[at - prefix], value));
        }
        output.extend_from_slice(&tokens[at..at + 2]);
        output.push(refill(arguments, inside));
    }

    /// The arms of a `cfg_select!`, with the predicate before each `=>` decided.
    fn selections(&self, arms: &[TokenTree]) -> Vec<TokenTree> {
        let (mut output, mut start) = (Vec::new(), 0);
        for (at, token) in arms.iter().enumerate() {
            if arms.is_operator(at, "=>") && !arms.follows_word(at, "_") {
                let predicate = output.split_off(start);
                output.extend(self.decide(&predicate).into_token_stream());
            }
            output.push(token.clone());
            if arms.is_punct(at, ',') || arms.group_in(at, Delimiter::Brace).is_some() {
                start = output.len();
            }
        }
        output
    }

    pub fn decide(&self, predicate: &[TokenTree]) -> Truth {
        let truth = self.build.options.decide(predicate);
        let options = |tokens| {
            let mut count = 0;
            walk(tokens, &mut |tokens, at| {
                let option = tokens
                    .ident(at)
                    .filter(|_| tokens.group_in(at + 1, Delimiter::Parenthesis).is_none());
                let is_own = |option| !self.build.options.platforms.decides(&name(option));
                count += usize::from(option.is_some_and(is_own));
            });
            count
        };
        if options(truth.to_token_stream()) < options(stream(predicate)) {
            self.depends_on_build.set(true);
        }
        truth
    }
}

/// What stands in an attribute's `brackets`, which may be one sealed fragment.
fn flattened_meta(brackets: &Group) -> Vec<TokenTree> {
    let meta = list(brackets.stream());
    match meta.group_in(0, Delimiter::None) {
        Some(sealed) if meta.len() == 1 => list(sealed.stream()),
        _ => meta,
    }
}

/// Whether `meta` is `test` or `bench`, with which only a test build keeps the function.
fn is_test(meta: &[TokenTree]) -> bool {
    let last = meta.len().wrapping_sub(1);
    meta.is_any_word(last, &["bench", "test"]) && (last == 0 || meta.follows(last, "::"))
}
