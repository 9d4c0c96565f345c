//! From a Cargo target to the text of its bundle.

use std::cmp::Reverse;
use std::path::{Path, PathBuf};

use anyhow::Result;
use itertools::Itertools;

use crate::check::compile::Compiler;
use crate::check::{audit, exported, lints, operands};
use crate::emit::print::{Printed, Style, print};
use crate::emit::relocate::{self, Relocated};
use crate::hollow::Hollow;
use crate::model::edition::Edition;
use crate::model::graph::{BINARY, CrateGraph};
use crate::model::platforms::Platforms;
use crate::model::program::Program;
use crate::model::progress::{Progress, Report};
use crate::model::refusal::Error;
use crate::model::request::{Options, Target};
use crate::model::sources::Sources;
use crate::prune::{self, Live};
use crate::{cargo, read};

/// One source file that stands for a target and all its crates.
pub struct Bundle {
    printed: Printed,
    edition: Edition,
    sources: Sources,
    cfgs: Vec<String>,
}

impl Bundle {
    /// What to submit.
    pub fn text(&self) -> &str {
        &self.printed.text
    }

    /// The edition that it has to be compiled in.
    pub fn edition(&self) -> Edition {
        self.edition
    }

    /// Compiles it in `folder` as its judge would, and returns the program.
    pub fn compile(&self, compiler: &Compiler, folder: &Path) -> Result<PathBuf, Error> {
        Ok(compiler.compile(
            &self.printed,
            &self.sources,
            self.edition,
            &self.cfgs,
            folder,
        )?)
    }
}

/// The most readable bundle of `target` that `options` allow.
pub fn bundle(target: &Target, options: &Options, report: Report) -> Result<Bundle, Error> {
    let graph = cargo::resolve(target, report)?;
    let job = Job {
        graph,
        options,
        report,
    };
    Ok(job.within_limit()?)
}

struct Job<'j> {
    graph: CrateGraph,
    options: &'j Options,
    report: Report<'j>,
}

/// A bundle that is ready to be printed.
struct Assembly<'a> {
    program: Program<'a>,
    live: Live,
    code: Relocated,
}

impl Job<'_> {
    fn within_limit(&self) -> Result<Bundle> {
        let limit = self.options.limit;
        let announce = |how, printed: &Printed| {
            let size = limit.measure(&printed.text);
            (self.report)(Progress::Shrinking { how, size });
        };
        let mut sources = Sources::default();
        let whole = self.assemble(&sources)?;
        let edition = whole.program.edition;
        let style = if self.options.minify {
            Style::Minified
        } else {
            Style::Readable
        };
        let mut printed = self.print(&whole, style)?;
        exported::check(&whole.program, &whole.live, &printed)?;
        operands::check(&whole.program, &whole.code)?;

        if !limit.admits(&printed.text) && style == Style::Readable {
            announce("minifying", &printed);
            printed = self.print(&whole, Style::Minified)?;
        }
        if !limit.admits(&printed.text) {
            let hollow = Hollow::find(&whole.program, whole.code).unwrap_or_else(|error| {
                let warning = format!("cannot tell which library functions are called: {error:#}");
                (self.report)(Progress::Warning(warning));
                Hollow::default()
            });
            if !hollow.is_empty() {
                announce(
                    "emptying the library functions that are never called",
                    &printed,
                );
                sources = hollow.into_sources();
                let mut emptied = self.assemble(&sources)?;
                emptied.code.add_to_root(Hollow::dead_end(edition));
                printed = self.print(&emptied, Style::Minified)?;
            }
        }
        if !limit.admits(&printed.text) {
            let (size, shares) = (limit.measure(&printed.text), shares(&self.graph, &printed));
            return Err(Error::TooLarge {
                size,
                limit,
                shares,
            }
            .into());
        }
        for warning in &printed.warnings {
            (self.report)(Progress::Warning(warning.clone()));
        }
        let cfgs = self.options.cfgs.clone();
        Ok(Bundle {
            printed,
            edition,
            sources,
            cfgs,
        })
    }

    fn assemble<'a>(&'a self, sources: &'a Sources) -> Result<Assembly<'a>> {
        // Loading also configures and expands, since either can lead to more files.
        let platforms = Platforms::all(&self.options.open_cfgs, &self.options.open_variables);
        let program = read::load(
            &self.graph,
            sources,
            &self.options.editions,
            &platforms,
            &[],
            self.report,
        )?;
        let live = prune::find_live(&program)?;
        let code = relocate::relocate(&program, &live)?;
        audit::audit(&program, &code)?;
        Ok(Assembly {
            program,
            live,
            code,
        })
    }

    fn print(&self, Assembly { program, code, .. }: &Assembly, style: Style) -> Result<Printed> {
        let Options { title, command, .. } = self.options;
        let made_by = format!("Made by `{command}` for edition {}.", program.edition);
        let mut printed = print(program, code, style, &[title.clone(), made_by])?;
        if self.options.limit.admits(&printed.text) {
            lints::silence(&self.graph, program.edition, self.options, &mut printed)?;
        }
        Ok(printed)
    }
}

/// What takes the room, largest first.
fn shares(graph: &CrateGraph, printed: &Printed) -> Vec<(String, usize)> {
    let of_crates = printed.extents.iter().map(|(krate, bytes)| match *krate {
        BINARY => (format!("{} (the binary)", graph[BINARY].name), bytes.len()),
        krate => (graph[krate].name.clone(), bytes.len()),
    });
    let mut shares = of_crates.collect_vec();
    let rest = printed.text.len() - shares.iter().map(|(_, bytes)| bytes).sum::<usize>();
    shares.push(("the header and licence notices".into(), rest));
    shares.sort_by_key(|(_, bytes)| Reverse(*bytes));
    shares
}
