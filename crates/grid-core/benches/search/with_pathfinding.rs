//! The workloads for the `pathfinding` crate, at their best: it gets the padded arrays, small
//! integer states that hash quickly, and successors that do not allocate.

use pathfinding::prelude::{bfs, dijkstra};

use crate::by_hand::Padded;
use crate::workloads::{enter, WALL};

fn open_neighbours<const N: usize>(grid: &Padded<N>, at: u32) -> impl Iterator<Item = u32> + '_ {
    let steps = grid.steps.iter().flatten();
    steps
        .map(move |&step| at.wrapping_add_signed(step as i32))
        .filter(|&to| grid.cells[to as usize] != WALL)
}

pub fn maze<const N: usize>(maze: &Padded<N>) -> Option<u64> {
    let moves = |&at: &u32| open_neighbours(maze, at);
    let route = bfs(&(maze.start as u32), moves, |&at| at as usize == maze.goal)?;
    Some(route.len() as u64 - 1)
}

pub fn vault(vault: &Padded<2>) -> Option<u64> {
    let moves = |&(at, keys): &(u32, u8)| {
        open_neighbours(vault, at)
            .filter_map(move |to| Some((to, enter(vault.cells[to as usize], keys.into())? as u8)))
    };
    let route = bfs(&(vault.start as u32, 0), moves, |&(at, _)| {
        at as usize == vault.goal
    })?;
    Some(route.len() as u64 - 1)
}

pub fn tolls(tolls: &Padded<2>) -> Option<u64> {
    let moves =
        |&at: &u32| open_neighbours(tolls, at).map(|to| (to, u32::from(tolls.cells[to as usize])));
    let (_, distance) = dijkstra(&(tolls.start as u32), moves, |&at| {
        at as usize == tolls.goal
    })?;
    Some(distance.into())
}
