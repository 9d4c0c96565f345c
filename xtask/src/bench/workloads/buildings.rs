//! Cubic buildings, each mirrored at random and with its axes in a random order.

use std::collections::VecDeque;
use std::iter;

use fastrand::Rng;
use itertools::{Itertools, iproduct};

use super::Target::{SmallFootprint, Speedup};
use super::{Sample, Suite, Workload};

pub const SUITE: Suite = Suite {
    problem: "building-escape",
    baseline: Some(include_str!("../programs/building-escape.cpp")),
    counts_instructions: false,
    workloads: &[
        Workload::new(
            "open",
            "1,000 buildings of 30³ without walls, opposite corners",
            &[Speedup(15.0), SmallFootprint],
            |rng| sample(rng, 1000, |rng| corners(rng, 30, 0)),
        ),
        Workload::new(
            "walls-30",
            "1,000 of 30³ with 30% walls, opposite corners",
            &[Speedup(15.0), SmallFootprint],
            |rng| sample(rng, 1000, |rng| corners(rng, 30, 30)),
        ),
        Workload::new(
            "walls-60",
            "1,000 of 30³ with 60% walls, a route of over 40 minutes",
            &[Speedup(8.0), SmallFootprint],
            |rng| sample(rng, 1000, long_route),
        ),
        Workload::new(
            "corridor",
            "1,000 of 30³ with one winding corridor of 6,973 minutes",
            &[Speedup(1.5), SmallFootprint],
            |rng| sample(rng, 1000, |_| corridor()),
        ),
        Workload::new(
            "trapped-start",
            "as walls-30, with the start walled in",
            &[Speedup(1.0), SmallFootprint],
            |rng| {
                sample(rng, 1000, |rng| {
                    cut(rng, |point| point.iter().sum::<usize>() == 1)
                })
            },
        ),
        Workload::new(
            "trapped-exit",
            "as walls-30, with the exit walled in",
            &[Speedup(1.0), SmallFootprint],
            |rng| {
                sample(rng, 1000, |rng| {
                    cut(rng, |point| point.iter().sum::<usize>() == 86)
                })
            },
        ),
        Workload::new(
            "trapped-halves",
            "as walls-30, with a wall across the middle",
            &[Speedup(1.0), SmallFootprint],
            |rng| sample(rng, 1000, |rng| cut(rng, |point| point[0] == 15)),
        ),
        Workload::new(
            "tiny",
            "100,000 of 3³ with 30% walls, start and exit anywhere",
            &[Speedup(1.0), SmallFootprint],
            |rng| sample(rng, 100_000, tiny),
        ),
        Workload::new(
            "large",
            "100 of 65³ (ten times the cells each, as many in all) with 30% walls",
            &[],
            |rng| sample(rng, 100, |rng| corners(rng, 65, 30)),
        )
        .grown_from("walls-30"),
        Workload::new(
            "huge",
            "one of 300³ (ten times the side, as many cells in all) with 30% walls",
            &[Speedup(1.0)],
            |rng| sample(rng, 1, |rng| corners(rng, 300, 30)),
        )
        .grown_from("walls-30"),
    ],
};

const UNREACHED: u32 = u32::MAX;

/// Cells are numbered in reading order.
struct Cube {
    side: usize,
    cells: Vec<u8>,
    start: usize,
    exit: usize,
}

impl Cube {
    /// With the start and the exit in opposite corners.
    fn random(rng: &mut Rng, side: usize, wall_percent: u32) -> Self {
        let cell = |_| {
            if rng.u32(..100) < wall_percent {
                b'#'
            } else {
                b'.'
            }
        };
        let mut cells = (0..side.pow(3)).map(cell).collect_vec();
        let (start, exit) = (0, cells.len() - 1);
        (cells[start], cells[exit]) = (b'.', b'.');
        Self {
            side,
            cells,
            start,
            exit,
        }
    }

    fn points(&self) -> impl Iterator<Item = [usize; 3]> + use<> {
        iproduct!(0..self.side, 0..self.side, 0..self.side).map(Into::into)
    }

    fn index(&self, point: [usize; 3]) -> usize {
        point.iter().fold(0, |index, at| index * self.side + at)
    }

    /// The minutes from the start to every cell.
    fn minutes(&self) -> Vec<u32> {
        let mut minutes = vec![UNREACHED; self.cells.len()];
        minutes[self.start] = 0;
        let mut queue = VecDeque::from([self.start]);
        let side = self.side;
        while let Some(here) = queue.pop_front() {
            let point = [here / side / side, here / side % side, here % side];
            for (along, stride) in iter::zip(point, [side * side, side, 1]) {
                let back = (along > 0).then(|| here - stride);
                let forth = (along + 1 < side).then(|| here + stride);
                for next in back.into_iter().chain(forth) {
                    if self.cells[next] != b'#' && minutes[next] == UNREACHED {
                        minutes[next] = minutes[here] + 1;
                        queue.push_back(next);
                    }
                }
            }
        }
        minutes
    }

    /// The cells with `S` and `E`, seen from a random one of the cube's 48 sides and mirrors.
    fn turned(mut self, rng: &mut Rng) -> Vec<u8> {
        (self.cells[self.start], self.cells[self.exit]) = (b'S', b'E');
        let mut axes = [0, 1, 2].map(|axis| (axis, rng.bool()));
        rng.shuffle(&mut axes);
        let turn = |point: [usize; 3]| {
            axes.map(|(axis, flips)| {
                if flips {
                    self.side - 1 - point[axis]
                } else {
                    point[axis]
                }
            })
        };
        let cells = self
            .points()
            .map(|point| self.cells[self.index(turn(point))]);
        cells.collect()
    }
}

fn sample(rng: &mut Rng, count: usize, make: fn(&mut Rng) -> Cube) -> Sample {
    let mut sample = Sample::default();
    for _ in 0..count {
        let cube = make(rng);
        sample.answer += &match cube.minutes()[cube.exit] {
            UNREACHED => "Trapped!\n".into(),
            minutes => format!("Escaped in {minutes} minute(s).\n"),
        };
        let side = cube.side;
        sample
            .input
            .extend(format!("{side} {side} {side}\n").bytes());
        for level in cube.turned(rng).chunks(side * side) {
            sample.push_rows(level, side);
            sample.input.push(b'\n');
        }
    }
    sample.input.extend(b"0 0 0\n");
    sample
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
    for index in cube.points().positions(is_wall) {
        cube.cells[index] = b'#';
    }
    cube
}

fn tiny(rng: &mut Rng) -> Cube {
    let mut cube = Cube::random(rng, 3, 30);
    cube.start = rng.usize(..27);
    cube.exit = (cube.start + rng.usize(1..27)) % 27;
    (cube.cells[cube.start], cube.cells[cube.exit]) = (b'.', b'.');
    cube
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn answers_are_those_of_the_construction() {
        let rng = &mut Rng::with_seed(1);
        let mut answer = |make| sample(rng, 1, make).answer;
        assert_eq!(
            answer(|rng| corners(rng, 30, 0)),
            "Escaped in 87 minute(s).\n"
        );
        assert_eq!(answer(|_| corridor()), "Escaped in 6973 minute(s).\n");
        assert_eq!(answer(|rng| cut(rng, |point| point[0] == 15)), "Trapped!\n");
    }

    #[test]
    fn a_cube_turns_in_48_ways() {
        let rng = &mut Rng::with_seed(1);
        let lopsided = || Cube::random(&mut Rng::with_seed(2), 4, 50);
        let turns = (0..1000).map(|_| lopsided().turned(rng));
        assert_eq!(turns.unique().count(), 48);
    }
}
