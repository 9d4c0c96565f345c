use grid_core::Grid;
use itertools::Itertools;

use crate::for_seeds;

#[test]
fn rows_and_levels_are_laid_out_with_any_format() {
    for_seeds(30, |rng| {
        let shape @ [_, _, rows, columns] = [(); 4].map(|()| rng.usize(1..4));
        let grid = Grid::from_fn(shape, |_| f64::from(rng.i8(..)) / 4.0);
        let layout = |gap: &str, write: fn(&f64) -> String| {
            let row = |row: &[f64]| row.iter().map(write).join(gap);
            let level = |level: &[f64]| level.chunks(columns).map(row).join("\n");
            grid.cells().chunks(rows * columns).map(level).join("\n\n")
        };
        assert_eq!(grid.to_string(), layout("", f64::to_string));
        assert_eq!(format!("{grid:+}"), layout("", |cell| format!("{cell:+}")));
        assert_eq!(
            format!("{grid:*<7}"),
            layout("", |cell| format!("{cell:*<7}"))
        );
        let separated = grid.separated_by(", ");
        assert_eq!(format!("{separated}"), layout(", ", f64::to_string));
        assert_eq!(
            format!("{separated:.1}"),
            layout(", ", |cell| format!("{cell:.1}"))
        );
    });
    assert_eq!(Grid::filled([3, 0], 1).to_string(), "");
    assert_eq!(Grid::filled([], 1).to_string(), "1");
}
