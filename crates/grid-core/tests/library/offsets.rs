use fastrand::Rng;
use grid_core::{manhattan, Grid};
use itertools::Itertools;

use crate::{for_seeds, naive};

fn check<const N: usize>(rng: &mut Rng) {
    let shape = [(); N].map(|()| rng.usize(1..7));
    let (grid, from) = (Grid::filled(shape, ()), shape.map(|side| rng.usize(..side)));
    let by = [(); N].map(|()| {
        rng.choice([-2, -1, 0, 0, 1, 3, isize::MIN, isize::MAX])
            .unwrap()
    });
    let after = |times: i128| {
        let fits = |to: &[usize; N]| {
            (0..N).all(|axis| to[axis] as i128 == from[axis] as i128 + times * by[axis] as i128)
        };
        naive::positions(shape).into_iter().find(fits)
    };
    assert_eq!(grid.offset(from, by), after(1));
    if by != [0; N] {
        assert_eq!(
            grid.ray(from, by).collect_vec(),
            (1..).map_while(after).collect_vec()
        );
    }
}

#[test]
fn offsets_and_rays_match_wide_arithmetic() {
    for_seeds(200, |rng| {
        check::<1>(rng);
        check::<2>(rng);
        check::<3>(rng);
    });
}

#[test]
fn the_manhattan_distance_is_the_fewest_steps() {
    let (shape, start) = ([3, 4, 2], [1, 2, 0]);
    let steps = |&at: &_| {
        naive::around(shape, at, 1)
            .into_iter()
            .map(|to| (to, 1))
            .collect()
    };
    for (at, distance) in naive::distances([start], steps) {
        assert_eq!(manhattan(start, at) as u64, distance);
    }
}

#[test]
#[should_panic(expected = "a ray needs an offset other than zero")]
fn a_ray_that_stands_still_is_refused() {
    let _ = Grid::filled([2], ()).ray([0], [0]);
}

#[test]
#[should_panic(expected = "[2] is outside the bounds [2]")]
fn an_offset_from_outside_is_refused() {
    Grid::filled([2], ()).offset([2], [-1]);
}
