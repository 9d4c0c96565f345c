use fastrand::Rng;
use grid_core::Grid;

use crate::for_seeds;

fn check<const N: usize>(rng: &mut Rng) {
    let shape = [(); N].map(|()| rng.usize(..6));
    // The total passes 2^31 at once, on the way, or never.
    let shift = rng.choice([0, 4, 20]).unwrap();
    let grid = Grid::from_fn(shape, |_| rng.i32(..) >> shift);
    let sums = grid.box_sums(|&cell| cell);
    for _ in 0..20 {
        let ranges = shape.map(|side| {
            let [one, other] = [(); 2].map(|()| rng.usize(..=side));
            one.min(other)..one.max(other)
        });
        let inside = grid
            .iter()
            .filter(|(at, _)| (0..N).all(|axis| ranges[axis].contains(&at[axis])));
        let expected: i64 = inside.map(|(_, &cell)| i64::from(cell)).sum();
        assert_eq!(sums.sum(ranges), expected);

        let sum_where = |is_inside: &dyn Fn(usize, usize) -> bool| -> i64 {
            let inside = grid
                .iter()
                .filter(|(at, _)| (0..N).all(|axis| is_inside(axis, at[axis])));
            inside.map(|(_, &cell)| i64::from(cell)).sum()
        };
        let ranges = shape.map(|_| rng.i32(-3..6)..=rng.i32(-2..9));
        let expected = sum_where(&|axis, at| ranges[axis].contains(&(at as i32)));
        assert_eq!(sums.sum_clipped(ranges), expected);
        let (centre, reach) = (
            shape.map(|_| rng.usize(..7)),
            [0, 1, 2, usize::MAX][rng.usize(..4)],
        );
        let expected = sum_where(&|axis, at| at.abs_diff(centre[axis]) <= reach);
        assert_eq!(sums.sum_around(centre, reach), expected);
    }
}

#[test]
fn boxes_match_adding_cell_by_cell() {
    for_seeds(40, |rng| {
        check::<0>(rng);
        check::<1>(rng);
        check::<2>(rng);
        check::<4>(rng);
    });
}

#[test]
fn the_largest_total_is_exact() {
    let grid = Grid::from_vec([2, 2], vec![i64::MAX - 1, 0, 0, 1]).unwrap();
    let sums = grid.box_sums(|&cell| cell);
    assert_eq!((sums.sum([.., ..]), sums.sum([1.., 1..])), (i64::MAX, 1));
}

#[test]
#[should_panic(expected = "the weights overflow an i64")]
fn a_total_that_could_wrap_is_refused() {
    Grid::filled([2], i64::MAX).box_sums(|&cell| cell);
}

#[test]
#[should_panic(expected = "0..4 is no range within 0..3")]
fn a_range_is_checked_against_its_own_axis() {
    Grid::filled([9, 3], 1)
        .box_sums(|&cell| cell)
        .sum([0..=3, 0..=3]);
}
