//! `cargo xtask test`.

use crate::sandbox::{Sandbox, snapshot};

const OBEDIENT: &str = include_str!("fixtures/obedient.rs");

#[test]
#[cfg(unix)]
fn every_verdict() {
    let sandbox = Sandbox::new();
    sandbox
        .problem(
            "wild",
            "time-limit-ms = 1000\nmemory-limit-mb = 64",
            OBEDIENT,
        )
        .case("wild/case-2", "echo\na \r\nb", "a\nb\n\n")
        .case("wild/case-10", "echo\na\nb\n", "a\nc\n")
        .case("wild/ignore", &"ignore\n".repeat(100_000), "done\n")
        .write("testdata/wild/kattis.in", "echo\n1\n")
        .write("testdata/wild/kattis.ans", "1\n")
        .write("testdata/wild/unanswered.in", "echo\n");
    for order in "panic ramble exit abort sleep flood chatter eat gulp".split(' ') {
        sandbox.case(&format!("wild/{order}"), order, "");
    }
    snapshot("verdicts", [sandbox.xtask("test")]);
}

#[test]
#[cfg(unix)]
fn odd_files_cost_no_case_its_verdict() {
    let sandbox = Sandbox::new();
    sandbox
        .problem("p", "", OBEDIENT)
        .case("p/._same", "from an archive", "")
        .case("p/same", "echo\n1\n", "1\n")
        .write("testdata/p/same.ans", "1\n")
        .case("p/stale", "echo\n1\n", "1\n")
        .write("testdata/p/stale.ans", "2\n")
        .write("testdata/p/typo.in.txt", "echo\n")
        .write("testdata/p/typo.out", "");
    std::os::unix::fs::symlink("nowhere", sandbox.path("testdata/p/dangling.in")).unwrap();
    snapshot("odd-files", [sandbox.xtask("test --cases testdata")]);
}

#[test]
fn a_missing_workspace_is_misuse() {
    let sandbox = Sandbox::new();
    sandbox
        .xtask("test --manifest-path no/Cargo.toml")
        .expect(2);
    std::fs::remove_file(sandbox.path("Cargo.toml")).unwrap();
    sandbox.xtask("test").expect(2);
}

#[test]
fn an_endless_loop_is_stopped() {
    let sandbox = Sandbox::new();
    sandbox.problem("wild", "time-limit-ms = 50", OBEDIENT);
    sandbox.case("wild/loop", "loop", "");
    let seen = sandbox.xtask("test").expect(1);
    assert_eq!(seen.after("0 of 1 case accepted"), "(1 TLE)");
}

#[test]
fn a_broken_problem_holds_up_no_other() {
    let sandbox = Sandbox::new();
    sandbox
        .problem("broken", "", "fn main() { compile_error!(\"unfinished\") }")
        .problem("caseless", "", "fn main() {}")
        .problem(
            "mistyped",
            "time-limit = 1\nmemory-limit-mb = \"1 GB\"",
            "fn main() {}",
        )
        .problem("sound", "id = 1000", "fn main() {}")
        .case("broken/a", "", "")
        .case("mistyped/a", "", "")
        .case("sound/a", "", "")
        .case("more/sound/b", "", "");
    let commands = [
        "test",
        "test 1000",
        "test sound --cases testdata/more",
        "test sound --cases testdata/more/sound",
        "test caseless",
        "test sond",
        "test --cases nowhere",
    ];
    snapshot("neighbours", commands.map(|command| sandbox.xtask(command)));
}

#[test]
fn the_bundle_can_be_judged_instead() {
    let sandbox = Sandbox::new();
    sandbox
        .problem("broken", "", "fn main() { missing() }")
        .problem("p", "", "fn main() { println!(\"{}\", cfg!(bundled)) }")
        .case("p/a", "", "true\n");
    let commands = ["test p", "test p --bundled"];
    snapshot("bundled", commands.map(|command| sandbox.xtask(command)));
    let seen = sandbox.xtask("test broken --bundled").expect(1);
    assert_eq!(seen.after("0 of 1 case accepted"), "(1 CE)");
}

