//! The reader on tidy, untidy and broken text, however the bytes arrive.

mod reading;

use std::io::{self, Read};

use fastrand::Rng;
use grid_core::input::scan::{Legend, Simd};
use grid_core::input::{InputError, Place, Reader};
use itertools::Itertools;

const LEGEND: Legend = Legend::new(b'.', "SE").with_wall(b'#');

/// Hands out at most `most` bytes a call, like a slow pipe.
struct Trickle<'a> {
    bytes: &'a [u8],
    most: usize,
}

impl Read for Trickle<'_> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let most = self.most.min(buffer.len());
        self.bytes.read(&mut buffer[..most])
    }
}

/// Readers of `bytes` with several sizes of read.
fn readers(bytes: &[u8]) -> impl Iterator<Item = Reader<'_>> {
    let sizes = [1, 37, usize::MAX].into_iter();
    sizes.map(|most| Reader::new(Trickle { bytes, most }))
}

/// Each of those with a legend for each instruction set.
fn scanners(bytes: &[u8]) -> impl Iterator<Item = (Reader<'_>, Legend)> {
    let legends = [Simd::detect(), Simd::PORTABLE].map(|simd| LEGEND.with_simd(simd));
    (legends.into_iter()).flat_map(|legend| readers(bytes).map(move |reader| (reader, legend)))
}

/// Rebuilds the cells from what `scan` reports, and gives the places of the marks.
fn scan(
    reader: &mut Reader,
    legend: Legend,
    shape: [usize; 2],
) -> Result<(Vec<char>, Vec<Place>), InputError> {
    let (mut masks, mut marks) = (Vec::new(), Vec::new());
    legend.scan(
        reader,
        shape,
        |open| masks.extend_from_slice(open),
        |mark| {
            marks.push(mark);
            Ok(())
        },
    )?;
    let columns = shape[1];
    let mut cells = Vec::new();
    for row in masks.chunks(columns.div_ceil(32)) {
        let is_wall = |column: usize| row[column / 32] >> (column % 32) & 1 == 0;
        assert!((columns..32 * row.len()).all(is_wall));
        cells.extend((0..columns).map(|column| if is_wall(column) { '#' } else { '.' }));
    }
    for mark in &marks {
        let cell = &mut cells[mark.point[0] * columns + mark.point[1]];
        assert_eq!(std::mem::replace(cell, mark.symbol), '.');
    }
    Ok((cells, marks.iter().map(|mark| mark.place).collect()))
}

fn typed(reader: &mut Reader, shape: [usize; 2]) -> Result<Vec<char>, InputError> {
    let known = |cell: char| Some(cell.to_ascii_uppercase()).filter(|&cell| ".#SE".contains(cell));
    Ok(reader.char_grid(shape, "a cell", known)?.cells().to_vec())
}

/// A random grid, written down with the place of each cell.
struct Written {
    shape: [usize; 2],
    cells: Vec<char>,
    places: Vec<Place>,
    text: String,
}

fn write_grid(rng: &mut Rng, shape: [usize; 2]) -> Written {
    let line_end = ["\n", "\r\n", "\r"][rng.usize(..3)];
    let untidiness = [0.0, 0.0, 0.01, 0.5][rng.usize(..4)];
    let blank = |rng: &mut Rng| match rng.f64() < untidiness {
        true => [" ", "\t", "\u{a0}", "\u{202f} "][rng.usize(..4)],
        false => "",
    };
    let (mut lines, mut cells, mut places) = (Vec::new(), Vec::new(), Vec::new());
    for _ in 0..shape[0] {
        while rng.f64() < untidiness {
            lines.push(format!(
                "{}{}",
                blank(rng),
                ["", "// S 빌딩"][rng.usize(..2)]
            ));
        }
        let mut line = String::from(blank(rng));
        for _ in 0..shape[1] {
            let symbols = if rng.usize(..60) == 0 { "SEse" } else { ".#" };
            let symbol = char::from(*rng.choice(symbols.as_bytes()).unwrap());
            cells.push(symbol.to_ascii_uppercase());
            let before = line.chars().count();
            places.push(Place {
                line: lines.len() as u64 + 1,
                column: before as u64 + 1,
            });
            line.push(symbol);
            line.push_str(blank(rng));
        }
        lines.push(line);
    }
    let bom = ["", "\u{feff}"][rng.usize(..2)];
    let text = format!(
        "{bom}{}{}",
        lines.join(line_end),
        line_end.repeat(rng.usize(..3))
    );
    Written {
        shape,
        cells,
        places,
        text,
    }
}

fn random_grid(seed: u64) -> Written {
    let mut rng = Rng::with_seed(seed);
    let columns = [1, 5, 30, 31, 32, 33, 64, 65, 100][rng.usize(..9)];
    // Now and then there are more masks than one batch holds.
    let tall = seed % 30 == 0;
    let rows = rng.usize(1..12)
        + if tall {
            520 / usize::div_ceil(columns, 32)
        } else {
            0
        };
    write_grid(&mut rng, [rows, columns])
}

