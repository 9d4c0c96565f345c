//! `--show`, `--steps` and `--svg`.

use insta::assert_snapshot;
use test_support::words;

use crate::PROBLEM;

#[test]
fn show() {
    assert_snapshot!(PROBLEM.drawn("--show", &PROBLEM.input("gap-just-in-reach")));
}

#[test]
fn show_without_a_route() {
    assert_snapshot!(PROBLEM.drawn("--show", &PROBLEM.input("gap-out-of-reach")));
}

#[test]
fn steps() {
    assert_snapshot!(PROBLEM.drawn("--steps", &PROBLEM.input("gap-out-of-reach")));
}

#[test]
fn svg() {
    assert_snapshot!(
        PROBLEM
            .run_with_svg(&PROBLEM.input("walls-only-in-the-bottom-row"))
            .1
    );
}

#[test]
fn the_svg_has_a_panel_for_each_second_until_the_walker_is_caught() {
    let words = words(&PROBLEM.run_with_svg(&PROBLEM.input("gap-out-of-reach")).1);
    let captions = words
        .iter()
        .filter_map(|caption| caption.strip_prefix("second "));
    assert!(captions.eq(["0", "1", "2", "3", "4"]));
}
