//! The fast solver against the reference, and the reference's routes against the rules.

use fastrand::Rng;
use grid_core::input::Reader;
use itertools::Itertools;
use moving_maze::{fast, reference, Maze, Point};

type Rows = [[char; 8]; 8];

/// Checks both solvers on `rows`, and returns their answer.
fn check(mut rows: Rows, seed: u64) -> bool {
    (rows[7][0], rows[0][7]) = ('.', '.');
    let text = rows.iter().map(String::from_iter).join("\n");
    let maze = Maze::read(&mut Reader::new(text.as_bytes())).unwrap();
    let route = reference::route(maze);
    assert_eq!(fast::can_escape(maze), route.is_some(), "seed {seed}");
    route.map(|route| replay(rows, &route)).is_some()
}

/// Walks `route` by the rules, with walls that really fall.
fn replay(mut rows: Rows, route: &[Point]) {
    assert_eq!((route[0], route[route.len() - 1]), ([7, 0], [0, 7]));
    for (from, &[row, column]) in route.iter().tuple_windows() {
        assert!(from[0].abs_diff(row) <= 1 && from[1].abs_diff(column) <= 1);
        assert_eq!(rows[row][column], '.', "walked into a wall");
        rows.rotate_right(1);
        rows[0] = ['.'; 8];
        assert_eq!(rows[row][column], '.', "crushed");
    }
}

#[test]
fn random_walls() {
    let escapes = (0..2000).filter(|&seed| {
        let mut rng = Rng::with_seed(seed);
        let rows = [(); 8].map(|()| {
            let share = [0.0, 0.2, 0.5, 0.8][rng.usize(..4)];
            [(); 8].map(|()| if rng.f64() < share { '#' } else { '.' })
        });
        check(rows, seed)
    });
    assert!(
        (400..1600).contains(&escapes.count()),
        "both outcomes must be common"
    );
}

#[test]
fn a_single_gap_is_passed_only_if_it_is_near_enough() {
    for (row, gap) in itertools::iproduct!(1..7, 0..8) {
        let mut rows = [['.'; 8]; 8];
        rows[row] = ['#'; 8];
        rows[row][gap] = '.';
        // The row reaches the bottom after 7 - row seconds, each of them a step to the right.
        assert_eq!(check(rows, 0), gap <= 7 - row, "row {row}, gap {gap}");
    }
}
