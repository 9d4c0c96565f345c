//! Rewriting the paths that start at a crate's root.
//!
//! `crate::x` and `::dependency::x` change. A plain `dependency::x` does not: its module gets a
//! `use` for that name, so local names shadow it exactly as before.

use proc_macro2::{Delimiter, Ident, TokenStream, TokenTree};
use quote::{format_ident, quote};

use super::Relocator;
use crate::model::graph::{BINARY, CrateId};
use crate::model::path::{UseLeaf, marked_crate};
use crate::model::program::{Extern, ModuleId};
use crate::model::tokens::{Tokens, any, in_place_of, list, name, refill, stream};
use crate::model::traverse::{Replacement, rewrite};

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
        rewrite(input, &mut |tokens, at| {
            let Some(group) = tokens.group(at) else {
                let (replacement, len) = self.replacement(tokens, at, callee)?;
                return Some((stream(&in_place_of(&tokens[at], replacement)), len));
            };
            let mut contents = self.rewrite_in(group.stream(), tokens.callee(at).or(callee));
            let name = at.wrapping_sub(1 + usize::from(tokens.follows(at.wrapping_sub(1), "$")));
            if tokens.follows_word(name, "mod") && group.delimiter() == Delimiter::Brace {
                contents.extend(self.imports_for(&contents));
            }
            Some((refill(group, contents).into(), 1))
        })
    }

    /// What to put in place of the tokens from `at`, and of how many.
    fn replacement(&self, tokens: &[TokenTree], at: usize, callee: Option<&Ident>) -> Replacement {
        let (program, is_library) = (self.relocator.program, self.krate() != BINARY);
        if tokens.is_punct(at, '$') && tokens.is_word(at + 1, "crate") {
            Some((self.root_of(self.krate()), 2))
        } else if let Some(krate) = (tokens.ident(at)).and_then(|it| marked_crate(&it.to_string()))
        {
            Some((self.root_of(krate), 1))
        } else if callee.is_some_and(|callee| callee == "stringify") {
            None
        } else if tokens.is_word(at, "extern") && tokens.is_word(at + 1, "crate") {
            let original = tokens.ident(at + 2)?;
            let externs = &program.graph[self.krate()].externs;
            let own = (original == "self").then(|| self.krate());
            let krate = own.or(externs.get(&name(original)).copied())?;
            let root = self.path_of(&Extern::of(program.graph, krate));
            let alias = (!tokens.is_word(at + 3, "as")).then(|| quote!(as #original));
            Some((quote!(use #root #alias), 3))
        } else if tokens.is_word(at, "pub") && is_library {
            let restriction = tokens.group_in(at + 1, Delimiter::Parenthesis)?;
            let root = self.root_of(self.krate());
            let narrowed = match self.depth.filter(|_| callee.is_none()) {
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
            let caller = format_ident!("{CALLER}");
            match self.is_shared {
                true => Some((quote!(#caller), 1)),
                false => is_library.then(|| (self.root_of(self.krate()), 1)),
            }
        } else if may_name_crate(tokens, at) {
            let written = name(tokens.ident(at + 2)?);
            let krate = self.relocator.resolver.prelude(self.module, &written)?;
            (*krate != Extern::Standard(written)).then(|| (self.path_of(krate), 3))
        } else {
            None
        }
    }

    fn root_of(&self, krate: CrateId) -> TokenStream {
        self.path_of(&Extern::Bundled(krate))
    }

    fn path_of(&self, krate: &Extern) -> TokenStream {
        let path = self.relocator.path_of(krate);
        let start = path.is_global.then(|| quote!(::));
        let segments = path.segments.iter().map(|it| format_ident!("{it}"));
        quote!(#start #(#segments)::*)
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
        let mut needed = self.relocator.nested_imports(self.module);
        needed.retain(is_needed);
        self.relocator.plain_use(&needed)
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
