//! Writing a bundle to its file.

use std::fs;
use std::io::ErrorKind;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};

use crate::show;
use crate::workspace::Workspace;

/// Writes the bundle called `name` into `out_dir`, or else `target/bundle`, and returns its path.
pub fn write(
    workspace: &Workspace,
    out_dir: Option<&Path>,
    name: &str,
    text: &str,
) -> Result<PathBuf> {
    let own_folder = workspace.target_dir.join("bundle");
    let file = out_dir.unwrap_or(&own_folder).join(format!("{name}.rs"));
    if out_dir.is_some() {
        let old = match fs::read(&file) {
            Err(error) if error.kind() == ErrorKind::NotFound => Vec::new(),
            old => old.with_context(|| format!("cannot write {}", file.display()))?,
        };
        ensure!(
            old.is_empty() || is_bundle(&String::from_utf8_lossy(&old)),
            "{} is not a bundle, so it was left alone; move it, or choose another --out-dir",
            show::path(&file)
        );
    }
    bundler::write_whole(&file, text)?;
    Ok(file)
}

/// Whether the comment that opens `text` says that this command made it.
fn is_bundle(text: &str) -> bool {
    let lines = text.trim_start_matches('\u{feff}').lines();
    let mut header = lines.take_while(|line| line.starts_with("//"));
    header.any(|line| {
        let command = line.strip_prefix("// Made by `").unwrap_or_default();
        let command = command.trim_start_matches("cargo ");
        command.starts_with("xtask bundle ") && line.contains("` for edition ")
    })
}

#[cfg(test)]
mod tests {
    use super::is_bundle;

    #[test]
    fn only_the_header_marks_a_bundle() {
        let made_by = "// Made by `cargo xtask bundle app --minify` for edition 2021.";
        assert!(is_bundle(&format!("// app\n{made_by}\nfn main() {{}}")));
        assert!(is_bundle(&format!("\u{feff}// app\r\n{made_by}\r\n")));
        assert!(!is_bundle(&format!("fn main() {{}}\n{made_by}\n")));
        assert!(!is_bundle("// Made by me for edition 2021.\n"));
    }
}
