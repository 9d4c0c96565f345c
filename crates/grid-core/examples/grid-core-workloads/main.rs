//! The inputs of `benches/*.toml` and their answers, for `cargo xtask bench`.
//!
//! The answers come from plain code that uses nothing of grid-core.

mod floor;

use std::io::{self, Write};
use std::{env, fs};

use fastrand::Rng;
use itertools::Itertools;

use crate::floor::Floor;

const SIDE: usize = 3000;
/// The side of a square with ten times the cells.
const LARGE_SIDE: usize = 9487;

fn main() -> io::Result<()> {
    let arguments = env::args().skip(1).collect_tuple();
    let (seed, name, answer_file) = arguments.expect("usage: SEED NAME ANSWER_FILE");
    let rng = &mut Rng::with_seed(seed.parse().expect("SEED is a number"));
    let (input, answer) = match name.as_str() {
        "sums" => sums(rng, 1_000_000),
        "sums-large" => sums(rng, 10_000_000),
        "rooms" => rooms(rng, SIDE),
        "rooms-large" => rooms(rng, LARGE_SIDE),
        "route" => labyrinth(rng, SIDE),
        "route-large" => labyrinth(rng, LARGE_SIDE),
        "snake" => solved(&Floor::snake(SIDE)).expect("the corridor leads to the corner"),
        _ => panic!("no workload is called `{name}`"),
    };
    fs::write(answer_file, answer)?;
    io::stdout().write_all(&input)
}

fn sums(rng: &mut Rng, pairs: usize) -> (Vec<u8>, String) {
    let (mut input, mut answer) = (format!("{pairs}\n"), String::new());
    for _ in 0..pairs {
        let [a, b] = [(); 2].map(|()| rng.u64(..=10_u64.pow(18)));
        input += &format!("{a} {b}\n");
        answer += &format!("{}\n", a + b);
    }
    (input.into(), answer)
}

fn rooms(rng: &mut Rng, side: usize) -> (Vec<u8>, String) {
    let floor = Floor::random(rng, side, 30);
    (floor.text(), format!("{}\n", floor.rooms()))
}

/// Draws floors until one has a route between its corners.
fn labyrinth(rng: &mut Rng, side: usize) -> (Vec<u8>, String) {
    loop {
        let floor = Floor::random(rng, side, 25).with_marked_corners();
        if let Some(workload) = solved(&floor) {
            return workload;
        }
    }
}

fn solved(floor: &Floor) -> Option<(Vec<u8>, String)> {
    let route = floor.route_between_corners()?;
    Some((floor.text(), format!("YES\n{}\n{route}\n", route.len())))
}
