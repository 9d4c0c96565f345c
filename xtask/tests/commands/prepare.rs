//! `cargo xtask prepare`, and the same work while `listen` waits.

use crate::sandbox::{Running, Sandbox};

/// A workspace whose new problems need a library from outside it, which notes each of its builds.
fn with_library() -> (Sandbox, Sandbox) {
    let library = Sandbox::with_root("[package]\nname = \"util\"\nedition = \"2021\"\n");
    let script = r#"fn main() {
        let mut log = std::fs::File::options().append(true).create(true).open("builds").unwrap();
        std::io::Write::write_all(&mut log, b"x").unwrap();
        println!("cargo:rerun-if-changed=build.rs");
        let is_preparing = std::env::var("HOLD").is_ok();
        while is_preparing && !std::path::Path::new("go").exists() {
            std::thread::sleep(std::time::Duration::from_millis(20));
        }
    }"#;
    library
        .write("build.rs", script)
        .write("src/lib.rs", "pub const N: u8 = 7;");
    let sandbox = Sandbox::with_root("[workspace]\nmetadata.judge.template = \"template\"\n");
    let path = toml_edit::value(library.path("").to_str().unwrap());
    sandbox
        .write(
            "template/Cargo.toml",
            &format!("[dependencies]\nutil.path = {path}\n"),
        )
        .write(
            "template/src/main.rs",
            "fn main() { print!(\"{}\", util::N) }",
        );
    (sandbox, library)
}

#[test]
fn a_prepared_workspace_builds_no_library_for_its_first_problem() {
    let (sandbox, library) = with_library();
    sandbox.xtask("prepare").expect(0).says("ready");
    assert!(!sandbox.path("crates").exists());
    // One each for `test`, `bundle` and `stress`.
    assert_eq!(library.read("builds"), "xxx");
    sandbox.xtask("new seven").expect(0);
    sandbox.case("seven/only", "", "7");
    sandbox.xtask("test").expect(0);
    sandbox.xtask("bundle").expect(0);
    assert_eq!(library.read("builds"), "xxx");
}

#[test]
fn a_command_of_the_users_does_not_wait_for_the_preparation() {
    let (sandbox, library) = with_library();
    let listening = Running::start(
        sandbox
            .xtask_command()
            .arg("listen")
            .args(["--port", "0"])
            .env("HOLD", "1"),
    );
    // From here on the preparation is stuck, with Cargo's lock in its hands.
    while !library.path("builds").exists() {
        std::thread::sleep(std::time::Duration::from_millis(20));
    }
    sandbox.xtask("new seven").expect(0);
    sandbox.case("seven/only", "", "7");
    sandbox.xtask("test").expect(0);
    library.write("go", "");
    listening.until("ready");
}

#[test]
fn the_workspaces_configuration_counts_wherever_the_builds_are() {
    let (sandbox, elsewhere) = (
        Sandbox::with_root("[workspace]\nmetadata.judge.template = 't'"),
        Sandbox::empty(),
    );
    sandbox
        .write(".cargo/config.toml", "[env]\nGREETING = 'hello'")
        .write("t/src/main.rs", "fn main() { print!(env!(\"GREETING\")) }");
    let mut prepare = sandbox.xtask_command();
    prepare
        .arg("prepare")
        .env("CARGO_TARGET_DIR", elsewhere.path("builds"));
    sandbox.see(&mut prepare).expect(0);
    assert!(
        elsewhere
            .read("builds/CACHEDIR.TAG")
            .starts_with("Signature: 8a477f597d28d17")
    );
}
