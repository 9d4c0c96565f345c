//! The main thread's stack, which Linux sets when a program starts, and the others when it is linked.

use std::path::Path;
use std::process::Command;

use runner::{MB, largest_stack};

/// The argument that has `rustc`, run in `folder`, link a program with a stack of `bytes`.
pub fn stack_argument(bytes: u64, rustc: &Path, folder: &Path) -> Option<String> {
    if !cfg!(any(windows, target_os = "macos")) {
        return None;
    }
    let mut rustc = Command::new(rustc);
    let cfgs = bundler::answer(rustc.arg("--print=cfg").current_dir(folder)).ok()?;
    for_linker(bytes.clamp(MB, largest_stack()), &cfgs).map(|it| format!("-Clink-arg={it}"))
}

fn for_linker(bytes: u64, cfgs: &str) -> Option<String> {
    let holds = |cfg| cfgs.lines().any(|line| line == cfg);
    if holds(r#"target_env="msvc""#) {
        Some(format!("/STACK:{bytes}"))
    } else if holds("windows") {
        Some(format!("-Wl,--stack,{bytes}"))
    } else {
        holds(r#"target_os="macos""#).then(|| format!("-Wl,-stack_size,{bytes:#x}"))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_linker_is_asked_in_its_own_words() {
        let asked = |cfgs| for_linker(64 * MB, cfgs).unwrap_or_default();
        assert_eq!(
            asked("target_env=\"msvc\"\r\nwindows\r\n"),
            "/STACK:67108864"
        );
        assert_eq!(
            asked("target_env=\"gnu\"\nwindows\n"),
            "-Wl,--stack,67108864"
        );
        assert_eq!(
            asked("target_os=\"macos\"\nunix\n"),
            "-Wl,-stack_size,0x4000000"
        );
        assert_eq!(asked("target_os=\"linux\"\nunix\n"), "");
    }
}
