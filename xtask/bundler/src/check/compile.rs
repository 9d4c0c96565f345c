//! Compiling a bundle as a judge would.

use std::env::consts::EXE_SUFFIX;
use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::{Context, Result, bail, ensure};
use cargo_metadata::diagnostic::Diagnostic;
use itertools::Itertools;

use super::rejection::Origins;
use crate::cargo::command::{self, minor};
use crate::cargo::diagnostics;
use crate::cargo::pinned::Project;
use crate::emit::print::Printed;
use crate::model::progress::{Progress, Report};
use crate::model::refusal::Error;
use crate::model::request::Options;
use crate::model::sources::Sources;

/// What the judge adds to a bare `rustc -O`.
pub struct JudgeBuild {
    /// For its cfgs and variables.
    pub options: Options,
    /// Its own crates, if the bundle names any.
    pub crates: Option<Project>,
}

/// A rustc that stands in for the judge's.
pub struct Compiler {
    program: PathBuf,
    folder: PathBuf,
    version: String,
    /// The version of the judge's compiler, if that is older.
    older: Option<String>,
    arguments: Vec<String>,
}

impl Compiler {
    /// The compiler `program`, run in `folder`, by which rustup picks the toolchain.
    pub fn new(program: PathBuf, folder: PathBuf) -> Result<Self, Error> {
        let ask = || {
            let mut rustc = Command::new(&program);
            let output = rustc.arg("--version").current_dir(&folder).output()?;
            ensure!(output.status.success(), "it ended with {}", output.status);
            let said = String::from_utf8_lossy(&output.stdout);
            Ok(said.split_whitespace().take(2).join(" "))
        };
        let version =
            ask().with_context(|| format!("cannot run the compiler {}", program.display()))?;
        Ok(Self {
            program,
            folder,
            version,
            older: None,
            arguments: Vec::new(),
        })
    }

    /// Makes it warn of what the standard library lacked in `version`, such as `1.75`.
    pub fn standing_in_for(self, version: &str) -> Self {
        let older = (minor(version) < minor(&self.version)).then(|| version.into());
        Self { older, ..self }
    }

    /// Makes it pass `arguments` too, for what a judge's system gives a program and this one does not.
    pub fn with_arguments(mut self, arguments: impl IntoIterator<Item = String>) -> Self {
        self.arguments.extend(arguments);
        self
    }

    /// Such as `rustc 1.95.0`.
    pub fn version(&self) -> &str {
        &self.version
    }

    /// Compiles `printed` in `folder` as `judge` would, and returns the program.
    pub(crate) fn compile(
        &self,
        printed: &Printed,
        sources: &Sources,
        judge: &JudgeBuild,
        folder: &Path,
        report: Report,
    ) -> Result<PathBuf> {
        let source = folder.join("main.rs");
        let program = folder.join(format!("main{EXE_SUFFIX}"));
        fs::create_dir_all(folder)?;
        fs::write(&source, &printed.text)?;
        let crates = match &judge.crates {
            Some(project) => project.build(&self.program, report)?,
            None => Vec::new(),
        };
        let edition = printed.edition;
        let invoke = |compiler: &Path, output: &Path| {
            let mut command = Command::new(compiler);
            command.args(["-O", "--error-format=json", "--edition", edition.year()]);
            judge.options.set_for(&mut command);
            (judge.options).answer(printed.open_variables.iter(), &mut command);
            command.args(&self.arguments);
            command.args(&crates).arg(&source).arg("-o").arg(output);
            command.current_dir(&self.folder);
            command
        };
        let mut origins = Origins::of(printed, sources);
        origins.file = &source;
        let (status, said) = command::compile(&mut invoke(&self.program, &program))?;
        if status.success() {
            if let Some(version) = &self.older {
                let clippy = self.program.with_file_name("clippy-driver");
                let clippy = invoke(&clippy, &folder.join("main.rmeta"));
                let calls = too_new(clippy, version, folder).unwrap_or_default();
                for call in origins.shown(&calls) {
                    report(Progress::Warning(call.trim_start_matches("error: ").into()));
                }
            }
            return Ok(program);
        }

        let errors = diagnostics::parse(&said).filter(diagnostics::is_error);
        let mut errors = origins.shown(&errors.collect_vec());
        if errors.is_empty() {
            errors.push(said.trim().into());
        }
        let mut compiler = self.version.clone();
        if judge.crates.is_some() {
            compiler += ", with the judge's versions of its crates,";
        }
        bail!(Error::Rejected {
            compiler,
            edition,
            errors
        })
    }
}

/// What `clippy` finds that rustc `version` lacks. Clippy need not be installed.
fn too_new(mut clippy: Command, version: &str, folder: &Path) -> Option<Vec<Diagnostic>> {
    const LINT: &str = "clippy::incompatible_msrv";
    fs::write(folder.join("clippy.toml"), format!("msrv = \"{version}\"")).ok()?;
    clippy.env("CLIPPY_CONF_DIR", folder);
    clippy.args(["--emit=metadata", "--cap-lints=allow", "--force-warn", LINT]);
    let (_, said) = command::compile(&mut clippy).ok()?;
    let named = |mut found: Diagnostic| {
        found.code.as_ref().filter(|it| it.code == LINT)?;
        let line = found.spans.first()?.text.first()?;
        let marked = line.text.chars().take(line.highlight_end - 1);
        let marked = String::from_iter(marked.skip(line.highlight_start - 1));
        let call = marked.split('(').next()?;
        let since = found.message.rsplit('`').nth(1)?;
        found.message = format!("`{call}` needs rustc {since}, and the judge has {version}");
        Some(found)
    };
    Some(diagnostics::parse(&said).filter_map(named).collect())
}
