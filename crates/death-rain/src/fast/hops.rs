//! What walking on from an umbrella costs.

use itertools::Itertools;

use crate::field::{distance, Field, Point};

/// A shortest walk from one umbrella to another.
#[derive(Clone)]
pub struct Hop {
    pub to: usize,
    /// The moves it adds to the shortest conceivable walk to the shelter.
    pub detour: u32,
    pub damage: u32,
}

/// The health lost between taking the umbrella at `from` and stepping onto `to`.
pub fn damage(field: &Field, from: Point, to: Point) -> u32 {
    distance(from, to).saturating_sub(field.durability())
}

/// The hops from each umbrella that are worth making.
///
/// If a third umbrella lies in the rectangle that two others span, going by way of it takes no
/// more moves and does no more damage. Leaving such hops out leaves only a few for most umbrellas.
pub fn between_umbrellas(field: &Field) -> Vec<Vec<Hop>> {
    let (umbrellas, shelter) = (field.umbrellas(), field.shelter());
    let mut hops = vec![Vec::new(); umbrellas.len()];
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
                let detour =
                    distance(here, there) + distance(there, shelter) - distance(here, shelter);
                let damage = damage(field, here, there);
                hops[from].push(Hop { to, detour, damage });
            }
        }
    }
    hops
}

/// The least damage on the way from each umbrella to the shelter, however long that way is.
pub fn least_damage_to_shelter(field: &Field) -> Vec<u32> {
    // Dijkstra's algorithm. Every pair is joined, so scanning for the nearest beats a heap.
    let umbrellas = field.umbrellas();
    let mut least = umbrellas
        .iter()
        .map(|&point| damage(field, point, field.shelter()))
        .collect_vec();
    let mut waiting = (0..umbrellas.len()).collect_vec();
    while let Some(slot) = (0..waiting.len()).min_by_key(|&slot| least[waiting[slot]]) {
        let nearest = waiting.swap_remove(slot);
        for &other in &waiting {
            let by_nearest = damage(field, umbrellas[other], umbrellas[nearest]) + least[nearest];
            least[other] = least[other].min(by_nearest);
        }
    }
    least
}
