//! Finding a problem's checker, interactor, generator or reference.

use std::env;
use std::path::{Path, PathBuf};

use itertools::chain;
use runner::Call;

use super::Subject;
use super::metadata::Words;
use crate::problem::{Convention, Helper, Origin};
use crate::workspace::folder_of;

/// The package's example or binary of that name, else its file, else a program on the `PATH`.
pub fn named(subject: Subject, role: &'static str, words: Words, convention: Convention) -> Helper {
    let (folder, Words { program, mut args }) = (folder_of(subject.package), words);
    let own = Subject::all_of(subject.package).find(|it| it.target.name == program);
    let (origin, source) = match own.map(Subject::to_build) {
        Some(target) => (Origin::Cargo(target.clone()), target.source),
        None => outside_cargo(folder, &program, &mut args),
    };
    Helper {
        role,
        origin,
        source,
        folder: folder.into(),
        args,
        convention,
    }
}

/// The example `PACKAGE-NAME-ROLE`, else `NAME-ROLE`, else the whole package's `PACKAGE-ROLE`.
pub fn example(subject: Subject, role: &'static str) -> Helper {
    let (name, package) = (subject.name(), subject.package);
    let owners = chain!([&*name], subject.short_names(), [&**package.name]);
    let examples = package.targets.iter().filter(|it| it.is_example());
    let exists = |name: &String| examples.clone().any(|it| it.name == *name);
    let program = owners.map(|owner| format!("{owner}-{role}")).find(exists);
    let (program, args) = (program.unwrap_or(format!("{name}-{role}")), Vec::new());
    named(subject, role, Words { program, args }, Convention::Testlib)
}

/// A file in `folder`, else a program on the `PATH`. Takes from `args` those that it starts with.
fn outside_cargo(folder: &Path, program: &str, args: &mut Vec<String>) -> (Origin, PathBuf) {
    let own = folder.join(program);
    // An interpreter reports a missing script with a status that would pass for a rejection.
    let script = match args.first() {
        Some(first) if looks_like_script(first) => Some(0),
        _ => (args.iter()).position(|arg| {
            // With a blank, it may be the code after `-c`.
            let is_python = arg.ends_with(".py") && !arg.contains(' ');
            folder.join(arg).is_file() || looks_like_script(arg) && is_python
        }),
    };
    if is_runnable(&own) {
        (Origin::Ready(Call::new(&own)), own)
    } else if let Some(at) = script {
        // In full, since named files give a program another folder to run in.
        let script = folder.join(&args[at]);
        let call = Call::new(program).args(args.drain(..=at).take(at));
        match is_runnable(&script) {
            true => (Origin::Ready(call.args([&script])), script),
            false => (Origin::Missing, script),
        }
    } else if is_on_path(program) {
        let call = Call::new(program).args(args.drain(..));
        (Origin::Ready(call), program.into())
    } else if program.contains(['.', '/', '\\']) {
        (Origin::Missing, own)
    } else {
        let example = folder.join("examples").join(format!("{program}.rs"));
        (Origin::Missing, example)
    }
}

fn is_on_path(program: &str) -> bool {
    let path = env::var_os("PATH").unwrap_or_default();
    env::split_paths(&path).any(|folder| is_runnable(&folder.join(program)))
}

fn is_runnable(file: &Path) -> bool {
    // The Microsoft Store's programs are links that only the system can follow.
    let is_there = |it: &Path| it.symlink_metadata().is_ok() && !it.is_dir();
    is_there(file) || is_there(&file.with_added_extension(env::consts::EXE_EXTENSION))
}

/// Whether `word` ends as `check.py` does.
fn looks_like_script(word: &str) -> bool {
    let is_extension =
        |it: &str| (1..=3).contains(&it.len()) && it.bytes().all(|b| b.is_ascii_lowercase());
    !word.starts_with('-')
        && word
            .rsplit_once('.')
            .is_some_and(|(_, it)| is_extension(it))
}
