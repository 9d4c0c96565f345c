//! The workloads as a practised contestant writes them: flat arrays, 32-bit queue entries, and a
//! border of walls in place of bounds checks.

use std::cmp::Reverse;
use std::collections::{BinaryHeap, VecDeque};

use grid_core::{Grid, Space};

use crate::workloads::{enter, KEY_SETS, WALL};

/// A grid inside a border one cell thick.
pub struct Padded<const N: usize> {
    pub cells: Vec<u8>,
    /// What each move adds to an index, backward and forward along each axis.
    pub steps: [[isize; 2]; N],
    pub start: usize,
    pub goal: usize,
}

impl<const N: usize> Padded<N> {
    pub fn new(grid: &Grid<u8, N>, border: u8) -> Self {
        let shape = grid.shape().map(|length| length + 2);
        let inner = |at: [usize; N]| grid.get(at.map(|index| index.wrapping_sub(1)));
        let stride = |axis: usize| shape[axis + 1..].iter().product::<usize>() as isize;
        Self {
            cells: Grid::from_fn(shape, |at| *inner(at).unwrap_or(&border))
                .cells()
                .to_vec(),
            steps: std::array::from_fn(|axis| [-stride(axis), stride(axis)]),
            start: shape.index_of([1; N]).unwrap(),
            goal: shape.index_of(grid.shape()).unwrap(),
        }
    }
}

pub fn maze<const N: usize>(maze: &Padded<N>) -> Option<u64> {
    let mut distances = vec![u32::MAX; maze.cells.len()];
    let mut queue = VecDeque::from([maze.start as u32]);
    distances[maze.start] = 0;
    while let Some(at) = queue.pop_front() {
        let at = at as usize;
        let distance = distances[at];
        if at == maze.goal {
            return Some(distance.into());
        }
        for steps in maze.steps {
            for to in steps.map(|step| at.wrapping_add_signed(step)) {
                if maze.cells[to] != WALL && distances[to] == u32::MAX {
                    distances[to] = distance + 1;
                    queue.push_back(to as u32);
                }
            }
        }
    }
    None
}

pub fn vault(vault: &Padded<2>) -> Option<u64> {
    let [[up, down], [left, right]] = vault.steps;
    let mut distances = vec![u32::MAX; vault.cells.len() * KEY_SETS];
    let mut queue = VecDeque::from([(vault.start * KEY_SETS) as u32]);
    distances[vault.start * KEY_SETS] = 0;
    while let Some(state) = queue.pop_front() {
        let state = state as usize;
        let (at, keys, distance) = (state / KEY_SETS, state % KEY_SETS, distances[state]);
        if at == vault.goal {
            return Some(distance.into());
        }
        for step in [up, left, right, down] {
            let to = at.wrapping_add_signed(step);
            let Some(keys) = enter(vault.cells[to], keys) else {
                continue;
            };
            let next = to * KEY_SETS + keys;
            if distances[next] == u32::MAX {
                distances[next] = distance + 1;
                queue.push_back(next as u32);
            }
        }
    }
    None
}

pub fn tolls(tolls: &Padded<2>) -> Option<u64> {
    let [[up, down], [left, right]] = tolls.steps;
    let mut distances = vec![u32::MAX; tolls.cells.len()];
    // Distance and index share one word, which makes the heap's comparisons cheap.
    let mut heap = BinaryHeap::from([Reverse(tolls.start as u64)]);
    distances[tolls.start] = 0;
    while let Some(Reverse(entry)) = heap.pop() {
        let (distance, at) = ((entry >> 32) as u32, entry as u32 as usize);
        if distance > distances[at] {
            continue;
        }
        if at == tolls.goal {
            return Some(distance.into());
        }
        for step in [up, left, right, down] {
            let to = at.wrapping_add_signed(step);
            let total = distance + u32::from(tolls.cells[to]);
            if tolls.cells[to] != WALL && total < distances[to] {
                distances[to] = total;
                heap.push(Reverse(u64::from(total) << 32 | to as u64));
            }
        }
    }
    None
}
