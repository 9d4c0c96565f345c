//! Fields in the rain, with health at the edge of survival.

use std::collections::BTreeMap;
use std::iter;

use fastrand::Rng;
use itertools::Itertools;

use super::Target::{Instructions, JudgesLimits, SmallFootprint};
use super::{Sample, Suite, Workload};

pub const SUITE: Suite = Suite {
    problem: "death-rain",
    baseline: None,
    counts_instructions: true,
    workloads: &[
        Workload::new(
            "cluster",
            "N = 500, ten umbrellas by the start, one health short of a way out",
            &[Instructions(250_000), SmallFootprint],
            |rng| no_way_out(rng, 500, 10, 6),
        ),
        Workload::new(
            "spread",
            "N = 500, ten umbrellas anywhere, the least health that survives",
            &[SmallFootprint],
            |rng| barely_out(rng, 500, 10),
        ),
        Workload::new(
            "cluster-1581",
            "as cluster with ten times the cells",
            &[],
            |rng| no_way_out(rng, 1581, 10, 6),
        )
        .grown_from("cluster"),
        Workload::new(
            "cluster-5000",
            "as cluster with ten times the side",
            &[],
            |rng| no_way_out(rng, 5000, 10, 6),
        )
        .grown_from("cluster"),
        Workload::new(
            "crowd",
            "N = 5,000, 1,000 umbrellas by the start, one health short of a way out",
            &[JudgesLimits],
            |rng| no_way_out(rng, 5000, 1000, 500),
        ),
        Workload::new(
            "scatter",
            "N = 5,000, 1,000 umbrellas anywhere, the least health that survives",
            &[JudgesLimits],
            |rng| barely_out(rng, 5000, 1000),
        ),
        Workload::new(
            "trade-offs",
            "N = 5,000, 1,000 umbrellas placed so that few arrivals beat any other",
            &[JudgesLimits],
            trade_offs,
        ),
    ],
};

type Point = [usize; 2];

struct Field {
    side: usize,
    durability: usize,
    /// The start, the umbrellas, and last the shelter.
    stops: Vec<Point>,
}

impl Field {
    /// From corner to corner, with the umbrellas within `reach` rows and columns of the start.
    fn random(rng: &mut Rng, side: usize, umbrellas: usize, reach: usize) -> Self {
        let (start, shelter) = ([0, 0], [side - 1; 2]);
        let points = iter::repeat_with(|| [rng.usize(..reach), rng.usize(..reach)]);
        let points = points.filter(|&point| point != shelter);
        let points = iter::once(start).chain(points).unique().take(1 + umbrellas);
        Self {
            side,
            durability: 100,
            stops: points.chain([shelter]).collect(),
        }
    }

    /// The moves and the health that a direct walk between two stops takes.
    fn walk(&self, from: usize, to: usize) -> (usize, usize) {
        let (here, there) = (self.stops[from], self.stops[to]);
        let moves = here[0].abs_diff(there[0]) + here[1].abs_diff(there[1]);
        let dry = if from == 0 { 1 } else { self.durability };
        (moves, moves.saturating_sub(dry))
    }

    fn least_health(&self) -> usize {
        let mut loss = (0..self.stops.len())
            .map(|to| self.walk(0, to).1)
            .collect_vec();
        let mut waiting = (1..self.stops.len()).collect_vec();
        while let Some(slot) = waiting.iter().position_min_by_key(|&stop| loss[stop]) {
            let from = waiting.swap_remove(slot);
            for &to in &waiting {
                loss[to] = loss[to].min(loss[from] + self.walk(from, to).1);
            }
        }
        loss[self.stops.len() - 1] + 1
    }

    /// Goes through time, and walks on from a stop whenever it is reached healthier than before.
    fn fewest_moves(&self, health: usize) -> Option<usize> {
        let count = self.stops.len();
        let mut best = vec![0; count];
        // By moves made, the most health with which each stop is reached.
        let mut arrivals = BTreeMap::from([(0, best.clone())]);
        arrivals.get_mut(&0)?[0] = health;
        while let Some((now, healths)) = arrivals.pop_first() {
            if healths[count - 1] > 0 {
                return Some(now);
            }
            for (from, health) in healths.into_iter().enumerate() {
                if health <= best[from] {
                    continue;
                }
                best[from] = health;
                for to in 1..count {
                    let (moves, loss) = self.walk(from, to);
                    if health > best[to] + loss {
                        let then = arrivals
                            .entry(now + moves)
                            .or_insert_with(|| vec![0; count]);
                        then[to] = then[to].max(health - loss);
                    }
                }
            }
        }
        None
    }

    fn sample(&self, health: usize) -> Sample {
        let Self {
            side,
            durability,
            stops,
        } = self;
        let mut cells = vec![b'.'; side * side];
        let letters = iter::once(b'S')
            .chain(iter::repeat_n(b'U', stops.len() - 2))
            .chain([b'E']);
        for ([row, column], letter) in stops.iter().zip(letters) {
            cells[row * side + column] = letter;
        }
        let mut sample = Sample {
            input: format!("{side} {health} {durability}\n").into(),
            answer: format!(
                "{}\n",
                self.fewest_moves(health).map_or(-1, |moves| moves as i64)
            ),
        };
        sample.push_rows(&cells, *side);
        sample
    }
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
    fn health_buys_a_shorter_walk() {
        // The shelter is four moves to the right, and an umbrella one move down.
        let field = Field {
            side: 5,
            durability: 5,
            stops: vec![[0, 0], [1, 0], [0, 4]],
        };
        assert_eq!(field.least_health(), 1);
        assert_eq!(
            [1, 3, 4].map(|it| field.fewest_moves(it)),
            [6, 6, 4].map(Some)
        );
    }

    #[test]
    fn one_health_decides() {
        let rng = &mut Rng::with_seed(1);
        assert_eq!(no_way_out(rng, 500, 10, 6).answer, "-1\n");
        assert_ne!(barely_out(rng, 500, 10).answer, "-1\n");
    }
}
