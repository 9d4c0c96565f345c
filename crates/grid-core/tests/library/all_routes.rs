use std::collections::BTreeSet;

use grid_core::{bfs, timed_dijkstra, Faces, Grid, Hashed};
use itertools::Itertools;

use crate::{for_seeds, naive};

const STATES: usize = 6;

/// Every walk from the end of `walk` that ends at its first goal and costs exactly `left`. None
/// meets a state a third time, so they are few, and yet any circle shows as a repeated state.
fn walks(
    moves: &[Vec<(usize, u64)>],
    goals: &[usize],
    walk: Vec<usize>,
    left: u64,
) -> Vec<Vec<usize>> {
    let from = walk[walk.len() - 1];
    if goals.contains(&from) {
        return Vec::from_iter((left == 0).then_some(walk));
    }
    let is_allowed = |to| walk.iter().filter(|&&state| state == to).count() < 2;
    let onward = moves[from]
        .iter()
        .filter(|&&(to, cost)| cost <= left && is_allowed(to));
    onward
        .flat_map(|&(to, cost)| walks(moves, goals, [&walk[..], &[to]].concat(), left - cost))
        .collect()
}

#[test]
fn all_routes_are_those_that_trying_every_walk_finds() {
    for_seeds(1000, |rng| {
        let cheapest = rng.u64(0..=1);
        let mut pairs = |most| {
            let count = rng.usize(1..=most);
            (0..count)
                .map(|_| (rng.usize(..STATES), rng.u64(cheapest..3)))
                .collect_vec()
        };
        let (moves, starts) = ([(); STATES].map(|()| pairs(3)), pairs(3));
        let goals = [rng.usize(..STATES), rng.usize(..STATES)];

        // One more state leads to the starts, at their costs.
        let distances =
            naive::distances([STATES], |&from| moves.get(from).unwrap_or(&starts).clone());
        let nearest = goals.iter().filter_map(|goal| distances.get(goal)).min();
        let expected = nearest.map(|&distance| {
            let starts = starts.iter().unique().filter(|start| start.1 <= distance);
            let all = starts
                .flat_map(|&(start, cost)| walks(&moves, &goals, vec![start], distance - cost));
            let all = all.collect_vec();
            let is_finite = all.iter().all(|walk| walk.iter().all_unique());
            let count = is_finite.then_some(all.len() as u64);
            (
                distance,
                BTreeSet::from_iter(all.concat()),
                count,
                count.map(|it| it % 3),
            )
        });

        let (hashed, is_goal) = (Hashed::new(), |state| goals.contains(&state));
        let moves = |from: usize, _| moves[from].clone();
        for found in [
            timed_dijkstra(STATES, starts.clone(), moves).all_routes_to(is_goal),
            timed_dijkstra(&hashed, starts.clone(), moves).all_routes_to(is_goal),
        ] {
            let found = found.map(|all| {
                assert!(all.states().iter().all_unique());
                let states = all.states().iter().copied().collect();
                (all.distance(), states, all.count(), all.count_modulo(3))
            });
            assert_eq!(found, expected);
        }
    });
}

#[test]
fn a_count_that_overflows_still_has_a_remainder() {
    let across = |side: usize| {
        let town = Grid::filled([side + 1; 2], ());
        let search = town.bfs([[0, 0]], Faces, |_| true);
        search.all_routes_to(|at| at == [side; 2]).unwrap()
    };
    // 66 choose 33, and 68 choose 34.
    assert_eq!(across(33).count(), Some(7_219_428_434_016_265_740));
    assert_eq!(across(34).count(), None);
    let remainder = 28_453_041_475_240_576_740 % u128::from(u64::MAX);
    assert_eq!(across(34).count_modulo(u64::MAX), Some(remainder as u64));
}

#[test]
fn a_start_that_is_a_goal_is_one_route() {
    let all = bfs(1, [0, 0], |n| [n + 1]).all_routes_to(|_| true).unwrap();
    assert_eq!((all.count(), all.count_modulo(1)), (Some(1), Some(0)));
}
