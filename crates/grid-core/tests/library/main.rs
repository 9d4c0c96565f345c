//! Grids, moves, searches and the examples, compared with naive versions on seeded inputs.

mod all_routes;
mod boxes;
mod cell_search;
mod components;
mod engines;
mod examples;
mod grid;
mod heading;
mod moves;
mod naive;
mod offsets;
mod output;
mod plane;
mod print;
mod search;
mod shell;
mod small_searches;
mod sums;

use std::panic::{self, AssertUnwindSafe};

use fastrand::Rng;

/// Runs `check` with each seed below `runs`, and names the seed that fails.
fn for_seeds(runs: u64, check: impl Fn(&mut Rng)) {
    for seed in 0..runs {
        let run = AssertUnwindSafe(|| check(&mut Rng::with_seed(seed)));
        assert!(panic::catch_unwind(run).is_ok(), "seed {seed} failed");
    }
}
