//! Refusing what no edit carries between editions 2018 and 2021.
//!
//! No rewrite exists for 2021 code in a 2018 bundle, nor for the variables that a caller hands to
//! a closure in a 2018 macro. So the bundle is compiled as 2018, and rustc says what would change.

use anyhow::Result;
use cargo_metadata::diagnostic::Diagnostic;

use crate::cargo::diagnostics;
use crate::edition::bundled::{Bundled, subject};
use crate::edition::lints::CLOSURES;
use crate::model::edition::Edition::{E2018, E2021};
use crate::model::refusal::{Refusal, WAY_OUT};
use crate::model::tokens::{Tokens, any, transcribers};

const CHANGES: &[&str] = &[
    CLOSURES,
    "array_into_iter",
    "rust_2021_incompatible_or_patterns",
];

impl Bundled<'_> {
    /// The refusal of the first code that the step would change.
    pub fn change_at_2021(self) -> Result<Option<Refusal>> {
        let edition = self.program.edition;
        let is_down = edition < E2021;
        if !is_down && !self.lends_closures() {
            return Ok(None);
        }
        let changes = if is_down { CHANGES } else { &[CLOSURES] };
        let said = self.findings(E2018, &self.printed.text, changes)?;
        let refusal = |finding: Diagnostic| {
            let code = diagnostics::code(&finding);
            let is_invalid = is_down && diagnostics::is_error(&finding);
            let (place, krate) = self.origin(subject(&finding)?)?;
            let is_moved = (krate.edition < E2021) != is_down;
            let problem = match is_invalid {
                true => "is not valid",
                false if is_moved && changes.contains(&code) => "would behave differently",
                false => return None,
            };
            let advice = match code {
                CLOSURES => "move the field into a variable of its own before the closure",
                _ => "write it so that editions 2018 and 2021 read it alike",
            };
            let problem = format!("this {problem} in edition {edition}: {}", finding.message);
            let other = self.options.suggest(if is_down { E2021 } else { E2018 });
            let refusal = krate.refuse(Some(place), problem, advice).or_else(other);
            Some(refusal.or_else((!is_invalid).then_some(WAY_OUT)))
        };
        Ok(said.into_iter().find_map(refusal))
    }

    /// Whether another crate calls a macro from before 2021 that seems to write a closure.
    fn lends_closures(self) -> bool {
        self.lent_macros().any(|(rules, edition)| {
            let mut bodies = transcribers(rules.tokens());
            edition < E2021 && bodies.any(|body| any(body, |tokens, at| tokens.is_punct(at, '|')))
        })
    }
}
