use grid_core::Grid;
use itertools::{iproduct, Itertools};

#[test]
fn rows_columns_and_turns_follow_their_formulas() {
    for (rows, columns) in iproduct!(0..4, 0..4) {
        let grid = Grid::from_fn([rows, columns], |at| at);
        let by_row = (0..rows).map(|row| (0..columns).map(|column| [row, column]).collect_vec());
        let by_column = (0..columns).map(|column| (0..rows).map(|row| [row, column]).collect_vec());
        if rows > 0 {
            assert_eq!(Grid::from_rows(by_row.clone().collect()), grid);
        }
        assert!(grid.rows().eq(by_row));
        assert!(grid
            .columns()
            .map(|column| column.copied().collect_vec())
            .eq(by_column));

        let turned = [columns, rows];
        assert_eq!(grid.transposed(), Grid::from_fn(turned, |[a, b]| [b, a]));
        assert_eq!(
            grid.rotated(1),
            Grid::from_fn(turned, |[a, b]| [rows - 1 - b, a])
        );
        assert_eq!(grid.mirrored(0), grid.map(|&[a, b]| [rows - 1 - a, b]));
        assert_eq!(grid.mirrored(1), grid.map(|&[a, b]| [a, columns - 1 - b]));
        assert_eq!(grid.rotated(0), grid);
        for turns in -5..5 {
            assert_eq!(grid.rotated(turns).rotated(1), grid.rotated(turns + 1));
        }
    }
}

#[test]
#[should_panic(expected = "there is no column 3 among 3")]
fn a_column_does_not_slip_into_the_next_row() {
    let _ = Grid::filled([2, 3], 0).column(3);
}

#[test]
#[should_panic(expected = "row 2 has 1 cells, but row 0 has 2")]
fn ragged_rows_are_refused() {
    Grid::from_rows(vec![vec![1, 2], vec![3, 4], vec![5], vec![6, 7, 8]]);
}

#[test]
fn no_rows_make_an_empty_plane() {
    assert_eq!(Grid::<u8, 2>::from_rows(Vec::new()).shape(), [0, 0]);
}
