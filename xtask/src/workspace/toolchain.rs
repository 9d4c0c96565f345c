//! Serving another workspace with the toolchain that it pins.
//!
//! `cargo xtask` hands its own toolchain down in `CARGO` and `RUSTUP_TOOLCHAIN`, and to rustup
//! that overrides any `rust-toolchain.toml`.

use std::env;
use std::path::{Path, PathBuf};
use std::process::{Command, ExitCode};

use anyhow::{Context, Result, anyhow};

/// The compiler that Cargo takes unless it is configured otherwise.
pub fn rustc() -> PathBuf {
    env::var_os("RUSTC").unwrap_or("rustc".into()).into()
}

/// Runs this command again if the workspace of `manifest` pins a toolchain other than this one.
pub fn restart_for(manifest: &Path) -> Option<Result<ExitCode>> {
    let pin = pin_above(&manifest.canonicalize().ok()?)?;
    let is_own = pin_above(&env::current_dir().ok()?.canonicalize().ok()?).as_ref() == Some(&pin);
    // As in `cargo +nightly xtask`.
    let is_chosen = env::var("RUSTUP_TOOLCHAIN_SOURCE").is_ok_and(|source| source == "cli");
    if is_own || is_chosen {
        return None;
    }
    let mut rustup = Command::new("rustup");
    rustup.args(["which", "cargo"]).current_dir(pin.parent()?);
    // Without rustup the file means nothing.
    Command::new("rustup").arg("--version").output().ok()?;
    match bundler::answer(rustup.env_remove("RUSTUP_TOOLCHAIN")) {
        Ok(cargo) if env::var_os("CARGO").is_some_and(|it| it == cargo.trim()) => None,
        Ok(cargo) => Some(restart_with(cargo.trim().as_ref())),
        Err(why) => Some(Err(anyhow!("rustup cannot serve {}\n{why}", pin.display()))),
    }
}

fn pin_above(path: &Path) -> Option<PathBuf> {
    let names = ["rust-toolchain", "rust-toolchain.toml"];
    let mut files = path
        .ancestors()
        .flat_map(|it| names.map(|name| it.join(name)));
    files.find(|file| file.is_file())
}

fn restart_with(cargo: &Path) -> Result<ExitCode> {
    let toolchain = cargo.ancestors().nth(2).context("rustup named no Cargo")?;
    let mut xtask = Command::new(env::current_exe()?);
    xtask.args(env::args_os().skip(1));
    xtask.env("CARGO", cargo).env("RUSTUP_TOOLCHAIN", toolchain);
    // In this process's place, it gets this process's signals.
    #[cfg(unix)]
    let status =
        Err::<std::process::ExitStatus, _>(std::os::unix::process::CommandExt::exec(&mut xtask));
    #[cfg(not(unix))]
    let status = xtask.status();
    let code = status.context("cannot start xtask again")?.code();
    Ok(ExitCode::from(code.unwrap_or(1) as u8))
}
