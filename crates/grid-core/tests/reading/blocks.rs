use std::cell::Cell;

use fastrand::Rng;
use grid_core::input::Reader;
use grid_core::Grid;
use itertools::Itertools;

use super::{read_cut_anywhere, until_the_end};
use crate::readers;

/// Rows with `gap` between the cells and `end` after each, but maybe not after the last.
fn write<T: ToString>(grid: &Grid<T, 2>, gap: &str, end: &str) -> String {
    let line = |row: &[T]| row.iter().map(T::to_string).join(gap);
    grid.cells().chunks(grid.shape()[1]).map(line).join(end)
}

#[test]
fn grids_are_read_with_and_without_their_size() {
    for seed in 0..60 {
        let mut rng = Rng::with_seed(seed);
        let shape = [rng.usize(1..4), rng.usize(1..12)];
        let letters = Grid::from_fn(shape, |_| {
            rng.choice(['.', '#', '/', '/', '~', '█']).unwrap()
        });
        let numbers = Grid::from_fn(shape, |_| rng.i16(..));
        let end = rng.choice(["\n", "\r\n", "\r", " \n"]).unwrap();
        let text = [
            write(&letters, ["", "", " "][rng.usize(..3)], end),
            write(&numbers, " ", end) + ["", end][rng.usize(..2)],
        ]
        .join(&end.repeat(rng.usize(2..4)));

        let expected = Ok((letters, numbers));
        let sized = read_cut_anywhere(&text, |it| Ok((it.grid(shape)?, it.grid(shape)?)));
        let converted = read_cut_anywhere(&text, |it| {
            let letters = it.char_grid(shape, "a cell", Some)?;
            Ok((letters, it.grid(shape)?))
        });
        let blocks = read_cut_anywhere(&text, |it| Ok((it.block()?, it.block()?)));
        assert_eq!([&sized, &converted, &blocks], [&expected; 3], "seed {seed}");
    }
}

#[test]
fn rows_may_be_longer_than_the_buffer() {
    let mut rng = Rng::with_seed(1);
    let grid = Grid::from_fn([2, 140_000], |_| rng.alphanumeric());
    let text = write(&grid, "", "\r\n");
    for mut reader in readers(text.as_bytes()) {
        assert!(reader.block::<char>().unwrap() == grid);
    }
    assert!(
        Reader::new(text.as_bytes())
            .char_grid(grid.shape(), "", Some)
            .unwrap()
            == grid
    );
}

#[test]
fn each_cell_is_converted_once_and_in_order() {
    let count = Cell::new(0);
    let number = |cell| (cell == '.').then(|| count.replace(count.get() + 1));
    let grid = Reader::new("...\n. ..".as_bytes()).char_grid([2, 3], "`.`", number);
    assert_eq!(grid.unwrap().cells(), [0, 1, 2, 3, 4, 5]);
}

#[test]
fn comments_neither_end_nor_join_blocks_of_numbers() {
    let blocks = read_cut_anywhere("// a\n1 2\n// b\n3 4\n// c\n\n5\n// d", |reader| {
        until_the_end(reader, |it| Ok(it.block::<u8>()?.to_string()))
    });
    assert_eq!(blocks.unwrap(), ["12\n34", "5"]);
}

#[test]
fn a_ragged_block_is_refused() {
    let refusals = [
        (
            "...\n..\n...",
            "line 2, column 3: expected 3 cells in this row, found 2",
        ),
        (
            "..\n...",
            "line 2, column 3: expected the end of the line after cell 2, found `.`",
        ),
        (
            " \n",
            "line 2, column 1: expected a grid, found the end of the input",
        ),
    ];
    for (text, message) in refusals {
        assert_eq!(
            read_cut_anywhere(text, |it| it.block::<char>()).unwrap_err(),
            message
        );
    }
    let short = read_cut_anywhere("1 2\n3\n4", |it| it.block::<u8>());
    assert_eq!(
        short.unwrap_err(),
        "line 2, column 2: expected 2 cells in this row, found 1"
    );
}

#[test]
fn a_block_may_be_all_slashes() {
    let blocks = read_cut_anywhere("//\n//\n", |reader| until_the_end(reader, |it| it.block()));
    assert_eq!(blocks, Ok(vec![Grid::filled([2, 2], '/')]));
}

#[test]
fn rows_of_small_and_large_numbers_may_be_spaced_in_any_way() {
    for seed in 0..200 {
        let mut rng = Rng::with_seed(seed);
        let shape = [rng.usize(1..30), rng.usize(1..6)];
        let shift = rng.choice([0, 30, 59, 63]).unwrap();
        let grid = Grid::from_fn(shape, |_| rng.i64(..) >> rng.u32(shift..64));
        let gap = rng.choice([" ", " ", "  ", "\t"]).unwrap();
        let end = rng
            .choice(["\n", "\n", "\r\n", " \n", "\n\n// 1\n"])
            .unwrap();
        let text = write(&grid, gap, end);
        for mut reader in readers(text.as_bytes()) {
            assert_eq!(reader.grid(shape).unwrap(), grid, "seed {seed}");
        }
    }
}

#[test]
fn a_cell_is_a_number_exactly_if_the_standard_library_says_so() {
    for word in [
        "-0", "-1", "-", "+1", "9", ":", "/", "-:", "1-", "--1", "-01", "256",
    ] {
        let text = format!("1 {word} 2\n{}", " ".repeat(30));
        let reader = || Reader::new(text.as_bytes());
        let signed = reader().grid::<i8, 1>([3]).map(|row| row[[1]]);
        let unsigned = reader().grid::<u8, 1>([3]).map(|row| row[[1]]);
        assert_eq!(
            (signed.ok(), unsigned.ok()),
            (word.parse().ok(), word.parse().ok())
        );
    }
}
