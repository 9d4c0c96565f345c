//! Choosing the compiler that stands in for the judge's.

use std::fs::File;
use std::path::{self, Path, PathBuf};
use std::process::Command;

use anyhow::Result;
use bundler::{Compiler, answer};

use crate::compile;
use crate::problem::Problem;
use crate::sites::Site;
use crate::workspace::{Workspace, toolchain};

/// As [`find`], with a note the first time that the judge's version is not installed.
pub fn choose(workspace: &Workspace, problem: &Problem, chosen: Option<&Path>) -> Result<Compiler> {
    let compiler = find(workspace, problem, chosen)?;
    if let (None, Some(Site { name, rustc, .. })) = (chosen, problem.site)
        && !compiler.version().contains(&format!(" {rustc}."))
        && File::create_new(workspace.own_folder()?.join(format!("noted-rustc-{rustc}"))).is_ok()
    {
        eprintln!(
            "note: {name} has rustc {rustc}; `rustup toolchain install {rustc}` lets the check use it"
        );
    }
    Ok(compiler)
}

/// The `chosen` compiler, else the judge's version if rustup has it, else the workspace's.
pub fn find(workspace: &Workspace, problem: &Problem, chosen: Option<&Path>) -> Result<Compiler> {
    let site = problem.site;
    let program = match chosen {
        Some(path) if path.components().count() > 1 => path::absolute(path)?,
        Some(name) => name.into(),
        None => site
            .and_then(installed_version)
            .unwrap_or_else(toolchain::rustc),
    };
    let stack = compile::stack_argument(problem.limits.stack, &program, &workspace.root);
    let compiler = Compiler::new(program, workspace.root.clone())?.with_arguments(stack);
    Ok(match site {
        Some(site) => compiler.standing_in_for(site.rustc),
        None => compiler,
    })
}

fn installed_version(site: &Site) -> Option<PathBuf> {
    let toolchains = answer(Command::new("rustup").args(["toolchain", "list"])).ok()?;
    let is_wanted = |name: &&str| {
        name.strip_prefix(site.rustc)
            .is_some_and(|rest| rest.starts_with(['.', '-']))
    };
    let toolchain = toolchains.split_whitespace().find(is_wanted)?;
    let rustc = answer(Command::new("rustup").args(["which", "--toolchain", toolchain, "rustc"]));
    Some(rustc.ok()?.trim().into())
}