#[test]
fn any_way_of_writing_a_grid_gives_its_cells_and_their_places() {
    for seed in 0..300 {
        let Written {
            shape,
            cells,
            places,
            text,
        } = random_grid(seed);
        let marked = cells.iter().positions(char::is_ascii_alphabetic);
        let expected = (
            cells.clone(),
            marked.map(|index| places[index]).collect_vec(),
        );
        for (mut reader, legend) in scanners(text.as_bytes()) {
            assert_eq!(
                scan(&mut reader, legend, shape).unwrap(),
                expected,
                "seed {seed}"
            );
            reader.finish().unwrap();
        }
        for mut reader in readers(text.as_bytes()) {
            assert_eq!(typed(&mut reader, shape).unwrap(), cells, "seed {seed}");
        }
    }
}

#[test]
fn an_unknown_cell_is_reported_where_it_stands() {
    for seed in 0..300 {
        let Written {
            shape,
            places,
            text,
            ..
        } = random_grid(seed);
        let place = *Rng::with_seed(seed).choice(&places).unwrap();
        let text = text
            .replace('\u{feff}', "")
            .replace("\r\n", "\n")
            .replace('\r', "\n");
        let mut lines = text
            .lines()
            .map(|line| line.chars().collect_vec())
            .collect_vec();
        lines[place.line as usize - 1][place.column as usize - 1] = '?';
        let text = lines.iter().map(String::from_iter).join("\n");
        for (mut reader, legend) in scanners(text.as_bytes()) {
            assert_eq!(
                scan(&mut reader, legend, shape).unwrap_err().place,
                place,
                "seed {seed}"
            );
        }
        let error = typed(&mut Reader::new(text.as_bytes()), shape).unwrap_err();
        assert_eq!(error.place, place, "seed {seed}");
    }
}

#[test]
fn a_row_of_another_length_is_never_accepted() {
    for (columns, actual) in itertools::iproduct!(1..70_usize, 1..70) {
        let text = [columns, actual, columns]
            .map(|width| ".".repeat(width) + "\n")
            .concat()
            + &"0".repeat(40);
        let outcome = scan(&mut Reader::new(text.as_bytes()), LEGEND, [3, columns]);
        let place = Place {
            line: 2,
            column: columns.min(actual) as u64 + 1,
        };
        let expected = (actual != columns).then_some(place);
        assert_eq!(outcome.err().map(|error| error.place), expected);
    }
}

#[test]
fn rows_and_comments_may_be_longer_than_the_buffer() {
    let row = format!("{}E", ".#".repeat(100_000));
    let text = format!("//{row}\n{row}\n");
    let (cells, places) = scan(&mut Reader::new(text.as_bytes()), LEGEND, [1, row.len()]).unwrap();
    assert!(cells.into_iter().eq(row.chars()));
    assert_eq!(
        places,
        [Place {
            line: 2,
            column: 200_001
        }]
    );
}

#[test]
fn slashes_are_cells_where_the_caller_says_so() {
    let mut reader = Reader::new("// mirrors\n2\n//\n\\/\n".as_bytes());
    let side = reader.number("the side", 1..=9).unwrap();
    let grid = reader.char_grid([side, side], "a mirror", Some).unwrap();
    assert_eq!(grid.cells(), ['/', '/', '\\', '/']);
}

#[test]
fn a_no_break_space_must_be_utf_8() {
    let read = |text: &[u8]| {
        Reader::new(text)
            .value::<[u8; 2]>()
            .map_err(|it| it.to_string())
    };
    assert_eq!(read("1\u{a0}2".as_bytes()), Ok([1, 2]));
    assert_eq!(
        read(b"1\xa02").unwrap_err(),
        "line 1, column 2: expected UTF-8 text, found UTF-16, a code page or binary data (byte 0xa0)"
    );
}

#[test]
fn a_failed_read_is_not_the_end_of_the_input() {
    struct Broken;
    impl Read for Broken {
        fn read(&mut self, _: &mut [u8]) -> io::Result<usize> {
            Err(io::Error::other("the disk is gone"))
        }
    }
    let error = Reader::new(b"12".chain(Broken))
        .number("a side", 1..=999)
        .unwrap_err();
    assert_eq!(
        error.to_string(),
        "line 1, column 3: cannot read the input: the disk is gone"
    );
}

#[test]
fn messages_for_a_grid_of_numbers() {
    let read = |reader: &mut Reader| {
        let mut side = || reader.number("a side", 1..=usize::from(u16::MAX));
        let shape = [side()?, side()?];
        reader.grid::<i8, 2>(shape)?;
        reader.finish()
    };
    let inputs: [&[u8]; 15] = [
        b"",
        b"2",
        b"2 x",
        b"0 1",
        b"1 100000000000000000000000000000000000000000000000000000000000",
        b"65535 65535\n",
        b"1 2 3\n4 5",
        b"2 2\n1 2\n3\n4",
        b"2 2\n1 2 3\n4",
        b"1 2\n1 -129",
        b"1 2\n1 2 // note",
        b"1 2\n1 2\n3 4",
        b"1 1\n\xe2\x80\x8b1",
        b"\xff\xfe1\0",
        b"1 1\n\xe2\x80",
    ];
    let report = inputs.map(|input| {
        let messages = readers(input).map(|mut reader| read(&mut reader).unwrap_err().to_string());
        format!(
            "\"{}\"\n  {}",
            input.escape_ascii(),
            messages.dedup().join("\n  ")
        )
    });
    insta::assert_snapshot!(report.join("\n"));
}
