//! Union-find over runs of cells.
//!
//! Where a move goes one step along the last axis, a run of open cells is connected as it stands.
//! Any other move lays one row over another, and two runs need joining only where they start to
//! overlap. Those places are found 64 cells at a time.

use super::runs::Runs;
use super::Components;
use crate::bits::{ones, Bits};
use crate::neighbours::wrap_around;
use crate::{space, Grid, Moves, Neighbours, Wrap};

/// `joins` must be an equivalence among the open cells.
pub fn group<T, const N: usize>(
    grid: &Grid<T, N>,
    moves: impl Moves<N>,
    is_open: impl Fn(&T) -> bool,
    joins: impl Fn(&T, &T) -> bool,
) -> Components<N> {
    let (shape, cells) = (grid.shape(), grid.cells());
    let columns = shape.last().copied().unwrap_or(1);
    let offsets = one_way_offsets(moves);
    let left = std::array::from_fn(|axis| -isize::from(axis + 1 == N));
    let has_runs = offsets.contains(&left);

    let open = Bits::new(cells, is_open);
    let joins_next = Bits::from_pairs(cells, |cell, next| has_runs && joins(cell, next));
    let runs = Runs::new(open, joins_next, [cells.len(), columns]);

    let mut links: Vec<u32> = (0..runs.count).collect();
    let mut row = [0; N];
    for first in (0..cells.len()).step_by(columns.max(1)) {
        for &offset in &offsets {
            for [from, to, length] in overlays(shape, row, offset, moves.wraps()) {
                // The runs themselves stand for a step to the left, except over the edge.
                if offset == left && first + from == to + 1 {
                    continue;
                }
                each_overlap(&runs, first + from, to, length, |from, to| {
                    if joins(&cells[from], &cells[to]) {
                        unite(&mut links, runs.number(from), runs.number(to));
                    }
                });
            }
        }
        next_row(&mut row, shape);
    }

    // In reading order, a run's link has already been turned into a label.
    let mut count = 0;
    for run in 0..links.len() {
        let link = links[run] as usize;
        let earlier_label = links[link];
        links[run] = if link == run { count } else { earlier_label };
        count += u32::from(link == run);
    }
    let mut sizes = vec![0; count as usize];
    runs.count_cells(|run, cells| sizes[links[run as usize] as usize] += cells);
    Components {
        shape,
        runs,
        labels: links,
        sizes,
    }
}

/// A move and its opposite connect the same cells, so the backward one stands for both.
fn one_way_offsets<const N: usize>(moves: impl Moves<N>) -> Vec<[isize; N]> {
    let backward = |offset: [isize; N]| match offset.contains(&isize::MIN) {
        true => offset,
        false => offset.min(offset.map(|step| -step)),
    };
    let offsets = (0..moves.directions()).map(|direction| backward(moves.offset(direction)));
    let mut offsets: Vec<_> = offsets.filter(|offset| *offset != [0; N]).collect();
    offsets.sort_unstable();
    offsets.dedup();
    offsets
}

fn next_row<const N: usize>(row: &mut [usize; N], shape: [usize; N]) {
    for axis in (0..N.saturating_sub(1)).rev() {
        row[axis] += 1;
        if row[axis] < shape[axis] {
            return;
        }
        row[axis] = 0;
    }
}

/// Where `offset` takes the row that starts at `row`, as two stretches that may be empty. Each is
/// its first column, the number of the cell where that lands, and its length.
#[inline]
fn overlays<const N: usize>(
    shape: [usize; N],
    row: [usize; N],
    mut offset: [isize; N],
    wraps: [bool; N],
) -> [[usize; 3]; 2] {
    const EMPTY: [usize; 3] = [0; 3];
    let (columns, shift) = (shape[N - 1], std::mem::take(&mut offset[N - 1]));
    let Some(target) = Neighbours::new(shape, row, Wrap([offset], wraps)).toward(0) else {
        return [EMPTY; 2];
    };
    let target = space::index(shape, target);
    if wraps[N - 1] {
        let shift = wrap_around(0, shift as i128, columns);
        return [
            [0, target + shift, columns - shift],
            [columns - shift, target, shift],
        ];
    }
    let gap = shift.unsigned_abs().min(columns);
    match shift < 0 {
        true => [[gap, target, columns - gap], EMPTY],
        false => [[0, target + gap, columns - gap], EMPTY],
    }
}

/// Lays `length` cells from `from` over those from `to`, and visits a pair of cells for each pair
/// of runs that overlap.
#[inline]
fn each_overlap(
    runs: &Runs,
    from: usize,
    to: usize,
    length: usize,
    mut visit: impl FnMut(usize, usize),
) {
    for done in (0..length).step_by(64) {
        let (from, to) = (from + done, to + done);
        let inside = u64::MAX >> (64 - (length - done).min(64));
        let both_open = runs.open.window(from) & runs.open.window(to) & inside;
        let either_starts =
            runs.firsts.window(from) | runs.firsts.window(to) | u64::from(done == 0);
        for place in ones(both_open & either_starts) {
            visit(from + place, to + place);
        }
    }
}

/// Every run points at an earlier one, so each root is the first run of its component.
#[inline]
fn unite(links: &mut [u32], a: u32, b: u32) {
    let (a, b) = (root(links, a), root(links, b));
    links[a.max(b) as usize] = a.min(b);
}

/// Follows links to the root, shortening the path on the way.
#[inline]
fn root(links: &mut [u32], run: u32) -> u32 {
    // Most paths are short. Two steps without a test spare most of the mispredicted branches.
    let mut root = links[links[run as usize] as usize];
    while links[root as usize] != root {
        links[root as usize] = links[links[root as usize] as usize];
        root = links[root as usize];
    }
    links[run as usize] = root;
    root
}
