use fastrand::Rng;
use grid_core::{Faces, Grid, King, Knight, Moves, OrStay, Wrap};
use itertools::Itertools;

use crate::{for_seeds, naive};

fn offsets<const N: usize>(moves: impl Moves<N>) -> Vec<[isize; N]> {
    (0..moves.directions())
        .map(|direction| moves.offset(direction))
        .collect()
}

/// The offsets of up to two steps whose nonzero lengths, sorted, are `wanted`. In reading order.
fn offsets_where<const N: usize>(wanted: impl Fn(&[isize]) -> bool) -> Vec<[isize; N]> {
    let all = naive::positions([5; N])
        .into_iter()
        .map(|at| at.map(|index| index as isize - 2));
    all.filter(|offset| {
        let legs = offset.iter().map(|step| step.abs()).filter(|&leg| leg > 0);
        wanted(&legs.sorted().collect_vec())
    })
    .collect()
}

fn check_built_in_moves<const N: usize>() {
    assert_eq!(offsets::<N>(Faces), offsets_where(|legs| legs == [1]));
    assert_eq!(
        offsets::<N>(King),
        offsets_where(|legs| legs.last() == Some(&1))
    );
    assert_eq!(offsets::<N>(Knight), offsets_where(|legs| legs == [1, 2]));
    assert_eq!(
        offsets::<N>(OrStay(King)),
        [offsets(King), vec![[0; N]]].concat()
    );
}

#[test]
fn built_in_moves_are_complete_and_in_reading_order() {
    check_built_in_moves::<0>();
    check_built_in_moves::<1>();
    check_built_in_moves::<2>();
    check_built_in_moves::<3>();
    check_built_in_moves::<5>();
}

fn random_step(rng: &mut Rng) -> isize {
    match rng.u8(..20) {
        0 => isize::MIN,
        1 => isize::MAX,
        2 => rng.isize(-9..=9),
        _ => rng.isize(-1..=1),
    }
}

#[test]
fn neighbours_follow_wide_arithmetic() {
    for_seeds(2000, |rng| {
        let shape: [usize; 3] = std::array::from_fn(|_| rng.usize(1..5));
        let from = shape.map(|length| rng.usize(..length));
        let wraps = shape.map(|_| rng.bool());
        let custom = (0..rng.usize(..12))
            .map(|_| shape.map(|_| random_step(rng)))
            .collect_vec();
        let target = |offset: [isize; 3]| {
            let mut to = [0; 3];
            for axis in 0..3 {
                let (sum, length) = (
                    from[axis] as i128 + offset[axis] as i128,
                    shape[axis] as i128,
                );
                if !wraps[axis] && !(0..length).contains(&sum) {
                    return None;
                }
                to[axis] = sum.rem_euclid(length) as usize;
            }
            Some(to)
        };
        let targets = custom.iter().map(|&offset| target(offset)).collect_vec();

        let (grid, moves) = (Grid::filled(shape, ()), Wrap(&custom[..], wraps));
        let neighbours = grid.neighbours(from, moves);
        let steps = (0..custom.len()).map(|direction| grid.step(from, moves, direction));
        assert_eq!(steps.collect_vec(), targets);
        assert!(neighbours.clone().eq(targets.iter().flatten().copied()));
        let directed = targets
            .iter()
            .enumerate()
            .filter_map(|(direction, &to)| Some((direction, to?)));
        assert!(neighbours.clone().with_directions().eq(directed));

        // `fold` has a loop of its own, which must resume where `next` left off.
        let mut folded = Vec::new();
        neighbours.skip(1).for_each(|to| folded.push(to));
        assert_eq!(folded, targets.into_iter().flatten().skip(1).collect_vec());
    });
}

#[test]
fn wrapping_survives_being_wrapped() {
    let grid = Grid::filled([3, 3], ());
    let torus = OrStay(Wrap(Wrap(Faces, [true, false]), [false, true]));
    assert!(grid
        .neighbours([0, 0], torus)
        .eq([[2, 0], [0, 2], [0, 1], [1, 0], [0, 0]]));
}

#[test]
#[should_panic(expected = "[3, 0] is outside the bounds [3, 3]")]
fn a_position_outside_has_no_neighbours_to_give() {
    let _ = Grid::filled([3, 3], ()).neighbours([3, 0], Faces);
}

#[test]
#[should_panic(expected = "there is no direction 4")]
fn a_missing_direction_panics() {
    Grid::filled([3, 3], ()).step([1, 1], Faces, 4);
}

#[test]
fn no_moves_make_up_an_offset_for_a_missing_direction() {
    fn refuses(moves: impl Moves<2> + std::panic::RefUnwindSafe) -> bool {
        std::panic::catch_unwind(|| moves.offset(moves.directions())).is_err()
    }
    assert!(refuses(Faces) && refuses(King) && refuses(Knight) && refuses(OrStay(King)));
}
