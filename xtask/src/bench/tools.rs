//! The programs that a solution is measured against, and with.

use std::env::{self, consts::EXE_EXTENSION};
use std::ffi::OsString;
use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

use anstream::println;
use anyhow::{Context, Result, ensure};

use crate::workspace::Workspace;

pub struct Tools {
    /// Does nothing.
    pub empty: PathBuf,
    /// Only reads its input.
    pub read: PathBuf,
    folder: PathBuf,
}

impl Tools {
    /// Compiles the two Rust programs into `folder`, as a judge would.
    pub fn build(workspace: &Workspace, folder: &Path) -> Result<Self> {
        let rust = |file, source| {
            let mut rustc = Command::new(program("RUSTC", "rustc"));
            rustc.current_dir(workspace.root());
            compile(
                rustc.args(["-O", "--edition=2021"]),
                &folder.join(file),
                source,
            )
        };
        Ok(Self {
            empty: rust("empty.rs", include_str!("programs/empty.rs"))?,
            read: rust("read.rs", include_str!("programs/read.rs"))?,
            folder: folder.into(),
        })
    }

    /// Compiles a C++ baseline, or says that there is no compiler for it.
    pub fn baseline(&self, source: &str) -> Result<Option<PathBuf>> {
        let Some(compiler) = installed(program("CXX", "g++"), "the C++ baseline is") else {
            return Ok(None);
        };
        let file = self.folder.join("baseline.cpp");
        match compile(Command::new(compiler).arg("-O2"), &file, source) {
            // It reads through calls that only glibc has.
            Err(_) if !cfg!(target_os = "linux") => {
                println!("note: the C++ baseline does not build on this platform, and is skipped");
                Ok(None)
            }
            built => built.map(Some),
        }
    }
}

/// The command for valgrind, or else a note that there is none.
pub fn valgrind() -> Option<OsString> {
    installed(program("VALGRIND", "valgrind"), "instruction counts are")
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

fn compile(compiler: &mut Command, file: &Path, source: &str) -> Result<PathBuf> {
    let executable = file.with_extension(EXE_EXTENSION);
    fs::write(file, source)?;
    let output = compiler.arg(file).arg("-o").arg(&executable).output();
    let output =
        output.with_context(|| format!("cannot run {}", compiler.get_program().display()))?;
    let errors = String::from_utf8_lossy(&output.stderr);
    ensure!(
        output.status.success(),
        "{} does not build:\n{errors}",
        file.display()
    );
    Ok(executable)
}
