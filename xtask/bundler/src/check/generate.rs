//! Having rustc generate code that follows the source closely enough to be compared.

use std::collections::HashSet;
use std::fs;
use std::process::Command;

use anyhow::{Context, Result, ensure};
use cargo_metadata::diagnostic::Diagnostic;

use super::places;
use crate::cargo::cache::{digest, key, write_whole};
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
    pub has_debug_assertions: bool,
}

impl Settings<'_> {
    /// The compiler of `krate`, still without a source.
    pub fn rustc(self, krate: &Crate) -> Command {
        let mut rustc = self.rustc_without_judge(krate);
        rustc.envs(self.options.variables.iter().cloned());
        rustc.args(self.options.cfgs.iter().flat_map(|cfg| ["--cfg", cfg]));
        rustc
    }

    pub fn rustc_without_judge(self, krate: &Crate) -> Command {
        let mut rustc = krate.invocation.command_for_target();
        let assertions = format!("-Cdebug-assertions={}", self.has_debug_assertions);
        rustc.args(FLAGS).arg(assertions);
        rustc
    }

    /// The cfgs that hold in such a build, as rustc prints them.
    pub fn cfgs(self, binary: &Crate) -> Result<HashSet<String>> {
        let said = binary.ask_compiler(self.rustc(binary).arg("--print=cfg"))?;
        Ok(said.lines().map(Into::into).collect())
    }

    /// What the compiler of `binary` calls things. It is asked once for each target.
    pub fn std_names(self, binary: &Crate) -> Result<StdNames> {
        let key = (
            version(binary)?,
            self.has_debug_assertions,
            StdNames::SAMPLE,
        );
        let cached = binary.artifact.with_file_name(digest(key) + ".names");
        if let Ok(Ok(names)) = fs::read(&cached).map(|it| serde_json::from_slice(&it)) {
            return Ok(names);
        }
        let mut rustc = self.rustc_without_judge(binary);
        rustc.args(["--crate-type=rlib", "--edition=2021"]);
        let code = Source::new(StdNames::SAMPLE).generate(rustc, binary)?.code;
        let names = code.and_then(|code| StdNames::learn(&Listing(vec![code.into()])));
        let names = names.context("this compiler's output cannot be read")?;
        write_whole(&cached, &serde_json::to_string(&names)?)?;
        Ok(names)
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
    let version = version(binary)?;
    Ok(version.split('.').nth(1).and_then(|it| it.parse().ok()) < Some(89))
}

/// Such as `rustc 1.95.0 (59807616e 2026-04-14)`.
fn version(binary: &Crate) -> Result<String> {
    binary.ask_compiler(binary.invocation.command().arg("--version"))
}

/// What rustc makes of a text.
pub struct Generated {
    /// Absent if there are errors.
    pub code: Option<Module>,
    pub diagnostics: Vec<Diagnostic>,
}

/// A bundle's text under the names that its code can find out.
#[derive(Hash)]
pub struct Source {
    text: String,
    file: &'static str,
}

impl Source {
    pub fn new(text: &str) -> Self {
        Self {
            text: text.into(),
            file: BUNDLE_FILE,
        }
    }

    /// The same program in another file and crate, and at other lines and columns.
    pub fn moved(text: &str) -> Self {
        Self {
            text: places::moved(text),
            file: places::MOVED_FILE,
        }
    }

    /// Runs `rustc`, which has all the other arguments, on it.
    pub fn generate(&self, mut rustc: Command, binary: &Crate) -> Result<Generated> {
        let stem = binary.cache()?.join(digest((self, key(&rustc))));
        let [code, log] = ["ll", "json"].map(|ending| stem.with_extension(ending));
        if !log.exists() {
            let scratch = tempfile::tempdir_in(binary.cache()?)?;
            let (source, draft) = (
                scratch.path().join(self.file),
                scratch.path().join("code.ll"),
            );
            fs::write(&source, &self.text)?;
            rustc.arg(format!("--remap-path-prefix={}=", scratch.path().display()));
            let output = rustc
                .arg(source)
                .args(["--emit=llvm-ir", "-o"])
                .arg(&draft)
                .output();
            let output = output.context("cannot run rustc")?;
            let said = String::from_utf8_lossy(&output.stderr);
            if output.status.success() {
                fs::rename(draft, &code)?;
            } else {
                let has_errors = diagnostics::parse(&said).any(|it| diagnostics::is_error(&it));
                ensure!(has_errors, "rustc ended with {}: {said}", output.status);
            }
            write_whole(&log, &said)?;
        }
        Ok(Generated {
            code: code
                .exists()
                .then(|| fs::read_to_string(code))
                .transpose()?
                .map(Module::new),
            diagnostics: diagnostics::parse(&fs::read_to_string(log)?).collect(),
        })
    }
}