#[test]
fn metadata_chooses_the_comparison() {
    let checker = r#"fn main() {
        let file = |at| std::fs::read_to_string(std::env::args().nth(at).unwrap()).unwrap();
        if file(1).starts_with("echo") && file(2).len() > file(3).len() {
            println!("longer than the jury's");
            std::process::exit(1);
        }
    }"#;
    let sandbox = Sandbox::new();
    sandbox
        .write("crates/p/examples/p-checker.rs", checker)
        .case("p/blank", "echo\n1 \n", "1\n")
        .case("p/close", "echo\n0.51\n", "0.50\n")
        .case("p/spaced", "echo\n1\n2\n", "1 2\n");
    let modes = [
        "'exact'",
        "'tokens'",
        "{ tolerance = 0.01 }",
        "{ checker = 'p-checker' }",
        "'fuzzy'",
    ];
    let judged = modes.map(|mode| {
        sandbox.problem("p", &format!("compare = {mode}"), OBEDIENT);
        let mut seen = sandbox.xtask("test");
        seen.text.insert_str(0, &format!("[compare = {mode}]\n"));
        seen
    });
    snapshot("comparisons", judged);
}

#[test]
#[cfg(unix)]
fn a_checker_may_be_a_script() {
    let sandbox = Sandbox::new();
    sandbox
        .problem("p", "compare.checker = ['sh', 'check.sh']", OBEDIENT)
        .write("crates/p/check.sh", "grep -q -x -F -f \"$3\" \"$2\"")
        .case("p/either", "echo\nright\n", "left\nright\n");
    sandbox.xtask("test").expect(0);
    sandbox.case("p/neither", "echo\nup\n", "left\nright\n");
    let seen = sandbox.xtask("test").expect(1);
    assert_eq!(seen.after("1 of 2 cases accepted"), "(1 WA)");
}

#[cfg(target_os = "linux")]
mod linux {
    use std::os::unix::process::CommandExt;
    use std::path::Path;
    use std::process::{Command, Stdio};
    use std::time::Duration;
    use std::{fs, thread};

    use super::{OBEDIENT, Sandbox};

    #[test]
    fn peak_memory_is_the_solutions_own() {
        let sandbox = Sandbox::new();
        // Comparing the first case makes xtask itself large.
        let large = "x".repeat(30 << 20);
        sandbox
            .problem("p", "", OBEDIENT)
            .case("p/a", &format!("echo\n{large}"), &large)
            .case("p/b", "echo\n", "")
            .case("p/c", "nibble\n", "");
        let seen = sandbox.xtask("test").expect(0);
        let megabytes = |case| {
            let mut words = seen.after(&format!("  AC   {case}")).split_whitespace();
            words.nth(4).unwrap().parse::<f64>().unwrap()
        };
        assert!((0.5..4.0).contains(&megabytes("b")), "{}", seen.text);
        assert!((20.0..25.0).contains(&megabytes("c")), "{}", seen.text);
    }

    #[test]
    fn nothing_is_left_running() {
        let sandbox = Sandbox::new();
        let sleeper_lives = || {
            Path::new("/proc")
                .join(sandbox.read("sleeper.pid"))
                .exists()
        };
        sandbox.problem("p", "time-limit-ms = 60000", OBEDIENT);
        sandbox.case("p/a", "orphan\n", "");
        sandbox.xtask("test").expect(0);
        assert!(!sleeper_lives(), "a child outlived its case");

        fs::remove_file(sandbox.path("sleeper.pid")).unwrap();
        fs::create_dir(sandbox.path("tmp")).unwrap();
        sandbox.case("p/a", "brood\n", "");
        let mut command = sandbox.xtask_command();
        command.arg("test").env("TMPDIR", sandbox.path("tmp"));
        command.stdout(Stdio::null()).stderr(Stdio::piped());
        // A shell makes its background jobs ignore Ctrl-C, and this test may be one.
        // SAFETY: the hook makes one system call, without allocating or locking.
        unsafe {
            command.pre_exec(|| {
                libc::signal(libc::SIGINT, libc::SIG_DFL);
                Ok(())
            })
        };
        let mut xtask = command.process_group(0).spawn().unwrap();
        while !sandbox.path("sleeper.pid").exists() {
            assert_eq!(xtask.try_wait().unwrap(), None);
            thread::sleep(Duration::from_millis(10));
        }
        // As a terminal does on Ctrl-C.
        let interrupt = format!("kill -INT -{}", xtask.id());
        Command::new("sh")
            .args(["-c", &interrupt])
            .status()
            .unwrap();
        // Standard error stays open until the supervisor has finished too.
        assert!(!xtask.wait_with_output().unwrap().status.success());
        assert!(!sleeper_lives(), "a child outlived Ctrl-C");
        assert_eq!(sandbox.path("tmp").read_dir().unwrap().count(), 0);
    }
}
