//! The search over cells has its own loop, so it is compared with a textbook queue.

use std::collections::{BTreeMap, VecDeque};

use fastrand::Rng;
use grid_core::{bfs, Faces, Grid, King, Moves, OrStay, Wrap};
use itertools::Itertools;

use crate::{for_seeds, naive};

fn check<const N: usize>(rng: &mut Rng, longest: usize, moves: impl Moves<N>) {
    let shape = [(); N].map(|()| rng.usize(1..=longest));
    let open = Grid::from_fn(shape, |_| rng.u8(..10) < 7);
    let [goal, start, other] = [(); 3].map(|()| shape.map(|length| rng.usize(..length)));
    // Only a search from one cell can begin with a corridor.
    let starts = [start, if rng.bool() { start } else { other }];

    let mut queue: VecDeque<_> = starts.into_iter().unique().collect();
    let mut routes: BTreeMap<_, _> = starts.map(|start| (start, vec![start])).into();
    let mut order = Vec::new();
    while let Some(from) = queue.pop_front() {
        order.push(from);
        for to in naive::targets(shape, from, moves).into_iter().flatten() {
            if open[to] && !routes.contains_key(&to) {
                routes.insert(to, [&routes[&from][..], &[to]].concat());
                queue.push_back(to);
            }
        }
    }

    let search = || open.bfs(starts, moves, |&open| open);
    let expected = routes.get(&goal).cloned();
    assert_eq!(
        search().layers().flat_map(|(_, cells)| cells).collect_vec(),
        order
    );
    assert_eq!(
        search().route_to(|at| at == goal).map(|it| it.states),
        expected
    );
    assert_eq!(search().routes().to(goal).map(|it| it.states), expected);

    let moves_made = expected.as_ref().map(|route| route.len() as u64 - 1);
    assert_eq!(search().distance_to(|at| at == goal), moves_made);

    let general = bfs(shape, starts, |at| {
        open.neighbours(at, moves).filter(|&to| open[to])
    });
    let [by_cells, by_states] = [
        search().all_routes_to(|at| at == goal),
        general.all_routes_to(|at| at == goal),
    ]
    .map(|all| all.map(|all| (all.states().to_vec(), all.count())));
    assert_eq!(by_cells, by_states);
}

#[test]
fn routes_and_layers_are_those_of_a_queue() {
    for_seeds(100, |rng| {
        check::<1>(rng, 9, Faces);
        check::<2>(rng, 9, Faces);
        check::<2>(rng, 9, OrStay(King));
        check::<3>(rng, 4, Faces);
        let offsets = [(); 3].map(|()| [rng.isize(-7..=7), rng.isize(-2..=2)]);
        let moves = Wrap(offsets, [rng.bool(), rng.bool()]);
        check(rng, 6, moves);
    });
}

#[test]
fn directions_may_outnumber_the_values_of_a_byte() {
    let far_too_long = (0..260).map(|length| [100 + length, 0]);
    let moves = far_too_long.chain([[0, 1], [1, 0], [-1, 0]]).collect_vec();
    for_seeds(20, |rng| check(rng, 5, &moves[..]));
}
