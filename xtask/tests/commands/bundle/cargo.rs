//! Cargo as people set it up.

use std::path::PathBuf;

use crate::sandbox::Sandbox;

const MAIN: &str = r#"fn main() { println!("{} {}", util::word(), cfg!(bundled)); }"#;
const UTIL: &str =
    r#"pub fn word() -> &'static str { if cfg!(extra) { "extra" } else { "plain" } }"#;

/// A workspace whose one case expects a bundle to print `word`.
fn expecting(word: &str) -> Sandbox {
    let sandbox = Sandbox::app_and_util((2021, MAIN), (2021, UTIL));
    sandbox.case("app/only", "", &format!("{word} true\n"));
    sandbox
}

#[test]
fn a_build_dir_is_not_shared_with_the_users_builds() {
    let sandbox = expecting("now");
    let util = r#"pub fn word() -> String { format!("{}", env!("WORD")) }"#;
    sandbox.write("crates/util/src/lib.rs", util).write(
        ".cargo/config.toml",
        "[build]\nbuild-dir = \"{workspace-root}/built\"\n",
    );
    for (word, status) in [("before", 1), ("now", 0)] {
        let mut xtask = sandbox.xtask_command();
        xtask.arg("bundle").env("WORD", word);
        sandbox.see(&mut xtask).expect(status);
    }
    assert!(!sandbox.path("built/release").exists());
}

#[test]
fn arguments_in_files_are_read() {
    let sandbox = expecting("plain");
    sandbox.write("flags", "--cfg\nextra\n-Coverflow_checks\n");
    let flags = format!("@{}", sandbox.path("flags").display());
    let mut xtask = sandbox.xtask_command();
    xtask.arg("bundle").env("CARGO_ENCODED_RUSTFLAGS", flags);
    let seen = sandbox.see(&mut xtask).expect(0).says("`--cfg extra`");
    let warning = seen.after("warning: the release profile sets");
    assert!(warning.starts_with("`overflow-checks=on`"), "{warning}");
}

#[test]
fn remapped_paths_do_not_hide_a_crate_from_migration() {
    let util = "pub fn word() -> &'static str { let gen = \"plain\"; gen }";
    let sandbox = expecting("plain");
    sandbox.write("crates/util/src/lib.rs", util);
    let mut xtask = sandbox.xtask_command();
    xtask.args(["bundle", "--edition", "2024"]);
    xtask.env("RUSTFLAGS", "--remap-path-prefix crates=/elsewhere");
    sandbox.see(&mut xtask).expect(0);
}

#[test]
#[ignore = "needs the oldest judge's compiler in OLDEST_RUSTC, with its Cargo beside it"]
fn the_oldest_judges_cargo_serves() {
    let rustc = PathBuf::from(std::env::var_os("OLDEST_RUSTC").unwrap());
    let sandbox = expecting("plain");
    // That Cargo insists on a version.
    let dependency = "[dependencies]\nutil.path = \"../util\"\n";
    sandbox
        .package("app", 2021, &format!("version = \"0.1.0\"\n{dependency}"))
        .package("util", 2021, "version = \"0.1.0\"\n");
    let run = |command: &str| {
        let mut xtask = sandbox.xtask_command();
        xtask.arg(command).env("RUSTC", &rustc);
        sandbox.see(xtask.env("CARGO", rustc.with_file_name("cargo")))
    };
    let seen = run("bundle").expect(0);
    assert!(seen.text.contains("same code as"), "{}", seen.text);
    sandbox.case("app/only", "", "plain false\n");
    run("test").expect(0);
}

#[test]
fn several_runs_can_share_a_target_folder() {
    let sandbox = expecting("plain");
    std::thread::scope(|scope| {
        for options in ["--edition 2021", "--edition 2024", "--minify"] {
            let (sandbox, command) = (&sandbox, format!("bundle --stdout {options}"));
            scope.spawn(move || sandbox.xtask(&command).expect(0));
        }
    });
}

#[cfg(unix)]
mod scripts {
    use std::fs::{self, Permissions};
    use std::os::unix::fs::{PermissionsExt, symlink};
    use std::path::Path;

    use super::*;

    fn install(sandbox: &Sandbox, path: &str, script: &str) {
        sandbox.write(path, &format!("#!/bin/sh\n{script}\n"));
        fs::set_permissions(sandbox.path(path), Permissions::from_mode(0o755)).unwrap();
    }

    #[test]
    fn wrappers_run_and_their_cfgs_count() {
        for key in ["rustc-wrapper", "rustc-workspace-wrapper"] {
            let sandbox = expecting("extra");
            install(&sandbox, "tools/wrap", r#"exec "$@" --cfg extra"#);
            let config = format!("[build]\n{key} = \"tools/wrap\"\n");
            sandbox.write(".cargo/config.toml", &config);
            // Migration calls the recorded compiler.
            sandbox.xtask("bundle --edition 2024").expect(0);
        }
    }

    #[test]
    fn a_wrapper_in_the_environment_runs() {
        let sandbox = expecting("extra");
        install(&sandbox, "wrap", r#"exec "$@" --cfg extra"#);
        let mut xtask = sandbox.xtask_command();
        xtask
            .arg("bundle")
            .env("RUSTC_WRAPPER", sandbox.path("wrap"));
        sandbox.see(&mut xtask).expect(0);
    }

    #[test]
    fn another_workspace_is_built_with_the_toolchain_that_it_pins() {
        let (here, there) = (Sandbox::new(), expecting("plain"));
        if here.command("rustup").arg("--version").output().is_err() {
            return;
        }
        // This toolchain is the usual one, but for a cfg.
        let usual = Path::new(env!("CARGO")).parent().unwrap();
        let rustc = format!(r#"exec "{}/rustc" "$@""#, usual.display());
        let cargo = format!(r#"RUSTFLAGS=--cfg=extra exec "{}" "$@""#, env!("CARGO"));
        install(&there, "pinned/bin/rustc", &rustc);
        install(&there, "pinned/bin/cargo", &cargo);
        symlink(usual.with_file_name("lib"), there.path("pinned/lib")).unwrap();
        let pin = format!("[toolchain]\npath = {:?}\n", there.path("pinned"));
        there.write("rust-toolchain.toml", &pin);

        let mut xtask = here.xtask_command();
        xtask
            .args(["bundle", "--manifest-path"])
            .arg(there.path("Cargo.toml"));
        xtask
            .env("CARGO", env!("CARGO"))
            .env_remove("RUSTUP_TOOLCHAIN_SOURCE");
        here.see(&mut xtask).expect(0).says("`--cfg extra`");
    }
}

#[test]
fn an_examples_library_loses_its_docs_and_a_binarys_own_keeps_them() {
    let sandbox = Sandbox::new();
    let main = "/// Runs.\nfn main() { own::act(); }";
    sandbox
        .package("own", 2021, "")
        .write("crates/own/src/lib.rs", "/// Acts.\npub fn act() {}")
        .write("crates/own/src/main.rs", main)
        .write("crates/own/examples/demo.rs", main);
    let comments = ["", " --example demo"].map(|target| {
        let seen = sandbox.xtask(&format!("bundle own --stdout --no-check{target}"));
        ["// Runs.", "// Acts."].map(|comment| seen.text.contains(comment))
    });
    assert_eq!(comments, [[true, true], [true, false]]);
}
