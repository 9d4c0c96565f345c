use std::collections::BTreeSet;

use fastrand::Rng;
use grid_core::{Components, Faces, Grid, King, Moves, Wrap};
use itertools::Itertools;

use crate::{for_seeds, naive};

type Cell = [usize; 2];

/// A grid of three colours, and a few moves that need not be reversible.
fn puzzle(rng: &mut Rng) -> (Grid<u8, 2>, Vec<[isize; 2]>) {
    let grid = Grid::from_fn([rng.usize(1..6), rng.usize(1..6)], |_| rng.u8(..4).min(2));
    let moves = (0..rng.usize(..5)).map(|_| [rng.isize(-1..=1), rng.isize(-2..=2)]);
    (grid, moves.collect())
}

fn is_move(moves: &[[isize; 2]], from: Cell, to: Cell) -> bool {
    moves.contains(&[0, 1].map(|axis| to[axis] as isize - from[axis] as isize))
}

fn reach(shape: Cell, start: Cell, leads: impl Fn(Cell, Cell) -> bool) -> BTreeSet<Cell> {
    let targets = |&from: &Cell| {
        let cells = naive::positions(shape).into_iter();
        cells
            .filter(|&to| leads(from, to))
            .map(|to| (to, 0))
            .collect()
    };
    naive::distances([start], targets).into_keys().collect()
}

/// A cell is open if it joins itself.
fn check(
    found: Components<2>,
    shape: Cell,
    moves: &[[isize; 2]],
    joins: impl Fn(Cell, Cell) -> bool,
) {
    let linked = |a, b| joins(a, b) && (is_move(moves, a, b) || is_move(moves, b, a));
    let mut expected: Vec<BTreeSet<Cell>> = Vec::new();
    for at in naive::positions(shape) {
        if joins(at, at) && !expected.iter().any(|cells| cells.contains(&at)) {
            expected.push(reach(shape, at, linked));
        }
        assert_eq!(
            found.label(at),
            expected.iter().position(|cells| cells.contains(&at))
        );
    }
    assert_eq!(
        found.sizes(),
        expected.iter().map(BTreeSet::len).collect_vec()
    );
    let listed = found.fold(Vec::new(), |cells, at| [cells, vec![at]].concat());
    assert_eq!(
        listed,
        expected.into_iter().map(Vec::from_iter).collect_vec()
    );
}

#[test]
fn components_and_regions_match_naive_floods() {
    for_seeds(300, |rng| {
        let (grid, moves) = puzzle(rng);
        let (shape, moves) = (grid.shape(), &moves[..]);
        check(
            grid.components(moves, |&cell| cell > 0),
            shape,
            moves,
            |a, b| grid[a] > 0 && grid[b] > 0,
        );
        check(grid.regions(moves), shape, moves, |a, b| grid[a] == grid[b]);
    });
}

/// Compares with labels that spread along every move, both ways, until nothing changes.
fn check_by_spreading<const N: usize>(rng: &mut Rng, shape: [usize; N], moves: impl Moves<N>) {
    let walls = rng.choice([2, 30, 60]).unwrap();
    let grid = Grid::from_fn(shape, |_| rng.u8(..100) >= walls);
    let cells = naive::positions(shape);
    let links = cells.iter().flat_map(|&from| {
        let targets = naive::targets(shape, from, moves).into_iter().flatten();
        targets.map(move |to| (from, to))
    });
    let links = links.filter(|&(a, b)| grid[a] == grid[b]).collect_vec();
    let mut first = Grid::from_fn(shape, |at| at);
    while links.iter().any(|&(a, b)| first[a] != first[b]) {
        for &(a, b) in links.iter().chain(links.iter().rev()) {
            let least = first[a].min(first[b]);
            (first[a], first[b]) = (least, least);
        }
    }

    let open_ones = (grid.components(moves, |&open| open), false);
    for (found, has_walls) in [open_ones, (grid.regions(moves), true)] {
        let counts = |&at: &[usize; N]| has_walls || grid[at];
        let sizes = cells
            .iter()
            .copied()
            .filter(counts)
            .counts_by(|at| first[at]);
        let (firsts, sizes): (Vec<_>, Vec<_>) = sizes.into_iter().sorted().unzip();
        assert_eq!(found.sizes(), sizes);
        for &at in &cells {
            assert_eq!(found.label(at), firsts.binary_search(&first[at]).ok());
        }
    }
}

#[test]
fn runs_join_across_words_edges_and_levels() {
    for_seeds(60, |rng| {
        let (rows, columns) = (
            rng.usize(1..4),
            rng.choice([0, 1, 2, 63, 64, 65, 130]).unwrap(),
        );
        let wraps = [rng.bool(), rng.bool()];
        let offsets = [[0, 1], [rng.isize(-4..4), rng.isize(-140..140)], [1, -1]];
        let some = &offsets[rng.usize(..2)..];
        check_by_spreading(rng, [rows, columns], Wrap(Faces, wraps));
        check_by_spreading(rng, [rows, columns], Wrap(some, wraps));
        check_by_spreading(rng, [columns], Wrap(Faces, [wraps[0]]));
        check_by_spreading(
            rng,
            [3, rows, columns % 7],
            Wrap(King, [wraps[0], false, wraps[1]]),
        );
        check_by_spreading(rng, [], Faces);
    });
}

#[test]
fn flood_fill_paints_what_a_naive_flood_reaches() {
    for_seeds(300, |rng| {
        let (before, moves) = puzzle(rng);
        let (start, paint) = (
            before.shape().map(|length| rng.usize(..length)),
            rng.u8(..3),
        );
        let flooded = reach(before.shape(), start, |a, b| {
            before[a] == before[b] && is_move(&moves, a, b)
        });

        let mut after = before.clone();
        let changed = after.flood_fill(start, &moves[..], paint);
        for at in before.positions() {
            assert_eq!(
                after[at],
                if flooded.contains(&at) {
                    paint
                } else {
                    before[at]
                }
            );
        }
        assert_eq!(
            changed,
            before
                .positions()
                .filter(|&at| before[at] != after[at])
                .count()
        );
    });
}
