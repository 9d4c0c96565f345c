use grid_core::{Grid, Space};
use itertools::{iproduct, Itertools};

use crate::{for_seeds, naive};

#[test]
fn every_way_to_a_cell_agrees_on_reading_order() {
    for_seeds(100, |rng| {
        let shape: [usize; 3] = std::array::from_fn(|_| rng.usize(0..4));
        let inside = naive::positions(shape);
        let mut grid = Grid::from_fn(shape, |at| at);
        assert_eq!(grid, Grid::from_vec(shape, inside.clone()).unwrap());
        assert_eq!(grid.positions().collect_vec(), inside);
        assert_eq!(grid.positions().len(), inside.len());
        assert_eq!(grid.iter().count(), inside.len());
        for taken in 0..=inside.len() {
            let (mut rest, mut folded) = (grid.positions(), Vec::new());
            rest.by_ref().take(taken).count();
            rest.for_each(|at| folded.push(at));
            assert_eq!(folded, inside[taken..]);
        }
        for axis in 0..3 {
            let mirror = |mut at: [usize; 3]| {
                at[axis] = shape[axis] - 1 - at[axis];
                at
            };
            assert_eq!(grid.mirrored(axis), Grid::from_fn(shape, mirror));
        }
        assert!(grid.iter().all(|(at, &cell)| at == cell && grid[at] == at));
        for at in naive::positions([5; 3]) {
            let expected = inside.contains(&at).then_some(at);
            assert_eq!(grid.get(at).copied(), expected);
            assert_eq!(grid.get_mut(at).copied(), expected);
            assert_eq!(grid.find(|&cell| cell == at), expected);
        }
    });
}

#[test]
fn a_grid_without_axes_has_one_cell() {
    let point = Grid::from_fn([], |_| 7);
    assert_eq!(point.iter().collect_vec(), [([], &7)]);
}

#[test]
fn a_tuple_space_numbers_each_state_once() {
    let space = (([2, 3], 4), 2, [3]);
    let states = iproduct!(naive::positions([2, 3]), 0..4, 0..2, 0..3).collect_vec();
    assert_eq!(space.state_count(), Some(states.len()));
    for (index, (at, fuel, flag, lane)) in states.into_iter().enumerate() {
        assert_eq!(space.index_of(((at, fuel), flag, [lane])), Some(index));
        assert_eq!(space.state_at(index), ((at, fuel), flag, [lane]));
        assert_eq!(space.index_of(((at, 4), flag, [lane])), None);
    }
}

#[test]
fn a_size_that_wraps_to_the_cell_count_is_refused() {
    let half = 1 << (usize::BITS / 2);
    assert!(Grid::<u8, 2>::from_vec([half, half], Vec::new()).is_err());
    assert_eq!((half, half).state_count(), None);
    assert_eq!([usize::MAX].state_count(), None);
}

#[test]
#[should_panic(expected = "overflows")]
fn filling_an_overflowing_shape_panics() {
    Grid::filled([usize::MAX / 2 + 1, 2], 0);
}

#[test]
#[should_panic(expected = "[0, 3] is outside the bounds [2, 3]")]
fn indexing_does_not_slip_into_the_next_row() {
    let _ = Grid::filled([2, 3], 0)[[0, 3]];
}

#[test]
fn prints_any_number_of_dimensions() {
    assert_eq!(Grid::filled([], 7).to_string(), "7");
    assert_eq!(Grid::filled([0, 3], 7).to_string(), "");
    assert_eq!(
        Grid::filled([3], 7).separated_by(", ").to_string(),
        "7, 7, 7"
    );
    assert_eq!(
        Grid::filled([2, 1], 7).separated_by(" ").to_string(),
        "7\n7"
    );
    assert_eq!(
        Grid::filled([2, 2, 1, 2], 7).to_string(),
        "77\n\n77\n\n77\n\n77"
    );
    assert_eq!(
        format!("{:.1}", Grid::filled([2], 0.5).separated_by(" ")),
        "0.5 0.5"
    );
}
