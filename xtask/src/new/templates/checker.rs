use std::{env, fs, process};

/// Says why `actual` is wrong, if it is. `expected` is empty for a case without an answer.
fn check(_input: &str, actual: &str, expected: &str) -> Result<(), String> {
    // TODO: accept the other right answers too.
    match actual.split_whitespace().eq(expected.split_whitespace()) {
        true => Ok(()),
        false => Err("it is not the expected answer".into()),
    }
}

fn main() {
    let file = |at| fs::read_to_string(env::args().nth(at).unwrap()).unwrap();
    if let Err(why) = check(&file(1), &file(2), &file(3)) {
        eprintln!("{why}");
        process::exit(1);
    }
}
