//! Plays the judge for `XTASK test`, `stress` and `bundle`.
//!
//! A case, `testdata/PACKAGE/NAME.in`, holds what the judge knows, in any form that suits you.

#![allow(dead_code, unused_variables)]

use std::process::exit;
use std::str::FromStr;
use std::{env, fs, io, panic};

/// Talks to the solution, and returns why it is wrong if it is. `println!` speaks to it.
///
/// ```ignore
/// let secret: u32 = case.trim().parse().unwrap();
/// for _ in 0..30 {
///     match (hear::<char>()?, hear::<u32>()?) {
///         ('?', guess) => println!("{}", if secret < guess { "<" } else { ">=" }),
///         ('!', answer) if answer == secret => return Ok(()),
///         (_, answer) => return Err(format!("{answer} is not {secret}")),
///     }
/// }
/// Err("too many questions".into())
/// ```
fn talk(case: &str) -> Result<(), String> {
    todo!("play the judge's part")
}

/// The solution's next word.
fn hear<T: FromStr>() -> Result<T, String> {
    let bytes = io::Read::bytes(io::stdin().lock()).map_while(Result::ok);
    let word = bytes.skip_while(u8::is_ascii_whitespace);
    let word: Vec<u8> = word.take_while(|b| !b.is_ascii_whitespace()).collect();
    match &*String::from_utf8_lossy(&word) {
        "" => Err("the solution ended too early".into()),
        word => word.parse().map_err(|_| format!("unexpected `{word}`")),
    }
}

fn main() {
    let case = || fs::read_to_string(env::args().nth(1).expect("usage: INPUT")).unwrap();
    match panic::catch_unwind(|| talk(&case())) {
        Ok(Ok(())) => {}
        Ok(Err(why)) => {
            eprintln!("{why}");
            exit(1)
        }
        // The interactor's own failure, which is no verdict on the solution.
        Err(_) => exit(3),
    }
}
