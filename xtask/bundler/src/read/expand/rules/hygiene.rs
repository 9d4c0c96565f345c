//! Keeping a macro's variables and labels apart from its caller's.
//!
//! rustc knows who wrote each name, and plain text does not. So where both sides use a name, the
//! macro's variable gets another. To find out which uses are of that variable, each is numbered,
//! and the expansion is parsed on trial.

use std::collections::{HashMap, HashSet};

use proc_macro2::{Delimiter, Ident, Literal, TokenStream, TokenTree};
use quote::{format_ident, quote};
use syn::parse::Parser;
use syn::visit::Visit;

use super::Match;
use super::roles::{Role, roles};
use crate::model::tokens::{Tokens, any, list, name, refill, walk};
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
        names
            .find(|name| !own.contains(name) && !is_foreign(name))
            .expect("the names never run out")
    };
    let mut renamed = HashMap::new();
    let body = replace_uses(&matched.body, &contested, &mut |number, ident| {
        let field = match roles.get(&number) {
            None => return quote!(#ident),
            Some(Role::Hidden) => return quote!(self::#ident),
            Some(Role::Shorthand) => quote!(#ident:),
            Some(Role::Variable) => quote!(),
        };
        let new = renamed
            .entry(name(ident))
            .or_insert_with_key(|it| fresh(it));
        let new = Ident::new(new, ident.span());
        quote!(#field #new)
    });
    let mut labels = HashMap::new();
    walk(body.clone(), &mut |tokens, at| {
        let is_label = tokens.follows(at, "'")
            && tokens.is_punct(at + 1, ':')
            && (tokens.is_any_word(at + 2, &["for", "loop", "while"])
                || tokens.group_in(at + 2, Delimiter::Brace).is_some());
        if is_label && let Some(label) = tokens.ident(at).and_then(|it| contested.get(&name(it))) {
            labels.insert(label.clone(), fresh(label));
        }
    });
    rename_the_rest(body, &labels, &renamed, false)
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
            let contents = rename_the_rest(group.stream(), labels, variables, is_argument);
            refill(group, contents)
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
