//! The programs that a solution is compared with, and measured by.

use std::env::{self, consts::EXE_EXTENSION};
use std::ffi::{OsStr, OsString};
use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

use anstream::println;
use anyhow::{Context, Result, bail, ensure};

use crate::compile::Executable;
use crate::show;
use crate::workspace::{Workspace, toolchain};

pub struct Tools {
    /// Does nothing.
    pub empty: Executable,
    /// Only reads its input.
    pub read: Executable,
}

impl Tools {
    pub fn build(workspace: &Workspace) -> Result<Self> {
        let build = |source: &str| {
            Executable::in_scratch(workspace, |folder| {
                let file = folder.join("tool.rs");
                fs::write(&file, source)?;
                compile(rustc(workspace, "2021"), &file, folder)
            })
        };
        Ok(Self {
            empty: build(include_str!("programs/empty.rs"))?,
            read: build(include_str!("programs/read.rs"))?,
        })
    }
}

/// Compiles a baseline as a judge would, or says that there is no compiler for it.
pub fn baseline(workspace: &Workspace, file: &Path, edition: &str) -> Result<Option<Executable>> {
    let shown = show::path(file);
    ensure!(file.is_file(), "the baseline {shown} is not a file");
    let compiler = match file.extension().and_then(OsStr::to_str) {
        Some("rs") => rustc(workspace, edition),
        Some("cpp") => {
            let Some(cxx) = installed(program("CXX", "g++"), "the C++ baseline is") else {
                return Ok(None);
            };
            let mut cxx = Command::new(cxx);
            cxx.arg("-O2");
            cxx
        }
        _ => bail!("the baseline {shown} must end in .rs or .cpp"),
    };
    Executable::in_scratch(workspace, |folder| compile(compiler, file, folder)).map(Some)
}

/// The command for valgrind, or else a note that there is none.
pub fn valgrind() -> Option<OsString> {
    installed(program("VALGRIND", "valgrind"), "instruction counts are")
}

fn rustc(workspace: &Workspace, edition: &str) -> Command {
    let mut rustc = Command::new(toolchain::rustc());
    rustc.current_dir(&workspace.root);
    rustc.args(["-O", "--edition", edition]);
    rustc
}

fn program(variable: &str, default: &str) -> OsString {
    env::var_os(variable).unwrap_or(default.into())
}

fn installed(program: OsString, what_needs_it: &str) -> Option<OsString> {
    if Command::new(&program).arg("--version").output().is_err() {
        let program = program.display();
        println!("note: `{program}` is not installed, so {what_needs_it} skipped");
        return None;
    }
    Some(program)
}

fn compile(mut compiler: Command, file: &Path, folder: &Path) -> Result<PathBuf> {
    // Named as a bundle is: the length of its path changes what starting a program costs.
    let executable = folder.join("main").with_extension(EXE_EXTENSION);
    let built = bundler::answer(compiler.arg(file).arg("-o").arg(&executable));
    built.with_context(|| format!("{} does not build", show::path(file)))?;
    Ok(executable)
}
