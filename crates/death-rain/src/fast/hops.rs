//! What walking on from an umbrella costs.

use super::{Health, ROUND};
use crate::field::{distance, Field, Point};

/// A shortest walk from one umbrella to another. It is small because there can be very many.
#[derive(Clone)]
pub struct Hop {
    pub to: u16,
    pub ticks: u16,
    pub damage: Health,
}

/// The hops from one umbrella.
#[derive(Clone, Default)]
pub struct Hops {
    /// Those that take less than a round.
    pub short: Vec<Hop>,
    pub long: Vec<Hop>,
}

/// The health lost between taking the umbrella at `from` and stepping onto `to`.
///
/// The rain counts on `from` and on the cells in between. It does no harm on `to`, which is the
/// shelter or has a new umbrella.
pub fn damage(field: &Field, from: Point, to: Point) -> Health {
    distance(from, to).saturating_sub(field.durability()) as Health
}

/// 0 if walks from the start to `point` take an even number of moves, or else 1.
pub fn parity(field: &Field, point: Point) -> u32 {
    distance(field.start(), point) % 2
}

/// The hops from each umbrella that are worth making.
///
/// If a third umbrella lies in the rectangle that two others span, going by way of it takes no
/// more moves and does no more damage. Leaving such hops out leaves only a few for most umbrellas.
pub fn between_umbrellas(field: &Field) -> Vec<Hops> {
    let umbrellas = field.umbrellas();
    let mut hops = vec![Hops::default(); umbrellas.len()];
    for (first, &[_, column]) in umbrellas.iter().enumerate() {
        // Later umbrellas come in reading order. Each hides the columns from its own outward.
        let mut visible = 0..field.side();
        for (second, &[_, other]) in umbrellas.iter().enumerate().skip(first + 1) {
            if !visible.contains(&other) {
                continue;
            }
            if other <= column {
                visible.start = other + 1;
            }
            if other >= column {
                visible.end = other;
            }
            for (from, to) in [(first, second), (second, first)] {
                let (here, there) = (umbrellas[from], umbrellas[to]);
                let ticks = ((parity(field, here) + distance(here, there)) / 2) as u16;
                let Hops { short, long } = &mut hops[from];
                let kind = if usize::from(ticks) < ROUND {
                    short
                } else {
                    long
                };
                kind.push(Hop {
                    to: to as u16,
                    ticks,
                    damage: damage(field, here, there),
                });
            }
        }
    }
    hops
}

/// The least damage on the way from each umbrella to the shelter, however long that way is.
pub fn least_damage_to_shelter(field: &Field) -> Vec<Health> {
    // Dijkstra's algorithm. Every pair is joined, so scanning for the nearest beats a heap.
    let umbrellas = field.umbrellas();
    let straight = |&point| damage(field, point, field.shelter());
    let mut least: Vec<_> = umbrellas.iter().map(straight).collect();
    let mut waiting: Vec<_> = (0..umbrellas.len()).collect();
    while let Some(slot) = (0..waiting.len()).min_by_key(|&slot| least[waiting[slot]]) {
        let nearest = waiting.swap_remove(slot);
        for &other in &waiting {
            let by_nearest = damage(field, umbrellas[other], umbrellas[nearest]) + least[nearest];
            least[other] = least[other].min(by_nearest);
        }
    }
    least
}
