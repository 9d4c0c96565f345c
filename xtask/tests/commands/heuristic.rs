//! Scored problems: a contest's `tools/`, the history of scores, `--jobs` and `--json`.

use serde_json::{Value, json};

use crate::sandbox::{Sandbox, snapshot};

/// Prints the value of `answer`, in which `n` is the number that it reads.
fn printing(answer: &str) -> String {
    format!(
        "fn main() {{
            let n: u64 = std::io::read_to_string(std::io::stdin()).unwrap().parse().unwrap();
            print!(\"{{}}\", {answer});
        }}"
    )
}

/// The problem `p`, with the tools unpacked in its folder and a case for each of `inputs`.
fn contest(metadata: &str, main: &str, inputs: impl IntoIterator<Item: ToString>) -> Sandbox {
    let sandbox = Sandbox::new();
    sandbox
        .problem("p", metadata, main)
        .write(
            "crates/p/tools/Cargo.toml",
            "[package]\nname = 'tools'\nedition = '2021'",
        )
        .write(
            "crates/p/tools/src/bin/vis.rs",
            include_str!("fixtures/vis.rs"),
        );
    for (seed, input) in inputs.into_iter().enumerate() {
        sandbox.write(
            &format!("crates/p/tools/in/{seed:04}.txt"),
            &input.to_string(),
        );
    }
    sandbox
}

/// What `test --json` prints on standard output.
fn json_of(sandbox: &Sandbox, options: &str) -> Value {
    let mut test = sandbox.xtask_command();
    test.args(["test", "--json"])
        .args(options.split_whitespace());
    serde_json::from_slice(&test.output().unwrap().stdout).unwrap()
}

#[test]
fn a_long_run_is_summed_up_and_compared_with_the_last() {
    let sandbox = contest("score = 'max'", &printing("10 * n"), 1..=12);
    let mut seen = vec![sandbox.xtask("test --comment first")];
    let changed = r#"match n { 1 => "20", 2 => "5", 3 => "Score = 99", 4 => "", _ => "" }.to_owned()
        + &if n > 4 { (10 * n).to_string() } else { String::new() }"#;
    sandbox.write("crates/p/src/main.rs", &printing(changed));
    seen.extend(["test -j 3", "test --case 0001", "runs p"].map(|it| sandbox.xtask(it)));
    snapshot("scores", seen);
    assert_eq!(sandbox.read("target/test/p/0001.vis.html"), "2");
    assert_eq!(
        sandbox.path("crates/p/tools").read_dir().unwrap().count(),
        3
    );
    sandbox
        .xtask("bundle")
        .expect(0)
        .says("ran 1 case (11 more");
}

