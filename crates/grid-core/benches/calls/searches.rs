//! Many small searches, and connected cells. The benchmark `search` has the large searches.

use std::cmp::Reverse;
use std::collections::{BinaryHeap, HashSet, VecDeque};

use grid_core::{bfs, dijkstra, Faces, Grid, Hashed};

use crate::{beside, map, race};

const CASES: usize = 200_000;

/// The size of each island, from a search at its first cell.
fn plain_islands(rows: &[Vec<char>]) -> Vec<usize> {
    let side = rows.len();
    let (mut seen, mut sizes) = (vec![vec![false; side]; side], Vec::new());
    for (row, column) in itertools::iproduct!(0..side, 0..side) {
        if rows[row][column] == '#' || std::mem::replace(&mut seen[row][column], true) {
            continue;
        }
        let (mut queue, mut size) = (VecDeque::from([[row, column]]), 0);
        while let Some(at) = queue.pop_front() {
            size += 1;
            for [row, column] in beside(at, side) {
                if rows[row][column] == '.' && !std::mem::replace(&mut seen[row][column], true) {
                    queue.push_back([row, column]);
                }
            }
        }
        sizes.push(size);
    }
    sizes
}

/// The same with a search of grid-core's, which gives the island's cells in layers.
fn islands<L>(grid: &Grid<char, 2>, layers: impl Fn([usize; 2]) -> L) -> Vec<usize>
where
    L: Iterator<Item = (u64, Vec<[usize; 2]>)>,
{
    let (mut seen, mut sizes) = (grid.map(|&cell| cell == '#'), Vec::new());
    for start in grid.positions() {
        if !seen[start] {
            let cells = layers(start).flat_map(|(_, cells)| cells);
            sizes.push(cells.inspect(|&at| seen[at] = true).count());
        }
    }
    sizes
}

fn roads(case: usize, from: usize) -> [(usize, u64); 2] {
    [1, 2].map(|gap| ((from + gap) % 6, ((case + from) * gap % 1000) as u64))
}

fn plain_dijkstra(case: usize) -> Option<u64> {
    let (mut best, mut heap) = (vec![u64::MAX; 6], BinaryHeap::from([Reverse((0, 0))]));
    best[0] = 0;
    while let Some(Reverse((distance, from))) = heap.pop() {
        if from == 5 {
            return Some(distance);
        }
        for (to, cost) in roads(case, from) {
            if distance + cost < best[to] {
                best[to] = distance + cost;
                heap.push(Reverse((best[to], to)));
            }
        }
    }
    None
}

/// Hops of 1 and 2 from `start` to 5 places on, with any set of what was seen.
fn plain_hops(start: usize, mut is_new: impl FnMut(usize) -> bool) -> Option<u64> {
    let mut queue = VecDeque::from([(start, 0)]);
    while let Some((from, distance)) = queue.pop_front() {
        if from == start + 5 {
            return Some(distance);
        }
        let ahead = [from + 1, from + 2].into_iter().filter(|&to| is_new(to));
        queue.extend(ahead.map(|to| (to, distance + 1)));
    }
    None
}

pub fn small() {
    let each_case =
        |answer: &dyn Fn(usize) -> Option<u64>| (0..CASES).map(answer).sum::<Option<u64>>();
    race(
        "dijkstra on six states, 200,000 times",
        || each_case(&|case| dijkstra(6, [0], |from| roads(case, from)).distance_to(|at| at == 5)),
        || each_case(&plain_dijkstra),
    );
    let hops = |from: usize| [from + 1, from + 2];
    race(
        "bfs on ten states, 200,000 times",
        || each_case(&|case| bfs(10, [case % 2], hops).distance_to(|at| at == case % 2 + 5)),
        || {
            each_case(&|case| {
                let mut seen = vec![false; std::hint::black_box(10)];
                plain_hops(case % 2, |to| !std::mem::replace(&mut seen[to], true))
            })
        },
    );
    let large = Hashed::new();
    bfs(&large, [0], hops).distance_to(|at| at == 1_000_000);
    race(
        "the same on a Hashed of a million",
        || each_case(&|case| bfs(&large, [case], hops).distance_to(|at| at == case + 5)),
        || {
            each_case(&|case| {
                let mut seen = HashSet::new();
                plain_hops(case, |to| seen.insert(to))
            })
        },
    );

    let (grid, rows) = &map(500, 0.6);
    let moves = |at| grid.neighbours(at, Faces).filter(|&to| grid[to] == '.');
    race(
        "bfs from each island of 500 × 500",
        || islands(grid, |start| bfs(grid.shape(), [start], moves).layers()),
        || plain_islands(rows),
    );
    race(
        "grid.bfs from each island of 500 × 500",
        || {
            islands(grid, |start| {
                grid.bfs([start], Faces, |&cell| cell == '.').layers()
            })
        },
        || plain_islands(rows),
    );
}

pub fn connected() {
    let (grid, rows) = &map(1000, 0.6);
    race(
        "components",
        || grid.components(Faces, |&cell| cell == '.').sizes().to_vec(),
        || plain_islands(rows),
    );
    race(
        "flood_fill from each island",
        || {
            let mut grid = grid.clone();
            let mut fill = |at| (grid[at] == '.').then(|| grid.flood_fill(at, Faces, '#'));
            itertools::iproduct!(0..1000, 0..1000)
                .filter_map(|at| fill(at.into()))
                .collect()
        },
        || plain_islands(rows),
    );
}
