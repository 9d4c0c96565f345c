//! From a Cargo target to the text of its bundle.

use std::cmp::Reverse;

use anyhow::{Result, bail};
use indicatif::HumanCount;
use itertools::Itertools;

use crate::bundle::args::Args;
use crate::bundle::edition::{Edition, exported, operands};
use crate::bundle::hollow::Hollow;
use crate::bundle::print::{Printed, Style, print};
use crate::bundle::program::Program;
use crate::bundle::prune::Live;
use crate::bundle::relocate::Relocated;
use crate::bundle::resolve::{BINARY, CrateGraph};
use crate::bundle::sources::Sources;
use crate::bundle::{audit, load, prune, relocate};
use crate::metadata::Metadata;
use crate::subject::Subject;
use crate::workspace::Workspace;

pub struct Bundle {
    pub printed: Printed,
    pub edition: Edition,
    pub sources: Sources,
}

pub fn bundle(workspace: &Workspace, subject: Subject, args: &Args) -> Result<Bundle> {
    let graph = CrateGraph::resolve(workspace, subject.package, subject.target)?;
    warn_about_profile(&graph);
    let job = Job {
        graph,
        sources: Sources::default(),
        subject,
        args,
    };
    let (printed, edition) = job.within_limit()?;
    Ok(Bundle {
        printed,
        edition,
        sources: job.sources,
    })
}

struct Job<'j> {
    graph: CrateGraph,
    sources: Sources,
    subject: Subject<'j>,
    args: &'j Args,
}

/// A bundle that is ready to be printed.
struct Assembly<'a> {
    program: Program<'a>,
    live: Live,
    code: Relocated,
}

impl Job<'_> {
    /// The most readable form of the bundle that fits the size limit.
    fn within_limit(&self) -> Result<(Printed, Edition)> {
        let limit = self.args.limit()?;
        let announce = |step: &str, printed: &Printed| {
            let (name, size) = (self.subject.name(), limit.measure(&printed.text));
            eprintln!("{name}: {step}, as {size} is over the limit of {limit}");
        };
        let nothing = Hollow::default();
        let whole = self.assemble(&nothing)?;
        let edition = whole.program.edition;
        let style = if self.args.minify {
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
                eprintln!("warning: cannot tell which library functions are called: {error:#}");
                Hollow::default()
            });
            if !hollow.is_empty() {
                announce(
                    "emptying the library functions that are never called",
                    &printed,
                );
                let mut emptied = self.assemble(&hollow)?;
                emptied.code.add_to_root(Hollow::dead_end(edition));
                printed = self.print(&emptied, Style::Minified)?;
            }
        }
        if !limit.admits(&printed.text) {
            let (size, shares) = (limit.measure(&printed.text), shares(&self.graph, &printed));
            bail!(
                "even minified it is {size}, over the limit of {limit}; the bytes go to\n{shares}"
            );
        }
        Ok((printed, edition))
    }

    fn assemble<'a>(&'a self, hollow: &'a Hollow) -> Result<Assembly<'a>> {
        // Loading also configures and expands, since either can lead to more files.
        let program = load::load(&self.graph, &self.sources, hollow, self.args.editions()?)?;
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
        let command = self.args.command(self.subject);
        let made_by = format!("Made by `{command}` for edition {}.", program.edition);
        print(program, code, style, &[title(self.subject), made_by])
    }
}

fn title(subject: Subject) -> String {
    let title = Metadata::title(subject.package).map(|title| format!(": {title}"));
    let id = Metadata::id(subject.package).map(|id| format!(" ({id})"));
    [Some(subject.name()), title, id]
        .into_iter()
        .flatten()
        .collect()
}

/// What takes the room, largest first.
fn shares(graph: &CrateGraph, printed: &Printed) -> String {
    let of_crates = printed
        .extents
        .iter()
        .map(|(krate, bytes)| match (*krate, bytes.len()) {
            (BINARY, size) => (size, format!("{} (the binary)", graph[BINARY].name)),
            (krate, size) => (size, graph[krate].name.clone()),
        });
    let rest = printed.text.len()
        - printed
            .extents
            .iter()
            .map(|(_, bytes)| bytes.len())
            .sum::<usize>();
    let shares = of_crates.chain([(rest, "the header and licence notices".into())]);
    let shares = shares.sorted_by_key(|(size, _)| Reverse(*size));
    shares
        .map(|(size, name)| format!("{:>10}  {name}", HumanCount(size as u64).to_string()))
        .join("\n")
}

/// A source file cannot carry compiler flags to the judge.
fn warn_about_profile(graph: &CrateGraph) {
    for flag in graph[BINARY].invocation.values("-C") {
        if ["overflow-checks=on", "debug-assertions=on", "panic=abort"].contains(&flag) {
            eprintln!(
                "warning: the release profile sets `{flag}`, which a judge's compiler will not"
            );
        }
    }
}
