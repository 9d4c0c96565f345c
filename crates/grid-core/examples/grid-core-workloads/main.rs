//! The inputs of `benches/*.toml`, for `cargo xtask bench`. The baselines give the answers.

mod floor;

use std::fmt::Display;

use fastrand::Rng;
use itertools::Itertools;

use crate::floor::Floor;

const MAZE: [char; 2] = ['.', '#'];

fn main() {
    let arguments = std::env::args().skip(1).next_tuple();
    let (seed, name) = arguments.expect("usage: SEED NAME");
    let rng = &mut Rng::with_seed(seed.parse().expect("SEED is a number"));
    let input = match name.as_str() {
        "sums" => sums(rng, 1_000_000),
        "sums-large" => sums(rng, 10_000_000),
        "rooms" => Floor::random(rng, 3000, MAZE, 30).after_its_size(),
        "rooms-large" => Floor::random(rng, 9487, MAZE, 30).after_its_size(),
        "islands" => Floor::random(rng, 700, MAZE, 60).after_its_size(),
        "islands-large" => Floor::random(rng, 2214, MAZE, 60).after_its_size(),
        "route" => labyrinth(Floor::random(rng, 3000, MAZE, 25).with_corners('.', 8)),
        "route-large" => labyrinth(Floor::random(rng, 9487, MAZE, 25).with_corners('.', 8)),
        "snake" => labyrinth(Floor::snake(3000)),
        "tomatoes" => tomatoes(rng, &[1000; 2], 2),
        "tomatoes-large" => tomatoes(rng, &[3162; 2], 2),
        "hyper" => tomatoes(rng, &[5, 5, 5, 5, 5, 5, 4, 2, 2, 2, 2], 20),
        "wall" => wall(rng, 30),
        "wall-open" => wall(rng, 0),
        "monsters" => monsters(rng, 25),
        "monsters-open" => monsters(rng, 0),
        "chiton" => table([100; 2], "", || rng.u8(1..=9)),
        "crucible" => table([141; 2], "", || rng.u8(1..=9)),
        "knight" => format!("100\n{}", table([100, 1], "", || knight(rng))),
        "lakes" => format!("10000\n{}", table([10_000, 1], "", || lake(rng))),
        "puzzle" => "1 2 3\n4 5 6\n8 7 0\n".into(),
        "wizard" => wizard(rng),
        "forest" => forest(rng),
        "lab" => lab(rng),
        "keys" => keys(rng),
        "seats" => seats(rng),
        _ => panic!("no workload is called `{name}`"),
    };
    print!("{input}");
}

fn table<T: Display>(
    [rows, columns]: [usize; 2],
    gap: &str,
    mut cell: impl FnMut() -> T,
) -> String {
    let row = |_| (0..columns).map(|_| cell()).join(gap) + "\n";
    (0..rows).map(row).collect()
}

fn sums(rng: &mut Rng, pairs: usize) -> String {
    let numbers = table([pairs, 2], " ", || rng.u64(..=10_u64.pow(18)));
    format!("{pairs}\n{numbers}")
}

fn labyrinth(floor: Floor) -> String {
    let last = floor.0.len() - 1;
    floor
        .with([('A', [0; 2]), ('B', [last; 2])])
        .after_its_size()
}

/// Zeros, of which `percent` become `wall`, and each of `marks` in a random place.
fn scattered(rng: &mut Rng, shape: [usize; 2], [wall, percent]: [i8; 2], marks: &[i8]) -> String {
    let cell = |_| wall * i8::from(rng.i8(0..100) < percent);
    let mut cells = (0..shape[0] * shape[1]).map(cell).collect_vec();
    for &mark in marks {
        cells[rng.usize(..shape[0] * shape[1])] = mark;
    }
    let rows = cells.chunks(shape[1]);
    rows.map(|row| row.iter().join(" ") + "\n").collect()
}

fn tomatoes(rng: &mut Rng, sides: &[usize], percent: i8) -> String {
    let shape = [sides[1..].iter().product(), sides[0]];
    let store = scattered(rng, shape, [-1, percent], &[1; 5]);
    format!("{}\n{store}", sides.iter().join(" "))
}

fn lab(rng: &mut Rng) -> String {
    format!("8 8\n{}", scattered(rng, [8; 2], [1, 5], &[2; 2]))
}

fn wall(rng: &mut Rng, percent: u32) -> String {
    let floor = Floor::random(rng, 1000, ['0', '1'], percent);
    floor.with_corners('0', 8).after_its_size()
}

fn wizard(rng: &mut Rng) -> String {
    let floor = Floor::random(rng, 1000, MAZE, 50).with_corners('.', 3);
    format!("1000 1000\n1 1\n1000 1000\n{floor}")
}

/// The one exit is in the far corner, and the monsters are behind the walker.
fn monsters(rng: &mut Rng, percent: u32) -> String {
    let floor = Floor::random(rng, 1000, MAZE, percent).with_corners('.', 20);
    let marks = "MMMA."
        .chars()
        .zip([[1, 1], [1, 5], [5, 1], [15, 15], [999, 998]]);
    floor.with_a_wall_around().with(marks).after_its_size()
}

fn knight(rng: &mut Rng) -> String {
    format!("300 {}", (0..4).map(|_| rng.u32(..300)).join(" "))
}

fn lake(rng: &mut Rng) -> String {
    let depth = || rng.u32(1..=1000) * u32::from(rng.u8(..10) < 6);
    format!("10 10\n{}", table([10; 2], " ", depth).trim_end())
}

fn forest(rng: &mut Rng) -> String {
    let floor = Floor::random(rng, 1000, ['.', '*'], 50);
    let queries = table([200_000, 1], "", || {
        let [a, b, c, d] = [(); 4].map(|()| rng.u32(1..=1000));
        format!("{} {} {} {}", a.min(b), c.min(d), a.max(b), c.max(d))
    });
    format!("1000 200000\n{floor}{queries}")
}

/// The exit lies at the end of a passage through all six doors.
fn keys(rng: &mut Rng) -> String {
    let floor = Floor::random(rng, 150, MAZE, 25).with_corners('.', 12);
    let keys = "abcdef".repeat(3);
    let keys = keys
        .chars()
        .map(|key| (key, [rng.usize(12..130), rng.usize(12..130)]));
    let passage = (143..150).zip("ABCDEF1".chars());
    let passage = passage.flat_map(|(column, cell)| [(cell, [149, column]), ('#', [148, column])]);
    floor
        .with(keys)
        .with(passage)
        .with([('0', [0; 2])])
        .after_its_size()
}

fn seats(rng: &mut Rng) -> String {
    let floor = Floor::random(rng, 501, MAZE, 25).with_corners('.', 8);
    let ends = [('S', [1; 2]), ('E', [499; 2])];
    floor.with_a_wall_around().with(ends).to_string()
}
