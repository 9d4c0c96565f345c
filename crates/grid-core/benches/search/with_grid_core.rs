//! The workloads, written as the documentation teaches.

use grid_core::{bfs, dijkstra, Faces, Grid};

use crate::workloads::{enter, KEY_SETS, WALL};

pub fn maze<const N: usize>(maze: &Grid<u8, N>) -> Option<u64> {
    let goal = maze.shape().map(|length| length - 1);
    maze.bfs([[0; N]], Faces, |&cell| cell != WALL)
        .distance_to(|at| at == goal)
}

pub fn distance_map(maze: &Grid<u8, 2>) -> Option<u64> {
    let goal = maze.shape().map(|length| length - 1);
    maze.bfs([[0, 0]], Faces, |&cell| cell != WALL)
        .distances()
        .to(goal)
}

pub fn vault(vault: &Grid<u8, 2>) -> Option<u64> {
    let goal = vault.shape().map(|length| length - 1);
    let search = bfs((vault.shape(), KEY_SETS), [([0, 0], 0)], |(at, keys)| {
        vault
            .neighbours(at, Faces)
            .filter_map(move |to| Some((to, enter(vault[to], keys)?)))
    });
    search.distance_to(|(at, _)| at == goal)
}

pub fn tolls(tolls: &Grid<u8, 2>) -> Option<u64> {
    let goal = tolls.shape().map(|length| length - 1);
    let search = dijkstra(tolls.shape(), [[0, 0]], |at| {
        tolls.neighbours(at, Faces).map(|to| (to, tolls[to].into()))
    });
    search.distance_to(|at| at == goal)
}
