//! The searches that are methods of a grid, against a textbook search. Their sizes lie around each
//! point at which the method changes: a word, a tile, and a search that is no longer small.

use std::cmp::Reverse;
use std::collections::btree_map::Entry;
use std::collections::{BTreeMap, BinaryHeap};
use std::fmt::Debug;

use fastrand::Rng;
use grid_core::{Faces, Grid, Knight, Moves, Reach, Rules, Search, Space, Wrap};
use itertools::Itertools;

use crate::{for_seeds, naive};

/// The states one move on, with the costs. It also hears the time.
type Onward<'a, State> = &'a dyn Fn(State, u64) -> Vec<(State, u64)>;

/// Each state's distance, and its number of shortest routes modulo 1,000 if no move is free.
fn textbook<State: Ord + Copy>(
    starts: &[State],
    moves: Onward<State>,
) -> BTreeMap<State, [u64; 2]> {
    let starts = starts.iter().sorted().dedup();
    let mut heap: BinaryHeap<_> = starts.map(|&start| Reverse((0, start, 1))).collect();
    let mut known = BTreeMap::new();
    while let Some(Reverse((distance, from, mut routes))) = heap.pop() {
        while heap
            .peek()
            .is_some_and(|it| (it.0 .0, it.0 .1) == (distance, from))
        {
            routes = (routes + heap.pop().unwrap().0 .2) % 1000;
        }
        if let Entry::Vacant(entry) = known.entry(from) {
            entry.insert([distance, routes]);
            let moves = moves(from, distance).into_iter();
            heap.extend(moves.map(|(to, cost)| Reverse((distance + cost, to, routes))));
        }
    }
    known
}

/// Asks every question. Routes are counted only if `is_countable`.
fn check<S: Space<State = State>, State: Ord + Copy + Debug, R: Rules<State>>(
    search: impl Fn() -> Search<S, R>,
    (starts, goal): (&[State], Option<State>),
    moves: Onward<State>,
    is_countable: bool,
) {
    let known = textbook(starts, moves);
    let expected = known
        .iter()
        .map(|(&state, it)| (state, it[0]))
        .collect_vec();
    let routes = search().routes();
    assert_eq!(routes.distances().iter().collect_vec(), expected);
    let layers = search()
        .layers()
        .flat_map(|(distance, layer)| layer.into_iter().map(move |it| (it, distance)));
    assert_eq!(layers.sorted().collect_vec(), expected);
    let farthest = expected.iter().map(|it| it.1).max().unwrap_or(0);
    assert_eq!(
        search().reach(),
        Reach {
            count: known.len(),
            farthest
        }
    );

    let Some(goal) = goal else { return };
    let distance = known.get(&goal).map(|it| it[0]);
    assert_eq!(search().distance(goal), distance);
    let route = search().route_to(|it| it == goal);
    assert_eq!(route, routes.to(goal));
    let walked = route.map(|route| {
        assert!(starts.contains(&route.states[0]) && route.states.ends_with(&[goal]));
        route.states.windows(2).fold(0, |time, pair| {
            let taken = moves(pair[0], time).into_iter().find(|it| it.0 == pair[1]);
            time + taken.expect("the move exists").1
        })
    });
    assert_eq!(walked, distance);
    let all = search().all_routes_to(|it| it == goal);
    assert_eq!(all.as_ref().map(|it| it.distance()), distance);
    if is_countable {
        assert_eq!(
            all.and_then(|it| it.count_modulo(1000)),
            known.get(&goal).map(|it| it[1])
        );
    }
}

/// Cells are 0 for a wall, or else 1 to 4.
fn random_grid<const N: usize>(rng: &mut Rng, shape: [usize; N]) -> Grid<u8, N> {
    let walls = rng.choice([0, 1, 10, 30, 50]).unwrap();
    Grid::from_fn(shape, |_| {
        if rng.u8(..100) < walls {
            0
        } else {
            rng.u8(1..=4)
        }
    })
}

fn random_cells<const N: usize>(rng: &mut Rng, shape: [usize; N], count: usize) -> Vec<[usize; N]> {
    let count = if shape.contains(&0) { 0 } else { count };
    (0..count)
        .map(|_| shape.map(|side| rng.usize(..side)))
        .collect()
}

fn check_bfs<const N: usize>(rng: &mut Rng, grid: &Grid<u8, N>, moves: impl Moves<N>) {
    let (shape, count) = (grid.shape(), rng.choice([0, 1, 1, 1, 2, 30]).unwrap());
    let (starts, goal) = (
        random_cells(rng, shape, count),
        random_cells(rng, shape, 1).pop(),
    );
    let targets = |from| naive::targets(shape, from, moves).into_iter().flatten();
    let open = |from| targets(from).filter(|&to| grid[to] > 0);
    let search = || grid.bfs(starts.clone(), moves, |&cell| cell > 0);
    check(
        search,
        (&starts, goal),
        &|from, _| open(from).map(|to| (to, 1)).collect(),
        true,
    );
    for &at in &starts {
        let near = || grid.open_neighbours(at, moves, |&cell| cell > 0);
        assert!(near().eq(open(at)) && near().count() == open(at).count());
    }
}

