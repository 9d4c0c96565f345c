//! What a build script has told Cargo.

use std::fs;
use std::path::{Path, PathBuf};

/// The file with what the script printed, given the folder that it knows as `OUT_DIR`.
pub fn output(out_dir: &Path) -> Option<PathBuf> {
    let files = ["output", "run/stdout"].map(|file| out_dir.with_file_name(file));
    files.into_iter().find(|file| file.is_file())
}

/// The value of each `cargo::KEY=VALUE` in the file `output`.
pub fn values(output: &Path, key: &str) -> Vec<String> {
    let value = |line: &str| {
        let setting = line.trim().strip_prefix("cargo:")?.trim_start_matches(':');
        Some(setting.strip_prefix(key)?.strip_prefix('=')?.into())
    };
    let text = fs::read(output).unwrap_or_default();
    let text = String::from_utf8_lossy(&text);
    text.lines().filter_map(value).collect()
}
