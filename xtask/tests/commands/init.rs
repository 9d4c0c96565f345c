//! `xtask init`, and where `new` finds grid-core.

use crate::sandbox::{Sandbox, snapshot};

/// Enough of grid-core to be recognised.
fn with_grid_core(sandbox: &Sandbox, folder: &str) {
    let manifest = "[package]\nname = 'grid-core'\nedition = '2021'";
    sandbox
        .write(&format!("{folder}/Cargo.toml"), manifest)
        .write(
            &format!("{folder}/src/lib.rs"),
            "pub mod output;\npub mod shell;",
        );
}

fn uses_grid_core(sandbox: &Sandbox, folder: &str) -> bool {
    let is_used = sandbox
        .read(&format!("{folder}/src/lib.rs"))
        .contains("Reader");
    let manifest = sandbox.read(&format!("{folder}/Cargo.toml"));
    assert_eq!(manifest.contains("grid-core"), is_used, "{manifest}");
    is_used
}

#[test]
fn an_empty_folder_becomes_a_workspace_and_nothing_is_overwritten() {
    let sandbox = Sandbox::empty();
    sandbox.write(".gitignore", "mine");
    let commands = ["test", "init --grid-core nowhere", "init", "test", "init"];
    snapshot("init", commands.map(|command| sandbox.xtask(command)));
    assert_eq!(sandbox.read(".gitignore"), "mine");

    let mut installed = sandbox.xtask_command();
    installed.args(["new", "a"]).env_remove("CARGO_PKG_NAME");
    sandbox
        .see(&mut installed)
        .expect(0)
        .says("run `xtask test a`");
    let main = "fn main() { print!(\"{}\", cfg!(bundled) || cfg!(ONLINE_JUDGE)) }";
    sandbox
        .write("crates/a/src/main.rs", main)
        .case("a/1", "", "false");
    let judged = sandbox.xtask("test").expect(0);
    assert!(!judged.text.contains("warning"), "{}", judged.text);
}

#[test]
fn packages_that_were_there_still_build() {
    let sandbox = Sandbox::empty();
    sandbox
        .write("2025/old/Cargo.toml", "[package]\nname = 'old'")
        .write("2025/old/src/lib.rs", "")
        .write("theirs/compete.toml", "");
    sandbox.xtask("init").expect(0);
    sandbox
        .xtask_in("2025/old", "test old")
        .says("old has no binary");
    sandbox.xtask("init theirs").expect(2);
}

#[test]
fn no_workspace_is_made_where_another_looks_for_its_members() {
    let sandbox = Sandbox::new();
    for folder in ["crates/mine", "crates/deep/mine", "crates/../crates/mine"] {
        sandbox
            .xtask(&format!("init {folder}"))
            .expect(2)
            .says("for a member");
    }
    assert!(!sandbox.path("crates").exists());
    sandbox.xtask("init beside").expect(0);
}

#[test]
fn grid_core_may_come_from_a_path_or_from_git() {
    let sandbox = Sandbox::empty();
    for clone in ["clone", "around/clone"] {
        sandbox.write(
            &format!("{clone}/Cargo.toml"),
            "[workspace]\nmembers = ['crates/*']",
        );
        with_grid_core(&sandbox, &format!("{clone}/crates/grid-core"));
    }
    for (folder, source) in [
        ("by-clone", "clone"),
        ("by-crate", "./clone/crates/grid-core"),
        ("around", "around/clone"),
        // Nothing is fetched before a build.
        ("by-git", "file:///nowhere"),
    ] {
        sandbox
            .xtask(&format!("init {folder} --grid-core {source}"))
            .expect(0);
        assert_eq!(sandbox.read(&format!("{folder}/.gitignore")), "/target\n");
        sandbox.xtask_in(folder, "new p").expect(0);
        assert!(
            uses_grid_core(&sandbox, &format!("{folder}/crates/p")),
            "{folder}"
        );
    }
}

#[test]
fn a_member_serves_unless_it_is_a_strangers() {
    let sandbox = Sandbox::new();
    with_grid_core(&sandbox, "crates/grid-core");
    sandbox.xtask("new p").expect(0);
    assert!(uses_grid_core(&sandbox, "crates/p"));
    assert!(sandbox.read("crates/p/Cargo.toml").contains("cfg(bundled)"));
    sandbox.write("crates/grid-core/src/lib.rs", "");
    sandbox.xtask("new q").expect(0);
    assert!(!uses_grid_core(&sandbox, "crates/q"));
}
