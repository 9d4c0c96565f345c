//! Reading and writing.

use std::fmt::Display;
use std::io::{BufRead, Write};
use std::str::FromStr;

use fastrand::Rng;
use grid_core::input::{Byte, Digit, Reader, Value};
use grid_core::output::{Output, Printable};
use grid_core::Grid;
use itertools::Itertools;

use crate::{map, race};

const COUNT: usize = 1_000_000;
const SIDE: usize = 1000;

fn reader(text: &str) -> Reader<'_> {
    Reader::new(text.as_bytes())
}

fn values<T: Value + FromStr + PartialEq>(name: &str, make: impl Fn(&mut Rng) -> String) {
    let mut rng = Rng::with_seed(1);
    let text = (0..COUNT).map(|_| make(&mut rng)).join(" ");
    let parse = |word: &str| word.parse::<T>().ok().unwrap();
    race(
        name,
        || reader(&text).values::<T>(COUNT).unwrap(),
        || text.split_ascii_whitespace().map(parse).collect(),
    );
}

/// Plain code reads a line at a time, and keeps a `Vec` for each.
fn rows<T>(text: &str, cells: impl Fn(&str) -> Vec<T>) -> Vec<Vec<T>> {
    let lines = text.as_bytes().lines();
    lines.map(|line| cells(&line.unwrap())).collect()
}

fn grid<T: Value + Copy + PartialEq>(name: &str, text: &str, cells: impl Fn(&str) -> Vec<T>) {
    let last = |grid: Grid<T, 2>| grid[[SIDE - 1; 2]];
    let plain = || rows(text, &cells)[SIDE - 1][SIDE - 1];
    let sized = || last(reader(text).grid([SIDE; 2]).unwrap());
    race(&format!("grid of {name}"), sized, plain);
    let block = || last(reader(text).block().unwrap());
    race(&format!("block of {name}"), block, plain);
}

pub fn reading() {
    values::<i64>("values of i64", |rng| rng.i64(..).to_string());
    values::<u8>("values of u8", |rng| rng.u8(..).to_string());
    values::<u128>("values of u128", |rng| rng.u128(..).to_string());
    values::<f64>("values of f64", |rng| format!("{:.6}", rng.f64()));
    values::<String>("values of String", |rng| rng.u32(..).to_string());

    let mut rng = Rng::with_seed(1);
    let mut square = |blank| {
        let mut row = |_| (0..SIDE).map(|_| rng.digit(10)).join(blank) + "\n";
        (0..SIDE).map(&mut row).join("")
    };
    let (tight, spaced) = (square(""), square(" "));
    grid("char", &tight, |line| line.chars().collect());
    grid("Byte", &tight, |line| line.bytes().map(Byte).collect());
    let digit = |byte| Digit(byte - b'0');
    grid("Digit", &tight, |line| line.bytes().map(digit).collect());
    grid::<u32>("u32", &spaced, |line| {
        line.split(' ').map(|it| it.parse().unwrap()).collect()
    });
    race(
        "verbatim_grid",
        || reader(&spaced).verbatim_grid([SIDE, 2 * SIDE]).unwrap()[[SIDE - 1, 0]],
        || rows(&spaced, |line| line.chars().collect())[SIDE - 1][0],
    );

    for (name, line, count) in [
        ("long", "to be ".repeat(COUNT), 1),
        ("short", "to be".into(), COUNT),
    ] {
        let text = (line + "\n").repeat(count);
        race(
            &format!("line, {name}"),
            || {
                let mut reader = reader(&text);
                (0..count)
                    .map(|_| reader.line().unwrap().len())
                    .sum::<usize>()
            },
            || text.as_bytes().lines().map(|it| it.unwrap().len()).sum(),
        );
    }
}

/// What `write` gives to a `dyn Write`, as a solution's `out` is.
fn written(write: impl Fn(&mut dyn Write) -> std::io::Result<()>) -> Vec<u8> {
    let mut out = Vec::new();
    write(std::hint::black_box(&mut out)).unwrap();
    out
}

fn lines<T: Printable + Display>(name: &str, values: Vec<T>) {
    race(
        name,
        || written(|out| values.iter().try_for_each(|it| out.line(it))),
        || written(|out| values.iter().try_for_each(|it| writeln!(out, "{it}"))),
    );
}

pub fn writing() {
    let mut rng = Rng::with_seed(1);
    let numbers = (0..COUNT).map(|_| rng.i64(..)).collect_vec();
    race(
        "out.line of a Vec",
        || written(|out| out.line(&numbers)),
        || written(|out| writeln!(out, "{}", numbers.iter().join(" "))),
    );
    lines("out.line of i64", numbers);
    lines("out.line of f64", (0..COUNT).map(|_| rng.f64()).collect());

    let (grid, rows) = map(3000, 0.3);
    let print = |out: &mut dyn Write, row| writeln!(out, "{}", String::from_iter(row));
    race(
        "\"{grid}\" of 3,000 × 3,000 characters",
        || written(|out| writeln!(out, "{grid}")),
        || written(|out| rows.iter().try_for_each(|row| print(out, row))),
    );
    let table = Grid::from_fn([SIDE; 2], |_| rng.u32(..));
    let print = |out: &mut dyn Write, row: &[u32]| writeln!(out, "{}", row.iter().join(" "));
    race(
        "separated_by",
        || written(|out| writeln!(out, "{}", table.separated_by(" "))),
        || written(|out| table.rows().try_for_each(|row| print(out, row))),
    );
}
