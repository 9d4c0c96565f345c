//! From a Cargo target to the text of its bundle.

use std::cmp::Reverse;

use anyhow::{Result, bail};
use indicatif::HumanCount;
use itertools::Itertools;

use crate::bundle::args::{Args, Subject};
use crate::bundle::edition::{Edition, exported};
use crate::bundle::print::{Printed, Style, print};
use crate::bundle::resolve::{BINARY, CrateGraph};
use crate::bundle::sources::Sources;
use crate::bundle::{audit, load, prune, relocate};
use crate::workspace::{Workspace, judge_id};

pub struct Bundle {
    pub printed: Printed,
    pub edition: Edition,
    pub sources: Sources,
}

pub fn bundle(workspace: &Workspace, subject: Subject, args: &Args) -> Result<Bundle> {
    let sources = Sources::default();
    let graph = CrateGraph::resolve(workspace, subject.package, subject.target)?;
    warn_about_profile(&graph);
    // Loading also configures and expands, since either can lead to more files.
    let program = load::load(&graph, &sources, args.editions()?)?;
    let live = prune::find_live(&program)?;
    let code = relocate::relocate(&program, &live)?;
    audit::audit(&program, &code)?;

    let edition = program.edition;
    let header = [
        title(subject),
        format!("Made by `{}` for edition {edition}.", args.command(subject)),
    ];
    let style = if args.minify {
        Style::Minified
    } else {
        Style::Readable
    };
    let mut printed = print(&program, &code, style, &header)?;
    let limit = args.limit()?;
    if style == Style::Readable && !limit.admits(&printed.text) {
        let size = limit.measure(&printed.text);
        eprintln!(
            "{}: minifying, as {size} is over the limit of {limit}",
            subject.name()
        );
        printed = print(&program, &code, Style::Minified, &header)?;
    }
    if !limit.admits(&printed.text) {
        let size = limit.measure(&printed.text);
        let shares = shares(&graph, &printed);
        bail!("even minified it is {size}, over the limit of {limit}; the bytes go to\n{shares}");
    }
    exported::check(&program, &live, &printed)?;
    drop(program);
    Ok(Bundle {
        printed,
        edition,
        sources,
    })
}

fn title(subject: Subject) -> String {
    let judge = subject.package.metadata.get("judge");
    let title = judge.and_then(|judge| judge.get("title")?.as_str());
    let title = title
        .filter(|title| !title.is_empty())
        .map(|title| format!(": {title}"));
    let id = judge_id(subject.package).map(|id| format!(" ({id})"));
    [Some(subject.name()), title, id]
        .into_iter()
        .flatten()
        .collect()
}

/// What takes the room, largest first.
fn shares(graph: &CrateGraph, printed: &Printed) -> String {
    let of_crates = printed.sizes.iter().map(|&(krate, size)| match krate {
        BINARY => (size, format!("{} (the binary)", graph[krate].name)),
        _ => (size, graph[krate].name.clone()),
    });
    let rest = printed.text.len() - printed.sizes.iter().map(|(_, size)| size).sum::<usize>();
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
