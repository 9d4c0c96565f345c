//! `cargo xtask bundle`: one std-only source file for each solution.

use std::process::ExitCode;

use anyhow::{Result, bail};

use crate::workspace::Workspace;

#[derive(clap::Args)]
pub struct Args {
    /// Package names or judge ids [default: all problems]
    #[arg(value_name = "PROBLEM")]
    problems: Vec<String>,
}

pub fn run(workspace: &Workspace, args: &Args) -> Result<ExitCode> {
    workspace.select(&args.problems)?;
    bail!("the bundling stages are not written yet")
}
