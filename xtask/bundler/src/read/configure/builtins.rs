//! The built-in macros that read the build: `cfg!`, `env!` and the `include!` family.
//!
//! One that cannot be settled is left as it is. It may be in code that is switched off or unused;
//! if it reaches the bundle, the audit refuses it.

use std::path::PathBuf;

use proc_macro2::{Group, Literal, TokenStream, TokenTree};
use quote::quote;

use super::pass::Pass;
use super::predicate::Truth;
use crate::model::tokens::{Tokens, flattened, list, refill, split_commas, stream};

/// The macros that must not be left for the judge to expand.
pub const BUILTINS: &[&str] = &[
    "env",
    "option_env",
    "include",
    "include_str",
    "include_bytes",
];

/// How many tokens of `::std::` stand before the macro name at `at`, unless it is another crate's.
pub fn standard_prefix(tokens: &[TokenTree], at: usize) -> Option<usize> {
    if !tokens.follows(at, "::") {
        return (!tokens.follows(at, "$")).then_some(0);
    }
    let krate = at.checked_sub(3)?;
    let prefix = if tokens.follows(krate, "::") { 5 } else { 3 };
    let is_standard = tokens.is_any_word(krate, &["std", "core"]);
    is_standard.then_some(prefix)
}

impl Pass<'_> {
    /// What a call of the macro `name` comes to, if that depends on the build.
    pub fn builtin(&mut self, name: &TokenTree, arguments: &Group) -> Option<TokenStream> {
        let inside = list(arguments.stream());
        let first = split_commas(&inside).next()?;
        let krate = &self.program.graph[self.krate];
        let value = match name.to_string().as_str() {
            "cfg" => {
                return Some(match self.decide(first) {
                    Truth::Known(truth) => quote!(#truth),
                    Truth::Open(rest) => quote!(cfg!(#rest)),
                });
            }
            "env" => (krate.invocation.env.get(&text_of(first)?)).map(|value| quote!(#value))?,
            "option_env" => {
                let name = text_of(first)?;
                if let Some(value) = krate.invocation.set_by_build(&name) {
                    quote!(::std::option::Option::Some(#value))
                } else {
                    // The user's shell is no part of the program, so the judge's compiler decides.
                    (self.program.open_variables.borrow_mut()).insert(name.clone());
                    first
                        .string(0)
                        .is_none()
                        .then(|| quote!(option_env!(#name)))?
                }
            }
            "include_str" => {
                let text = std::fs::read_to_string(self.included(first)?).ok()?;
                quote!(#text)
            }
            "include_bytes" => {
                let bytes = Literal::byte_string(&std::fs::read(self.included(first)?).ok()?);
                quote!(#bytes)
            }
            "include" => self.include(self.included(first)?, arguments)?,
            _ => return None,
        };
        self.depends_on_build = true;
        Some(value)
    }

    /// An included expression, or for items a call with the full path, which the loader follows.
    fn include(&self, file: PathBuf, arguments: &Group) -> Option<TokenStream> {
        let tokens = super::file(self.program, self.krate, &file).ok()?;
        if syn::parse2::<syn::File>(tokens.clone()).is_ok() {
            let file = file.to_str()?;
            // Braces need no `;` after them, so the delimiters stay.
            let arguments = refill(arguments, quote!(#file));
            return Some(quote!(include! #arguments));
        }
        let is_whole = list(tokens.clone()).len() == 1;
        Some(if is_whole { tokens } else { quote!((#tokens)) })
    }

    fn included(&self, argument: &[TokenTree]) -> Option<PathBuf> {
        let path = PathBuf::from(text_of(argument)?);
        if path.is_absolute() {
            return Some(path);
        }
        Some(self.file?.parent()?.join(path))
    }
}

/// The value of a literal, or of a `concat!` or `stringify!` of such.
fn text_of(tokens: &[TokenTree]) -> Option<String> {
    let tokens = &flattened(stream(tokens))[..];
    if let [TokenTree::Literal(literal)] = tokens {
        return match syn::Lit::new(literal.clone()) {
            syn::Lit::Str(text) => Some(text.value()),
            syn::Lit::Char(letter) => Some(letter.value().into()),
            syn::Lit::Int(number) => Some(number.base10_digits().into()),
            _ => None,
        };
    }
    let (name, arguments) = tokens.macro_call(tokens.len().checked_sub(3)?)?;
    let arguments = flattened(arguments.stream());
    match &arguments[..] {
        _ if name == "concat" => split_commas(&arguments).map(text_of).collect(),
        [word] if name == "stringify" => Some(word.to_string()),
        _ => None,
    }
}
