//! Calls that would read this machine's files or environment, which a judge does not have.

use std::collections::HashSet;

use proc_macro2::{Ident, TokenStream};

use crate::model::program::Program;
use crate::model::tokens::{Tokens, list, name};
use crate::read::configure::BUILTINS;

/// The name of the first such call in `code`, unless it is of one of the `defined` macros.
///
/// The rules of macros do not count: a call that leads to one has been written out.
pub fn builtin(program: &Program, code: TokenStream, defined: &HashSet<String>) -> Option<Ident> {
    let tokens = list(code);
    (0..tokens.len()).find_map(|at| {
        if let Some((callee, arguments)) = tokens.macro_call(at) {
            let variable = list(arguments.stream()).string(0).unwrap_or_default();
            let is_open = callee == "option_env" && program.platforms.may_set_variable(&variable);
            let is_builtin = tokens.is_any_word(at, BUILTINS) && !defined.contains(&name(callee));
            return (is_builtin && !is_open).then(|| callee.clone());
        }
        let is_rules = tokens.macro_rules(at.wrapping_sub(3)).is_some();
        let group = tokens.group(at).filter(|_| !is_rules)?;
        builtin(program, group.stream(), defined)
    })
}

#[cfg(test)]
mod tests {
    use super::builtin;
    use crate::read::sample::with_program;

    #[test]
    fn only_a_call_of_the_built_in_macro_outside_any_rules_counts() {
        let found = |code: &str, defined: &[&str]| {
            let defined = defined.iter().map(|&it| it.into()).collect();
            with_program("", |program| {
                builtin(program, code.parse().unwrap(), &defined).is_some()
            })
        };
        assert!(found("fn f() { g(env!(name!())) }", &[]));
        assert!(!found("fn f() { g(env!(name!())) }", &["env"]));
        assert!(!found("macro_rules! m { ($n:expr) => { env!($n) } }", &[]));
    }
}
