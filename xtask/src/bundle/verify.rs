//! `bundle --verify`: whether a saved or edited bundle is still the program.

use std::fs;
use std::path::{self, Path};

use anyhow::{Context, Result, bail};
use bundler::{Comparison, Edition};

use super::{Args, SAME_CODE, request};
use crate::resolve::Subject;
use crate::show;
use crate::workspace::Workspace;

pub fn run(workspace: &Workspace, subject: Subject, args: &Args, file: &Path) -> Result<()> {
    let (shown, name) = (show::path(file), subject.name());
    let text = fs::read_to_string(file).with_context(|| format!("cannot read {shown}"))?;
    let args = args.as_stated_in(header(&text));
    let problem = args.problem(workspace, subject)?;
    let options = args.options(&problem);
    let (target, file) = (request::target(workspace, &problem)?, path::absolute(file)?);
    let show = |progress| request::show(progress, &problem, &options, args.verbose);
    let comparison = bundler::verify(&target, &options, &file, &text, &show);
    match comparison.with_context(|| format!("{shown} is not a bundle of {name} as it is now"))? {
        Comparison::Same => eprintln!("{shown}: {SAME_CODE}"),
        Comparison::Incomplete(part) => bail!("{shown}: cannot compare {part} with Cargo's build"),
        Comparison::Skipped => unreachable!("`verify` always compares"),
    }
    Ok(())
}

/// What a bundle says of how it was made.
#[derive(Default)]
pub struct Header<'t> {
    /// The words of the command.
    pub command: Vec<&'t str>,
    pub edition: Option<Edition>,
}

fn header(text: &str) -> Header<'_> {
    let made_by = text
        .lines()
        .find_map(|line| line.strip_prefix("// Made by `"));
    let Some((command, edition)) = made_by.and_then(|line| line.split_once("` for edition "))
    else {
        return Header::default();
    };
    Header {
        command: command.split(' ').collect(),
        edition: edition.trim_end().trim_end_matches('.').parse().ok(),
    }
}
