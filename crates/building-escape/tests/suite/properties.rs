//! The fast solver against the reference, and the reference's routes against the rules.

use building_escape::{fast, for_each_building, reference, Point};
use fastrand::Rng;
use grid_core::input::scan::Simd;
use grid_core::input::{InputError, Reader};
use grid_core::{shell, Faces, Grid};
use itertools::Itertools;

type Cells = Grid<char, 3>;

/// Checks every solver on `cells`, and returns the minutes they agree on.
fn check(mut cells: Cells, start: Point, exit: Point, seed: u64) -> Option<u64> {
    (cells[start], cells[exit]) = ('S', 'E');
    let rows = cells
        .cells()
        .chunks(cells.shape()[2])
        .map(String::from_iter)
        .join("\n");
    let text = format!("{}\n{rows}\n", cells.shape().iter().join(" "));
    let search = cells.bfs([start], Faces, |&cell| cell != '#');
    let minutes = search.distance_to(|point| point == exit);
    let answer = minutes.map_or("Trapped!\n".into(), |it| {
        format!("Escaped in {it} minute(s).\n")
    });
    assert_eq!(
        shell::answer(&text, reference::solve).unwrap(),
        answer,
        "seed {seed}"
    );
    for simd in [Simd::detect(), Simd::PORTABLE] {
        let mut buildings = Vec::new();
        for_each_building(&mut Reader::new(text.as_bytes()), |building| {
            buildings.push(building);
            Ok::<_, InputError>(())
        })
        .unwrap();
        let building = buildings.iter().exactly_one().unwrap();
        assert_eq!(
            fast::minutes_with_simd(building, simd),
            minutes,
            "seed {seed}"
        );
        if simd == Simd::PORTABLE {
            let replayed = reference::route(building).map(|route| replay(&cells, &route));
            assert_eq!(replayed, minutes, "seed {seed}");
        }
    }
    minutes
}

/// Walks `route` by the rules, and returns the minutes it takes.
fn replay(cells: &Cells, route: &[Point]) -> u64 {
    assert_eq!((cells[route[0]], cells[route[route.len() - 1]]), ('S', 'E'));
    for (from, to) in route.iter().tuple_windows() {
        let length: usize = (0..3).map(|axis| from[axis].abs_diff(to[axis])).sum();
        assert_eq!(length, 1);
        assert_ne!(cells[*to], '#');
    }
    route.len() as u64 - 1
}

fn check_between_open_cells(cells: Cells, rng: &mut Rng, seed: u64) -> Option<u64> {
    let mut open = cells.find_all(|&cell| cell == '.').collect_vec();
    rng.shuffle(&mut open);
    check(cells, *open.first()?, *open.get(1)?, seed)
}

fn scatter_walls(shape: [usize; 3], share: f64, rng: &mut Rng) -> Cells {
    Grid::from_fn(shape, |_| if rng.f64() < share { '#' } else { '.' })
}

/// Tunnels that keep their direction for a while and never touch, except at a few holes.
fn dig_tunnels(shape: [usize; 3], rng: &mut Rng) -> Cells {
    let mut cells = Grid::filled(shape, '#');
    let (mut trail, mut direction) = (vec![[0; 3]], 0);
    cells[[0; 3]] = '.';
    while let Some(&at) = trail.last() {
        let is_fresh = |&(_, to): &(usize, Point)| {
            cells[to] == '#'
                && cells
                    .neighbours(to, Faces)
                    .all(|near| near == at || cells[near] == '#')
        };
        let ways = cells
            .neighbours(at, Faces)
            .with_directions()
            .filter(is_fresh)
            .collect_vec();
        let straight = ways
            .iter()
            .find(|way| way.0 == direction && rng.u8(..8) > 0);
        if let Some(&(way, to)) = straight.or(rng.choice(&ways)) {
            (direction, cells[to]) = (way, '.');
            trail.push(to);
        } else {
            trail.pop();
        }
    }
    for _ in 0..rng.usize(..3) {
        cells[shape.map(|side| rng.usize(..side))] = '.';
    }
    cells
}

#[test]
fn every_building_of_two_by_two_by_two() {
    let corners = Grid::filled([2; 3], ()).positions().collect_vec();
    for (walls, &exit) in itertools::iproduct!(0..256, &corners[1..]) {
        let cells = (0..8).map(|bit| if walls >> bit & 1 == 1 { '#' } else { '.' });
        check(
            Grid::from_vec([2; 3], cells.collect()).unwrap(),
            [0; 3],
            exit,
            walls,
        );
    }
}

#[test]
fn random_walls() {
    let mut escapes = 0;
    for seed in 0..400 {
        let mut rng = Rng::with_seed(seed);
        let columns = [1, 2, 7, 12, 30, 31, 32, 33, 70][rng.usize(..9)];
        let shape = [rng.usize(1..9), rng.usize(1..9), columns];
        let cells = scatter_walls(shape, 0.2 + 0.5 * rng.f64(), &mut rng);
        escapes += check_between_open_cells(cells, &mut rng, seed)
            .iter()
            .count();
    }
    assert!(
        (100..350).contains(&escapes),
        "both outcomes must be common"
    );
}

#[test]
fn every_shape_around_the_size_of_one_number() {
    let shapes = itertools::iproduct!(1..=17, 1..=32, 1..=33);
    let small = shapes.filter(|(levels, rows, columns)| levels * (rows + 1) * (columns + 1) <= 70);
    for (seed, shape) in (0..).zip(small.flat_map(|shape| [shape; 4])) {
        let mut rng = Rng::with_seed(seed);
        let cells = scatter_walls(shape.into(), 0.4 * rng.f64(), &mut rng);
        check_between_open_cells(cells, &mut rng, seed);
    }
}

#[test]
fn tunnels() {
    for seed in 0..150 {
        let mut rng = Rng::with_seed(seed);
        let mut shape = [rng.usize(1..4), rng.usize(2..12), rng.usize(26..34)];
        rng.shuffle(&mut shape);
        check_between_open_cells(dig_tunnels(shape, &mut rng), &mut rng, seed);
    }
}

#[test]
fn a_wide_frontier_on_a_route_too_long_to_sweep() {
    // Every other row is a wall through all the levels, with a door at alternate ends.
    let cells = Grid::from_fn([10, 29, 30], |[_, row, column]| match (row % 4, column) {
        (0 | 2, _) | (1, 29) | (3, 0) => '.',
        _ => '#',
    });
    assert_eq!(
        check(cells, [0, 0, 0], [9, 28, 29], 0),
        Some(9 + 28 + 15 * 29)
    );
}

#[test]
fn narrow_buildings_with_many_rows() {
    for (seed, shape) in (0..).zip([[40, 50, 1], [1, 3000, 2], [3000, 1, 2], [62, 31, 31]]) {
        let mut cells = Grid::filled(shape, '.');
        let exit = shape.map(|side| side - 1);
        cells[shape.map(|side| side / 2)] = '#';
        assert_eq!(
            check(cells, [0; 3], exit, seed),
            Some(exit.iter().sum::<usize>() as u64)
        );
    }
}
