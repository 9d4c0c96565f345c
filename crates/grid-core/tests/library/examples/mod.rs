//! Each example must answer its test data, and print the naive answer to random inputs.

mod baekjoon;
mod other_judges;

use std::fmt::Display;
use std::fs;
use std::io::Write;
use std::path::Path;

use fastrand::Rng;
use grid_core::input::Reader;
use grid_core::shell::{answer, Failure};
use itertools::Itertools;

type Solve = fn(&mut Reader, &mut dyn Write) -> Result<(), Failure>;

/// Cargo gives a test no way to call an example, so each is compiled in as a module.
macro_rules! examples {
    ($($module:ident $path:literal)*) => {
        $(
            #[allow(dead_code)]
            #[path = $path]
            mod $module;
        )*
        const EXAMPLES: &[(&str, Solve)] = &[$(($path, $module::solve)),*];
    };
}

examples! {
    best_seats "../../../examples/best-seats.rs"
    break_one_wall "../../../examples/break-one-wall.rs"
    cheapest_path "../../../examples/cheapest-path.rs"
    component_sizes "../../../examples/component-sizes.rs"
    counting_rooms "../../../examples/counting-rooms.rs"
    crucible "../../../examples/crucible.rs"
    eight_puzzle "../../../examples/eight-puzzle.rs"
    fewest_walls "../../../examples/fewest-walls.rs"
    forest_queries "../../../examples/forest-queries.rs"
    keys_and_doors "../../../examples/keys-and-doors.rs"
    knight_moves "../../../examples/knight-moves.rs"
    labyrinth "../../../examples/labyrinth.rs"
    labyrinth_chars "../../../examples/labyrinth-chars.rs"
    many_sources "../../../examples/many-sources.rs"
    many_sums "../../../examples/many-sums.rs"
    monsters "../../../examples/monsters.rs"
}

type Rows = Vec<Vec<u8>>;

/// Random cells drawn from `alphabet`.
fn random_rows(rng: &mut Rng, [rows, columns]: [usize; 2], alphabet: &[u8]) -> Rows {
    let mut cell = |_| *rng.choice(alphabet).unwrap();
    (0..rows)
        .map(|_| (0..columns).map(&mut cell).collect())
        .collect()
}

fn text(rows: &Rows, separator: &str) -> String {
    let line = |row: &Vec<u8>| row.iter().map(|&cell| char::from(cell)).join(separator) + "\n";
    rows.iter().map(line).collect()
}

fn or_minus_one(answer: Option<impl Display>) -> String {
    answer.map_or("-1\n".into(), |answer| format!("{answer}\n"))
}

#[test]
fn every_example_answers_its_test_data() {
    let testdata = Path::new(env!("CARGO_MANIFEST_DIR")).join("../../testdata/grid-core");
    assert_eq!(fs::read_dir(&testdata).unwrap().count(), EXAMPLES.len());
    for (source, solve) in EXAMPLES {
        let files = fs::read_dir(testdata.join(Path::new(source).file_stem().unwrap())).unwrap();
        let paths = files.map(|file| file.unwrap().path());
        let inputs = paths
            .filter(|path| path.extension() == Some("in".as_ref()))
            .collect_vec();
        assert!(!inputs.is_empty(), "{source}");
        for path in inputs {
            let expected = fs::read_to_string(path.with_extension("out")).unwrap();
            assert_eq!(
                answer(fs::read(&path).unwrap(), solve).unwrap(),
                expected,
                "{path:?}"
            );
        }
    }
}
