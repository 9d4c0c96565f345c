//! Something to start from, for a checker or an interactor that is yet to be written.

use crate::metadata::Convention;

const CHECKER: &str = include_str!("../new/templates/checker.rs");
const INTERACTOR: &str = include_str!("../new/templates/interactor.rs");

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

pub fn of(role: &str, package: &str, convention: Convention) -> String {
    let text = if role == "checker" {
        CHECKER
    } else {
        INTERACTOR
    };
    let text = text.replace("\r\n", "\n").replace("PACKAGE", package);
    match convention {
        Convention::Testlib => text,
        Convention::Kattis => {
            (TO_KATTIS.iter()).fold(text, |text, (old, new)| text.replace(old, new))
        }
    }
}
