//! `--show`, `--steps` and `--svg`.

use insta::assert_snapshot;

use crate::drawing::{case, drawn, run_with_svg, words};

#[test]
fn show() {
    assert_snapshot!(drawn("--show", &case("gap-just-in-reach")));
}

#[test]
fn show_without_a_route() {
    assert_snapshot!(drawn("--show", &case("gap-out-of-reach")));
}

#[test]
fn steps() {
    assert_snapshot!(drawn("--steps", &case("gap-out-of-reach")));
}

#[test]
fn svg() {
    assert_snapshot!(run_with_svg(&case("walls-only-in-the-bottom-row")).1);
}

#[test]
fn the_svg_has_a_panel_for_each_second_until_the_walker_is_caught() {
    let words = words(&run_with_svg(&case("gap-out-of-reach")).1);
    let captions = words
        .iter()
        .filter_map(|caption| caption.strip_prefix("second "));
    assert!(captions.eq(["0", "1", "2", "3", "4"]));
}
