//! Copying text with the system's own tools.
//!
//! On X11 and Wayland a clipboard empties when its owner exits, and these tools stay behind.

use std::io::Write;
use std::process::{Command, Stdio};

use anyhow::{Result, bail};

const TOOLS: &[&[&str]] = &[
    &["pbcopy"],
    &["wl-copy"],
    &["xclip", "-selection", "clipboard"],
    &["xsel", "--clipboard", "--input"],
    &["clip.exe"],
];

pub fn copy(text: &str) -> Result<()> {
    if !TOOLS
        .iter()
        .any(|tool| copy_with(tool, text).unwrap_or(false))
    {
        bail!(
            "there is no clipboard here: none of pbcopy, wl-copy, xclip, xsel and clip.exe works; \
             install one, or take the bundle from its file or from `--stdout`"
        );
    }
    Ok(())
}

fn copy_with(tool: &[&str], text: &str) -> std::io::Result<bool> {
    let mut command = Command::new(tool[0]);
    let mut bytes = text.as_bytes().to_vec();
    match tool[0] {
        // It would keep a byte order mark as text, and tells UTF-16 by the zero bytes of the code.
        "clip.exe" => bytes = text.encode_utf16().flat_map(u16::to_le_bytes).collect(),
        // It reads in the locale's encoding.
        "pbcopy" => {
            command.env_remove("LC_ALL").env("LC_CTYPE", "UTF-8");
        }
        _ => {}
    }
    command
        .args(&tool[1..])
        .stdin(Stdio::piped())
        .stdout(Stdio::null())
        .stderr(Stdio::null());
    let mut child = command.spawn()?;
    let written = child.stdin.take().expect("piped").write_all(&bytes);
    Ok(child.wait()?.success() && written.is_ok())
}
