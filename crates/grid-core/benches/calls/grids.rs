//! Going through a grid, and walking on it. Plain code has a `Vec` for each row.

use std::hint::black_box;
use std::ops::Range;

use fastrand::Rng;
use grid_core::{Faces, Grid, Heading};
use itertools::{iproduct, Itertools};

use crate::{beside, map, race};

const SIDE: usize = 1000;
const LAST: usize = SIDE - 1;

/// Races a way to make a grid against two plain loops.
fn making(name: &str, ours: impl Fn() -> Grid<char, 2>, cell: impl Fn(usize, usize) -> char) {
    let row = |row| {
        (0..black_box(SIDE))
            .map(|column| cell(row, column))
            .collect_vec()
    };
    let plain = || black_box((0..SIDE).map(row).collect_vec())[7].clone();
    race(name, || black_box(ours()).row(7).to_vec(), plain);
}

fn sum_over_cells(term: impl Fn([usize; 2]) -> usize) -> usize {
    let side = black_box(SIDE);
    let row = |row| (0..side).map(|column| term([row, column])).sum::<usize>();
    (0..side).map(row).sum()
}

pub fn cells() {
    let (grid, rows) = &map(SIDE, 0.3);
    let is_wall = |&cell: &char| cell == '#';
    // Without a branch, whose cost would hide that of the loop.
    let weigh = |[row, column]: [usize; 2], &cell: &char| cell as usize + (row ^ column);
    let total = || sum_over_cells(|at| weigh(at, &rows[at[0]][at[1]]));
    race(
        "positions and indexing",
        || grid.positions().map(|at| weigh(at, &grid[at])).sum(),
        total,
    );
    race(
        "iter",
        || grid.iter().map(|(at, cell)| weigh(at, cell)).sum(),
        total,
    );
    let is_plain_wall = |&[row, column]: &[usize; 2]| is_wall(&rows[row][column]);
    race(
        "find_all",
        || grid.find_all(is_wall).collect_vec(),
        || {
            iproduct!(0..SIDE, 0..SIDE)
                .map(Into::into)
                .filter(is_plain_wall)
                .collect()
        },
    );
    race(
        "find",
        || grid.find(|&cell| cell == 'S').is_some(),
        || rows.iter().flatten().any(|&cell| cell == 'S'),
    );
    race(
        "columns",
        || {
            grid.columns()
                .flatten()
                .filter(|cell| is_wall(cell))
                .count()
        },
        || sum_over_cells(|[column, row]| is_wall(&rows[row][column]).into()),
    );

    let swap = |&cell: &char| if cell == '#' { '.' } else { '#' };
    making(
        "map",
        || grid.map(swap),
        |row, column| swap(&rows[row][column]),
    );
    let check = |row, column| if (row ^ column) & 1 == 0 { '.' } else { '#' };
    making(
        "from_fn",
        || Grid::from_fn([SIDE; 2], |[row, column]| check(row, column)),
        check,
    );
    making(
        "transposed",
        || grid.transposed(),
        |row, column| rows[column][row],
    );
    making(
        "mirrored",
        || grid.mirrored(1),
        |row, column| rows[row][LAST - column],
    );
    making(
        "rotated",
        || grid.rotated(1),
        |row, column| rows[LAST - column][row],
    );
    making(
        "rotated twice",
        || grid.rotated(2),
        |row, column| rows[LAST - row][LAST - column],
    );
}

pub fn boxes() {
    let (grid, rows) = &map(SIDE, 0.3);
    let mut rng = Rng::with_seed(1);
    let mut range = || {
        let ends = [rng.usize(..=SIDE), rng.usize(..=SIDE)];
        ends[0].min(ends[1])..ends[0].max(ends[1])
    };
    let boxes = (0..1_000_000).map(|_| [range(), range()]).collect_vec();
    let ours = || {
        let sums = grid.box_sums(|&cell| cell == '#');
        boxes.iter().map(|it| sums.sum(it.clone())).sum::<i64>()
    };
    race("box_sums and a million sums", ours, || {
        let mut sums = vec![vec![0; SIDE + 1]; SIDE + 1];
        for (row, column) in iproduct!(0..SIDE, 0..SIDE) {
            let around = sums[row][column + 1] + sums[row + 1][column] - sums[row][column];
            sums[row + 1][column + 1] = around + i64::from(rows[row][column] == '#');
        }
        let above = |row: usize, it: &Range<usize>| sums[row][it.end] - sums[row][it.start];
        let sum = |[rows, columns]: &[Range<usize>; 2]| {
            above(rows.end, columns) - above(rows.start, columns)
        };
        boxes.iter().map(sum).sum()
    });
}

pub fn walking() {
    let (grid, rows) = &map(SIDE, 0.3);
    let is_open = |&to: &[usize; 2]| grid[to] == '.';
    let is_plainly_open = |&[row, column]: &[usize; 2]| rows[row][column] == '.';
    let open_sides = || sum_over_cells(|at| beside(at, rows.len()).filter(is_plainly_open).count());
    race(
        "neighbours",
        || sum_over_cells(|at| grid.neighbours(at, Faces).filter(is_open).count()),
        open_sides,
    );
    let offsets = |at| {
        Heading::ALL
            .into_iter()
            .filter_map(move |way| grid.offset(at, way))
    };
    race(
        "offset",
        || sum_over_cells(|at| offsets(at).filter(is_open).count()),
        open_sides,
    );
    let steps = |at| (0..4).filter_map(move |way| grid.step(at, Faces, way));
    race(
        "step",
        || sum_over_cells(|at| steps(at).filter(is_open).count()),
        open_sides,
    );
    let below = |[row, column]: [usize; 2]| (row + 1..SIDE).map(move |row| [row, column]);
    race(
        "ray",
        || sum_over_cells(|at| grid.ray(at, Heading::Down).take_while(is_open).count()),
        || sum_over_cells(|at| below(at).take_while(is_plainly_open).count()),
    );
}
