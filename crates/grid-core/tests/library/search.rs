use std::collections::BTreeMap;

use fastrand::Rng;
use grid_core::{bfs, bfs01, dijkstra, timed_bfs, timed_dijkstra};
use grid_core::{Bool, Faces, Grid, Hashed, Route, Rules, Search, Space};
use itertools::Itertools;

use crate::{for_seeds, naive};

/// A directed graph with loops, parallel moves, and any number of starts and goals.
struct Graph {
    moves: Vec<Vec<(usize, u64)>>,
    starts: Vec<usize>,
    goals: Vec<usize>,
}

impl Graph {
    fn random(rng: &mut Rng, cost: impl Fn(&mut Rng) -> u64) -> Self {
        let size = rng.usize(1..30);
        let mut some_states = || (0..rng.usize(..4)).map(|_| rng.usize(..size)).collect_vec();
        let (starts, goals) = (some_states(), some_states());
        let moves = (0..size)
            .map(|_| {
                (0..rng.usize(..5))
                    .map(|_| (rng.usize(..size), cost(rng)))
                    .collect()
            })
            .collect();
        Self {
            moves,
            starts,
            goals,
        }
    }

    fn check_route(&self, route: &Route<usize>, distance: u64) {
        let cost = |(&from, &to): (&usize, &usize)| {
            let parallel = self.moves[from].iter().filter(|&&(target, _)| target == to);
            parallel
                .map(|&(_, cost)| cost)
                .min()
                .expect("the move exists")
        };
        assert!(self.starts.contains(&route.states[0]));
        assert_eq!(
            route.states.iter().tuple_windows().map(cost).sum::<u64>(),
            distance
        );
        assert_eq!(route.distance, distance);
    }

    fn check_every_question<S, R>(&self, search: impl Fn() -> Search<S, R>)
    where
        S: Space<State = usize>,
        R: Rules<usize>,
    {
        let expected = naive::distances(self.starts.clone(), |&from| self.moves[from].clone());
        let (distances, routes) = (search().distances(), search().routes());
        assert_eq!(distances.iter().collect::<BTreeMap<_, _>>(), expected);
        assert_eq!(distances.max(), expected.values().copied().max());
        for state in 0..self.moves.len() {
            assert_eq!(distances.to(state), expected.get(&state).copied());
            assert_eq!(routes.to(state).is_some(), expected.contains_key(&state));
            if let Some(route) = routes.to(state) {
                assert_eq!(route.states.last(), Some(&state));
                self.check_route(&route, expected[&state]);
            }
        }

        let is_goal = |state| self.goals.contains(&state);
        let nearest = self
            .goals
            .iter()
            .filter_map(|goal| expected.get(goal))
            .copied()
            .min();
        assert_eq!(search().distance_to(is_goal), nearest);
        let route = search().route_to(is_goal);
        assert_eq!(route.is_some(), nearest.is_some());
        if let Some((route, nearest)) = route.zip(nearest) {
            assert!(is_goal(*route.states.last().unwrap()));
            self.check_route(&route, nearest);
        }

        let by_distance = expected
            .iter()
            .map(|(&state, &distance)| (distance, state))
            .into_group_map();
        let layers = search().layers().update(|(_, states)| states.sort());
        assert_eq!(
            layers.collect_vec(),
            by_distance.into_iter().sorted().collect_vec()
        );
    }
}

#[test]
fn bfs_answers_like_the_naive_search() {
    for_seeds(300, |rng| {
        let graph = Graph::random(rng, |_| 1);
        let moves = |from: usize| graph.moves[from].iter().map(|&(to, _)| to);
        graph.check_every_question(|| bfs(graph.moves.len(), graph.starts.clone(), moves));
    });
}

#[test]
fn bfs01_answers_like_the_naive_search() {
    for_seeds(300, |rng| {
        let graph = Graph::random(rng, |rng| rng.u64(0..=1));
        let moves = |from: usize| graph.moves[from].iter().map(|&(to, cost)| (to, cost == 1));
        graph.check_every_question(|| bfs01(graph.moves.len(), graph.starts.clone(), moves));
    });
}

#[test]
fn dijkstra_answers_like_the_naive_search_at_every_scale_of_cost() {
    for_seeds(600, |rng| {
        let widest = *rng.choice(&[2, 7, 13, 59]).unwrap();
        let graph = Graph::random(rng, |rng| rng.u64(..) >> (64 - rng.u32(1..=widest)));
        let moves = |from: usize| graph.moves[from].clone();
        graph.check_every_question(|| dijkstra(graph.moves.len(), graph.starts.clone(), moves));
    });
}

#[test]
fn hashed_states_answer_like_the_naive_search() {
    for_seeds(200, |rng| {
        // Each question gets a space of its own, so that its tables have to grow.
        let spaces = [(); 5].map(|()| Hashed::new());
        let turn = std::cell::Cell::new(0);
        let space = || &spaces[turn.replace(turn.get() + 1) % spaces.len()];
        let weighted_first = rng.bool();
        for is_weighted in [weighted_first, !weighted_first] {
            let graph = Graph::random(rng, |rng| if is_weighted { rng.u64(..200) } else { 1 });
            let (starts, moves) = (
                || graph.starts.clone(),
                |from: usize| graph.moves[from].clone(),
            );
            let targets = |from| moves(from).into_iter().map(|(to, _)| to);
            match is_weighted {
                true => graph.check_every_question(|| dijkstra(space(), starts(), moves)),
                false => graph.check_every_question(|| bfs(space(), starts(), targets)),
            }
        }
    });
}

