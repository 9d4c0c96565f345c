//! A search starts with maps and a short list, and moves to arrays and buckets as it grows. The
//! answers must be the same before that, after it, and wherever it happens.

use std::collections::BTreeMap;

use grid_core::{bfs, dijkstra, Hashed, Rules, Search, Space};

use crate::{for_seeds, naive};

type Roads = BTreeMap<usize, Vec<(usize, u64)>>;

fn check<S: Space<State = usize>, R: Rules<usize>>(
    roads: &Roads,
    start: usize,
    search: impl Fn() -> Search<S, R>,
) {
    let expected = naive::distances([start], |town| roads[town].clone());
    let routes = search().routes();
    assert_eq!(BTreeMap::from_iter(routes.distances().iter()), expected);
    assert_eq!(routes.distances().max(), expected.values().copied().max());
    for &town in roads.keys() {
        assert_eq!(routes.distances().to(town), expected.get(&town).copied());
    }
    let (&goal, &distance) = expected.last_key_value().unwrap();
    let route = search().route_to(|town| town == goal).unwrap();
    let cost = |pair: &[usize]| {
        roads[&pair[0]]
            .iter()
            .filter(|road| road.0 == pair[1])
            .map(|road| road.1)
            .min()
    };
    assert_eq!(
        route.states.windows(2).map(cost).sum::<Option<u64>>(),
        Some(distance)
    );
    assert_eq!(routes.to(goal).as_ref(), Some(&route));
    let all = search().all_routes_to(|town| town == goal).unwrap();
    assert!(route.states.iter().all(|town| all.states().contains(town)));
}

#[test]
fn a_part_of_a_large_space_answers_like_the_naive_search() {
    const SPACE: usize = 40_000;
    let once_large = &Hashed::new();
    let line = bfs(once_large, [0], |town: usize| {
        (town < SPACE / 2).then_some(town + 1)
    });
    assert_eq!(line.distance_to(|_| false), None);
    for_seeds(24, |rng| {
        let towns: Vec<_> = (0..1 << rng.u32(..8)).map(|_| rng.usize(..SPACE)).collect();
        let most = rng.choice([1, 9, 1 << 40]).unwrap();
        let mut road = || (towns[rng.usize(..towns.len())], rng.u64(1..=most));
        let roads: Roads = towns
            .iter()
            .map(|&town| (town, vec![road(), road(), road()]))
            .collect();
        let (start, weighted) = (towns[0], |town| roads[&town].clone());
        check(&roads, start, || dijkstra(SPACE, [start], weighted));
        check(&roads, start, || dijkstra(once_large, [start], weighted));
        if most == 1 {
            let moves = |town| roads[&town].iter().map(|road| road.0);
            check(&roads, start, || bfs(SPACE, [start], moves));
            check(&roads, start, || bfs(once_large, [start], moves));
        }
    });
}

#[test]
fn a_few_states_of_the_largest_space_take_no_room() {
    let last = u32::MAX as usize - 2;
    let routes = dijkstra(last + 1, [0], |_| [(last, 7)]).routes();
    assert!(routes.distances().iter().eq([(0, 0), (last, 7)]));
}
