//! `--show`, `--steps` and `--svg`.

use grid_core::Grid;
use insta::assert_snapshot;
use test_support::words;

use crate::PROBLEM;

/// An input with the given letters on an otherwise empty field.
fn field(side: usize, strengths: &str, letters: &[([usize; 2], char)]) -> String {
    let mut cells = Grid::filled([side; 2], '.');
    for &(at, letter) in letters {
        cells[at] = letter;
    }
    format!("{side} {strengths}\n{cells}\n")
}

#[test]
fn show() {
    assert_snapshot!(PROBLEM.drawn("--show", &PROBLEM.input("health-outranks-umbrella-chain")));
}

#[test]
fn show_a_route_that_crosses_itself() {
    let input = field(7, "2 9", &[([0, 0], 'U'), ([0, 2], 'S'), ([0, 6], 'E')]);
    assert_snapshot!(PROBLEM.drawn("--show", &input));
}

#[test]
fn show_without_a_route() {
    assert_snapshot!(PROBLEM.drawn("--show", &PROBLEM.input("ten-umbrellas-no-way-out")));
}

#[test]
fn steps() {
    assert_snapshot!(PROBLEM.drawn("--steps", &PROBLEM.input("doubles-back")));
}

#[test]
fn svg() {
    assert_snapshot!(PROBLEM.run_with_svg(&PROBLEM.input("doubles-back")).1);
}

#[test]
fn the_largest_field_on_the_judge_is_cropped_and_scaled() {
    let input = field(
        500,
        "30 110",
        &[([10, 10], 'S'), ([20, 20], 'U'), ([24, 130], 'E')],
    );
    assert_snapshot!(PROBLEM.drawn("--show", &input));
    let words = words(&PROBLEM.run_with_svg(&input).1);
    assert!(words[1].starts_with("Cropped") && words[2].starts_with("Scaled"));
}

#[test]
fn what_is_too_large_to_draw_is_still_answered() {
    let ends = [([0, 0], 'S'), ([0, 1], 'E')];
    let umbrellas = (0..100).map(|column| ([1, column], 'U'));
    let crowded: Vec<_> = umbrellas.chain(ends).collect();
    let warnings = [field(1025, "1 1", &ends), field(500, "1 1", &crowded)].map(|input| {
        let (run, svg) = PROBLEM.run_with_svg(&input);
        assert_eq!((run.status, &*run.stdout), (Some(0), "1\n"));
        assert!(words(&svg)[1].starts_with("Too large to draw"));
        run.stderr
    });
    assert_snapshot!(warnings.concat());
}
