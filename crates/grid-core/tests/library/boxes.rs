use grid_core::Grid;
use itertools::Itertools;

use crate::for_seeds;

#[test]
fn a_box_holds_the_cells_within_its_ranges() {
    for_seeds(100, |rng| {
        let shape = [(); 3].map(|()| rng.usize(..5));
        let grid = Grid::from_fn(shape, |at| at);
        let ranges = shape.map(|side| {
            let start = rng.usize(..=side);
            start..rng.usize(start..=side)
        });
        let is_inside = |at: &[usize; 3]| (0..3).all(|axis| ranges[axis].contains(&at[axis]));
        let cropped = grid.cropped(ranges.clone());
        assert_eq!(cropped.shape(), ranges.clone().map(|range| range.len()));
        assert_eq!(
            cropped.cells(),
            grid.positions().filter(is_inside).collect_vec()
        );
    });
}

#[test]
fn trimming_keeps_every_occupied_cell_and_no_empty_side() {
    for_seeds(100, |rng| {
        let grid = Grid::from_fn([(); 3].map(|()| rng.usize(..5)), |_| rng.u8(..10) == 0);
        let occupied = grid.find_all(|&cell| cell).collect_vec();
        let spans = [0, 1, 2].map(|axis| {
            let extremes = occupied.iter().map(|at| at[axis]).minmax().into_option();
            extremes.map_or(0..0, |(first, last)| first..last + 1)
        });
        assert_eq!(grid.trimmed(|&cell| cell), grid.cropped(spans));
    });
}

#[test]
#[should_panic(expected = "1..4 is no range within 0..3")]
fn a_box_must_lie_in_the_grid() {
    let _ = Grid::filled([9, 3], 0).cropped([1..4, 1..4]);
}
