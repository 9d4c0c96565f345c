//! What the bundle's macros do with their arguments, and arguments that they would see changed.

use std::collections::HashSet;

use proc_macro2::{Ident, TokenTree};

use super::Cursor;
use super::unsettled::cfg_arguments;
use crate::emit::relocate::Part;
use crate::emit::stringify::stringifiers;
use crate::model::graph::Owner;
use crate::model::refusal::Refusal;
use crate::model::tokens::{Tokens, any, name, walk};

#[derive(Default)]
pub struct Macros {
    defined: HashSet<String>,
    stringifiers: HashSet<String>,
    /// Those with a rule for paths of a fixed length, such as `$a:ident::$b:ident`.
    path_splitters: HashSet<String>,
    /// Those given `_` or `const { … }`, which `expr` matches only from 2024 on.
    given_new_expressions: HashSet<String>,
    /// Whether any pastes an argument into a `cfg`.
    builds_cfgs: bool,
}

impl Macros {
    pub fn of(parts: &[Part]) -> Self {
        let mut macros = Self {
            stringifiers: stringifiers(parts),
            ..Self::default()
        };
        for part in parts {
            part.walk(&mut |tokens, at| macros.note(tokens, at));
        }
        macros
    }

    pub fn are_given_new_expressions(&self) -> bool {
        !self.given_new_expressions.is_disjoint(&self.defined)
    }

    pub fn may_build_cfgs(&self, callee: &Ident) -> bool {
        self.builds_cfgs && self.defined.contains(&name(callee))
    }

    fn note(&mut self, tokens: &[TokenTree], at: usize) {
        if let (Some((_, rules)), Some(defined)) = (tokens.macro_rules(at), tokens.ident(at + 2)) {
            self.defined.insert(name(defined));
            if any(rules.stream(), splits_path) {
                self.path_splitters.insert(name(defined));
            }
        }
        if let Some(predicate) = cfg_arguments(tokens, at) {
            self.builds_cfgs |= any(predicate.stream(), |tokens, at| tokens.is_punct(at, '$'));
        }
        if let Some((callee, arguments)) = tokens.macro_call(at)
            && any(arguments.stream(), is_new_expression)
        {
            self.given_new_expressions.insert(name(callee));
        }
    }
}

fn splits_path(tokens: &[TokenTree], at: usize) -> bool {
    tokens.follows(at, ":")
        && tokens.is_any_word(at, &["ident", "tt"])
        && tokens.is_operator(at + 1, "::")
        && !tokens.follows(at, "::")
}

fn is_new_expression(tokens: &[TokenTree], at: usize) -> bool {
    let starts_argument = at == 0 || tokens.follows(at, ",") || tokens.follows(at, ";");
    let is_const_block = tokens.is_word(at, "const") && tokens.group(at + 1).is_some();
    is_const_block || (starts_argument && tokens.is_word(at, "_"))
}

/// An argument that is no longer what was written, of a macro that could tell.
pub fn changed_argument(
    cursor @ Cursor {
        program,
        macros,
        tokens,
        at,
        ..
    }: Cursor,
) -> Option<Refusal> {
    let (callee, arguments) = tokens.macro_call(at)?;
    let notices = match name(callee) {
        _ if program.graph[cursor.krate].owner == Owner::ThirdParty => return None,
        name if macros.stringifiers.contains(&name) => "show this as text",
        name if macros.path_splitters.contains(&name) => "count the segments of this path",
        _ => return None,
    };
    let mut first = None;
    walk(arguments.stream(), &mut |tokens, at| {
        let (token, span) = (&tokens[at], tokens[at].span());
        let Some(source) = program
            .sources
            .of(span)
            .filter(|_| tokens.group(at).is_none())
        else {
            return;
        };
        let written = &source.text[span.byte_range()];
        let is_generated = |next: &TokenTree| program.sources.of(next.span()).is_none();
        let is_lengthened =
            tokens.is_word(at, "crate") && tokens.get(at + 1).is_some_and(is_generated);
        // A macro passes its `$crate` on to helpers far more often than it shows it.
        let is_exempt = written.starts_with('/') || (written == "$" && callee != "stringify");
        if !is_exempt && (is_lengthened || written != token.to_string()) {
            first = first.or(Some(span));
        }
    });
    let problem = format!("`{callee}!` may {notices}, and a bundle has to change it");
    Some(cursor.refuse_at(
        first?,
        problem,
        "give it a name with `use` or `let`, and pass that name",
    ))
}
