//! Looking for a smaller input that still fails.
//!
//! Only the generator knows what a valid input is, so the search asks it for smaller sizes with
//! fresh seeds. Each find lowers the ceiling, which focuses the remaining tries.

use std::iter;
use std::time::{Duration, Instant};

use super::rig::{Draw, Rig, Size, Trial};
use crate::show;

/// The fewest fruitless tries in a row after which the search ends.
const LEAST_PATIENCE: usize = 500;
const TIME_ALLOWED: Duration = Duration::from_secs(30);

/// The shortest failing input found, or the first of the smallest size. `failure` took `tries`
/// to find: a rarer fault gets more.
pub fn shrink(rig: &mut Rig, mut failure: Trial, tries: usize) -> Trial {
    let patience = LEAST_PATIENCE.max(10 * tries) as u64;
    let bar = show::progress("shrinking", patience);
    let started = Instant::now();
    let mut seed = failure.draw.seed;
    while let Size::Of(ceiling @ 2..) = failure.draw.size {
        for size in ladder(ceiling) {
            if bar.position() >= patience || started.elapsed() > TIME_ALLOWED {
                return failure;
            }
            bar.inc(1);
            seed = seed.wrapping_add(1);
            // A helper's trouble with some other input must not cost the failure in hand.
            if let Ok(trial) = rig.trial(Draw::new(seed, size))
                && !trial.judgement.ruling.is_accepted()
                && (length(&trial), size) < (length(&failure), ceiling)
            {
                failure = trial;
                bar.set_position(0);
                break;
            }
        }
    }
    failure
}

/// Sizes from 1 up to `ceiling`: every small one, some of the middle, and many near the top.
fn ladder(ceiling: u32) -> Vec<u32> {
    let growing = iter::successors(Some(1u32), |&size| size.checked_add((size / 4).max(1)));
    let growing = growing.take_while(|&size| size < ceiling);
    let mut sizes: Vec<_> = growing.flat_map(|size| [size, ceiling - size]).collect();
    sizes.push(ceiling);
    sizes.sort_unstable();
    sizes.dedup();
    sizes
}

fn length(trial: &Trial) -> u64 {
    trial.input.metadata().map_or(u64::MAX, |file| file.len())
}
