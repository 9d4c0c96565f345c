//! The inputs of `benches/building-escape.toml` and their answers, for `cargo xtask bench`.
//!
//! The buildings are cubes, each mirrored at random and with its axes in a random order.

mod cube;

use std::io::{self, Write};
use std::{env, fs};

use fastrand::Rng;
use itertools::Itertools;

use crate::cube::{points, Cube, UNREACHED};

fn main() -> io::Result<()> {
    let arguments = env::args().skip(1).collect_tuple();
    let (seed, name, answer_file) = arguments.expect("usage: SEED NAME ANSWER_FILE");
    let rng = &mut Rng::with_seed(seed.parse().expect("SEED is a number"));
    let (input, answer) = match name.as_str() {
        "open" => sample(rng, 1000, |rng| corners(rng, 30, 0)),
        "walls-30" => sample(rng, 1000, |rng| corners(rng, 30, 30)),
        "walls-60" => sample(rng, 1000, long_route),
        "corridor" => sample(rng, 1000, |_| corridor()),
        "trapped-start" => sample(rng, 1000, |rng| cut(rng, |[a, b, c]| a + b + c == 1)),
        "trapped-exit" => sample(rng, 1000, |rng| cut(rng, |[a, b, c]| a + b + c == 86)),
        "trapped-halves" => sample(rng, 1000, |rng| cut(rng, |[level, ..]| level == 15)),
        "large" => sample(rng, 100, |rng| corners(rng, 65, 30)),
        "huge" => sample(rng, 1, |rng| corners(rng, 300, 30)),
        _ => panic!("no workload is called `{name}`"),
    };
    fs::write(answer_file, answer)?;
    io::stdout().write_all(&input)
}

/// An input of `count` buildings, and its answer.
fn sample(rng: &mut Rng, count: usize, make: fn(&mut Rng) -> Cube) -> (Vec<u8>, String) {
    let (mut input, mut answer) = (Vec::new(), String::new());
    for _ in 0..count {
        let cube = make(rng);
        answer += &match cube.minutes()[cube.exit] {
            UNREACHED => "Trapped!\n".into(),
            minutes => format!("Escaped in {minutes} minute(s).\n"),
        };
        let side = cube.side;
        input.extend(format!("{side} {side} {side}\n").bytes());
        for level in cube.turned(rng).chunks(side * side) {
            input.extend(level.chunks(side).flat_map(|row| row.iter().chain(b"\n")));
            input.push(b'\n');
        }
    }
    input.extend(b"0 0 0\n");
    (input, answer)
}

/// A cube with a route between opposite corners.
fn corners(rng: &mut Rng, side: usize, wall_percent: u32) -> Cube {
    loop {
        let cube = Cube::random(rng, side, wall_percent);
        if cube.minutes()[cube.exit] != UNREACHED {
            return cube;
        }
    }
}

fn long_route(rng: &mut Rng) -> Cube {
    let mut cube = Cube::random(rng, 30, 60);
    loop {
        cube.start = rng.usize(..cube.cells.len());
        let minutes = cube.minutes().into_iter();
        let far = minutes.positions(|it| (41..UNREACHED).contains(&it));
        if let (b'.', Some(exit)) = (cube.cells[cube.start], rng.choice(far.collect_vec())) {
            return Cube { exit, ..cube };
        }
    }
}

/// Snakes along every other row of every other level.
fn corridor() -> Cube {
    let side: usize = 30;
    let mut level_path = Vec::new();
    for row in (0..side).step_by(2) {
        let column = |step| if row % 4 == 0 { step } else { side - 1 - step };
        level_path.extend((0..side).map(|step| row * side + column(step)));
        level_path.push((row + 1) * side + column(side - 1));
    }
    level_path.pop();

    let mut path = Vec::new();
    for level in (0..side).step_by(2) {
        path.extend(level_path.iter().map(|cell| level * side * side + cell));
        level_path.reverse();
        path.push((level + 1) * side * side + level_path[0]);
    }
    path.pop();

    let mut cells = vec![b'#'; side.pow(3)];
    path.iter().for_each(|&cell| cells[cell] = b'.');
    let (start, exit) = (path[0], path[path.len() - 1]);
    Cube {
        side,
        cells,
        start,
        exit,
    }
}

/// A cube that would have a route between its corners, but for the walls that `is_wall` adds.
fn cut(rng: &mut Rng, is_wall: fn([usize; 3]) -> bool) -> Cube {
    let mut cube = corners(rng, 30, 30);
    for index in points(cube.side).positions(is_wall) {
        cube.cells[index] = b'#';
    }
    cube
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn answers_are_those_of_the_construction() {
        let rng = &mut Rng::with_seed(1);
        let mut answer = |make| sample(rng, 1, make).1;
        assert_eq!(
            answer(|rng| corners(rng, 30, 0)),
            "Escaped in 87 minute(s).\n"
        );
        assert_eq!(answer(|_| corridor()), "Escaped in 6973 minute(s).\n");
        assert_eq!(answer(|rng| cut(rng, |point| point[0] == 15)), "Trapped!\n");
    }
}
