//! Choosing the compiler that stands in for the judge's.

use std::path::{self, Path, PathBuf};
use std::process::Command;

use anyhow::{Result, ensure};
use bundler::Compiler;

use crate::sites::Site;
use crate::subject::Subject;
use crate::workspace::Workspace;
use crate::{judge, runner, toolchain};

/// The `chosen` compiler, else the judge's version if rustup has it, else the workspace's.
pub fn choose(
    workspace: &Workspace,
    subject: Subject,
    chosen: Option<&Path>,
    site: Option<&Site>,
) -> Result<Compiler> {
    let program = match chosen {
        Some(path) if path.components().count() > 1 => path::absolute(path)?,
        Some(name) => name.into(),
        None => site
            .and_then(installed_version)
            .unwrap_or_else(toolchain::rustc),
    };
    let stack = runner::stack_argument(judge::stack_of(subject, site), &program, workspace.root());
    let compiler = Compiler::new(program, workspace.root().into())?.with_arguments(stack);
    if let (None, Some(Site { name, rustc, .. })) = (chosen, site)
        && !compiler.version().contains(&format!(" {rustc}."))
    {
        eprintln!(
            "note: {name} has rustc {rustc}; `rustup toolchain install {rustc}` lets the check use it"
        );
    }
    Ok(match site {
        Some(site) => compiler.standing_in_for(site.rustc),
        None => compiler,
    })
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
