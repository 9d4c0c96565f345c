//! `cargo xtask prepare`: building beforehand what a new problem's `test` and `bundle` will need.
//!
//! Nothing is predicted. A problem with the same dependencies is built and bundled, which fills
//! the same caches.

mod background;
mod precedence;
mod stand_in;

use std::process::{Command, ExitCode};

use anstream::println;
use anyhow::{Result, ensure};
use itertools::Itertools;

pub use self::background::in_background;
pub use self::precedence::Precedence;
use self::stand_in::Blank;
use crate::compile::Profile;
use crate::sites::{SITES, Site};
use crate::subject::Subject;
use crate::workspace::Workspace;
use crate::{compile, runner};

const READY: &str = "ready: a new problem's `test` and `bundle` will be quick";

#[derive(clap::Args)]
pub struct Args {
    /// Leave the processor to others, as `listen` has it do
    #[arg(long, hide = true)]
    idly: bool,
}

pub fn run(workspace: &Workspace, args: &Args) -> Result<ExitCode> {
    let _precedence = (!args.idly).then(|| Precedence::take(workspace));
    if args.idly {
        runner::lower_priority();
    }
    let blank = Blank::of(workspace)?;
    // The user may be in the middle of writing it.
    let existing = blank.look_alike(workspace);
    if existing.is_none_or(|problem| rehearse(workspace, problem).is_err()) {
        let (scratch, _turn) = blank.write_beside(workspace)?;
        let package = scratch.find(stand_in::NAME)?;
        rehearse(&scratch, Subject::solution(package)?)?;
    }
    println!("{READY}");
    Ok(ExitCode::SUCCESS)
}

fn rehearse(workspace: &Workspace, problem: Subject) -> Result<()> {
    compile::release(workspace, problem)?;
    let _spinner = compile::spinner("preparing to bundle".into());
    let output = bundling(workspace, problem, None)?.output()?;
    let said = String::from_utf8_lossy(&output.stderr);
    ensure!(output.status.success(), "{}", said.trim());
    let build_of = |site: &&Site| (site.editions.last(), site.cfgs, site.variables);
    for site in SITES.iter().unique_by(build_of) {
        // What one judge cannot take is no reason to keep the others waiting.
        bundling(workspace, problem, Some(site))?.output()?;
    }
    // For the reference of `stress`, and for `test --debug`.
    compile::build(workspace, problem, Profile::Checked).map(drop)
}

fn bundling(workspace: &Workspace, problem: Subject, site: Option<&Site>) -> Result<Command> {
    let mut xtask = Command::new(runner::own_executable()?);
    xtask.args(["bundle", &problem.package.name, "--stdout"]);
    xtask.args(["--bin", &problem.target.name]);
    xtask.args(site.iter().flat_map(|site| ["--judge", site.name]));
    // Only the check builds a judge's own crates.
    xtask.arg(match site.is_some_and(Site::supplies_crates) {
        true => "--judge-crates",
        false => "--no-check",
    });
    xtask.current_dir(workspace.root());
    xtask.env("CARGO_TARGET_DIR", workspace.target_dir());
    Precedence::waive(&mut xtask);
    Ok(xtask)
}
