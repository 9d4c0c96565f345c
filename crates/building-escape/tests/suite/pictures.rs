//! `--show`, `--steps` and `--svg`. What all problems share about them is tested here.

use std::fs;
use std::process::{Command, Stdio};

use insta::assert_snapshot;
use test_support::words;

use crate::PROBLEM;

const ESCAPED_THEN_TRAPPED: &str = "2 2 3\nS#E\n.#.\n\n###\n...\n\n2 2 3\nS.#\n.#.\n\n..#\n##E\n";

/// A building without walls, with `S` and `E` as its first and last cells.
fn hall([levels, rows, columns]: [usize; 3]) -> String {
    let cells = format!("S{}E", ".".repeat(levels * rows * columns - 2));
    let lines = cells
        .as_bytes()
        .chunks(columns)
        .map(String::from_utf8_lossy);
    format!(
        "{levels} {rows} {columns}\n{}\n",
        itertools::join(lines, "\n")
    )
}

#[test]
fn show() {
    assert_snapshot!(PROBLEM.drawn("--show", &PROBLEM.input("up-and-down-three-levels")));
}

#[test]
fn show_several_buildings() {
    assert_snapshot!(PROBLEM.drawn("--show", ESCAPED_THEN_TRAPPED));
}

#[test]
fn steps() {
    assert_snapshot!(PROBLEM.drawn("--steps", ESCAPED_THEN_TRAPPED));
}

#[test]
fn svg_of_several_buildings() {
    assert_snapshot!(PROBLEM.run_with_svg(ESCAPED_THEN_TRAPPED).1);
}

#[test]
fn the_picture_in_the_readme_is_current() {
    let path = concat!(
        env!("CARGO_MANIFEST_DIR"),
        "/../../docs/building-escape.svg"
    );
    let committed = fs::read_to_string(path).unwrap().replace("\r\n", "\n");
    let current = PROBLEM
        .run_with_svg(&PROBLEM.input("up-and-down-three-levels"))
        .1;
    assert!(
        committed == current,
        "redraw it with the command in docs/pictures.md"
    );
}

#[test]
fn the_largest_building_on_the_judge_fits_and_says_how() {
    let cube = hall([30; 3]);
    let words = words(&PROBLEM.run_with_svg(&cube).1);
    assert!(words.contains(&"level 30".into()));
    assert!(words.iter().any(|note| note.starts_with("Scaled down")));

    let near_exit = cube.replace('E', ".").replacen("S..", "S.E", 1);
    assert!(PROBLEM
        .drawn("--show", &near_exit)
        .contains("Left out: 29 levels"));
    let steps = PROBLEM.drawn("--steps", &near_exit);
    assert!(steps.contains("only the levels that hold its frontier"));
    assert!(steps.contains("level 3") && !steps.contains("level 4"));
}

#[test]
fn odd_shapes_stay_on_the_page() {
    for shape in [
        [1, 1, 3000],
        [1, 3000, 1],
        [256, 1, 1],
        [256, 2, 90],
        [2, 81, 3],
    ] {
        let input = hall(shape);
        assert!(PROBLEM.drawn("--show", &input).lines().count() < 1200);
        let svg = PROBLEM.run_with_svg(&input).1;
        let page = roxmltree::Document::parse(&svg).unwrap();
        for side in ["width", "height"] {
            let pixels: f64 = page
                .root_element()
                .attribute(side)
                .unwrap()
                .parse()
                .unwrap();
            assert!(pixels < 1400.0, "{shape:?} has a {side} of {pixels}");
        }
    }
}

#[test]
fn what_is_too_large_to_draw_is_still_answered() {
    let (tower, svg) = PROBLEM.run_with_svg(&(hall([257, 1, 1]) + &hall([1, 1, 2])));
    assert_eq!(
        tower.stdout,
        "Escaped in 256 minute(s).\nEscaped in 1 minute(s).\n"
    );
    assert!(words(&svg)[1].starts_with("Too large to draw"));
    assert!(words(&svg)[2].starts_with("Building 2"));

    let corridor = PROBLEM.run(&["--steps"], hall([1, 1, 30_001]).as_bytes());
    assert_eq!(corridor.stdout, "Escaped in 30000 minute(s).\n");
    assert_eq!([tower.status, corridor.status], [Some(0); 2]);
    assert_snapshot!(tower.stderr + &corridor.stderr);
}

#[test]
fn bad_input_keeps_the_buildings_before_it() {
    let (run, svg) = PROBLEM.run_with_svg("1 1 2\nSE\n1 1 2\nSx\n");
    assert_eq!(run.status, Some(2));
    assert_eq!(words(&svg)[0], "Building 1: escaped in 1 minute");
}

#[test]
fn no_file_is_lost_to_a_mistake() {
    let folder = tempfile::tempdir().unwrap();
    let (good, bad) = ("1 1 2\nSE\n", "1 1 2\nSx\n");
    let files = [("good.in", good), ("bad.in", bad), ("old.svg", good)];
    for (name, text) in files {
        fs::write(folder.path().join(name), text).unwrap();
    }
    let refusal = |arguments: &str| {
        let mut command = Command::new(PROBLEM.program);
        let output = command
            .args(arguments.split(' '))
            .current_dir(&folder)
            .output()
            .unwrap();
        assert_eq!(output.status.code(), Some(2));
        format!(
            "{arguments}\n  {}",
            String::from_utf8(output.stderr).unwrap()
        )
    };
    let mistakes = [
        "--svg",
        "--svg --show",
        "--svg=",
        "--svg a.svg --svg=b.svg",
        "--svg good.in",
        "--svg old.svg ./old.svg",
        "--svg old.svg bad.in",
    ];
    assert_snapshot!(mistakes.map(refusal).concat());
    for (name, text) in files {
        assert_eq!(fs::read_to_string(folder.path().join(name)).unwrap(), text);
    }
}

#[test]
fn an_earlier_picture_is_replaced_whatever_its_name() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("picture");
    for input in [hall([1, 1, 2]), hall([1, 1, 3])] {
        PROBLEM.run(&["--svg", path.to_str().unwrap()], input.as_bytes());
    }
    assert!(fs::read_to_string(path).unwrap().contains("in 2 minutes"));
}

#[test]
fn an_svg_that_cannot_be_written_is_an_error() {
    let run = PROBLEM.run(&["--svg", "no-such-folder/out.svg"], b"1 1 2\nSE\n");
    assert_eq!(
        (run.status, &*run.stdout),
        (Some(1), "Escaped in 1 minute(s).\n")
    );
    assert!(run
        .stderr
        .starts_with("error: cannot write `no-such-folder/out.svg`: "));
}

#[test]
fn a_closed_pipe_does_not_cut_the_svg_short() {
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join("halls.in"), hall([2, 20, 20]).repeat(5)).unwrap();
    let mut command = Command::new(PROBLEM.program);
    command
        .args(["--steps", "--svg=out.svg", "halls.in"])
        .current_dir(&folder);
    let mut child = command.stdout(Stdio::piped()).spawn().unwrap();
    drop(child.stdout.take());
    assert!(child.wait().unwrap().success());
    let svg = fs::read_to_string(folder.path().join("out.svg")).unwrap();
    assert!(svg.contains("Building 5"));
}