#[test]
fn the_best_score_belongs_to_the_inputs_contents_and_outlives_the_builds() {
    let sandbox = contest(
        "score = 'min'\n[features]\nworse = []",
        &printing(r#"if cfg!(feature = "worse") { n + 10 } else { n }"#),
        [10, 30],
    );
    sandbox.xtask("test").expect(0);
    std::fs::remove_dir_all(sandbox.path("target")).unwrap();
    sandbox
        .write("crates/p/tools/in/0000.txt", "30")
        .write("crates/p/tools/in/0001.txt", "10");
    // As Ctrl-C or a full disk might leave it.
    sandbox.write(
        "crates/p/scores/p/2000-01-01T00-00-00.tsv",
        "2\t\nb1d5781111d84f7b3fe45a0852e59758cd7a87e5\t1\t0\t00",
    );

    let report = json_of(&sandbox, "--features worse");
    let (score, cases) = (
        &report["problems"][0]["score"],
        &report["problems"][0]["cases"],
    );
    assert_eq!([&cases[0]["relative"], &cases[1]["relative"]], [75.0, 50.0]);
    assert_eq!(
        [&score["total"], &score["mean"], &score["relative"]],
        [60.0, 30.0, 62.5]
    );
    assert_eq!(score["since_last"], json!({ "better": 0, "worse": 2 }));
    sandbox.xtask("runs p").says("(unfinished)");
}

#[test]
fn scored_cases_are_chosen_by_number_by_folder_and_from_within_the_tools() {
    let sandbox = contest("score = 'max'", &printing("n"), [5, 6]);
    assert_eq!(sandbox.xtask("test --case 1").verdicts(), ["AC 0001"]);
    sandbox
        .write("more/p/own.txt", "7")
        .write("more/q/other.txt", "8");
    assert_eq!(sandbox.xtask("test --cases more").verdicts(), ["AC own"]);

    let manifest = "crates/p/tools/Cargo.toml";
    sandbox.write(manifest, &(sandbox.read(manifest) + "\n[workspace]"));
    sandbox.xtask_in("crates/p/tools", "test").says("total 11,");
    sandbox
        .xtask("test crates/p/tools/in/0000.txt")
        .says("total 11,");
}

#[test]
fn a_reader_may_leave_early() {
    let sandbox = contest("score = 'max'", &printing("n"), [5]);
    for command in ["test --json", "runs p", "judges", "completions zsh"] {
        let (_, closed) = std::io::pipe().unwrap();
        let mut xtask = sandbox.xtask_command();
        let ended = xtask
            .args(command.split(' '))
            .stdout(closed)
            .output()
            .unwrap();
        assert!(ended.status.success(), "{command}: {ended:?}");
    }
}

#[test]
fn runs_at_once_both_keep_their_scores() {
    let sandbox = &contest("score = 'max'", &printing("n"), 1..=20);
    std::thread::scope(|scope| {
        [(); 2]
            .map(|()| scope.spawn(|| sandbox.xtask("test").expect(0)))
            .map(|it| it.join().unwrap())
    });
    assert_eq!(sandbox.xtask("runs p").text.matches(" 20/20 ").count(), 2);
}

#[test]
fn under_a_tester_the_limits_are_on_the_solution_alone() {
    let main = r#"fn main() {
        let mut lines = std::io::stdin().lines();
        let order = lines.next().unwrap().unwrap();
        eprintln!("Score = 99");
        match &*order {
            "crash" => std::process::exit(7),
            "eat" => drop(std::hint::black_box(vec![1u8; 60 << 20])),
            "spin" => loop { std::hint::spin_loop() },
            "wait" => drop(lines.by_ref().count()),
            _ => {}
        }
        println!("{}", if order == "garbage" { "x" } else { "5" });
        if order == "garbage" { lines.next().unwrap().unwrap(); }
        assert!(order != "crash-late");
    }"#;
    let metadata =
        "score = 'max'\ntime-limit-ms = 300\nmemory-limit-mb = 32\ninteractor = 'unwritten'";
    let orders = [
        "honest",
        "garbage",
        "crash",
        "crash-late",
        "spin",
        "wait",
        "eat",
    ];
    let sandbox = contest(metadata, main, orders);
    sandbox.write(
        "crates/p/tools/src/bin/tester.rs",
        include_str!("fixtures/tester.rs"),
    );
    let report = json_of(&sandbox, "");
    let cases = report["problems"][0]["cases"].as_array().unwrap();
    let verdicts = Vec::from_iter(cases.iter().map(|it| it["verdict"].as_str().unwrap()));
    assert_eq!(
        verdicts[..6],
        ["AC", "WA", "RE", "RE", "TLE", "TLE"],
        "{report:#}"
    );
    // Wine measures no memory.
    assert!(verdicts[6] == "MLE" || cfg!(windows), "{report:#}");
    assert_eq!(cases[0]["score"], 5.0);
    assert!(cases[5]["message"].to_string().contains("end of its input"));
    assert!(cases[1]["message"].to_string().contains("Illegal reply"));
    sandbox
        .xtask("test --case 0000")
        .says("picture: target/test/p/0000.vis.html");
}

#[test]
fn a_checkers_points_are_totalled() {
    let checker = r#"fn main() {
        let actual = std::fs::read_to_string(std::env::args().nth(2).unwrap()).unwrap();
        if actual != "9" {
            eprintln!("points {}", actual.parse::<f64>().unwrap() / 4.0);
            std::process::exit(7);
        }
    }"#;
    let sandbox = Sandbox::new();
    sandbox
        .problem(
            "p",
            "score = 'max'\ncompare.checker = 'check'",
            &printing("n"),
        )
        .write("crates/p/examples/check.rs", checker);
    for input in ["0", "1", "2", "9"] {
        sandbox.case(&format!("p/{input}"), input, "");
    }
    let seen = sandbox.xtask("test").expect(1).says("total 0.75,");
    assert_eq!(seen.verdicts(), ["WA 0", "AC 1", "AC 2", "WA 9"]);

    sandbox.problem("p", "score = 'max'", "fn main() {}");
    sandbox
        .xtask("test")
        .expect(1)
        .says("unpacked as crates/p/tools");
}

#[test]
fn any_problem_runs_side_by_side_and_reports_in_order() {
    // Each waits for the other.
    let main = r#"fn main() {
        let own = std::io::read_to_string(std::io::stdin()).unwrap();
        std::fs::write(&own, "").unwrap();
        while !["a", "b"].iter().all(|it| std::path::Path::new(it).exists()) {
            std::thread::sleep(std::time::Duration::from_millis(5));
        }
        print!("{own}");
    }"#;
    let sandbox = Sandbox::new();
    sandbox
        .problem("p", "", main)
        .case("p/1", "a", "a")
        .case("p/2", "b", "c");
    sandbox.problem("unbuilt", "", "fn main(");
    let report = json_of(&sandbox, "--jobs 2");
    let cases = &report["problems"][0]["cases"];
    assert_eq!([&cases[0]["verdict"], &cases[1]["verdict"]], ["AC", "WA"]);
    assert_eq!(report["problems"][1]["cases"][0]["verdict"], "CE");
    assert_eq!(report["passed"], false);
}
