//! `cargo xtask test`.

use crate::sandbox::{Sandbox, snapshot};

const OBEDIENT: &str = include_str!("fixtures/obedient.rs");

#[test]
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
    for order in "panic ramble exit abort sleep flood chatter gulp".split(' ') {
        sandbox.case(&format!("wild/{order}"), order, "");
    }
    // Wine measures no memory, and each system has its own words for a crash.
    if cfg!(unix) {
        sandbox.case("wild/eat", "eat", "");
        return snapshot("verdicts", [sandbox.xtask("test")]);
    }
    assert_eq!(
        sandbox.xtask("test").expect(1).verdicts().join(", "),
        "RE abort, AC case-2, WA case-10, OLE chatter, RE exit, OLE flood, MLE gulp, AC ignore, \
         AC kattis, RE panic, RE ramble, TLE sleep, ?? unanswered"
    );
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
    sandbox.xtask("test").expect(2).says("`xtask init`");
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
fn the_stack_is_as_large_as_the_memory_limit() {
    let deep = r#"fn depth(left: u64) -> u64 {
        let frame = std::hint::black_box([left; 16]);
        if left == 0 { 0 } else { depth(left - 1) + std::hint::black_box(frame)[3] - left + 1 }
    }
    fn main() {
        let line = std::io::stdin().lines().next().unwrap().unwrap();
        println!("{}", depth(line.parse().unwrap()));
    }"#;
    let sandbox = Sandbox::new();
    sandbox
        .problem("p", "", deep)
        .case("p/deep", "200000", "200000");
    sandbox.xtask("test").expect(0);
    sandbox.xtask("bundle").expect(0).says("ran 1 case");

    sandbox.problem("p", "stack-mb = 8", deep);
    let small = sandbox.xtask("test").expect(1).says("overflowed its stack");
    if !cfg!(target_os = "linux") {
        return;
    }

    sandbox.problem("p", "", deep);
    let capped = [
        "-c",
        "ulimit -s 8192; exec $0 test",
        env!("CARGO_BIN_EXE_xtask"),
    ];
    let seen = sandbox.see(sandbox.command("sh").args(capped));
    seen.says("has 8 MB, which is all that this system allows");
    sandbox.problem("p", "memory-limit-mb = 16", deep);
    sandbox.case("p/deep", &u64::MAX.to_string(), "");
    snapshot("stack", [small, sandbox.xtask("test")]);

    sandbox.problem("p", "site = 'codeforces'\nmemory-limit-mb = 512", deep);
    let capped = sandbox.xtask("test").says("the main thread has 256 MB");
    capped.says("codeforces gives the main thread no more");
}

#[test]
fn named_files_are_in_a_scratch_folder() {
    let copier = r#"fn main() {
        let text = std::fs::read_to_string("p.in").unwrap();
        assert_eq!(std::io::stdin().lines().count(), 0);
        match text.trim() {
            "print" => print!("{text}"),
            _ => std::fs::write("p.out", text).unwrap(),
        }
    }"#;
    let sandbox = Sandbox::new();
    sandbox
        .problem("p", "input-file = 'p.in'\noutput-file = 'p.out'", copier)
        .case("p/1", "print\n", "print\n")
        .case("p/2", "a\n", "a\n")
        .case("p/3", "b\n", "c\n")
        .case("p/4", "print\n", "b\n");
    let judged = sandbox.xtask("test");
    assert!(!sandbox.path("p.out").exists());

    let echo =
        "fn main() { std::io::copy(&mut std::io::stdin(), &mut std::io::stdout()).unwrap(); }";
    let generator = r#"fn main() { println!("{:?}", std::env::args().nth(1)) }"#;
    sandbox.write("crates/p/examples/p-generator.rs", generator);
    for reference in [
        echo,
        r#"fn main() { std::fs::copy("p.in", "p.out").unwrap(); }"#,
    ] {
        sandbox.write("crates/p/examples/p-reference.rs", reference);
        sandbox.xtask("stress p --runs 3").expect(0);
    }

    sandbox.problem("p", "input-file = '../p.in'", copier);
    snapshot("named-files", [judged, sandbox.xtask("test")]);
}

