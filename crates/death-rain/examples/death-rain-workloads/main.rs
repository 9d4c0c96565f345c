//! The inputs of `benches/death-rain.toml` and their answers, for `cargo xtask bench`.
//!
//! Health is always at the edge of survival.

mod field;

use std::io::{self, Write};
use std::{env, fs};

use fastrand::Rng;
use itertools::Itertools;

use crate::field::{Field, Point, Sample};

fn main() -> io::Result<()> {
    let arguments = env::args().skip(1).collect_tuple();
    let (seed, name, answer_file) = arguments.expect("usage: SEED NAME ANSWER_FILE");
    let rng = &mut Rng::with_seed(seed.parse().expect("SEED is a number"));
    let sample = match name.as_str() {
        "cluster" => no_way_out(rng, 500, 10, 6),
        "spread" => barely_out(rng, 500, 10),
        "cluster-1581" => no_way_out(rng, 1581, 10, 6),
        "cluster-5000" => no_way_out(rng, 5000, 10, 6),
        "crowd" => no_way_out(rng, 5000, 1000, 500),
        "scatter" => barely_out(rng, 5000, 1000),
        "trade-offs" => trade_offs(rng),
        _ => panic!("no workload is called `{name}`"),
    };
    fs::write(answer_file, sample.answer)?;
    io::stdout().write_all(&sample.input)
}

fn no_way_out(rng: &mut Rng, side: usize, umbrellas: usize, reach: usize) -> Sample {
    let field = Field::random(rng, side, umbrellas, reach);
    field.sample(field.least_health() - 1)
}

fn barely_out(rng: &mut Rng, side: usize, umbrellas: usize) -> Sample {
    let field = Field::random(rng, side, umbrellas, side);
    field.sample(field.least_health())
}

/// A search over (moves, health) labels costs the labels a stop holds times the hops from it.
///
/// Along the top, each gap between two umbrellas has a third beside it, which saves health for a
/// detour: every subset of them is another label. All of those then cross from one diagonal line
/// of umbrellas to a second, by any pair. More choices down the right edge, and health for only
/// half of all the savings, keep every label in the running until the end.
fn trade_offs(rng: &mut Rng) -> Sample {
    const SIDE: usize = 5000;
    const DURABILITY: usize = 100;
    const GAPS: usize = 28;
    const LINE: usize = (1000 - 4 * GAPS - 2) / 2;

    let mut savings = 0;
    let mut chain = |stops: &mut Vec<Point>, mut here: Point, along: usize| {
        stops.push(here);
        for number in 0..GAPS {
            let half_gap = rng.usize(63..=70);
            let aside = DURABILITY - half_gap;
            let mut beside = here;
            beside[along] += half_gap;
            beside[1 - along] = [here[1 - along] + aside, here[1 - along] - aside][number % 2];
            here[along] += 2 * half_gap;
            stops.extend([beside, here]);
            savings += 2 * half_gap - DURABILITY;
        }
        here
    };

    let mut stops = vec![[DURABILITY, 0]];
    let [row, column] = chain(&mut stops, [DURABILITY, 1], 1);
    for offset in [0, LINE] {
        let on_line = |step| [row + offset + step, column + offset + LINE - step];
        stops.extend((0..LINE).map(on_line));
    }
    let [row, column] = chain(&mut stops, [row + 2 * LINE, column + 2 * LINE], 0);
    stops.push([row + 1, column]);
    let field = Field {
        side: SIDE,
        durability: DURABILITY,
        stops,
    };
    field.sample(field.least_health() + savings / 2)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn one_health_decides() {
        let rng = &mut Rng::with_seed(1);
        assert_eq!(no_way_out(rng, 500, 10, 6).answer, "-1\n");
        assert_ne!(barely_out(rng, 500, 10).answer, "-1\n");
    }
}
