//! Keeping a macro's variables and labels apart from its caller's.
//!
//! rustc knows who wrote each name, and plain text does not. So where both sides use a name, the
//! macro's variable gets another. To find out which uses are of that variable, each is numbered,
//! and the expansion is parsed on trial.

use std::collections::{HashMap, HashSet};

use proc_macro2::{Ident, Literal, TokenStream, TokenTree};
use quote::{format_ident, quote};
use syn::parse::Parser;
use syn::visit::Visit;

use super::Match;
use super::roles::{Role, roles};
use crate::model::tokens::{Tokens, any, find_all, list, name, refill, walk};
use crate::model::traverse::{Node, Nodes, rewrite};
use crate::read::names::format_strings::{captures, rename_captures};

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
        let mut all = Self::default();
        Nodes(&mut |node| match node {
            Node::Variable(ident) => all.variables.extend([name(ident)]),
            Node::Word(ident) => all.words.extend([name(ident)]),
            Node::Tokens(code) => all.add(code.clone()),
            _ => {}
        })
        .visit_item(item);
        all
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

/// The body of the matched rule, with the names changed that would run into the caller's.
pub fn kept_apart(
    matched: &Match,
    surroundings: &Surroundings,
    expand_calls: ExpandCalls,
) -> TokenStream {
    let passed = words(matched.arguments.clone());
    let own = words(matched.body.clone());
    let is_foreign = |word: &String| passed.contains(word) || surroundings.words.contains(word);
    let is_contested = |word: &&String| is_foreign(word) && may_be_variable(word);
    let contested: HashSet<_> = own.iter().filter(is_contested).cloned().collect();
    if contested.is_empty() {
        return matched.body.clone();
    }
    let mut numbered = HashMap::new();
    let trial = replace_uses(&matched.body, &contested, &mut |number, ident| {
        let marker = format_ident!("__use_{number}");
        numbered.insert(marker.clone(), (number, name(ident)));
        quote!(#marker)
    });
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
        let free = names.find(|name| !own.contains(name) && !is_foreign(name));
        free.expect("the names never run out")
    };
    let mut renamed = HashMap::new();
    let body = replace_uses(&matched.body, &contested, &mut |number, ident| {
        let field = match roles.get(&number) {
            None => return quote!(#ident),
            Some(Role::Hidden) => return quote!(self::#ident),
            Some(Role::Shorthand) => quote!(#ident:),
            Some(Role::Variable) => quote!(),
        };
        let new = renamed.entry(name(ident));
        let new = Ident::new(new.or_insert_with_key(|it| fresh(it)), ident.span());
        quote!(#field #new)
    });
    let labels = find_all(body.clone(), |tokens, at| {
        let label = contested.get(&name(label_at(tokens, at)?))?;
        Some((label.clone(), fresh(label)))
    });
    let body = rename_labels(body, &labels.into_iter().collect());
    rename_in_format_strings(body, &renamed)
}

/// The label of a loop or a block, where that is declared.
fn label_at(tokens: &[TokenTree], at: usize) -> Option<&Ident> {
    let is_labelled =
        tokens.is_any_word(at + 2, &["for", "loop", "while"]) || tokens.is_braces(at + 2);
    let is_label = tokens.follows(at, "'") && tokens.is_punct(at + 1, ':');
    tokens.ident(at).filter(|_| is_label && is_labelled)
}

/// Whether `word` is no keyword or number type, nor spelled like a constant or a variant.
fn may_be_variable(word: &str) -> bool {
    let width = word.strip_prefix(['i', 'u', 'f']);
    !word.starts_with(char::is_uppercase)
        && !matches!(width, Some("16" | "32" | "64" | "128" | "size"))
        && syn::parse_str::<Ident>(word).is_ok()
}

fn words(code: TokenStream) -> HashSet<String> {
    let mut words = HashSet::new();
    walk(code, &mut |tokens, at| {
        if let Some(word) = tokens.ident(at).filter(|_| stands_alone(tokens, at)) {
            words.insert(name(word));
        } else if let Some(text) = tokens.string(at) {
            words.extend(captures(&text).map(|bytes| text[bytes].to_owned()));
        }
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
    code: &TokenStream,
    words: &HashSet<String>,
    replace: &mut dyn FnMut(usize, &Ident) -> TokenStream,
) -> TokenStream {
    let mut numbers = 0..;
    rewrite(code.clone(), &mut |tokens, at| {
        let word = tokens.ident(at).filter(|it| words.contains(&name(it)))?;
        let word = Some(word).filter(|_| stands_alone(tokens, at) && !tokens.follows(at, "'"))?;
        Some((replace(numbers.next()?, word), 1))
    })
}

fn rename_labels(code: TokenStream, labels: &HashMap<String, String>) -> TokenStream {
    rewrite(code, &mut |tokens, at| {
        let old = tokens.ident(at).filter(|_| tokens.follows(at, "'"))?;
        let new = Ident::new(labels.get(&name(old))?, old.span());
        Some((quote!(#new), 1))
    })
}

fn rename_in_format_strings(code: TokenStream, variables: &HashMap<String, String>) -> TokenStream {
    rewrite(code, &mut |tokens, at| {
        let arguments = tokens.callee(at).and(tokens.group(at))?;
        let mut inside = list(rename_in_format_strings(arguments.stream(), variables));
        for at in 0..inside.len() {
            if let Some(text) = inside
                .string(at)
                .and_then(|it| rename_captures(&it, variables))
            {
                let mut literal = Literal::string(&text);
                literal.set_span(inside[at].span());
                inside[at] = literal.into();
            }
        }
        Some((refill(arguments, inside).into(), 1))
    })
}