fn check_the_others<const N: usize>(rng: &mut Rng, grid: &Grid<u8, N>, moves: impl Moves<N>) {
    let shape = grid.shape();
    let [starts, hazards] =
        [rng.usize(1..3), rng.usize(..3)].map(|count| random_cells(rng, shape, count));
    let goal = random_cells(rng, shape, 1).pop();
    let targets = |from| naive::targets(shape, from, moves).into_iter().flatten();
    let open = |from| targets(from).filter(|&to| grid[to] > 0);

    let tolls = rng
        .choice([
            [0, 0, 1, 1],
            [1, 2, 5, 9],
            [1, 30, 1024, 1025],
            [1, 7, 1 << 31, 1 << 40],
        ])
        .unwrap();
    let toll = |&cell: &u8| Some(tolls[usize::from(cell.checked_sub(1)?)]);
    let priced =
        |from, _| Vec::from_iter(targets(from).filter_map(|to| Some((to, toll(&grid[to])?))));
    check(
        || grid.dijkstra(starts.clone(), moves, toll),
        (&starts, goal),
        &priced,
        tolls[0] > 0,
    );
    let by_closure = || grid_core::dijkstra(shape, starts.clone(), |from| priced(from, 0));
    check(by_closure, (&starts, goal), &priced, tolls[0] > 0);

    let danger = textbook(&hazards, &|from, _| open(from).map(|to| (to, 1)).collect());
    let is_safe = |at: &_, time| danger.get(at).map_or(true, |it| time < it[0]);
    let alive = starts
        .iter()
        .copied()
        .filter(|at| is_safe(at, 0))
        .collect_vec();
    let safe = |from, time| {
        open(from)
            .filter(|to| is_safe(to, time + 1))
            .map(|to| (to, 1))
            .collect()
    };
    let search = || grid.flee(starts.clone(), hazards.clone(), moves, |&cell| cell > 0);
    check(search, (&alive, goal), &safe, true);
    check_carrying(rng, grid, moves);
}

/// A wall uses up one of two hammers, and a 4 gives both back.
fn check_carrying<const N: usize>(rng: &mut Rng, grid: &Grid<u8, N>, moves: impl Moves<N>) {
    let shape = grid.shape();
    let (starts, goal) = (
        random_cells(rng, shape, 2),
        random_cells(rng, shape, 1).pop(),
    );
    let targets = |from| naive::targets(shape, from, moves).into_iter().flatten();
    let enter = |hammers: usize, &cell: &u8| match cell {
        0 => hammers.checked_sub(1),
        4 => Some(2),
        _ => Some(hammers),
    };
    let starts = starts.iter().map(|&at| (at, 1)).collect_vec();
    let onward = |(from, had), _| {
        targets(from)
            .filter_map(|to| Some(((to, enter(had, &grid[to])?), 1)))
            .collect()
    };
    let search = || grid.bfs_with(3, starts.clone(), moves, enter);
    check(search, (&starts, goal.map(|at| (at, 2))), &onward, true);
}

/// Each side is one of `sides`, as far as the grid keeps to `most` cells.
fn check_shapes<const N: usize>(runs: u64, sides: &[usize], most: usize) {
    for_seeds(runs, |rng| {
        let mut shapes = std::iter::repeat_with(|| [(); N].map(|()| *rng.choice(sides).unwrap()));
        let shape = shapes
            .find(|it| it.iter().product::<usize>() <= most)
            .unwrap();
        let grid = &random_grid(rng, shape);
        let longest = rng.choice([1, 3, 9, 70]).unwrap();
        let mut offset = || {
            [(); N].map(|()| {
                if rng.usize(..N) < 2 {
                    rng.isize(-longest..=longest)
                } else {
                    0
                }
            })
        };
        let own = Vec::from_iter((0..10).map(|_| offset()));
        let faces = Vec::from_iter((0..2 * N).map(|direction| Faces.offset(direction)));
        let offsets = if rng.bool() {
            &own[..rng.usize(..=10)]
        } else {
            &faces
        };
        // One type for all these moves keeps the test quick to compile.
        let may_wrap = rng.u8(..4) == 0;
        let moves = Wrap(offsets, [(); N].map(|()| may_wrap && rng.bool()));
        check_bfs(rng, grid, moves);
        if grid.cells().len() <= 200 {
            check_the_others(rng, grid, moves);
        }
    });
}

#[test]
fn a_line() {
    check_shapes::<1>(60, &[0, 1, 2, 63, 64, 65, 511, 512, 513, 640], 700);
}

#[test]
fn a_plane() {
    check_shapes::<2>(120, &[0, 1, 2, 3, 7, 8, 9, 13], 200);
    check_shapes::<2>(50, &[1, 2, 7, 8, 9, 23, 24, 25, 63, 64, 65, 300, 600], 1700);
}

