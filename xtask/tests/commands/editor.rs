//! What an editor needs: paths as names, `open`, `run`, and hints that can be typed.

use std::fs::File;

use crate::sandbox::Sandbox;

#[test]
fn a_file_a_folder_or_a_url_names_its_problem() {
    let sandbox = Sandbox::new();
    sandbox
        .problem(
            "p",
            "url = 'https://codeforces.com/contest/1/problem/B'",
            "fn main() {}",
        )
        .write("crates/p/src/more.rs", "")
        .write("crates/p/examples/p-generator.rs", "fn main() {}")
        .write(
            "crates/round/Cargo.toml",
            "[package]\nname = 'round'\n[package.metadata.judge]",
        )
        .write("crates/round/src/bin/a.rs", "fn main() {}")
        .write("crates/round/src/bin/b/main.rs", "fn main() {}")
        .write("crates/round/src/bin/b/more.rs", "")
        .case("p/of-p", "", "")
        .case("round/a/of-a", "", "")
        .case("round/b/of-b", "", "");
    for (name, case) in [
        ("crates/p", "AC of-p"),
        ("crates/p/src/more.rs", "AC of-p"),
        ("crates/p/examples/p-generator.rs", "AC of-p"),
        ("testdata/p/of-p.in", "AC of-p"),
        (
            "https://codeforces.com/problemset/problem/1/B?locale=ru",
            "AC of-p",
        ),
        ("crates/round/src/bin/a.rs", "AC of-a"),
        ("crates/round/src/bin/b/more.rs", "AC of-b"),
        ("testdata/round/b", "AC of-b"),
    ] {
        assert_eq!(
            sandbox.xtask(&format!("test {name}")).verdicts(),
            [case],
            "{name}"
        );
    }
    sandbox.xtask("test Cargo.toml").expect(2);
    sandbox
        .xtask("test https://codeforces.com/contest/2/problem/B")
        .expect(2);

    let elsewhere = Sandbox::empty();
    let mut bundle = sandbox.xtask_command();
    bundle
        .current_dir(elsewhere.path(""))
        .args(["bundle", "--no-check"]);
    bundle.arg(sandbox.path("crates/round/src/bin/a.rs"));
    sandbox.see(&mut bundle).expect(0).says("round-a.rs: ");
}

#[test]
#[cfg(unix)]
fn a_new_problem_is_opened_by_its_path_as_one_argument() {
    let sandbox = Sandbox::with_root("[workspace]\nmetadata.judge.open = ['printf', '<%s>']");
    let file = sandbox
        .path("")
        .canonicalize()
        .unwrap()
        .join("crates/p/src/lib.rs");
    sandbox
        .xtask("new p")
        .expect(0)
        .says(&format!("<{}>", file.display()));

    sandbox.write(
        "Cargo.toml",
        "[workspace]\nmetadata.judge.open = ['no-such-editor']",
    );
    sandbox.write("b.json", &crate::new::payload().to_string());
    sandbox
        .xtask("new --from b.json")
        .expect(0)
        .says("cannot run no-such-editor");
}

#[test]
fn run_gives_the_judges_stack_and_leaves_the_streams_alone() {
    let main = r#"fn main() {
        let unused = std::hint::black_box([1u8; 20 << 20]);
        print!("{}", std::io::read_to_string(std::io::stdin()).unwrap());
        std::process::exit(3);
    }"#;
    let sandbox = Sandbox::new();
    sandbox.problem("p-a", "", main).write("input", "echo");
    let mut run = sandbox.xtask_command();
    run.args(["run", "a"])
        .stdin(File::open(sandbox.path("input")).unwrap());
    let output = run.output().unwrap();
    assert_eq!(
        (output.status.code(), &output.stdout[..]),
        (Some(3), &b"echo"[..])
    );
}

#[test]
fn completions_need_no_workspace() {
    let script = Sandbox::empty().xtask("completions bash").expect(0);
    assert!(!script.text.contains("supervise"));
    script.says("--jobs").says("complete -F _xtask");
}

#[test]
fn an_installed_xtask_never_says_cargo_xtask() {
    let sandbox = Sandbox::new();
    let installed = |arguments: &str| {
        let mut xtask = sandbox.xtask_command();
        sandbox
            .see(
                xtask
                    .args(arguments.split(' '))
                    .env_remove("CARGO_PKG_NAME"),
            )
            .expect(0)
            .text
    };
    let commands = [
        "new p",
        "bundle --help",
        "bundle p --out-dir out --judge cses",
        "bundle p --out-dir out --judge cses",
    ];
    let said = commands.map(installed);
    let files = [
        "out/p.rs",
        "crates/p/examples/p-generator.rs",
        "crates/p/examples/p-reference.rs",
    ];
    for text in files.map(|it| sandbox.read(it)).iter().chain(&said) {
        assert!(!text.contains("cargo xtask"), "{text}");
    }
    assert!(
        sandbox
            .read("out/p.rs")
            .contains("`xtask bundle p --judge cses`")
    );
    assert!(!said[3].contains("rustup toolchain install"), "{}", said[3]);
}

#[test]
fn a_bundle_remembers_its_features() {
    let sandbox = Sandbox::new();
    let main = "fn main() { print!(\"{}\", cfg!(feature = \"fast\")) }";
    sandbox
        .problem("p", "[features]\nfast = []", main)
        .case("p/1", "", "true");
    sandbox.xtask("bundle --features fast").expect(0);
    sandbox
        .xtask("bundle --verify target/bundle/p.rs")
        .expect(0);
}
