//! What the program prints.

use crate::PROBLEM;

#[test]
fn answers() {
    let inputs = [b"2 2 1\nS.\n.E\n", b"2 1 1\nS.\n.E\n"];
    insta::assert_snapshot!(inputs.map(|input| PROBLEM.run(&[], input).stdout).concat());
}

#[test]
fn errors() {
    let crowded = format!("40 1 1\n{}", format!("{}\n", "U".repeat(40)).repeat(26));
    insta::assert_snapshot!(PROBLEM.refusals(&[
        ("empty input", b""),
        ("title", b"Sample 1\n2 1 1\nSE\n..\n"),
        ("side too short", b"1 1 1\nS\n"),
        ("side too long", b"5001 1 1\n"),
        ("no health", b"2 0 1\nSE\n..\n"),
        ("too much health", b"2 1000000001 1\nSE\n..\n"),
        ("no durability", b"2 1 0\nSE\n..\n"),
        ("overflowing durability", b"2 1 4294967297\nSE\n..\n"),
        ("short header", b"2 1\nSE\n..\n"),
        ("wall", b"2 1 1\nSE\n.#\n"),
        ("short row", b"2 1 1\nS\n.E\n"),
        ("long row", b"2 1 1\nSE\n...\n"),
        ("missing row", b"2 1 1\nSE\n"),
        ("surplus row", b"2 1 1\nSE\n..\nU.\n"),
        ("text after the rows", b"2 1 1\nSE\n..\nanswer: 1\n"),
        ("no start", b"2 1 1\n.E\n..\n"),
        ("no shelter", b"2 1 1\nS.\n..\n"),
        ("two starts", b"2 1 1\nSE\nS.\n"),
        ("two shelters", b"2 1 1\nSE\n.E\n"),
        ("too many umbrellas", crowded.as_bytes()),
        ("UTF-16", b"\xfe\xff\x002"),
    ]));
}
