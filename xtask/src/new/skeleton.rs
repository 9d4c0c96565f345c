//! Something to start from, for a checker or an interactor that is yet to be written.

use crate::problem::{Convention, Problem};
use crate::show;

const CHECKER: &str = include_str!("templates/checker.rs");
const INTERACTOR: &str = include_str!("templates/interactor.rs");

/// What turns a testlib program of ours into a Kattis validator.
const TO_KATTIS: [(&str, &str); 4] = [
    (
        "&file(2), &file(3)",
        "&std::io::read_to_string(std::io::stdin()).unwrap(), &file(2)",
    ),
    (
        "exit(1);\n    }\n",
        "exit(1);\n    }\n    process::exit(42);\n",
    ),
    ("Ok(Ok(())) => {}", "Ok(Ok(())) => exit(42),"),
    ("exit(1)", "exit(43)"),
];

/// Prints code to start from for each of them that `problem` lacks.
pub fn offer(problem: &Problem) {
    let missing = problem.jury().filter(|it| it.is_missing());
    for helper in missing.filter(|it| it.source.extension().is_some_and(|it| it == "rs")) {
        let text = if helper.role == "checker" {
            CHECKER
        } else {
            INTERACTOR
        };
        let mut text = text
            .replace("\r\n", "\n")
            .replace("XTASK", show::xtask())
            .replace("PACKAGE", &problem.target.package);
        if helper.convention == Convention::Kattis {
            text = (TO_KATTIS.iter()).fold(text, |text, (old, new)| text.replace(old, new));
        }
        let (role, file) = (helper.role, show::path(&helper.source));
        eprintln!("help: write the {role} in {file}, starting from this:\n");
        eprintln!("{}\n", show::indented(&text, 4));
    }
}
