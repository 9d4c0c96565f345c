//! Finding the checker, interactor, generator or reference that the metadata names.

use std::env;
use std::path::{Path, PathBuf};

use anyhow::Result;
use cargo_metadata::Package;

use crate::compile::{self, Executable, Profile};
use crate::metadata::CommandLine;
use crate::runner::Program;
use crate::show;
use crate::subject::Subject;
use crate::workspace::{Workspace, folder_of};

pub struct Helper {
    /// With the script, if it is an interpreter.
    pub program: Program,
    /// The rest of its command line.
    pub args: Vec<String>,
    /// The file to open, or else the program's name.
    pub source: PathBuf,
    /// Whether `source` is yet to be written.
    pub is_missing: bool,
    _built: Option<Executable>,
}

impl Helper {
    /// The package's example or binary of that name, else its file, else a program on the `PATH`.
    pub fn find(
        workspace: &Workspace,
        package: &Package,
        line: CommandLine,
        profile: Profile,
    ) -> Result<Self> {
        let Some(target) = Subject::all_of(package).find(|it| it.target.name == line.program)
        else {
            return Ok(Self::outside_cargo(folder_of(package), line));
        };
        let mut helper = Self::build(workspace, target, profile)?;
        helper.program = helper.program.in_folder(folder_of(package));
        helper.args = line.args;
        Ok(helper)
    }

    /// An example or a binary, without arguments.
    pub fn build(workspace: &Workspace, target: Subject, profile: Profile) -> Result<Self> {
        let built = compile::helper(workspace, target, profile)?;
        Ok(Self {
            program: Program::new(&*built),
            args: Vec::new(),
            source: target.target.src_path.clone().into(),
            is_missing: false,
            _built: Some(built),
        })
    }

    /// A file in `folder`, else a program on the `PATH`.
    pub fn outside_cargo(folder: &Path, CommandLine { program, mut args }: CommandLine) -> Self {
        let own = folder.join(&program);
        // An interpreter reports a missing script with a status that would pass for a rejection.
        let script = match args.first() {
            Some(first) if looks_like_script(first) => Some(0),
            _ => (args.iter()).position(|arg| {
                // With a blank, it may be the code after `-c`.
                let is_python = arg.ends_with(".py") && !arg.contains(' ');
                folder.join(arg).is_file() || looks_like_script(arg) && is_python
            }),
        };
        let mut command = Program::new(&program);
        let source = if is_runnable(&own) {
            command = Program::new(&own);
            Some(own)
        } else if let Some(at) = script {
            // In full, since named files give a program another folder to run in.
            let script = folder.join(&args[at]);
            command = command.args(args.drain(..=at).take(at)).args([&script]);
            Some(script)
        } else if is_on_path(&program) {
            command = command.args(args.drain(..));
            None
        } else if program.contains(['.', '/', '\\']) {
            Some(own)
        } else {
            Some(folder.join("examples").join(format!("{program}.rs")))
        };
        Self {
            program: command.in_folder(folder),
            args,
            is_missing: source.as_deref().is_some_and(|it| !is_runnable(it)),
            source: source.unwrap_or(program.into()),
            _built: None,
        }
    }

    /// The whole command line.
    pub fn command(&self) -> Program {
        self.program.clone().args(&self.args)
    }

    /// Why the helper in this `role` cannot start, if it is missing.
    pub fn absence(&self, role: &str) -> Option<String> {
        let source = show::path(&self.source);
        self.is_missing
            .then(|| format!("the {role} cannot start: there is no {source}"))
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