#[test]
fn a_huge_tolerance_is_pointed_out() {
    let sandbox = Sandbox::new();
    sandbox.case("p/a", "", "");
    for (tolerance, is_slip) in [("1e6", true), ("1", true), ("0.5", false)] {
        sandbox.problem(
            "p",
            &format!("compare.tolerance = {tolerance}"),
            "fn main() {}",
        );
        let seen = sandbox.xtask("test").expect(0);
        assert_eq!(seen.text.contains("warning"), is_slip, "{}", seen.text);
        assert_eq!(seen.text.contains("did you mean 1e-6?"), tolerance == "1e6");
    }
}

#[test]
fn the_line_that_a_wrong_answer_shows_accepts_it() {
    let sandbox = Sandbox::new();
    sandbox
        .problem("p", "", OBEDIENT)
        .case("p/a", "echo\nYes 0.5", "YES\n0.500");
    let rejected = sandbox.xtask("test").expect(1);
    let lines = rejected.text.lines().filter(|line| line.contains(" = "));
    sandbox.problem("p", &Vec::from_iter(lines).join("\n"), OBEDIENT);
    sandbox.xtask("test").expect(0);
}

#[test]
fn only_the_problems_own_warnings_are_shown() {
    let sandbox = Sandbox::new();
    sandbox
        .problem(
            "p",
            "[dependencies]\nq.path = '../q'",
            "fn main() { let own = 1; }",
        )
        .problem("q", "", "fn main() {}")
        .write("crates/q/src/lib.rs", "fn foreign() {}")
        .case("p/a", "", "");
    // The second time, Cargo has nothing to build.
    for _ in 0..2 {
        let seen = sandbox
            .xtask("test p")
            .expect(0)
            .says("unused variable: `own`");
        assert!(!seen.text.contains("foreign"), "{}", seen.text);
    }
}

#[test]
fn a_call_that_the_judges_compiler_lacks_is_named() {
    let sandbox = Sandbox::new();
    let main = "fn main() {\n    print!(\"{}\", 17u64.isqrt().pow(1));\n}";
    sandbox.problem("p", "site = 'cses'", main);
    // The judge's own compiler refuses it, where rustup has that.
    let seen = sandbox.xtask("bundle --rustc rustc").expect(0);
    seen.says("`isqrt` needs rustc 1.84.0, and the judge has 1.75")
        .says("main.rs:2");
}

#[test]
fn runs_at_once_do_not_disturb_each_other() {
    let sandbox = Sandbox::new();
    for name in ["one", "two"] {
        let same_binary = "[[bin]]\nname = 'a'\npath = 'src/main.rs'";
        sandbox
            .problem(
                name,
                same_binary,
                &format!("fn main() {{ print!(\"{name}\") }}"),
            )
            .case(&format!("{name}/a"), "", name);
    }
    std::thread::scope(|scope| {
        for command in [
            "test one",
            "test two",
            "test one --bundled",
            "test one --bundled",
        ] {
            let sandbox = &sandbox;
            scope.spawn(move || [(); 2].map(|()| sandbox.xtask(command).expect(0)));
        }
    });
}

#[test]
fn the_site_stands_in_for_the_judge_option() {
    let sandbox = Sandbox::new();
    let main = "fn main() { println!(\"{}\", cfg!(ONLINE_JUDGE)) }";
    sandbox
        .problem("p", "site = 'codeforces'", main)
        .case("p/a", "", "true\n");
    sandbox.xtask("test --bundled").expect(0);
    sandbox.xtask("bundle").expect(0);
    sandbox.xtask("bundle --judge cses").expect(1).says("WA");
    sandbox.problem("p", "site = 'codeforce'", main);
    sandbox
        .xtask("bundle")
        .expect(1)
        .says("of p: `site`: no judge is called `codeforce`");
}

#[test]
fn a_bundle_counts_judged_cases_and_replaces_only_bundles() {
    let sandbox = Sandbox::new();
    sandbox
        .problem("p", "", "fn main() {}")
        .case("p/a", "", "")
        .write("testdata/p/unanswered.in", "")
        .write("out/p.rs", "// Mine.\n");
    let bundle = || sandbox.xtask("bundle --out-dir out");
    bundle().expect(1).says("is not a bundle");
    assert_eq!(sandbox.read("out/p.rs"), "// Mine.\n");
    sandbox.write("out/p.rs", "");
    bundle().expect(0).says("ran 1 case (1 not judged");
    bundle().expect(0);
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
        .problem(
            "p",
            "[lints.rust]\nunexpected_cfgs = 'allow'",
            "fn main() { println!(\"{}\", cfg!(bundled)) }",
        )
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
