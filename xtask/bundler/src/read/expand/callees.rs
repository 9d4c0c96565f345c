//! The `macro_rules!` that a call may mean, and what they make of it.

use std::cell::RefCell;
use std::collections::HashMap;

use itertools::Itertools;
use proc_macro2::{TokenStream, TokenTree};
use quote::quote;

use super::rules::{Match, Surroundings, expansion};
use crate::model::graph::CrateId;
use crate::model::path::{Path, UseLeaf};
use crate::model::program::{ItemId, Origin, Program};
use crate::model::resolution::{Namespace, Resolution};
use crate::model::tokens::{Tokens, any, find_all, name};
use crate::model::traverse::rewrite;
use crate::read::configure::{self, Configured};
use crate::read::names::attributes::conditions;
use crate::read::names::{Mentions, Resolver};

/// How many calls are followed to learn whether a word that a macro passes on is a variable.
const MAX_TRIAL_CALLS: usize = 64;

/// The rules of each exported macro, as they read in the crate being expanded.
pub type ExportedRules = RefCell<HashMap<ItemId, Configured>>;

/// A place from which macros are called.
pub struct Site<'s, 'a> {
    pub resolver: Resolver<'s, 'a>,
    pub origin: &'s Origin,
    exported: &'s ExportedRules,
    /// The imports of the blocks around it.
    pub imports: Vec<UseLeaf>,
    /// The names and rules of the macros that those blocks define, the nearest last.
    pub local_macros: Vec<(String, TokenStream)>,
}

#[derive(Clone)]
pub struct Call {
    pub path: Path,
    pub arguments: TokenStream,
}

pub struct Callee {
    pub rules: TokenStream,
    /// A macro defined in a block has none.
    pub id: Option<ItemId>,
    /// When it is the one that is called, if that depends on the target.
    pub condition: Option<TokenStream>,
    /// Whether the bundle's copy of it has the features or environment of another caller.
    pub is_taken: bool,
}

impl Call {
    pub fn of(call: &syn::Macro) -> Self {
        Self {
            path: Path::from(&call.path),
            arguments: call.tokens.clone(),
        }
    }

    /// The call that starts at `at`, and the index after it.
    pub fn at(tokens: &[TokenTree], at: usize) -> Option<(Self, usize)> {
        if tokens.follows(at, "$") || tokens.follows(at, "::") {
            return None;
        }
        let (path, end) = Mentions::path_at(tokens, at)?;
        let arguments = tokens.macro_call(end - 1)?.1.stream();
        Some((Self { path, arguments }, end + 2))
    }

    /// Whether it is written as macros call their own inner rules, which is not for a reader's eyes.
    pub fn is_internal(&self) -> bool {
        let first = self.arguments.clone().into_iter().next();
        first.as_slice().is_punct(0, '@')
    }

    /// Every call in `code`, also among the arguments of others.
    pub fn all_in(code: TokenStream) -> Vec<Self> {
        find_all(code, |tokens, at| Some(Self::at(tokens, at)?.0))
    }
}

impl<'s, 'a> Site<'s, 'a> {
    pub fn of(program: &'s Program<'a>, item: ItemId, exported: &'s ExportedRules) -> Self {
        Self {
            resolver: Resolver::new(program),
            origin: &program[item].origin,
            exported,
            imports: Vec::new(),
            local_macros: Vec::new(),
        }
    }

    pub fn program(&self) -> &'s Program<'a> {
        self.resolver.program
    }

    pub fn krate(&self) -> CrateId {
        self.program()[self.origin.module].krate
    }

    /// The macros that `path` may mean.
    pub fn resolve(&self, path: &Path) -> Vec<Resolution> {
        self.resolve_in(path, Namespace::Macro)
    }

    pub fn resolve_in(&self, path: &Path, namespace: Namespace) -> Vec<Resolution> {
        (self.resolver).in_code(self.origin, &self.imports, path, namespace)
    }

    /// Whether `call` is of one of the macros that the bundle is to do without.
    pub fn is_written_out(&self, call: &Call) -> bool {
        let (program, names) = (self.program(), &self.program().written_out);
        let definition = |found: Resolution| program.macro_rules(found.item()?);
        let definitions = || self.resolve(&call.path).into_iter().filter_map(definition);
        names.contains(call.path.last())
            || (!names.is_empty() && definitions().any(|it| names.contains(&it.name)))
    }

    /// Brings `item` into scope if it is a `macro_rules!`, and returns its name.
    pub fn define(&mut self, item: &syn::ItemMacro) -> Option<String> {
        let defined = name(item.ident.as_ref()?);
        (self.local_macros).push((defined.clone(), item.mac.tokens.clone()));
        Some(defined)
    }

