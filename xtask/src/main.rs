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
mod run;
mod scores;
mod show;
mod sites;
mod stress;
mod test;
mod workspace;

use std::path::PathBuf;
use std::process::ExitCode;

use anstream::print;
use clap::{CommandFactory, Parser, Subcommand};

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
    /// Build a solution, and run it on this terminal or pipe
    Run(run::Args),
    /// List the past runs of a scored problem
    Runs(resolve::Choice),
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
    /// Print the script that completes `xtask`'s commands and options in a shell
    Completions { shell: clap_complete::Shell },
}

impl Command {
    /// The first problem that it names.
    fn problem(&self) -> Option<&String> {
        match self {
            Self::Test(args) => args.problems.first(),
            Self::Bundle(args) => args.problems.first(),
            Self::Run(run::Args { choice, .. })
            | Self::Stress(stress::Args { choice, .. })
            | Self::Runs(choice) => choice.problem.as_ref(),
            _ => None,
        }
    }
}

fn main() -> ExitCode {
    let outcome = bundler::act_as_rustc_wrapper().or_else(runner::act_as_helper);
    let outcome = outcome.unwrap_or_else(|| run(Cli::parse()));
    outcome.unwrap_or_else(|error| {
        eprintln!("error: {error:#}");
        ExitCode::from(if error.is::<Misuse>() { 2 } else { 1 })
    })
}

fn run(cli: Cli) -> anyhow::Result<ExitCode> {
    let named = || resolve::manifest_for(cli.command.problem()?);
    let manifest = cli.manifest_path.clone().or_else(named);
    let manifest = manifest.as_deref();
    if let Some(status) = manifest.and_then(toolchain::restart_for) {
        return status;
    }
    let workspace = || Workspace::open(manifest);
    let with_precedence = |command: &dyn Fn(&Workspace) -> anyhow::Result<ExitCode>| {
        let workspace = workspace()?;
        let _precedence = Precedence::take(&workspace);
        command(&workspace)
    };
    match &cli.command {
        Command::Init(args) => new::init::run(manifest, args),
        Command::Listen(args) => listen::run(manifest, args),
        Command::Prepare(args) => prepare::run(&workspace()?, args),
        Command::New(args) => new::run(manifest, args),
        Command::Test(args) => test::run(workspace()?, args),
        Command::Stress(args) => with_precedence(&|it| stress::run(it, args)),
        Command::Bundle(args) => with_precedence(&|it| bundle::run(it, args)),
        Command::Judges { name } => {
            let site = name.as_deref().map(sites::find).transpose()?;
            let text = site.map_or_else(sites::listing::table, sites::listing::details);
            print!("{text}");
            Ok(ExitCode::SUCCESS)
        }
        Command::Bench(args) => with_precedence(&|it| bench::run(it, args)),
        Command::Run(args) => run::run(&workspace()?, args),
        Command::Runs(choice) => scores::listing::run(&workspace()?, choice),
        Command::Completions { shell } => {
            let mut script = Vec::new();
            clap_complete::generate(*shell, &mut Cli::command(), "xtask", &mut script);
            print!("{}", String::from_utf8(script)?);
            Ok(ExitCode::SUCCESS)
        }
    }
}
