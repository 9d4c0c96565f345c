//! Times grid-core's calls, each beside the obvious code without the library.
//!
//! `cargo bench -p grid-core --bench calls [-- FILTER]` runs those whose names contain FILTER.

mod grids;
mod searches;
mod text;

use std::hint::black_box;

use cpu_time::ThreadTime;
use fastrand::Rng;
use grid_core::Grid;

const ROUNDS: usize = 7;

fn main() {
    println!("Medians of {ROUNDS} rounds, in CPU time.");
    println!("{:52} {:>9} {:>7}", "call", "time", "÷ plain");
    text::reading();
    text::writing();
    grids::cells();
    grids::boxes();
    grids::walking();
    searches::small();
    searches::connected();
}

/// Runs both in turn, checks that they agree, and prints a row.
fn race<T: PartialEq>(name: &str, ours: impl Fn() -> T, plain: impl Fn() -> T) {
    let filter = std::env::args().skip(1).find(|arg| !arg.starts_with('-'));
    if !name.contains(&filter.unwrap_or_default()) {
        return;
    }
    assert!(ours() == plain(), "{name}: the results differ");
    let seconds = |work: &dyn Fn() -> T| {
        let start = ThreadTime::now();
        black_box(black_box(work)());
        start.elapsed().as_secs_f64()
    };
    let mut rounds = [(); ROUNDS].map(|()| (seconds(&ours), seconds(&plain)));
    rounds.sort_by(|a, b| (a.0 / a.1).total_cmp(&(b.0 / b.1)));
    let (ours, plain) = rounds[ROUNDS / 2];
    println!("{name:52} {:6.1} ms {:7.2}", ours * 1e3, ours / plain);
}

/// A square of `.` and `#`, with that share of walls, as a grid and as plain rows.
fn map(side: usize, walls: f64) -> (Grid<char, 2>, Vec<Vec<char>>) {
    let mut rng = Rng::with_seed(1);
    let grid = Grid::from_fn([side; 2], |_| if rng.f64() < walls { '#' } else { '.' });
    let rows = grid.rows().map(<[char]>::to_vec).collect();
    (grid, rows)
}

/// The cells beside one in a square, as plain code finds them.
fn beside([row, column]: [usize; 2], side: usize) -> impl Iterator<Item = [usize; 2]> {
    let (up, left) = (row.wrapping_sub(1), column.wrapping_sub(1));
    [
        [up, column],
        [row, left],
        [row, column + 1],
        [row + 1, column],
    ]
    .into_iter()
    .filter(move |&[row, column]| row < side && column < side)
}
