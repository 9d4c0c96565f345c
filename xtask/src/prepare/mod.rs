//! `cargo xtask prepare`: building beforehand what a new problem's `test` and `bundle` will need.
//!
//! Nothing is predicted. A problem with the same dependencies is built and bundled, which fills
//! the same caches.

mod background;
mod precedence;
mod stand_in;

use std::process::ExitCode;

use anstream::println;
use anyhow::Result;
use itertools::Itertools;

pub use self::background::in_background;
pub use self::precedence::Precedence;
use self::stand_in::Blank;
use crate::compile::Profile;
use crate::resolve::{self, Overrides, Subject};
use crate::sites::{SITES, Site};
use crate::workspace::Workspace;
use crate::{bundle, compile, show};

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
    if blank
        .look_alike(workspace)
        .is_none_or(|it| rehearse(workspace, it).is_err())
    {
        let (package, _turn) = blank.write(workspace)?;
        rehearse(workspace, Subject::solution(&package)?)?;
    }
    println!("{READY}");
    Ok(ExitCode::SUCCESS)
}

fn rehearse(workspace: &Workspace, subject: Subject) -> Result<()> {
    let mut problem = resolve::problem(workspace, subject, &Overrides::default())?;
    compile::solution(workspace, &problem, Profile::Release)?;
    let spinner = show::spinner("preparing to bundle".into());
    bundle::rehearse(workspace, &problem)?;
    let build_of = |site: &&Site| (site.editions.last(), site.cfgs, site.variables);
    for site in SITES.iter().unique_by(build_of) {
        (problem.site, problem.judge_crates) = (Some(site), true);
        // What one judge cannot take is no reason to keep the others waiting.
        let _ = bundle::rehearse(workspace, &problem);
    }
    drop(spinner);
    // For the reference of `stress`, and for `test --debug`.
    compile::solution(workspace, &problem, Profile::Checked).map(drop)
}
