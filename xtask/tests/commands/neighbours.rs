//! Workspaces that Cargo refuses as a whole, because of one member.

use crate::new::payload;
use crate::sandbox::Sandbox;

/// A problem that inherits from its workspace and uses a member and a library outside.
fn healthy() -> (Sandbox, Sandbox) {
    let outside = Sandbox::with_root("[package]\nname = 'far'\nedition = '2021'");
    outside.write("src/lib.rs", "pub const N: u8 = 1;");
    let far = std::path::Path::new("..").join(outside.path("").file_name().unwrap());
    let sandbox = Sandbox::with_root(&format!(
        "[workspace]\nmembers = ['crates/*']\nresolver = '2'\n\
         dependencies.far.path = '{}'",
        far.display()
    ));
    let main = "fn main() { print!(\"{}\", far::N + near::N) }";
    sandbox
        .problem(
            "round-c1",
            "[dependencies]\nfar.workspace = true\nnear.path = '../near'",
            main,
        )
        .write("crates/near/Cargo.toml", "[package]\nname = 'near'")
        .write("crates/near/src/lib.rs", "pub const N: u8 = 2;")
        .case("round-c1/1", "", "3")
        .write("b.json", &payload().to_string());
    (sandbox, outside)
}

#[test]
fn the_healthy_problems_work_and_each_broken_one_gets_a_line() {
    let (sandbox, _outside) = healthy();
    sandbox
        .write(
            "crates/round-c2/Cargo.toml",
            &sandbox.read("crates/round-c1/Cargo.toml"),
        )
        .write("crates/round-c2/src/main.rs", "fn main() {}")
        .write("crates/notes/ideas.txt", "")
        .problem("typo", "id = = 1", "fn main() {}")
        .problem(
            "old",
            "[dependencies]\ngone.path = '../../gone'",
            "fn main() {}",
        );
    for command in ["test c1", "bundle c1", "new --from b.json", "test b"] {
        let seen = sandbox.xtask(command).expect(0);
        for (folder, why) in [
            ("round-c2", "another package is called round-c1"),
            ("notes", "it has no Cargo.toml"),
            ("typo", "line 5"),
            ("old", "gone"),
        ] {
            let line = seen.after(&format!("warning: crates/{folder} is left out:"));
            assert!(line.contains(why), "{command}: {line}");
        }
    }
    let all = sandbox.xtask("test").expect(1);
    assert_eq!(
        all.after("3 of 3 cases accepted; could not judge"),
        "crates/old, crates/round-c2, crates/typo"
    );
    sandbox.xtask("test typo").expect(1);
    sandbox
        .xtask_in("crates/round-c2", "bundle")
        .expect(1)
        .says("error: ");

    let manifest = "crates/codeforces-1b/Cargo.toml";
    sandbox.write(manifest, &(sandbox.read(manifest) + "[typo"));
    sandbox
        .xtask("new --from b.json")
        .expect(1)
        .says("it is here already");

    // The compiler still names the user's own file, and reads its latest text.
    sandbox.write("crates/round-c1/src/main.rs", "fn main() { oops }");
    let broken = sandbox
        .xtask("test round-c1")
        .expect(1)
        .text
        .replace('\\', "/");
    assert!(
        broken.contains("--> crates/round-c1/src/main.rs:1"),
        "{broken}"
    );
}

#[test]
fn a_dependency_that_cannot_be_resolved_holds_up_no_other() {
    let (sandbox, _outside) = healthy();
    sandbox.xtask("test c1").expect(0);
    sandbox.problem(
        "old",
        "[dependencies]\nnear = { path = '../near', version = '9' }",
        "fn main() {}",
    );
    sandbox
        .xtask("test c1")
        .expect(0)
        .says("required by package `old");
    sandbox.xtask("test old").expect(1).says("CE");
}

#[test]
fn a_typo_in_a_library_is_blamed_on_that_library() {
    let (sandbox, outside) = healthy();
    outside.write("Cargo.toml", "[package]\nname = far");
    sandbox
        .xtask("test round-c1")
        .expect(1)
        .says("dependency `far`");
}

#[test]
fn a_package_at_the_root_is_served_too() {
    let sandbox = Sandbox::with_root(
        "[package]\nname = 'top'\nedition = '2021'\n[workspace]\nmembers = ['crates/*']",
    );
    sandbox
        .write("src/main.rs", "fn main() {}")
        .write("crates/notes/ideas.txt", "")
        .case("top/1", "", "");
    sandbox.xtask("test").expect(0);
}

#[test]
fn a_fault_of_the_root_is_an_error() {
    let sandbox = Sandbox::with_root("[workspace]\nmembers = ['crates/*']\nresolver = 'nine'");
    sandbox.problem("p", "", "fn main() {}");
    sandbox
        .xtask("test")
        .expect(1)
        .says("cannot read the Cargo workspace");
}
