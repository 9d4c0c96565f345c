//! `cargo xtask new`: the crate and the test folder of another problem.

mod arrival;
pub mod companion;
mod crate_files;
mod create;
mod editor;
mod grid_core;
pub mod init;
mod manifest;
mod name;
pub mod skeleton;
mod template;
mod undo;

use std::path::{Path, PathBuf};
use std::process::ExitCode;

use anstream::{eprintln, println};
use anyhow::{Result, ensure};

use self::arrival::Arrival;
pub use self::arrival::Facts;
use self::companion::{Batch, Payload};
use self::create::{Created, create};
pub use self::editor::Editor;
use crate::misuse::Misuse;
use crate::show;
use crate::workspace::Workspace;

#[derive(clap::Args)]
pub struct Args {
    /// The new package's name [default with --from: made from the contest and the problem]
    #[arg(required_unless_present = "from")]
    name: Option<String>,

    #[command(flatten)]
    facts: Facts,

    /// Take the samples, and whatever is not given above, from Competitive Companion's JSON of one
    /// problem or several (`-` for standard input)
    #[arg(long, value_name = "FILE")]
    from: Option<PathBuf>,
}

pub fn run(manifest: Option<&Path>, args: &Args) -> Result<ExitCode> {
    let Args { name, facts, from } = args;
    let mut editor = Editor::of(&Workspace::survey(manifest)?);
    let problem = match from.as_deref().map(companion::read).transpose()? {
        None => Arrival {
            facts: facts.clone(),
            ..Arrival::default()
        },
        Some(mut payloads) if payloads.len() == 1 => payloads.remove(0).complete(facts),
        Some(mut payloads) => {
            let message = format!(
                "there are {} problems, and NAME, --id and --title fit only one; leave them out",
                payloads.len()
            );
            ensure!(
                name.is_none() && facts.id.is_none() && facts.title.is_none(),
                Misuse(message)
            );
            let batch = Batch {
                size: payloads.len(),
                ..Batch::default()
            };
            payloads.iter_mut().for_each(|it| it.batch = batch.clone());
            return Ok(make_all(manifest, payloads, facts, &mut editor));
        }
    };
    let created = create(manifest, name.as_deref(), problem)?;
    report(&created);
    editor.open_alone(&created.file_to_open());
    Ok(ExitCode::SUCCESS)
}

/// The files of a crate for a problem of which nothing is known, its manifest first.
pub fn blank_crate(name: &str, workspace: &Workspace) -> Result<Vec<crate_files::CrateFile>> {
    crate_files::all(name, &mut Arrival::default(), workspace)
}

/// Makes each problem, and says in a line or two which file to open. A failure holds up no other.
pub fn make_all(
    manifest: Option<&Path>,
    payloads: Vec<Payload>,
    given: &Facts,
    editor: &mut Editor,
) -> ExitCode {
    let mut status = ExitCode::SUCCESS;
    for payload in payloads {
        let batch = payload.batch.clone();
        let problem = payload.complete(given);
        let title = show::printable(problem.title().unwrap_or("untitled"));
        let contents = match problem.is_interactive {
            true => "interactive".into(),
            false => show::count(problem.samples.len(), "sample"),
        };
        match create(manifest, None, problem) {
            Ok(created) => {
                let news = match (created.is_new, created.files.is_empty()) {
                    (true, _) => &contents,
                    (false, true) => "already here, and left as it is",
                    (false, false) => "already here; the missing samples were added",
                };
                println!("{}: {title} ({news})", created.name);
                println!("  open {}", show::path(&created.file_to_open()));
                advise_on_interactor(&created);
                editor.open_next(batch, Some(created.file_to_open()));
            }
            Err(error) => {
                eprintln!("error: cannot make {title}: {error:#}");
                status = ExitCode::FAILURE;
                editor.open_next(batch, None);
            }
        }
    }
    status
}

fn report(created: &Created) {
    let Created { name, files, .. } = created;
    if !created.is_new {
        println!("this problem is already here as {name}, and its files were left as they are");
    }
    for path in files {
        println!("created {}", show::path(path));
    }
    if let Some(manifest) = &created.joined {
        println!(
            "added crates/{name} to the members in {}",
            show::path(manifest)
        );
    }
    println!(
        "next: solve it in {}, put cases in {}, and run `{} test {name}`",
        show::path(&created.file_to_open()),
        show::path(&created.testdata),
        show::xtask(),
    );
    advise_on_interactor(created);
}

fn advise_on_interactor(created: &Created) {
    let interactor = format!("{}-interactor.rs", created.name);
    if let Some(file) = created
        .files
        .iter()
        .find(|file| file.ends_with(&interactor))
    {
        println!(
            "  to test it, fill in {} and write its secrets to {}",
            show::path(file),
            show::path(&created.testdata.join("1.in"))
        );
    }
}
