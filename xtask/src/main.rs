//! The workspace's commands, run as `cargo xtask`.

mod bench;
mod bundle;
mod cases;
mod compile;
mod judge;
mod listen;
mod misuse;
mod new;
mod prepare;
mod problem;
mod resolve;
mod runner;
mod show;
mod sites;
mod stress;
mod test;
mod workspace;

use std::path::PathBuf;
use std::process::ExitCode;

use clap::{Parser, Subcommand};

use crate::misuse::Misuse;
use crate::prepare::Precedence;
use crate::workspace::{Workspace, toolchain};

/// Bundle, judge and stress-test the solutions of a Cargo workspace.
#[derive(Parser)]
#[command(name = "xtask", bin_name = show::xtask(), version)]
struct Cli {
    /// Serve this workspace instead of the current folder's
    #[arg(long, global = true, value_name = "PATH", display_order = 100)]
    manifest_path: Option<PathBuf>,

    #[command(subcommand)]
    command: Command,
}

#[derive(Subcommand)]
enum Command {
    /// Make a folder of your own ready for `listen` and `new`
    Init(new::init::Args),
    /// Receive problems and contests from the Competitive Companion browser extension
    Listen(listen::Args),
    /// Build beforehand what a new problem's `test` and `bundle` will need, as `listen` does
    Prepare(prepare::Args),
    /// Start a problem: its crate, generator, reference and test folder
    New(new::Args),
    /// Judge solutions on their test cases
    Test(test::Args),
    /// Compare a solution with its reference on generated inputs
    Stress(stress::Args),
    /// Write each solution as one file that a judge accepts
    Bundle(bundle::Args),
    /// List the judges that `bundle --judge` knows
    Judges {
        /// Show this judge's stack, cfgs and crates too
        name: Option<String>,
    },
    /// Measure the bundles on seeded workloads
    Bench(bench::Args),
    /// Run programs for another xtask process
    #[command(hide = true)]
    Supervise,
}

fn main() -> ExitCode {
    let outcome = bundler::act_as_rustc_wrapper().unwrap_or_else(|| run(Cli::parse()));
    outcome.unwrap_or_else(|error| {
        eprintln!("error: {error:#}");
        ExitCode::from(if error.is::<Misuse>() { 2 } else { 1 })
    })
}

fn run(cli: Cli) -> anyhow::Result<ExitCode> {
    if let Some(status) = cli
        .manifest_path
        .as_deref()
        .and_then(toolchain::restart_for)
    {
        return status;
    }
    let workspace = || Workspace::open(cli.manifest_path.as_deref());
    let with_precedence = |command: &dyn Fn(&Workspace) -> anyhow::Result<ExitCode>| {
        let workspace = workspace()?;
        let _precedence = Precedence::take(&workspace);
        command(&workspace)
    };
    match &cli.command {
        Command::Init(args) => new::init::run(cli.manifest_path.as_deref(), args),
        Command::Listen(args) => listen::run(cli.manifest_path.as_deref(), args),
        Command::Prepare(args) => prepare::run(&workspace()?, args),
        Command::New(args) => new::run(cli.manifest_path.as_deref(), args),
        Command::Test(args) => test::run(workspace()?, args),
        Command::Stress(args) => with_precedence(&|it| stress::run(it, args)),
        Command::Bundle(args) => with_precedence(&|it| bundle::run(it, args)),
        Command::Judges { name } => {
            let site = name.as_deref().map(sites::find).transpose()?;
            print!(
                "{}",
                site.map_or_else(sites::listing::table, sites::listing::details)
            );
            Ok(ExitCode::SUCCESS)
        }
        Command::Bench(args) => with_precedence(&|it| bench::run(it, args)),
        Command::Supervise => runner::supervise(),
    }
}