#[test]
fn hashed_states_are_numbered_in_the_order_of_their_first_appearance() {
    let (space, mut numbers) = (&Hashed::new(), BTreeMap::new());
    let mut rng = Rng::with_seed(1);
    for _ in 0..30_000 {
        let (state, fresh) = ((rng.u64(..100) << 57, [rng.u8(..200); 9]), numbers.len());
        assert_eq!(
            space.index_of(state),
            Some(*numbers.entry(state).or_insert(fresh))
        );
    }
    assert!(numbers
        .iter()
        .all(|(&state, &number)| space.state_at(number) == state));
    assert_eq!(space.state_count(), Some(numbers.len()));
}

#[test]
#[should_panic(expected = "`Hashed` cannot be part of a tuple")]
fn hashed_states_are_refused_as_part_of_a_space() {
    let _ = bfs((2, &Hashed::new()), [(0, 'a')], |state| [state]);
}

#[test]
fn timed_searches_hear_each_distance_and_take_start_costs() {
    for_seeds(300, |rng| {
        let Graph { moves, starts, .. } = Graph::random(rng, |rng| rng.u64(..100));
        let starts = starts
            .iter()
            .map(|&start| (start, rng.u64(..300)))
            .collect_vec();
        let outside = moves.len();
        for is_weighted in [false, true] {
            let priced = |&(to, cost), unit| (to, if is_weighted { cost } else { unit });
            let mut expected = naive::distances([outside], |&from| match moves.get(from) {
                Some(moves) => moves.iter().map(|it| priced(it, 1)).collect(),
                None => starts.iter().map(|it| priced(it, 0)).collect(),
            });
            expected.remove(&outside);

            let mut heard = Vec::new();
            let mut listen = |from: usize, distance| {
                heard.push((from, distance));
                moves[from].iter().copied()
            };
            let distances = match is_weighted {
                true => timed_dijkstra(outside, starts.clone(), listen).distances(),
                false => {
                    let targets = |from, distance| listen(from, distance).map(|(to, _)| to);
                    timed_bfs(outside, starts.iter().map(|it| it.0), targets).distances()
                }
            };
            assert!(distances.iter().eq(expected.clone()));
            assert!(heard.into_iter().sorted().eq(expected));
        }
    });
}

#[test]
fn four_parts_and_flags_are_numbered_in_order() {
    let space = (2, Bool, [3], Bool);
    let states = itertools::iproduct!(0..2, [false, true], [[0], [1], [2]], [false, true]);
    assert_eq!(space.state_count(), Some(24));
    for (index, state) in states.enumerate() {
        assert_eq!(
            (space.index_of(state), space.state_at(index)),
            (Some(index), state)
        );
    }
    assert_eq!(space.index_of((0, true, [3], false)), None);
}

#[test]
fn a_search_over_cells_enters_only_open_ones() {
    for_seeds(150, |rng| {
        let shape: [usize; 3] = std::array::from_fn(|_| rng.usize(1..4));
        let open = Grid::from_fn(shape, |_| rng.u8(..10) < 7);
        let starts = [(); 2].map(|()| shape.map(|length| rng.usize(..length)));
        let expected = naive::distances(starts, |&from| {
            let faces = naive::around(shape, from, 1).into_iter();
            faces.filter(|&to| open[to]).map(|to| (to, 1)).collect()
        });
        let search = || open.bfs(starts, Faces, |&open| open);
        assert_eq!(
            search().distances().to_grid(),
            Grid::from_fn(shape, |at| expected.get(&at).copied())
        );
        assert_eq!(
            search().layers().flat_map(|(_, cells)| cells).count(),
            expected.len()
        );
    });
}

#[test]
fn ties_go_to_the_earliest_moves() {
    let room = Grid::filled([2, 3], ());
    let route = room
        .bfs([[0, 0]], Faces, |_| true)
        .route_to(|at| at == [1, 2]);
    assert_eq!(route.unwrap().states, [[0, 0], [0, 1], [0, 2], [1, 2]]);
}

#[test]
fn a_goal_is_not_expanded() {
    // The move from 3 would leave the space.
    assert_eq!(bfs(4, [0], |n| [n + 1]).distance_to(|n| n == 3), Some(3));
    assert_eq!(
        dijkstra(4, [0], |n| [(n + 1, 5)]).distance_to(|n| n == 3),
        Some(15)
    );
}

#[test]
fn a_long_route_needs_no_stack() {
    let corridor = Grid::filled([300_000], ());
    let route = corridor
        .bfs([[0]], Faces, |_| true)
        .route_to(|at| at == [299_999]);
    assert_eq!(route.unwrap().states.len(), 300_000);
}

#[test]
fn a_detour_may_overflow() {
    let moves = [
        vec![(1, 5)],
        vec![(2, u64::MAX), (3, 1)],
        vec![],
        vec![(2, u64::MAX - 8)],
    ];
    let distances = dijkstra(4, [0], |from| moves[from].clone()).distances();
    assert_eq!(distances.to(2), Some(u64::MAX - 2));
}

#[test]
#[should_panic(expected = "a distance overflows a u64")]
fn an_overflowing_distance_panics() {
    dijkstra(3, [0], |n| [(n + 1, 1 << 63)]).distance_to(|n| n == 2);
}

#[test]
#[should_panic(expected = "(1, 2) is outside the bounds (5, 2)")]
fn a_move_out_of_the_space_panics() {
    bfs((5, 2), [(1, 0)], |(at, fuel)| [(at, fuel + 1)]).distances();
}

#[test]
#[should_panic(expected = "overflows")]
fn an_overflowing_state_count_panics() {
    let _ = bfs((usize::MAX / 2 + 1, 2), [], |state| [state]);
}

#[test]
#[should_panic(expected = "a search takes at most 4294967294")]
fn too_many_states_are_refused_before_allocating() {
    let _ = dijkstra(usize::MAX, [], |state| [(state, 1)]);
}
