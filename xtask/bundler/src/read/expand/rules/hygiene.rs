//! Keeping a macro's variables and labels apart from its caller's.
//!
//! rustc knows who wrote each name, and plain text does not. So where both sides use a name, the
//! macro's variable gets another. To find out which uses are of that variable, each is numbered,
//! and the expansion is parsed on trial.

use std::collections::{HashMap, HashSet};

use proc_macro2::{Delimiter, Ident, Literal, TokenStream, TokenTree};
use quote::{format_ident, quote};
use syn::parse::Parser;
use syn::visit::{self, Visit};

use super::Match;
use super::format_strings::{captures, rename_captures};
use super::roles::{Role, roles};
use crate::model::tokens::{Tokens, any, list, name, refill, walk};

/// Replaces the calls in some code by their expansions, all the way down.
pub type ExpandCalls<'e> = &'e dyn Fn(TokenStream) -> TokenStream;

/// The function in which a call stands; one that stands for items has none.
#[derive(Default)]
pub struct Surroundings {
    words: HashSet<String>,
    /// Those that the macro cannot see, because it is defined outside.
    variables: HashSet<String>,
}

impl Surroundings {
    pub fn of(item: &syn::Item) -> Self {
        let mut surroundings = Self::default();
        surroundings.visit_item(item);
        surroundings
    }

    /// For a macro that is defined within, and so may mean the function's variables.
    pub fn seen_from_within(&self) -> Self {
        Self {
            words: self.words.clone(),
            variables: HashSet::new(),
        }
    }

    /// Takes in the names of code that was written out there.
    pub fn add(&mut self, code: TokenStream) {
        self.words.extend(words(code));
    }
}

impl Visit<'_> for Surroundings {
    fn visit_pat_ident(&mut self, pattern: &syn::PatIdent) {
        self.variables.insert(name(&pattern.ident));
        visit::visit_pat_ident(self, pattern);
    }

    fn visit_ident(&mut self, ident: &Ident) {
        self.words.insert(name(ident));
    }

    fn visit_token_stream(&mut self, tokens: &TokenStream) {
        self.add(tokens.clone());
    }
}

