//! Cargo as people set it up.

use std::fs::File;
use std::path::PathBuf;
use std::time::{Duration, UNIX_EPOCH};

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
fn a_toolchain_that_is_too_old_is_named_as_the_cause() {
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
    for command in ["bundle", "test"] {
        let seen = run(command).expect(1).says("needs Rust 1.85 or newer");
        assert!(seen.text.lines().count() < 8, "{}", seen.text);
    }
}

#[test]
fn a_build_scripts_data_may_be_replaced_by_an_older_file() {
    for directive in ["cargo::rerun-if-changed=word.txt", ""] {
        let script = format!(
            r#"fn main() {{
                let word = std::fs::read_to_string("word.txt").unwrap();
                println!("cargo::rustc-env=WORD={{word}}\n{directive}");
            }}"#
        );
        let main = r#"fn main() { println!("{}", util::WORD); }"#;
        let util = r#"pub const WORD: &str = env!("WORD");"#;
        let sandbox = Sandbox::app_and_util((2021, main), (2021, util));
        sandbox.write("crates/util/build.rs", &script);
        for word in ["first", "other"] {
            sandbox.write("crates/util/word.txt", word);
            let data = sandbox.path("crates/util/word.txt");
            let data = File::options().write(true).open(data).unwrap();
            data.set_modified(UNIX_EPOCH + Duration::from_secs(1 << 30))
                .unwrap();
            sandbox.case("app/only", "", word);
            sandbox.xtask("test app").expect(0);
            sandbox.xtask("bundle app").expect(0);
        }
    }
}

#[test]
fn only_the_variables_of_cargo_and_of_build_scripts_are_settled() {
    let main = r#"const IS_LOCAL: bool = option_env!("LOCAL").is_some();
    macro_rules! has { ($name:literal) => { option_env!($name).is_some() }; }
    fn main() {
        if IS_LOCAL { util::debug() }
        let at_judge = option_env!(concat!("AT", "CODER"));
        println!("{} {at_judge:?} {:?}", has!("CONFIGURED"), util::settled());
    }"#;
    let util = r#"pub fn debug() { println!("debug") }
    pub fn settled() -> [Option<&'static str>; 2] {
        [option_env!("SCRIPTED"), option_env!("CARGO_PKG_NAME")]
    }"#;
    let script = r#"fn main() { println!("cargo::rustc-env=SCRIPTED=yes") }"#;
    let sandbox = Sandbox::app_and_util((2021, main), (2021, util));
    sandbox
        .write("crates/util/build.rs", script)
        .write(".cargo/config.toml", "[env]\nCONFIGURED = \"1\"\n");
    for (judge, at_judge) in [("cses", "None"), ("atcoder", r#"Some("1")"#)] {
        let expected = format!(r#"false {at_judge} [Some("yes"), Some("util")]"#);
        sandbox.case("app/only", "", &expected);
        let mut xtask = sandbox.xtask_command();
        xtask.args(["bundle", "--judge", judge]).env("LOCAL", "1");
        sandbox.see(&mut xtask).expect(0).says("same code");
    }
}

#[test]
fn a_folders_name_may_hold_commas_and_brackets() {
    let sandbox = expecting("plain");
    let mut xtask = sandbox.xtask_command();
    let target = sandbox.path("Round 9 (Div. 2, rated)/a=b");
    xtask.arg("bundle").env("CARGO_TARGET_DIR", target);
    sandbox.see(&mut xtask).expect(0).says("same code");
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