#[test]
fn three_and_four_axes() {
    check_shapes::<3>(60, &[0, 1, 2, 3, 4, 5], 125);
    check_shapes::<3>(30, &[3, 4, 5, 8, 9, 16, 17, 40], 1400);
    check_shapes::<4>(40, &[1, 2, 3, 4, 5, 8, 9], 1400);
}

#[test]
fn five_and_six_axes() {
    check_shapes::<5>(30, &[1, 2, 3, 4, 5, 9], 1400);
    check_shapes::<6>(30, &[0, 1, 1, 2, 2, 2, 3], 200);
    check_shapes::<6>(20, &[1, 2, 3, 4, 9], 1400);
}

#[test]
fn faces_have_a_way_of_their_own_with_many_axes() {
    for_seeds(30, |rng| {
        let shape = [(); 4].map(|()| rng.usize(1..7));
        let grid = &random_grid(rng, shape);
        check_bfs(rng, grid, Faces);
        check_carrying(rng, grid, Faces);
    });
}

#[test]
fn long_moves() {
    for_seeds(12, |rng| {
        let shape = [(); 2].map(|()| rng.choice([3, 8, 24, 33]).unwrap());
        let grid = &random_grid(rng, shape);
        check_bfs(rng, grid, Knight);
        let far = [[isize::MIN, 0], [isize::MAX, 1], [0, 1], [1, -1]];
        check_bfs(rng, grid, Wrap(&far[..], [false; 2]));
    });
}

#[test]
fn a_hall_may_lead_into_a_long_corridor() {
    // Rows 0 to 9 are open. From there on, the corridor turns at the end of every other row.
    let is_open =
        |[row, column]: [usize; 2]| row < 10 || row % 2 == 1 || column == [99, 0][row / 2 % 2];
    let grid = Grid::from_fn([100, 100], is_open);
    let search = || grid.bfs([[0, 0]], Faces, |&open| open);
    let farthest = 9 + 45 * 2 + 45 * 99;
    assert_eq!(
        search().reach(),
        Reach {
            count: 1000 + 45 * 101,
            farthest
        }
    );
    assert_eq!(search().distance([99, 99]), Some(farthest));
}

#[test]
fn a_small_search_asks_about_few_cells_and_leaves_no_marks() {
    let (field, asked) = (Grid::filled([500, 500], ()), std::cell::Cell::new(0));
    let search = || {
        field.bfs([[9, 9]], Faces, |_| {
            asked.replace(asked.get() + 1) < usize::MAX
        })
    };
    let held = search();
    for _ in 0..3 {
        assert_eq!(search().distance([9, 12]), Some(3));
        let failing = || search().distance_to(|at| at == [9, 11] && panic!("on purpose"));
        assert!(std::panic::catch_unwind(std::panic::AssertUnwindSafe(failing)).is_err());
    }
    assert_eq!(held.distance([9, 12]), Some(3));
    assert!(asked.get() < 300, "{asked:?}");
}

#[test]
fn a_queue_may_go_from_dense_to_sparse_and_back() {
    for_seeds(20, |rng| {
        // A fan of cheap roads fills many buckets. Then come a dear road, a thin line and a fan.
        let cost = |rng: &mut Rng| rng.u64(..) >> rng.choice([40, 54, 56, 56, 56, 60]).unwrap();
        let mut roads = vec![Vec::new(); 900];
        for town in 1..900 {
            let from = if town / 300 == 1 {
                town - 1
            } else {
                town / 600 * 599
            };
            roads[from].push((town, cost(rng)));
            roads[rng.usize(town / 300 * 300..=town)].push((town, cost(rng)));
        }
        let expected = textbook(&[0], &|from: usize, _| roads[from].clone());
        let found = grid_core::dijkstra(900, [0], |from| roads[from].clone()).distances();
        assert!(found
            .iter()
            .eq(expected.into_iter().map(|(town, it)| (town, it[0]))));
    });
}

#[test]
fn free_moves_lead_straight_on() {
    let (floor, mut expanded) = (Grid::filled([100, 100], ()), 0);
    let search = grid_core::bfs01(floor.shape(), [[0, 0]], |at| {
        expanded += 1;
        floor.neighbours(at, Faces).map(|to| (to, false))
    });
    assert_eq!(search.distance([99, 99]), Some(0));
    assert!(expanded < 400, "{expanded}");
}

#[test]
#[should_panic(expected = "a distance overflows a u64")]
fn an_overflowing_sum_of_cells_panics() {
    Grid::filled([3], 1 << 63)
        .dijkstra([[0]], Faces, |&cost: &u64| cost)
        .reach();
}

#[test]
#[should_panic(expected = "[0, 3] is outside the bounds [3, 3]")]
fn a_goal_outside_the_grid_panics() {
    Grid::filled([3, 3], ())
        .bfs([[0, 0]], Faces, |_| true)
        .distance([0, 3]);
}
