//! What the program prints.

use crate::PROBLEM;

/// An open maze with one row written otherwise.
fn with_row(row: usize, text: &str) -> Vec<u8> {
    let mut rows = ["........"; 8];
    rows[row] = text;
    (rows.join("\n") + "\n").into_bytes()
}

#[test]
fn answers() {
    let inputs = [with_row(3, ".#######"), with_row(3, "########")];
    insta::assert_snapshot!(inputs.map(|input| PROBLEM.run(&[], &input).stdout).concat());
}

#[test]
fn errors() {
    insta::assert_snapshot!(PROBLEM.refusals(&[
        ("empty input", b""),
        ("title", &with_row(0, "Maze\n........")),
        ("header", &with_row(0, "8 8\n........")),
        ("unknown cell", &with_row(2, "..S.....")),
        ("short row", &with_row(2, ".......")),
        ("long row", &with_row(2, ".........")),
        ("missing row", &with_row(2, "")),
        ("surplus row", &with_row(2, "........\n........")),
        ("text after the rows", &with_row(7, "........\n1")),
        ("wall on the start", &with_row(7, "#.......")),
        ("wall on the goal", &with_row(0, ". . . . . . . #")),
        ("UTF-16", b".\0.\0"),
    ]));
}
