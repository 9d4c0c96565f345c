//! TODO: the idea, why it is right, and how many questions it asks at most.

use std::io;

/// Talks to the judge. `println!` sends its line at once.
pub fn solve() {
    // TODO: solve it. So far this asks one question and repeats the reply.
    println!("? 1");
    let reply = hear();
    println!("! {reply}");
}

/// The judge's next line.
fn hear() -> String {
    let line = io::stdin().lines().next().expect("the judge has left");
    line.expect("the judge sends text").trim().to_owned()
}
