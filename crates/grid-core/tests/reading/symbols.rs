use fastrand::Rng;
use grid_core::input::{Byte, Digit, InputError, Reader, Value};
use grid_core::Grid;

use super::read_cut_anywhere;

#[derive(Debug, PartialEq)]
struct Wall(bool);

impl Value for Wall {
    fn read(reader: &mut Reader) -> Result<Self, InputError> {
        reader.symbol("`.` or `#`", |cell| {
            ".#".contains(cell).then_some(Self(cell == '#'))
        })
    }
}

#[test]
fn bytes_and_digits_are_read_with_and_without_a_size() {
    for seed in 0..12 {
        let mut rng = Rng::with_seed(seed);
        let shape = [rng.usize(1..3), rng.usize(1..70)];
        let bytes = Grid::from_fn(shape, |_| Byte(rng.choice(*b"//.#!~").unwrap()));
        let digits = Grid::from_fn(shape, |_| Digit(rng.u8(..10)));
        let gap = ["", "", " "][rng.usize(..3)];
        let text = format!(
            "{}\n\n// note\n{}",
            bytes.separated_by(gap),
            digits.separated_by(gap)
        );
        let expected = Ok((bytes, digits));
        let sized = read_cut_anywhere(&text, |it| Ok((it.grid(shape)?, it.grid(shape)?)));
        let blocks = read_cut_anywhere(&text, |it| Ok((it.block()?, it.block()?)));
        assert_eq!([&sized, &blocks], [&expected; 2], "seed {seed}");
    }
}

#[test]
fn a_cell_of_another_kind_is_named() {
    assert_eq!(
        read_cut_anywhere("123\n4x6", |it| it.block::<Digit>()).unwrap_err(),
        "line 2, column 2: expected a digit, found `x`"
    );
    assert_eq!(
        read_cut_anywhere("..█", |it| it.block::<Byte>()).unwrap_err(),
        "line 1, column 3: expected an ASCII character, found `█`"
    );
}

#[test]
fn a_row_of_digits_read_as_a_number_names_the_type_for_digits() {
    let message = "line 1, column 1: expected a number of type u8, found `2413432311323` \
                   (for cells with no blank between them, use `Digit` or `Byte`)";
    let text = "2413432311323\n";
    assert_eq!(
        read_cut_anywhere(text, |it| it.block::<u8>()).unwrap_err(),
        message
    );
    assert_eq!(
        read_cut_anywhere(text, |it| it.grid::<u8, 2>([1, 13])).unwrap_err(),
        message
    );
}

#[test]
fn a_symbol_of_your_own_skips_comments_but_not_the_end_of_a_block() {
    let text = "// one\n.#\n// two\n#.\n// three";
    let read = |it: &mut Reader| {
        Ok((
            it.grid::<Wall, 2>([2, 2])?.map(|wall| wall.0),
            it.skip_comments()?.at_end()?,
        ))
    };
    let walls = Grid::from_vec([2, 2], vec![false, true, true, false]).unwrap();
    assert_eq!(read_cut_anywhere(text, read), Ok((walls, true)));
    assert_eq!(
        read_cut_anywhere(".#\n// note\n\n##", |it| it.block::<Wall>()).unwrap_err(),
        "line 2, column 1: expected `.` or `#`, found `/`"
    );
}
