//! Rewriting the paths that start at a crate's root.
//!
//! `crate::x` and `::dependency::x` change. A plain `dependency::x` does not: its module gets a
//! `use` for that name, so local names shadow it exactly as before.

use proc_macro2::{Delimiter, Ident, Span, TokenStream, TokenTree};
use quote::quote;

use super::Relocator;
use crate::model::graph::{BINARY, CrateId};
use crate::model::path::{UseLeaf, marked_crate};
use crate::model::program::{Extern, ModuleId};
use crate::model::tokens::{Tokens, any, in_place_of, list, name, refill};

/// The name under which a module knows its own crate, for macros that several crates call.
pub const CALLER: &str = "__caller";

/// Rewrites code that the compiler would have read as part of `module`.
pub struct Paths<'r, 'p, 'a> {
    pub relocator: &'r Relocator<'p, 'a>,
    pub module: ModuleId,
    /// Whether `crate` becomes [`CALLER`].
    pub is_shared: bool,
    /// How many modules lie between the code and the crate's root, where that is certain.
    pub depth: Option<usize>,
}

impl Paths<'_, '_, '_> {
    pub fn krate(&self) -> CrateId {
        self.relocator.program[self.module].krate
    }

    pub fn rewrite(&self, input: TokenStream) -> TokenStream {
        let has_other_depths = any(input.clone(), |tokens, at| {
            tokens.macro_rules(at).is_some() || (tokens.is_word(at, "mod") && at + 2 < tokens.len())
        });
        let depth = self.depth.filter(|_| !has_other_depths);
        Self { depth, ..*self }.rewrite_in(input, None)
    }

    /// `callee` is the macro whose arguments these are.
    fn rewrite_in(&self, input: TokenStream, callee: Option<&Ident>) -> TokenStream {
        let tokens = list(input);
        let mut output = Vec::with_capacity(tokens.len());
        let mut at = 0;
        while at < tokens.len() {
            if let Some((replacement, len)) = self.replacement(&tokens, at, callee) {
                output.extend(in_place_of(&tokens[at], replacement));
                at += len;
                continue;
            }
            output.push(match &tokens[at] {
                TokenTree::Group(group) => {
                    let called = tokens.macro_call(at.wrapping_sub(2)).map(|(name, _)| name);
                    let mut contents = self.rewrite_in(group.stream(), called.or(callee));
                    let keyword =
                        at.wrapping_sub(2 + usize::from(tokens.follows(at.wrapping_sub(1), "$")));
                    if tokens.is_word(keyword, "mod") && group.delimiter() == Delimiter::Brace {
                        contents.extend(self.imports_for(&contents));
                    }
                    refill(group, contents)
                }
                other => other.clone(),
            });
            at += 1;
        }
        output.into_iter().collect()
    }

    /// What to put in place of the tokens from `at`, and of how many.
    fn replacement(
        &self,
        tokens: &[TokenTree],
        at: usize,
        callee: Option<&Ident>,
    ) -> Option<(TokenStream, usize)> {
        if tokens.is_punct(at, '$') && tokens.is_word(at + 1, "crate") {
            return Some((self.root_of(self.krate()), 2));
        }
        if let Some(krate) = tokens
            .ident(at)
            .and_then(|ident| marked_crate(&ident.to_string()))
        {
            return Some((self.root_of(krate), 1));
        }
        if callee.is_some_and(|callee| callee == "stringify") {
            return None;
        }
        self.written_root(tokens, at, self.depth.filter(|_| callee.is_none()))
    }

    fn written_root(
        &self,
        tokens: &[TokenTree],
        at: usize,
        depth: Option<usize>,
    ) -> Option<(TokenStream, usize)> {
        let loaded = &self.relocator.program.crates[&self.krate()];
        let is_library = self.krate() != BINARY;
        if tokens.is_word(at, "extern") && tokens.is_word(at + 1, "crate") {
            let original = tokens.ident(at + 2)?;
            let externs = &self.relocator.program.graph[self.krate()].externs;
            let own = (original == "self").then(|| self.krate());
            let krate = own.or(externs.get(&name(original)).copied())?;
            let root = match Extern::of(self.relocator.program.graph, krate) {
                Extern::Bundled(krate) => self.root_of(krate),
                Extern::Standard(real) => format!("::{real}").parse().ok()?,
            };
            let alias = (!tokens.is_word(at + 3, "as")).then(|| quote!(as #original));
            Some((quote!(use #root #alias), 3))
        } else if tokens.is_word(at, "pub") && is_library {
            let restriction = tokens.group_in(at + 1, Delimiter::Parenthesis)?;
            let root = self.root_of(self.krate());
            let narrowed = match depth {
                Some(0) => quote!(self),
                Some(1) => quote!(super),
                _ => quote!(in #root),
            };
            let narrowed = refill(restriction, narrowed);
            (restriction.stream().to_string() == "crate").then(|| (quote!(pub #narrowed), 2))
        } else if tokens.is_word(at, "crate")
            && tokens.len() > 1
            && !tokens.follows_word(at, "extern")
        {
            let caller = Ident::new(CALLER, Span::call_site());
            match self.is_shared {
                true => Some((quote!(#caller), 1)),
                false => is_library.then(|| (self.root_of(self.krate()), 1)),
            }
        } else if may_name_crate(tokens, at) {
            let written = name(tokens.ident(at + 2)?);
            match loaded.prelude.get(&written)? {
                Extern::Bundled(krate) => Some((self.root_of(*krate), 3)),
                Extern::Standard(real) => {
                    let real = Ident::new(real, Span::call_site());
                    (real != written).then(|| (quote!(::#real), 3))
                }
            }
        } else {
            None
        }
    }

    fn root_of(&self, krate: CrateId) -> TokenStream {
        let segments = self.relocator.homes.path(krate).into_iter();
        let segments = segments.map(|segment| Ident::new(&segment, Span::call_site()));
        quote!(#(#segments)::*)
    }

    /// The crate-wide names that a module with this `body` uses and does not define itself.
    fn imports_for(&self, body: &TokenStream) -> TokenStream {
        let top = list(body.clone());
        let is_needed = |leaf: &UseLeaf| {
            let wanted = leaf.name.as_deref().unwrap_or_default();
            let is_use = |tokens: &[TokenTree], at| {
                tokens.is_word(at, wanted)
                    && !tokens.follows(at, "::")
                    && (tokens.is_operator(at + 1, "::") || tokens.macro_call(at).is_some())
            };
            let is_definition =
                |at| top.is_word(at, wanted) && !is_use(&top, at) && !top.follows_word(at, "fn");
            any(body.clone(), is_use) && !(0..top.len()).any(is_definition)
        };
        let needed = self
            .relocator
            .nested_imports(self.module)
            .into_iter()
            .filter(is_needed);
        self.relocator.plain_use(&needed.collect::<Vec<_>>())
    }
}

/// Whether the `::name` at `at` may start a path. After a `>`, only a crate is followed by more.
fn may_name_crate(tokens: &[TokenTree], at: usize) -> bool {
    let goes_on = tokens.is_operator(at + 3, "::") && tokens.ident(at + 5).is_some();
    match tokens.follows(at, ">") {
        true => tokens.is_operator(at, "::") && goes_on,
        false => tokens.starts_global_path(at),
    }
}
