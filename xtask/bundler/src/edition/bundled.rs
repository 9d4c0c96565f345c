//! One bundle at each of its stages, and what rustc says of it.

use std::collections::HashMap;
use std::path::Path;

use anyhow::Result;
use cargo_metadata::diagnostic::{Diagnostic, DiagnosticSpan};
use itertools::Itertools;
use proc_macro2::{TokenStream, TokenTree};

use crate::cargo::diagnostics;
use crate::check::generate::{BUNDLE_FILE, Source, lint_flags};
use crate::emit::print::Printed;
use crate::emit::relocate::{Part, Relocated};
use crate::model::edition::Edition;
use crate::model::graph::{BINARY, Crate};
use crate::model::program::Program;
use crate::model::request::Options;
use crate::model::tokens::{Tokens, find_all, name};

#[derive(Clone, Copy)]
pub struct Bundled<'b> {
    pub options: &'b Options,
    pub program: &'b Program<'b>,
    pub code: &'b Relocated,
    pub printed: &'b Printed,
}

impl Bundled<'_> {
    /// The rules of its macros, by name.
    pub(super) fn macros(self) -> HashMap<String, Vec<TokenStream>> {
        let definition = |tokens: &[TokenTree], at| {
            let (_, rules) = tokens.macro_rules(at)?;
            Some((name(tokens.ident(at + 2)?), rules.stream()))
        };
        let code = self.code.parts.iter().flat_map(Part::code);
        code.flat_map(|it| find_all(it, definition))
            .into_group_map()
    }

    /// What rustc says of `text` in `edition`, which is this bundle or a probe made of it. No
    /// `allow` hides the lints that are `forced`.
    pub fn findings(
        self,
        edition: Edition,
        text: &str,
        forced: &[&str],
    ) -> Result<Vec<Diagnostic>> {
        let (graph, binary) = (self.program.graph, &self.program.graph[BINARY]);
        let mut rustc = binary.invocation.command_for_target();
        for id in graph.supplied() {
            let Crate { name, artifact, .. } = &graph[id];
            rustc.arg(format!("--extern={name}={}", artifact.display()));
        }
        rustc.args(binary.invocation.flags("-L"));
        rustc.args(lint_flags(binary)?);
        rustc.args(forced.iter().flat_map(|lint| ["--force-warn", lint]));
        // Cargo's check left no code of the judge's crates to link.
        rustc.args(["-O", "--emit=metadata", "--edition", edition.year()]);
        self.options.set_for(&mut rustc);
        let (_, said) = Source::new(text).compile(&mut rustc, binary)?;
        Ok(diagnostics::parse(&said).collect())
    }
}

/// `span`, or if that lies in a macro of the standard library, the call of that.
pub fn in_bundle(span: &DiagnosticSpan) -> Option<&DiagnosticSpan> {
    let mut calls = std::iter::successors(Some(span), |it| Some(&it.expansion.as_ref()?.span));
    calls.find(|it| Path::new(&it.file_name).ends_with(BUNDLE_FILE))
}

/// The code in the bundle that `diagnostic` is about.
pub fn subject(diagnostic: &Diagnostic) -> Option<&DiagnosticSpan> {
    in_bundle(diagnostics::places(diagnostic).next()?)
}
