//! One try at a bundle: what is live of a program, as text.

use anyhow::Result;
use cargo_metadata::diagnostic::Diagnostic;
use quote::quote;

use super::Comparison;
use crate::cargo::diagnostics;
use crate::check::{audit, lints};
use crate::emit::print::{Printed, Style, print};
use crate::emit::relocate::{self, Node, Relocated};
use crate::emit::respell::respell;
use crate::model::edition::Edition;
use crate::model::program::Program;
use crate::model::request::Options;
use crate::model::size::Size;
use crate::prune::Live;

pub struct Draft {
    pub code: Relocated,
    pub printed: Printed,
    pub edition: Edition,
    /// What it would take as written, if it was minified for being over the limit.
    pub readable_size: Option<Size>,
    pub comparison: Comparison,
}

impl Draft {
    /// It is minified if it is asked to be, or does not fit with `spare` bytes added.
    pub fn new(program: &Program, live: &Live, options: &Options, spare: usize) -> Result<Self> {
        let mut code = relocate::relocate(program, live)?;
        audit::audit(program, &code)?;
        if let Some(dead_end) = live.dead_end(program.edition) {
            for part in &mut code.parts {
                part.rewrite(&mut |tokens| live.with_empty_bodies(tokens));
            }
            code.add_to_root(Node::Code(dead_end));
        }
        respell(program, &mut code);
        if let Some(processors) = program.platforms.only_processors() {
            code.add_to_root(Node::Code(quote! {
                #[cfg(not(any(#(target_arch = #processors),*)))]
                compile_error!("this needs an x86-64 judge");
            }));
        }
        let made_by = format!(
            "Made by `{}` for edition {}.",
            options.command, program.edition
        );
        let mut header = vec![options.title.clone(), made_by];
        header.extend((!options.compare).then(|| "Not compared with Cargo's build.".into()));
        let readable = (!options.minify)
            .then(|| print(program, &code, Style::Readable, &header))
            .transpose()?;
        let (printed, readable_size) = match readable {
            Some(it) if options.limit.admits(&(" ".repeat(spare) + &it.text)) => (it, None),
            too_large => (
                print(program, &code, Style::Minified, &header)?,
                too_large.map(|it| options.limit.measure(&(" ".repeat(spare) + &it.text))),
            ),
        };
        Ok(Self {
            code,
            printed,
            edition: program.edition,
            readable_size,
            comparison: Comparison::Same,
        })
    }

    /// Keeps the lints quiet. `said` is what rustc found, if it has compiled the text already.
    pub fn silence(
        &mut self,
        program: &Program,
        options: &Options,
        said: Option<Vec<Diagnostic>>,
    ) -> Result<()> {
        let said = match said.filter(|_| self.edition >= Edition::E2021) {
            Some(said) => said,
            None => {
                let said = lints::findings(
                    program.graph,
                    self.edition,
                    options,
                    &self.printed.text,
                    &[],
                )?;
                diagnostics::parse(&said).collect()
            }
        };
        lints::silence(program.graph, self.edition, said, &mut self.printed)
    }
}
