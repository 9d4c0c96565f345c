//! Builds that Cargo takes for up to date, and that are not.

use crate::sandbox::Sandbox;

#[test]
fn a_source_that_comes_back_with_an_old_time_is_built_again() {
    let sandbox = Sandbox::new();
    let main = "fn main() { print!(\"{}{}{}\", app::N, include_str!(\"n.txt\"), env!(\"N\")) }";
    let script = |n| format!("fn main() {{ println!(\"cargo::rustc-env=N={n}\") }}");
    sandbox
        .problem("app", "", main)
        .write("crates/app/src/lib.rs", "pub const N: u8 = 1;")
        .write("crates/app/src/n.txt", "1")
        .write("old.rs", "pub const N: u8 = 2;")
        .write("crates/app/build.rs", &script(1))
        .write("old.txt", "2")
        .write("old-build.rs", &script(2))
        .case("app/only", "", "111");
    sandbox.xtask("test").expect(0);
    sandbox.xtask("bundle").expect(0);
    for (old, file, output) in [
        ("old.rs", "src/lib.rs", "211"),
        ("old.txt", "src/n.txt", "221"),
        ("old-build.rs", "build.rs", "222"),
    ] {
        let file = sandbox.path("crates/app").join(file);
        std::fs::rename(sandbox.path(old), file).unwrap();
        sandbox
            .xtask("bundle --verify target/bundle/app.rs")
            .expect(1);
        sandbox.case("app/only", "", output);
        sandbox.xtask("test").expect(0);
        sandbox.xtask("bundle").expect(0);
    }
}
