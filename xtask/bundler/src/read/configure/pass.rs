//! One pass over some tokens, which settles what the build decides.

use std::path::Path;

use proc_macro2::{Delimiter, Group, TokenStream, TokenTree};
use quote::{ToTokens, quote};

use super::predicate::{Options, Truth};
use super::switched_off::{starts_dead_code, without_dead_code};
use super::{BUILTINS, Configured, builtins, docs};
use crate::model::graph::CrateId;
use crate::model::program::Program;
use crate::model::tokens::{
    Tokens, any, find_all, flattened, has_variable, in_place_of, list, map_transcribers, name,
    refill, split_commas, stream,
};

#[derive(Clone, Copy, PartialEq)]
pub enum Context {
    Code,
    /// A macro matches on these tokens, so no attribute may come or go.
    MacroArguments,
}

pub struct Pass<'p> {
    pub program: &'p Program<'p>,
    pub krate: CrateId,
    options: Options<'p>,
    /// What includes are relative to. In a macro's rules that is only known at the call.
    pub file: Option<&'p Path>,
    pub depends_on_build: bool,
    has_dead_code: bool,
}

impl<'p> Pass<'p> {
    pub fn new(program: &'p Program, krate: CrateId, file: Option<&'p Path>) -> Self {
        let (set, platforms) = (&program.graph[krate].cfgs, &program.platforms);
        Self {
            program,
            krate,
            options: Options { set, platforms },
            file,
            depends_on_build: false,
            has_dead_code: false,
        }
    }

    pub fn finish(self, tokens: TokenStream) -> Configured {
        Configured {
            tokens,
            depends_on_build: self.depends_on_build,
            has_dead_code: self.has_dead_code,
        }
    }

    pub fn rewrite(&mut self, input: TokenStream, context: Context) -> TokenStream {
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
                    let hidden = (self.krate, tokens[at + 2].to_string());
                    self.program.hidden_builtins.borrow_mut().insert(hidden);
                }
                // An exported macro takes the features and files of whichever crate calls it.
                output.push(if std::mem::take(&mut is_exported) {
                    tokens[end].clone()
                } else {
                    refill(rules, self.rules(rules.stream(), context))
                });
                at = end;
            } else if let Some((_, arguments)) = tokens.macro_call(at) {
                self.macro_call(&tokens[..at + 3], arguments, &mut output);
                at += 2;
            } else if context == Context::MacroArguments && self.is_bare_cfg(&tokens, at) {
                let meta = self.attributes(tokens[at..at + 2].to_vec(), context);
                output.extend(meta.into_iter().flatten());
                at += 1;
            } else if let Some(group) = tokens.group(at) {
                // The macros defined in a block end with it.
                let hidden = self.program.hidden_builtins.borrow().clone();
                output.push(refill(group, self.rewrite(group.stream(), context)));
                self.program.hidden_builtins.replace(hidden);
            } else {
                output.push(tokens[at].clone());
            }
            at += 1;
        }
        if context == Context::Code && (0..output.len()).any(|at| starts_dead_code(&output, at)) {
            self.has_dead_code = true;
        }
        output.into_iter().collect()
    }

    pub fn rules(&mut self, rules: TokenStream, context: Context) -> TokenStream {
        let (file, had_dead_code) = (self.file.take(), self.has_dead_code);
        let rules = map_transcribers(rules, |body| match context {
            Context::Code => without_dead_code(self.rewrite(docs::all_emptied(body), context)),
            Context::MacroArguments => self.rewrite(body, context),
        });
        (self.file, self.has_dead_code) = (file, had_dead_code);
        rules
    }

    /// What the attribute `meta` comes to: none, itself, or those that a `cfg_attr` holds.
    fn attributes(&mut self, meta: Vec<TokenTree>, context: Context) -> Vec<TokenStream> {
        if context == Context::Code && is_test(&meta) {
            return vec![quote!(cfg(any()))];
        }
        let arguments = meta.group_in(1, Delimiter::Parenthesis);
        let Some(arguments) = arguments.filter(|_| meta.is_any_word(0, &["cfg", "cfg_attr"]))
        else {
            let is_fixed = |_: &_| !has_variable(stream(&meta));
            return vec![match docs::emptied(&meta).filter(is_fixed) {
                Some(emptied) => emptied,
                None if meta.is_word(0, "doc") => stream(&meta),
                None => self.rewrite(stream(&meta), context),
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
                || matches!(self.options.decide(&inside[at..=at]), Truth::Known(true))
        };
        tokens.is_any_word(at, &["cfg", "cfg_attr"])
            && (tokens.group_in(at + 1, Delimiter::Parenthesis))
                .is_some_and(|arguments| any(arguments.stream(), is_predicate))
    }

    /// Adds to `output` what the call at the end of `tokens` comes to.
    fn macro_call(&mut self, tokens: &[TokenTree], arguments: &Group, output: &mut Vec<TokenTree>) {
        let at = tokens.len() - 3;
        if tokens.is_word(at, "stringify") {
            return output.extend_from_slice(&tokens[at..at + 3]);
        }
        let mut inside = list(self.rewrite(arguments.stream(), Context::MacroArguments));
        if tokens.is_word(at, "cfg_select") {
            inside = self.selections(&inside);
        }
        let arguments = [refill(arguments, inside)];
        let is_hidden = || {
            let callee = (self.krate, tokens[at].to_string());
            self.program.hidden_builtins.borrow().contains(&callee)
        };
        if let Some(prefix) = builtins::standard_prefix(tokens, at)
            && (prefix > 0 || !is_hidden())
            && let Some(value) = (arguments.group(0)).and_then(|it| self.builtin(&tokens[at], it))
        {
            output.truncate(output.len() - prefix);
            return output.extend(in_place_of(&tokens[at - prefix], value));
        }
        output.extend_from_slice(&tokens[at..at + 2]);
        output.extend(arguments);
    }

    /// The arms of a `cfg_select!`, with the predicate before each `=>` decided.
    fn selections(&mut self, arms: &[TokenTree]) -> Vec<TokenTree> {
        let (mut output, mut start) = (Vec::new(), 0);
        for (at, token) in arms.iter().enumerate() {
            if arms.is_operator(at, "=>") && !arms.follows_word(at, "_") {
                let predicate = output.split_off(start);
                output.extend(self.decide(&predicate).into_token_stream());
            }
            output.push(token.clone());
            if arms.is_punct(at, ',') || arms.is_braces(at) {
                start = output.len();
            }
        }
        output
    }

    pub fn decide(&mut self, predicate: &[TokenTree]) -> Truth {
        let truth = self.options.decide(predicate);
        let own_option = |tokens: &[TokenTree], at| {
            let is_operator = tokens.group_in(at + 1, Delimiter::Parenthesis).is_some();
            let word = name(tokens.ident(at)?);
            (!is_operator && !self.program.platforms.decides(&word)).then_some(word)
        };
        let count = |predicate| find_all(predicate, own_option).len();
        self.depends_on_build |= count(truth.to_token_stream()) < count(stream(predicate));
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
