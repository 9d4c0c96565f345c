//! What only Cargo, or a crate's own place on disk, could settle, and still is not settled.

use proc_macro2::{Group, TokenTree};

use super::Cursor;
use crate::model::refusal::Refusal;
use crate::model::tokens::{Tokens, any, list};
use crate::read::configure::BUILTINS;

pub fn builtin(cursor @ Cursor { tokens, at, .. }: Cursor) -> Option<Refusal> {
    let (callee, arguments) = tokens.macro_call(at)?;
    let variable = list(arguments.stream()).string(0).unwrap_or_default();
    if callee == "option_env" && cursor.program.platforms.may_set_variable(&variable) {
        return None;
    }
    (tokens.is_any_word(at, BUILTINS) && !tokens.follows(at, "$")).then(|| {
        cursor.refuse(
            format!("this `{callee}!` cannot be settled before bundling"),
            "give it a literal that names an existing file or variable, and include items only \
             at the level of a module",
        )
    })
}

pub fn feature_test(
    cursor @ Cursor {
        tokens, at, macros, ..
    }: Cursor,
) -> Option<Refusal> {
    let passed = tokens
        .macro_call(at)
        .filter(|(callee, _)| macros.may_build_cfgs(callee));
    let predicate = cfg_arguments(tokens, at).or(passed.map(|(_, arguments)| arguments))?;
    let is_feature =
        |tokens: &[TokenTree], at| tokens.is_word(at, "feature") && tokens.is_punct(at + 1, '=');
    any(predicate.stream(), is_feature).then(|| {
        cursor.refuse(
            "a macro puts this feature test together, so it cannot be settled".into(),
            "write it outside any macro, or call that macro where an item can stand",
        )
    })
}

pub fn module_file(cursor @ Cursor { tokens, at, .. }: Cursor) -> Option<Refusal> {
    tokens
        .ident(at + 1)
        .filter(|_| tokens.is_word(at, "mod") && tokens.is_punct(at + 2, ';'))?;
    let problem = "this module's file is declared inside a body or a macro".into();
    Some(cursor.refuse(problem, "declare it at the level of a module"))
}

/// The arguments of the `cfg`, `cfg!` or `cfg_attr` at `at`.
pub fn cfg_arguments(tokens: &[TokenTree], at: usize) -> Option<&Group> {
    let arguments = at + 1 + usize::from(tokens.is_punct(at + 1, '!'));
    tokens
        .group(arguments)
        .filter(|_| tokens.is_any_word(at, &["cfg", "cfg_attr"]))
}
