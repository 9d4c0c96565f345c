//! `cargo xtask new` with the user's own template.

use serde_json::json;

use crate::companion::kinds;
use crate::new::payload;
use crate::sandbox::Sandbox;

fn sandbox() -> Sandbox {
    let sandbox = Sandbox::with_root(
        "[workspace]\nmembers = ['crates/*']\nresolver = '2'\nmetadata.judge.template = 'mine/start'",
    );
    sandbox
        .write(
            "crates/algo/Cargo.toml",
            "[package]\nname = 'algo'\nedition = '2021'",
        )
        .write("crates/algo/src/lib.rs", "pub const ANSWER: u8 = 42;")
        .write("b.json", &payload().to_string());
    sandbox
}

#[test]
fn a_template_supplies_files_dependencies_and_defaults() {
    let sandbox = sandbox();
    let manifest = "[dependencies]\nalgo = { path = '../../crates/algo' }\n\
                    [package.metadata.judge]\ncompare = 'tokens'\ntime-limit-ms = 5\nid = 'none'";
    let main = r#"fn main() { println!("{} {{package}} {{input-file}} PACKAGE", algo::ANSWER) }"#;
    sandbox
        .write("mine/start/Cargo.toml", manifest)
        .write("mine/start/src/main.rs", main)
        .write(
            "mine/start/examples/{{package}}-reference.rs",
            "// {{library}}",
        )
        .write("mine/start/target/litter", "");
    sandbox
        .xtask("new My-One --from b.json")
        .expect(0)
        .says("main.rs, put cases");
    assert_eq!(
        sandbox.read("crates/My-One/examples/My-One-reference.rs"),
        "// my_one"
    );
    assert!(!sandbox.path("crates/My-One/src/lib.rs").exists());
    assert!(!sandbox.path("crates/My-One/target").exists());
    let judge = sandbox.judge_metadata("My-One");
    let kept = json!([judge["compare"], judge["time-limit-ms"], judge["id"]]);
    assert_eq!(kept, json!(["tokens", 1500, "1B"]));
    sandbox.case("My-One/own", "", "42 My-One - PACKAGE");
    sandbox.xtask("test 1B --case own").expect(0);
}

#[test]
fn a_working_crate_is_a_template() {
    let sandbox = sandbox();
    let manifest = "[package]\nname = 'my-start'\nedition = '2024'\n[workspace]\n\
                    [dependencies.algo]\npath = '../../crates/algo'";
    sandbox
        .write("mine/start/Cargo.toml", manifest)
        .write("mine/start/src/lib.rs", "pub use algo::*;")
        .write(
            "mine/start/src/main.rs",
            "fn main() { print!(\"{}\", my_start::ANSWER) }",
        )
        .case("p/a", "", "42");
    sandbox.xtask("new p").expect(0);
    sandbox.xtask("test p").expect(0);

    sandbox.write("kinds.json", &kinds());
    sandbox
        .xtask("new --from kinds.json")
        .expect(0)
        .says("the template has no {{input-file}}");
}

#[test]
fn a_bad_template_leaves_nothing_behind() {
    let sandbox = sandbox();
    sandbox
        .xtask("new p")
        .expect(1)
        .says("'mine/start' is not one");
    sandbox.write("mine/start/Cargo.toml", "[dependencies");
    sandbox
        .xtask("new p")
        .expect(1)
        .says("cannot use the template");
    sandbox.write(
        "mine/start/Cargo.toml",
        "dependencies.missing.workspace = true",
    );
    sandbox.xtask("new p").expect(1).says("missing");
    assert!(!sandbox.path("crates/p").exists());
}

#[test]
fn a_templates_binary_takes_the_new_name() {
    let root = "[workspace]\nmetadata.judge.template = 'mine'\n";
    let manifest = "[package]\nname = 'mine'\ndefault-run = 'mine'\n[[bin]]\nname = 'mine'\n";
    let sandbox = Sandbox::with_root(root);
    sandbox
        .write("mine/Cargo.toml", manifest)
        .write("mine/src/main.rs", "fn main() {}")
        .case("p/1", "", "");
    sandbox.xtask("new p").expect(0);
    sandbox.xtask("test --bin p").expect(0);
}

#[test]
fn a_templates_lib_gets_the_main_that_fits_it() {
    let root = "[workspace]\nmetadata.judge.template = 'mine'\n\
                dependencies.grid-core.path = 'grid'";
    let sandbox = Sandbox::with_root(root);
    sandbox.write("grid/Cargo.toml", "[package]\nname = 'grid-core'");
    sandbox.write("grid/src/lib.rs", "mod shell; mod output;");
    for (name, lib, is_on_grid_core) in [
        (
            "a",
            "struct Reader; pub fn run(text: &str) -> String {}",
            false,
        ),
        ("b", "pub fn run(reader: &mut Reader, out: Out) {}", true),
        ("c", "pub fn solve(text: &str) -> String {}", false),
        ("d", "pub fn solve(reader: &mut Reader, out: Out) {}", true),
    ] {
        sandbox.write("mine/src/lib.rs", lib);
        sandbox.xtask(&format!("new {name}")).expect(0);
        let main = sandbox.read(&format!("crates/{name}/src/main.rs"));
        assert_eq!(main.contains("grid_core"), is_on_grid_core, "{main}");
        let function = if lib.contains("run") { "run" } else { "solve" };
        assert!(main.contains(&format!("{name}::{function}")), "{main}");
    }
}
