use fastrand::Rng;
use grid_core::input::Reader;

use super::{read_cut_anywhere, until_the_end};

#[test]
fn lines_come_as_they_stand() {
    for seed in 0..100 {
        let mut rng = Rng::with_seed(seed);
        let pieces = [
            "",
            " ",
            "\t",
            "//",
            "word",
            "빌딩",
            "\u{a0}",
            "a longer piece",
        ];
        let mut line = || [(); 2].map(|()| rng.choice(pieces).unwrap()).concat();
        let lines = vec![line(), format!("a{}", line()), line(), line(), line() + "."];
        let end = rng.choice(["\n", "\r\n", "\r"]).unwrap();
        let (first, last) = (["", "\u{feff}"][rng.usize(..2)], ["", end][rng.usize(..2)]);
        let text = format!("{first}{}{last}", lines.join(end));
        let read = read_cut_anywhere(&text, |reader| until_the_end(reader, |it| it.line()));
        assert_eq!(read, Ok(lines), "seed {seed}");
    }
}

#[test]
fn a_line_starts_after_the_one_that_is_used_up() {
    let read = |text| {
        read_cut_anywhere(text, |reader| {
            reader.value::<u8>()?;
            reader.line()
        })
    };
    assert_eq!(read("1  \r\n // a \n").unwrap(), " // a ");
    assert_eq!(read("1\n\nb").unwrap(), "");
    assert_eq!(read("1  a b \nc").unwrap(), "a b ");
    assert_eq!(
        read("1\n").unwrap_err(),
        "line 2, column 1: expected a line, found the end of the input"
    );
}

#[test]
fn looking_for_the_end_loses_nothing_however_far_it_is() {
    let comment = format!("// {}", "x".repeat(300_000));
    let text = format!("1\n\n{comment}\n 2");
    let mut reader = Reader::new(text.as_bytes());
    assert_eq!(reader.value::<u8>().unwrap(), 1);
    assert!(!reader.at_end().unwrap());
    let lines = [(); 3].map(|()| reader.line().unwrap());
    assert!(lines == ["", &comment, " 2"]);
    assert_eq!(reader.place().line, 4);
}

#[test]
fn blanks_are_cells_in_a_verbatim_grid() {
    let read = |text| {
        read_cut_anywhere(text, |reader| {
            let shape = reader.value()?;
            Ok(reader.verbatim_grid(shape)?.to_string())
        })
    };
    assert_eq!(
        read("4 3 \r\n #     \r\n\r\n// \r\n\té").unwrap(),
        " # \n   \n// \n\té "
    );
    let refusals = [
        (
            "1 2\n#  #",
            "line 2, column 4: expected the end of the line after cell 2, found `#`",
        ),
        (
            "2 2\n##\n",
            "line 3, column 1: expected row 2 of 2, found the end of the input",
        ),
        (
            "1 2 ##",
            "line 1, column 5: expected the end of the line before the rows, found `#`",
        ),
        (
            "1 999999999\n#",
            "line 2, column 2: expected at most 134217728 cells, found 1 x 999999999",
        ),
    ];
    for (text, message) in refusals {
        assert_eq!(read(text).unwrap_err(), message);
    }
}

#[test]
fn only_an_empty_line_ends_a_verbatim_block() {
    let blocks = read_cut_anywhere("\n #\n \n###\r\n\r\n\n  //\n", |reader| {
        until_the_end(reader, |it| Ok(it.verbatim_block()?.to_string()))
    });
    assert_eq!(blocks.unwrap(), [" # \n   \n###", "  //"]);
    assert_eq!(
        read_cut_anywhere("\n", |reader| reader.verbatim_block()).unwrap_err(),
        "line 2, column 1: expected a grid, found the end of the input"
    );
}

#[test]
fn a_long_line_keeps_every_character_and_counts_its_columns() {
    let line = "a b\t가\u{a0}é \u{ff21}~".repeat(300);
    let text = format!("{line}\n{line}\u{9b}");
    for mut reader in crate::readers(text.as_bytes()) {
        assert_eq!(reader.line().unwrap(), line);
        let place = reader.line().unwrap_err().place;
        assert_eq!((place.line, place.column), (2, 3001));
    }
}

#[test]
fn a_last_line_of_blanks_is_a_line_but_no_word() {
    for text in ["a b\n   ", "a b\r\n   \r\n", "a b\n   \n\n"] {
        let lines = read_cut_anywhere(text, |reader| until_the_end(reader, |it| it.line()));
        assert_eq!(lines.unwrap(), ["a b", "   "]);
        let words = read_cut_anywhere(text, |it| until_the_end(it, |it| it.value::<String>()));
        assert_eq!(words.unwrap(), ["a", "b"]);
    }
}
