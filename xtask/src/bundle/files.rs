//! Writing a file so that no reader ever finds it half done.

use std::fs;
use std::path::Path;

use anyhow::{Context, Result};

/// Replaces `path` with `text` in one step, or leaves it as it was.
pub fn write_whole(path: &Path, text: &str) -> Result<()> {
    let draft = path.with_added_extension(format!("{}.tmp", std::process::id()));
    let written = (path.parent().map_or(Ok(()), fs::create_dir_all))
        .and_then(|()| fs::write(&draft, text))
        .and_then(|()| fs::rename(&draft, path));
    if written.is_err() {
        // The draft may never have been made.
        let _ = fs::remove_file(&draft);
    }
    written.with_context(|| format!("cannot write {}", path.display()))
}