    pub fn callees(&self, path: &Path) -> Vec<Callee> {
        // A longer path that leads nowhere goes through a module inside a block.
        if let Some((_, rules)) = self.local_macros.iter().rfind(|it| it.0 == path.last())
            && (path.segments.len() == 1 || self.resolve(path).is_empty())
        {
            return vec![Callee {
                rules: rules.clone(),
                id: None,
                condition: None,
                is_taken: false,
            }];
        }
        let found = self.resolve(path).into_iter().unique_by(Resolution::item);
        let (mut callees, mut earlier) = (Vec::new(), Vec::new());
        for found in found {
            let defined = |id| Some((id, self.program().macro_rules(id)?));
            let Some((id, definition)) = found.item().and_then(defined) else {
                continue;
            };
            let steps = found.via.iter().chain([&id]);
            let cfgs = steps.flat_map(|&step| conditions(self.program(), step));
            let cfgs = cfgs.unique_by(ToString::to_string).collect_vec();

            let (rules, is_taken) = match definition.is_exported {
                true => self.exported_rules(id, definition.tokens()),
                false => (definition.tokens(), false),
            };
            // The nearest definition comes first, and hides the others where it exists.
            let condition = Some(quote!(all(#(#cfgs,)* not(any(#(#earlier),*)))));
            callees.push(Callee {
                rules,
                id: Some(id),
                condition,
                is_taken,
            });
            earlier.push(quote!(all(#(#cfgs),*)));
        }
        if let [only] = &mut callees[..] {
            only.condition = None;
        }
        callees
    }

    /// An exported macro tests the features of its caller, and the first caller has its way.
    fn exported_rules(&self, id: ItemId, written: TokenStream) -> (TokenStream, bool) {
        let mut exported = self.exported.borrow_mut();
        let configure = || configure::rules(self.program(), self.krate(), written);
        let rules = exported.entry(id).or_insert_with(configure);
        let is_taken = rules.depends_on_build && {
            let mut firsts = self.program().first_callers_rules.borrow_mut();
            let own = rules.tokens.to_string();
            *firsts.entry(id).or_insert_with(|| own.clone()) != own
        };
        (rules.tokens.clone(), is_taken)
    }

    /// Whether `expansion`, of `callee`, holds anything that a bundle's copy of that macro could
    /// not give: what the build decides, dead code, or another crate's `pub(crate)`.
    pub fn is_settled_here(&self, callee: &Callee, expansion: &Configured) -> bool {
        let is_foreign = |id| self.program().crate_of(id) != self.krate();
        callee.is_taken
            || expansion.depends_on_build
            || expansion.has_dead_code
            || (callee.id.is_some_and(is_foreign)
                && any(expansion.tokens.clone(), is_crate_private))
    }

    pub fn configure(&self, expansion: TokenStream) -> Configured {
        configure::code(self.program(), self.krate(), &self.origin.file, expansion)
    }

    /// What `matched`, a rule of `callee`, comes to here, and the `#[cfg]` that it stands under.
    pub fn expand(
        &self,
        callee: &Callee,
        matched: &Match,
        surroundings: &Surroundings,
    ) -> Option<(Configured, TokenStream)> {
        let expand_calls = &|code| self.expand_calls(code, &mut { MAX_TRIAL_CALLS });
        let expansion = match callee.id {
            Some(_) => matched.hygienic_expansion(surroundings, expand_calls)?,
            None => matched.hygienic_expansion(&surroundings.seen_from_within(), expand_calls)?,
        };
        let condition = callee.condition.iter();
        let cfg = self.configure(quote!(#(#[cfg(#condition)])*)).tokens;
        Some((self.configure(expansion), cfg))
    }

    /// `code` with up to `budget` calls replaced by their expansions, well enough to see scopes.
    fn expand_calls(&self, code: TokenStream, budget: &mut usize) -> TokenStream {
        rewrite(code, &mut |tokens, at| {
            let (call, end) = Call::at(tokens, at).filter(|_| *budget > 0)?;
            let callee = self.callees(&call.path).into_iter().next()?;
            let made = expansion(&callee.rules, &call.arguments)?;
            *budget -= 1;
            Some((self.expand_calls(made, budget), end - at))
        })
    }
}

/// Whether `tokens` are what stands in the parentheses of `pub(crate)`.
pub fn is_crate_private(tokens: &[TokenTree], at: usize) -> bool {
    tokens.len() == 1 && tokens.is_word(at, "crate")
}
