//! The benchmark's inputs. Their answers come from plain solvers that share no code with the
//! solutions, or with grid-core.

mod buildings;
mod mazes;
mod rain;

use fastrand::Rng;

pub static SUITES: [Suite; 3] = [buildings::SUITE, rain::SUITE, mazes::SUITE];

/// The workloads of one problem.
pub struct Suite {
    pub problem: &'static str,
    /// The source of a C++ solution to race against.
    pub baseline: Option<&'static str>,
    /// Whether runs are too short to time well.
    pub counts_instructions: bool,
    pub workloads: &'static [Workload],
}

pub struct Workload {
    /// Unique among all problems.
    pub name: &'static str,
    pub about: &'static str,
    pub make: fn(&mut Rng) -> Sample,
    pub targets: &'static [Target],
    /// The workload of which this is a larger version.
    pub grown_from: Option<&'static str>,
}

impl Workload {
    const fn new(
        name: &'static str,
        about: &'static str,
        targets: &'static [Target],
        make: fn(&mut Rng) -> Sample,
    ) -> Self {
        Self {
            name,
            about,
            make,
            targets,
            grown_from: None,
        }
    }

    const fn grown_from(mut self, smaller: &'static str) -> Self {
        self.grown_from = Some(smaller);
        self
    }
}

#[derive(Clone, Copy)]
pub enum Target {
    /// At least this many times the baseline's speed.
    Speedup(f64),
    /// At most this many instructions beyond an empty program's.
    Instructions(u64),
    /// At most 1 MiB of memory beyond an empty program's.
    SmallFootprint,
    JudgesLimits,
}

/// An input and the right output.
#[derive(Default)]
pub struct Sample {
    pub input: Vec<u8>,
    pub answer: String,
}

impl Sample {
    fn push_rows(&mut self, cells: &[u8], width: usize) {
        for row in cells.chunks(width) {
            self.input.extend(row);
            self.input.push(b'\n');
        }
    }
}
