//! Prints one input for `XTASK stress`, which calls it with `SEED SIZE`.
//!
//! The same arguments must give the same input, and a smaller SIZE a smaller one. SIZE counts
//! from 1, or is `max` for the judge's bounds.

use std::collections::hash_map::DefaultHasher;
use std::hash::Hasher;

/// TODO: the judge's bound.
const MAX_SIZE: u64 = 1000;

fn main() {
    let argument = |at| std::env::args().nth(at)?.parse::<u64>().ok();
    let size = argument(2).unwrap_or(MAX_SIZE).min(MAX_SIZE);
    let mut state = DefaultHasher::new();
    state.write_u64(argument(1).expect("usage: SEED SIZE"));
    let mut random_below = |bound: u64| {
        state.write_u8(0);
        state.finish() % bound
    };

    // TODO: print the judge's format.
    println!("{size}");
    for _ in 0..size {
        println!("{}", random_below(10));
    }
}
