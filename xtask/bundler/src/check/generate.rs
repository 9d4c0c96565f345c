//! Having rustc generate code that follows the source closely enough to be compared.

use std::fs;
use std::path::PathBuf;
use std::process::Command;

use anyhow::{Context, Result, ensure};
use cargo_metadata::diagnostic::Diagnostic;
use itertools::Itertools;

use super::places;
use crate::cargo::cache::{cached_value, digest, key, write_whole};
use crate::cargo::command;
use crate::cargo::diagnostics;
use crate::ir::{Listing, Module, StdNames};
use crate::model::graph::Crate;
use crate::model::request::Options;

/// What the bundle's code knows its own file as.
pub const BUNDLE_FILE: &str = "bundle.rs";

pub(super) const FLAGS: &[&str] = &[
    // A release build's meaning, without the optimiser that would blur it.
    "-Copt-level=0",
    "-Cno-prepopulate-passes",
    "-Coverflow-checks=off",
    "-Ccodegen-units=1",
    // Unwinding runs the drops that are compared anyway, and would double the code.
    "-Cpanic=abort",
    "-Csymbol-mangling-version=v0",
];

/// What both sides of a comparison are compiled with.
#[derive(Clone, Copy)]
pub struct Settings<'o> {
    /// For the judge's cfgs and variables.
    pub options: &'o Options,
    /// As at a judge that does not optimise.
    pub has_debug_assertions: bool,
}

impl Settings<'_> {
    /// The compiler of `krate`, still without a source.
    pub fn rustc(self, krate: &Crate) -> Command {
        let mut rustc = self.rustc_without_judge(krate);
        self.options.set_for(&mut rustc);
        rustc
    }

    pub fn rustc_without_judge(self, krate: &Crate) -> Command {
        let mut rustc = krate.invocation.command_for_target();
        let assertions = format!("-Cdebug-assertions={}", self.has_debug_assertions);
        rustc.args(FLAGS).arg(assertions);
        rustc
    }

    /// What the compiler of `binary` calls things. It is asked once for each target.
    pub fn std_names(self, binary: &Crate) -> Result<StdNames> {
        let key = (binary.compiler_version()?, self.has_debug_assertions);
        let file = digest((key, StdNames::SAMPLE)) + ".names";
        cached_value(&binary.artifact.with_file_name(file), || {
            let mut rustc = self.rustc_without_judge(binary);
            rustc.args(["--crate-type=rlib", "--edition=2021"]);
            let (code, _) = Source::new(StdNames::SAMPLE).generate(rustc, binary)?;
            let names = code.and_then(|code| StdNames::learn(&Listing(vec![code.into()])));
            names.context("this compiler's output cannot be read")
        })
    }
}

/// No lint stops rustc early, and no `allow(warnings)` hides one that a newer rustc may deny.
pub fn lint_flags(binary: &Crate) -> Result<Vec<&'static str>> {
    let mut flags = vec!["--error-format=json", "--cap-lints=warn"];
    // rustc 1.85 crashes where some of these fire.
    flags.extend((!is_before_1_89(binary)?).then_some("--force-warn=future-incompatible"));
    Ok(flags)
}

pub fn is_before_1_89(binary: &Crate) -> Result<bool> {
    Ok(command::minor(&binary.compiler_version()?) < Some(89))
}

/// What rustc makes of a text, unless that has errors, and what it says.
pub type Outcome<T> = (Option<T>, Vec<Diagnostic>);

/// A bundle's text under the names that its code can find out.
#[derive(Hash)]
pub struct Source {
    text: String,
    file: &'static str,
}

impl Source {
    pub fn new(text: &str) -> Self {
        let (text, file) = (text.into(), BUNDLE_FILE);
        Self { text, file }
    }

    /// The same program in another file and crate, and at other lines and columns.
    pub fn moved(text: &str) -> Self {
        let (text, file) = (places::moved(text), places::MOVED_FILE);
        Self { text, file }
    }

    /// Runs `rustc`, which has all the other arguments, on it.
    pub fn generate(&self, mut rustc: Command, binary: &Crate) -> Result<Outcome<Module>> {
        let (code, said) = self.compile(rustc.arg("--emit=llvm-ir"), binary)?;
        let code = fs::read_to_string(code).ok().map(Module::new);
        let found = diagnostics::parse(&said).collect_vec();
        let has_errors = found.iter().any(diagnostics::is_error);
        ensure!(code.is_some() || has_errors, "rustc has failed: {said}");
        Ok((code, found))
    }

    /// Where the output of `rustc` is if it succeeds, and what it said. Both are cached.
    pub fn compile(&self, rustc: &mut Command, binary: &Crate) -> Result<(PathBuf, String)> {
        let output = binary.cache()?.join(digest((self, key(rustc))));
        let log = output.with_extension("log");
        if let Ok(said) = fs::read_to_string(&log) {
            return Ok((output, said));
        }
        let scratch = tempfile::tempdir_in(binary.cache()?)?;
        let [source, draft] = [self.file, "output"].map(|name| scratch.path().join(name));
        fs::write(&source, &self.text)?;
        rustc.arg(format!("--remap-path-prefix={}=", scratch.path().display()));
        let (status, said) = command::compile(rustc.arg(source).arg("-o").arg(&draft))?;
        if status.success() {
            fs::rename(draft, &output)?;
        }
        // A compiler that crashed or was interrupted has not said all.
        if status.success() || diagnostics::parse(&said).any(|it| diagnostics::is_error(&it)) {
            write_whole(&log, &said)?;
        }
        Ok((output, said))
    }
}
