//! `xtask run`: the solution on the user's own terminal or pipes.

use std::process::{Command, ExitCode};

use anyhow::Result;

use crate::compile::{self, Profile};
use crate::prepare::Precedence;
use crate::resolve::{self, Choice};
use crate::show;
use crate::workspace::Workspace;

#[derive(clap::Args)]
pub struct Args {
    #[command(flatten)]
    pub choice: Choice,

    /// Build with overflow checks and debug assertions, and show a backtrace
    #[arg(long)]
    debug: bool,
}

pub fn run(workspace: &Workspace, args: &Args) -> Result<ExitCode> {
    let precedence = Precedence::take(workspace);
    let overrides = args.choice.selection.overrides();
    let problem = resolve::problem(workspace, args.choice.subject(workspace)?, &overrides)?;
    show::warn(&problem.remarks);
    let executable = compile::solution(workspace, &problem, Profile::checked_if(args.debug))?;
    executable.show_warnings();
    drop(precedence);

    runner::hand_down_stack(problem.limits.stack);
    let mut command = Command::new(&*executable);
    let status = command
        .envs(args.debug.then_some(("RUST_BACKTRACE", "1")))
        .status()?;
    if status.code().is_none() {
        eprintln!("error: {} ended with {status}", problem.name);
    }
    let code = status.code().and_then(|it| u8::try_from(it).ok());
    Ok(ExitCode::from(code.unwrap_or(1)))
}
