//! Between the workspace and the terminal on one side, and the bundler on the other.

use std::collections::BTreeSet;
use std::sync::Mutex;

use bundler::{Options, Progress, Target, TargetKind};

use crate::subject::Subject;
use crate::workspace::Workspace;

pub fn target(workspace: &Workspace, subject: Subject) -> Target {
    Target {
        workspace: workspace.root().into(),
        cache: workspace.own_folder(),
        package: subject.package.id.clone(),
        manifest: subject.package.manifest_path.clone().into(),
        kind: if subject.target.is_bin() {
            TargetKind::Binary
        } else {
            TargetKind::Example
        },
        name: subject.target.name.clone(),
        features: subject.features().to_vec(),
    }
}

pub fn show(progress: Progress, subject: Subject, options: &Options, is_verbose: bool) {
    let (name, limit) = (subject.name(), options.limit);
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
        Progress::Warning(warning) => {
            // Most hold for every problem of a run.
            static SAID: Mutex<BTreeSet<String>> = Mutex::new(BTreeSet::new());
            if SAID
                .lock()
                .is_ok_and(|mut said| said.insert(warning.clone()))
            {
                eprintln!("warning: {warning}");
            }
        }
    }
}
