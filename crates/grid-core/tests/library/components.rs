use std::collections::BTreeSet;

use fastrand::Rng;
use grid_core::{Components, Grid};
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
