//! Dropping the tokens that only serve documentation, lints and looks.

use proc_macro2::{Delimiter, Group, TokenStream};
use quote::{quote, quote_spanned};

use crate::cargo::lints::Catalogue;
use crate::model::graph::Owner;
use crate::model::tokens::{Tokens, has_variable, list, map_transcribers, refill, stream, words};
use crate::model::traverse::rewrite;

#[rustfmt::skip]
const WITHOUT_EFFECT: &[&str] = &[
    "automatically_derived", "clippy", "deny", "deprecated", "diagnostic", "doc", "forbid",
    "must_use", "non_exhaustive", "rustfmt",
];

#[derive(Clone, Copy)]
pub struct Tidy<'l> {
    pub lints: &'l Catalogue,
    pub owner: Owner,
    /// Tight code is not for reading, and has all its warnings turned off.
    pub is_tight: bool,
}

impl Tidy<'_> {
    pub fn apply(self, input: TokenStream) -> TokenStream {
        let tidied = lenient(self.attributes(input), false);
        match self.is_tight {
            true => without_last_commas(tidied),
            false => tidied,
        }
    }

    fn attributes(self, input: TokenStream) -> TokenStream {
        rewrite(input, &mut |tokens, at| {
            if let Some((end, brackets)) = tokens.attribute(at) {
                let kept = self.matters(brackets).then(|| stream(&tokens[at..=end]));
                return Some((kept.unwrap_or_default(), end + 1 - at));
            }
            if let Some((end, rules)) = tokens.macro_rules(at) {
                let tidied = map_transcribers(rules.stream(), |body| self.attributes(body));
                let (head, rules) = (&tokens[at..end], refill(rules, tidied));
                return Some((quote!(#(#head)* #rules), end + 1 - at));
            }
            let (_, arguments) = tokens.macro_call(at.wrapping_sub(2))?;
            let contents = match self.owner {
                Owner::ThirdParty => without_doc_text(arguments.stream()),
                _ => arguments.stream(),
            };
            Some((refill(arguments, contents).into(), 1))
        })
    }

    fn matters(self, brackets: &Group) -> bool {
        let meta = list(brackets.stream());
        // A repetition needs the variable that drives it.
        if has_variable(brackets.stream()) {
            return true;
        }
        if meta.is_any_word(0, &["allow", "expect", "warn"]) {
            let lints = words(brackets.stream());
            let is_for_rustc = !lints.iter().any(|it| it == "clippy");
            // rustc does not look into code for other targets, so these stay even in tight code.
            let is_fatal = lints.iter().any(|it| self.lints.is_fatal(it));
            return is_fatal || (is_for_rustc && !self.is_tight && !meta.is_word(0, "warn"));
        }
        // Within one crate the compiler needs no such hint.
        let is_foreign_hint =
            self.owner == Owner::ThirdParty && meta.len() == 1 && meta.is_word(0, "inline");
        !is_foreign_hint && !meta.is_any_word(0, WITHOUT_EFFECT)
    }
}

/// Allows what is still denied in a `cfg_attr` or in a macro, where the attribute has to stay.
fn lenient(input: TokenStream, is_meta: bool) -> TokenStream {
    rewrite(input, &mut |tokens, at| {
        let Some(group) = tokens.group(at) else {
            let is_denial = is_meta && tokens.is_any_word(at, &["deny", "forbid"]);
            let allow = || (quote_spanned!(tokens[at].span()=> allow), 1);
            return (is_denial && tokens.group(at + 1).is_some()).then(allow);
        };
        let is_inside = tokens.follows(at, "#")
            || (tokens.follows(at, "!") && tokens.follows(at - 1, "#"))
            || (is_meta && tokens.follows_word(at, "cfg_attr"));
        Some((refill(group, lenient(group.stream(), is_inside)).into(), 1))
    })
}

/// A macro may insist on a doc comment among its arguments, so only the text can go.
fn without_doc_text(input: TokenStream) -> TokenStream {
    rewrite(input, &mut |tokens, at| {
        let brackets = tokens.group(at).filter(|_| tokens.follows(at, "#"))?;
        let meta = list(brackets.stream());
        let is_doc = meta.is_word(0, "doc") && meta.string(2).is_some();
        is_doc.then(|| (refill(brackets, quote!(doc = "")).into(), 1))
    })
}

/// Drops the comma before a `}` and at the end of a `where` clause. Macros keep all of theirs.
fn without_last_commas(input: TokenStream) -> TokenStream {
    let tokens = list(input);
    let (mut output, mut is_in_where) = (Vec::with_capacity(tokens.len()), false);
    for (at, token) in tokens.iter().enumerate() {
        is_in_where = tokens.is_word(at, "where") || (is_in_where && !tokens.is_punct(at, ';'));
        let is_macro = tokens.follows(at, "!") || tokens.is_rules(at);
        let Some(group) = tokens.group(at).filter(|_| !is_macro) else {
            output.push(token.clone());
            continue;
        };
        let mut contents = list(without_last_commas(group.stream()));
        if group.delimiter() == Delimiter::Brace {
            if std::mem::take(&mut is_in_where)
                && tokens.follows(at, ",")
                && !tokens.is_punct(at + 1, '>')
                && !tokens.is_punct(at + 1, ',')
            {
                output.pop();
            }
            contents.truncate(contents.len() - usize::from(contents.follows(contents.len(), ",")));
        }
        output.push(refill(group, contents));
    }
    output.into_iter().collect()
}
