//! Prints a field for `cargo xtask stress`, given `SEED SIZE`. SIZE is the side.
//!
//! With health to spare, any search finds the straight walk. Wrong pruning shows only near the
//! least health that survives, so that is what the walker gets.

use std::iter;

use fastrand::Rng;
use itertools::{iproduct, Itertools};

const MIN_SIDE: u64 = 4;
const MAX_SIDE: u64 = 500;
const MAX_UMBRELLAS: usize = 10;

type Point = [usize; 2];

fn main() {
    let argument = |at| std::env::args().nth(at)?.parse::<u64>().ok();
    let rng = &mut Rng::with_seed(argument(1).expect("usage: SEED SIZE"));
    let size = argument(2);
    let side = size.unwrap_or(MAX_SIDE).clamp(MIN_SIDE, MAX_SIDE) as usize;

    let layout = match size {
        None => Layout::slow(rng, side),
        Some(_) if rng.u8(..4) == 0 => Layout::random(rng, side),
        Some(_) => iter::repeat_with(|| Layout::random(rng, side))
            .take(1000)
            .find_or_last(Layout::is_subtle)
            .expect("there are 1,000"),
    };
    let spare = [-1, 0, 0, 0, 1, rng.isize(2..=side as isize)][rng.usize(..6)];
    let health = layout.least_health().saturating_add_signed(spare).max(1);

    let mut rows = vec![vec!['.'; side]; side];
    let letters = "SE".chars().chain(iter::repeat('U'));
    for ([row, column], letter) in iter::zip(layout.stops, letters) {
        rows[row][column] = letter;
    }
    println!("{side} {health} {}", layout.durability);
    println!("{}", rows.iter().map(String::from_iter).format("\n"));
}

struct Layout {
    /// The start, the shelter and then the umbrellas.
    stops: Vec<Point>,
    durability: usize,
}

impl Layout {
    fn random(rng: &mut Rng, side: usize) -> Self {
        let count = 2 + rng.usize(..=MAX_UMBRELLAS);
        let durability = rng.usize(1..=side);
        let points = iter::repeat_with(|| [rng.usize(..side), rng.usize(..side)]);
        let stops = points.unique().take(count).collect();
        Self { stops, durability }
    }

    /// From corner to corner. Umbrellas by the start can be taken in any order, which is the worst
    /// for backtracking; scattered ones make a search over cells sweep the field many times.
    fn slow(rng: &mut Rng, side: usize) -> Self {
        let reach = [6, side / 8, side][rng.usize(..3)];
        let durability = rng.usize(side / 10..side / 2);
        let points = iter::repeat_with(|| [rng.usize(..reach), rng.usize(..reach)]);
        let stops = [[0, 0], [side - 1; 2]].into_iter().chain(points).unique();
        let stops = stops.take(2 + MAX_UMBRELLAS).collect();
        Self { stops, durability }
    }

    /// Whether the least health must be shared out among walks between several umbrellas.
    fn is_subtle(&self) -> bool {
        let least = self.least_health();
        let mut umbrellas = 2..self.stops.len();
        // A flimsier umbrella is gone before health can be traded against it.
        self.durability >= 3
            && umbrellas.clone().any(|it| self.distance(0, it) < least)
            && umbrellas.all(|it| self.distance(0, it) + self.damage(it, 1) > least)
    }

    fn least_health(&self) -> usize {
        let count = self.stops.len();
        let mut needed = (0..count).map(|to| self.distance(0, to)).collect_vec();
        for (_round, from, to) in iproduct!(0..count, 2..count, 1..count) {
            needed[to] = needed[to].min(needed[from] + self.damage(from, to));
        }
        needed[1]
    }

    /// The health that a walk from an umbrella costs.
    fn damage(&self, from: usize, to: usize) -> usize {
        self.distance(from, to).saturating_sub(self.durability)
    }

    fn distance(&self, from: usize, to: usize) -> usize {
        let (from, to) = (self.stops[from], self.stops[to]);
        from[0].abs_diff(to[0]) + from[1].abs_diff(to[1])
    }
}
