//! What the program prints.

use crate::PROBLEM;

#[test]
fn answers() {
    let input = b"1 1 2\nSE\n1 1 3\nS#E\n2 2 2\nS.\n..\n..\n.E\n0 0 0\n";
    insta::assert_snapshot!(PROBLEM.run(&[], input).stdout);
}

#[test]
fn errors() {
    insta::assert_snapshot!(PROBLEM.refusals(&[
        ("empty input", b""),
        ("only a comment", b"// nothing\n"),
        ("title", b"Dungeon Master\n1 1 2\nSE\n"),
        ("bad number", b"1 1 2.0\nSE\n"),
        ("negative number", b"1 -1 2\nSE\n"),
        ("zero levels", b"0 1 2\nSE\n"),
        ("zero columns", b"1 1 0\nSE\n"),
        ("overflowing number", b"1 1 99999999999999999999\nSE\n"),
        ("too many cells", b"512 512 513\n"),
        ("too many cells, known early", b"100000 100000"),
        ("header alone", b"512 512 512\n"),
        ("short header", b"1 2\nSE\n"),
        ("long header", b"1 1 2 2\nSE\n"),
        ("unknown cell", b"1 1 3\nSxE\n"),
        ("short row", b"1 2 3\nS.\n..E\n"),
        ("long row", b"1 2 3\nS...\n..E\n"),
        ("missing row", b"1 2 2\nSE\n\n0 0 0\n"),
        ("missing level", b"2 1 2\nSE\n"),
        ("surplus row", b"1 1 2\nSE\n..\n0 0 0\n"),
        ("no start", b"1 1 2\n.E\n"),
        ("no exit", b"1 1 2\nS.\n"),
        ("two starts", b"2 1 2\nSE\n\n.s\n"),
        ("two exits", b"1 1 3\nESE\n"),
        ("UTF-16", b"\xff\xfe1\0 \0"),
        ("UTF-16 without a mark", b"1\0 \0"),
        ("half an end", b"1 1 2\nSE\n0 0\n"),
        ("bad second building", b"1 1 2\nSE\n1 1 2\nS?\n"),
        (
            "title on the second building",
            b"1 1 2\nSE\n# Second\n1 1 2\nSE\n"
        ),
        ("binary data after a building", b"1 1 2\nSE\n\x89PNG"),
    ]));
}
