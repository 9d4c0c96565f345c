//! Between the workspace and the terminal on one side, and the bundler on the other.

use anyhow::Result;
use bundler::{Options, Progress, Target, TargetKind};

use crate::problem::Problem;
use crate::show;
use crate::workspace::Workspace;

pub fn target(workspace: &Workspace, Problem { target, .. }: &Problem) -> Result<Target> {
    let package = workspace.buildable(&target.manifest)?;
    Ok(Target {
        workspace: workspace.root.clone(),
        cache: workspace.own_folder()?,
        package: package.id,
        manifest: package.manifest_path.into(),
        kind: if target.is_example {
            TargetKind::Example
        } else {
            TargetKind::Binary
        },
        name: target.name.clone(),
        features: target.features.clone(),
    })
}

pub fn show(progress: Progress, problem: &Problem, options: &Options, is_verbose: bool) {
    let (name, limit) = (&problem.name, options.limit);
    match progress {
        Progress::Shrinking { how, size } => {
            eprintln!("{name}: {how}, as {size} is over the limit of {limit}");
        }
        Progress::Detail(line) if is_verbose => eprintln!("{line}"),
        other => tell(other),
    }
}

pub fn tell(progress: Progress) {
    match progress {
        Progress::Cargo(line) => eprintln!("{line}"),
        Progress::Step { verb, object } => eprintln!("{verb:>12} {object}"),
        Progress::Shrinking { how, .. } => eprintln!("{how}"),
        Progress::Detail(_) => {}
        Progress::Note(note) => eprintln!("note: {note}"),
        // Most hold for every problem of a run.
        Progress::Warning(warning) => show::warn_once(warning),
    }
}