/// The body of the matched rule, with the names changed that would run into the caller's.
pub fn kept_apart(
    matched: &Match,
    surroundings: &Surroundings,
    expand_calls: ExpandCalls,
) -> TokenStream {
    let (own, passed) = (
        words(matched.body.clone()),
        words(matched.arguments.clone()),
    );
    let is_foreign = |word: &String| passed.contains(word) || surroundings.words.contains(word);
    let is_contested = |word: &&String| is_foreign(word) && may_be_variable(word);
    let contested: HashSet<_> = own.iter().filter(is_contested).cloned().collect();
    if contested.is_empty() {
        return matched.body.clone();
    }
    let mut numbered = HashMap::new();
    let trial = replace_uses(
        matched.body.clone(),
        &mut 0,
        &contested,
        &mut |number, ident| {
            let marker = format_ident!("__use_{number}");
            numbered.insert(marker.clone(), (number, name(ident)));
            quote!(#marker)
        },
    );
    let trial = matched.fill_in(trial).unwrap_or_default();
    let roles_in = |code| {
        let statements = syn::Block::parse_within.parse2(code).unwrap_or_default();
        roles(&statements, &numbered, &surroundings.variables)
    };
    let mut roles = roles_in(trial.clone());
    // A word that is passed on may become a variable further down.
    let is_unclear = |tokens: &[TokenTree], at| {
        let marker = tokens.ident(at).and_then(|ident| numbered.get(ident));
        marker.is_some_and(|(number, word)| !roles.contains_key(number) && passed.contains(word))
    };
    let passes_one_on = |tokens: &[TokenTree], at| {
        let call = tokens.macro_call(at);
        call.is_some_and(|(_, arguments)| any(arguments.stream(), is_unclear))
    };
    if any(trial.clone(), passes_one_on) {
        let deeper = roles_in(expand_calls(trial)).into_iter();
        for (number, role) in deeper.filter(|&(_, role)| role == Role::Variable) {
            roles.entry(number).or_insert(role);
        }
    }

    let fresh = |word: &str| {
        let mut names = (1..).map(|n| format!("{word}_{n}"));
        names
            .find(|name| !own.contains(name) && !is_foreign(name))
            .expect("the names never run out")
    };
    let mut renamed = HashMap::new();
    let body = replace_uses(
        matched.body.clone(),
        &mut 0,
        &contested,
        &mut |number, ident| {
            let role = match roles.get(&number) {
                None => return quote!(#ident),
                Some(Role::Hidden) => return quote!(self::#ident),
                Some(&role) => role,
            };
            let new = renamed
                .entry(name(ident))
                .or_insert_with_key(|word| fresh(word));
            let new = Ident::new(new, ident.span());
            if role == Role::Shorthand {
                quote!(#ident: #new)
            } else {
                quote!(#new)
            }
        },
    );
    let mut labels = HashMap::new();
    walk(body.clone(), &mut |tokens, at| {
        let is_label = tokens.follows(at, "'")
            && tokens.is_punct(at + 1, ':')
            && (tokens.is_any_word(at + 2, &["for", "loop", "while"])
                || tokens.group_in(at + 2, Delimiter::Brace).is_some());
        let label = tokens.ident(at).filter(|_| is_label).map(name);
        labels.extend(
            label
                .filter(|label| contested.contains(label))
                .map(|label| (label.clone(), fresh(&label))),
        );
    });
    rename_the_rest(body, &labels, &renamed, false)
}

/// Whether `word` is neither a keyword nor spelled like a constant or a variant.
fn may_be_variable(word: &str) -> bool {
    !word.starts_with(char::is_uppercase) && syn::parse_str::<Ident>(word).is_ok()
}

fn words(code: TokenStream) -> HashSet<String> {
    let mut words = HashSet::new();
    walk(code, &mut |tokens, at| {
        words.extend(
            tokens
                .ident(at)
                .filter(|_| stands_alone(tokens, at))
                .map(name),
        );
        words.extend(
            tokens
                .string(at)
                .iter()
                .flat_map(|text| captures(text).map(|bytes| text[bytes].to_owned())),
        );
    });
    words
}

fn stands_alone(tokens: &[TokenTree], at: usize) -> bool {
    !(tokens.follows(at, "$")
        || tokens.follows_dot(at)
        || tokens.follows(at, "::")
        || tokens.is_operator(at + 1, "::")
        || tokens.macro_call(at).is_some())
}

/// `code` with `replace` applied to each use of `words` that might be a variable, and its number.
fn replace_uses(
    code: TokenStream,
    count: &mut usize,
    words: &HashSet<String>,
    replace: &mut impl FnMut(usize, &Ident) -> TokenStream,
) -> TokenStream {
    let tokens = list(code);
    let replaced = |(at, token): (usize, &TokenTree)| match token {
        TokenTree::Group(group) => {
            refill(group, replace_uses(group.stream(), count, words, replace)).into()
        }
        TokenTree::Ident(ident)
            if words.contains(&name(ident))
                && stands_alone(&tokens, at)
                && !tokens.follows(at, "'") =>
        {
            *count += 1;
            replace(*count, ident)
        }
        other => TokenStream::from(other.clone()),
    };
    tokens.iter().enumerate().flat_map(replaced).collect()
}

/// Renames `labels`, and the `variables` that format strings name.
fn rename_the_rest(
    code: TokenStream,
    labels: &HashMap<String, String>,
    variables: &HashMap<String, String>,
    is_argument: bool,
) -> TokenStream {
    let tokens = list(code);
    let renamed = |(at, token): (usize, &TokenTree)| match token {
        TokenTree::Group(group) => {
            let is_argument = tokens.macro_call(at.wrapping_sub(2)).is_some();
            refill(
                group,
                rename_the_rest(group.stream(), labels, variables, is_argument),
            )
        }
        TokenTree::Ident(label)
            if tokens.follows(at, "'")
                && let Some(new) = labels.get(&name(label)) =>
        {
            Ident::new(new, label.span()).into()
        }
        _ if is_argument
            && let Some(text) = tokens
                .string(at)
                .and_then(|text| rename_captures(&text, variables)) =>
        {
            let mut literal = Literal::string(&text);
            literal.set_span(token.span());
            literal.into()
        }
        other => other.clone(),
    };
    tokens.iter().enumerate().map(renamed).collect()
}
