//! The workloads, written as the documentation teaches.

use grid_core::{Faces, Grid};

use crate::workloads::{enter, KEY_SETS, WALL};

pub fn maze<const N: usize>(maze: &Grid<u8, N>) -> Option<u64> {
    let goal = maze.shape().map(|length| length - 1);
    maze.bfs([[0; N]], Faces, |&cell| cell != WALL)
        .distance(goal)
}

pub fn distance_map(maze: &Grid<u8, 2>) -> Option<u64> {
    let goal = maze.shape().map(|length| length - 1);
    maze.bfs([[0, 0]], Faces, |&cell| cell != WALL)
        .distances()
        .to(goal)
}

pub fn vault(vault: &Grid<u8, 2>) -> Option<u64> {
    let goal = vault.shape().map(|length| length - 1);
    let search = vault.bfs_with(KEY_SETS, [([0, 0], 0)], Faces, |keys, &cell| {
        enter(cell, keys)
    });
    search.distance_to(|(at, _)| at == goal)
}

pub fn tolls(tolls: &Grid<u8, 2>) -> Option<u64> {
    let goal = tolls.shape().map(|length| length - 1);
    let search = tolls.dijkstra([[0, 0]], Faces, |&toll| u64::from(toll));
    search.distance(goal)
}
