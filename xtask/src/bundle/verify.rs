//! Stage 9: compiling a bundle as a judge would.

use std::env::consts::EXE_SUFFIX;
use std::fs;
use std::path::{self, Path, PathBuf};
use std::process::Command;

use anyhow::{Context, Result, bail, ensure};
use cargo_metadata::diagnostic::Diagnostic;
use itertools::Itertools;

use crate::bundle::diagnostics;
use crate::bundle::pipeline::Bundle;
use crate::show;
use crate::sites::Site;
use crate::workspace::Workspace;

const MOST_ERRORS_SHOWN: usize = 5;

pub struct Compiler {
    program: PathBuf,
    /// rustup picks the toolchain by the folder that rustc runs in.
    folder: PathBuf,
    cfgs: &'static [&'static str],
    /// Such as `rustc 1.95.0`.
    pub version: String,
}

impl Compiler {
    /// The `chosen` compiler, else the judge's version if rustup has it, else the workspace's.
    pub fn choose(
        workspace: &Workspace,
        chosen: Option<&Path>,
        site: Option<&Site>,
    ) -> Result<Self> {
        let program = match chosen {
            Some(path) if path.components().count() > 1 => path::absolute(path)?,
            Some(name) => name.into(),
            None => site
                .and_then(installed_version)
                .unwrap_or_else(|| std::env::var_os("RUSTC").unwrap_or("rustc".into()).into()),
        };
        let folder = workspace.root().to_path_buf();
        let said = output_of(Command::new(&program).arg("--version").current_dir(&folder));
        let said =
            said.with_context(|| format!("cannot run the compiler {}", program.display()))?;
        let version = said.split_whitespace().take(2).join(" ");
        if let (None, Some(Site { name, rustc, .. })) = (chosen, site)
            && !version.contains(&format!(" {rustc}."))
        {
            eprintln!(
                "note: {name} has rustc {rustc}; `rustup toolchain install {rustc}` lets the check use it"
            );
        }
        let cfgs = site.map_or(&[][..], |site| site.cfgs);
        Ok(Self {
            program,
            folder,
            cfgs,
            version,
        })
    }

    /// Compiles `bundle` in `folder` with bare `rustc -O`, and returns the program.
    pub fn compile(&self, bundle: &Bundle, folder: &Path) -> Result<PathBuf> {
        let (source, program) = (
            folder.join("main.rs"),
            folder.join(format!("main{EXE_SUFFIX}")),
        );
        fs::create_dir_all(folder)?;
        fs::write(&source, &bundle.printed.text)?;
        let mut rustc = Command::new(&self.program);
        rustc.args([
            "-O",
            "--error-format=json",
            "--edition",
            bundle.edition.year(),
        ]);
        rustc.args(self.cfgs.iter().flat_map(|cfg| ["--cfg", cfg]));
        rustc
            .arg(&source)
            .arg("-o")
            .arg(&program)
            .current_dir(&self.folder);
        let output = rustc.output().context("cannot run rustc")?;
        if output.status.success() {
            return Ok(program);
        }
        let said = String::from_utf8_lossy(&output.stderr);
        let errors = diagnostics::parse(&said).filter(diagnostics::is_error);
        let errors = errors
            .map(|error| in_original_place(&error, bundle, &source))
            .unique();
        let errors = errors.take(MOST_ERRORS_SHOWN).join("\n");
        let errors = if errors.is_empty() {
            said.trim()
        } else {
            &errors
        };
        bail!(
            "{} rejects the bundle as edition {}\n{errors}",
            self.version,
            bundle.edition
        )
    }
}

fn installed_version(site: &Site) -> Option<PathBuf> {
    let toolchains = output_of(Command::new("rustup").args(["toolchain", "list"])).ok()?;
    let is_wanted = |name: &&str| {
        name.strip_prefix(site.rustc)
            .is_some_and(|rest| rest.starts_with(['.', '-']))
    };
    let toolchain = toolchains.split_whitespace().find(is_wanted)?;
    let rustc =
        output_of(Command::new("rustup").args(["which", "--toolchain", toolchain, "rustc"]));
    Some(rustc.ok()?.trim().into())
}

fn output_of(command: &mut Command) -> Result<String> {
    let output = command.output()?;
    ensure!(output.status.success(), "it ended with {}", output.status);
    Ok(String::from_utf8_lossy(&output.stdout).into_owned())
}

/// `error`, pointing at the file and line that the code came from.
fn in_original_place(error: &Diagnostic, bundle: &Bundle, source: &Path) -> String {
    let mut spans = diagnostics::places(error).filter(|span| Path::new(&span.file_name) == source);
    let place = spans.find_map(|span| {
        bundle
            .printed
            .place(&bundle.sources, span.byte_start as usize)
    });
    let Some(place) = place else {
        return format!("error: {}", error.message);
    };
    let text = fs::read_to_string(&place.file).unwrap_or_default();
    let line = text.lines().nth(place.line - 1).unwrap_or_default().trim();
    format!(
        "error: {}\n  --> {place}\n   | {}",
        error.message,
        show::last_lines(line)
    )
}
