//! The fast solver: an A* search over arrivals at umbrellas.
//!
//! *Damage* is health lost. A hop of d moves has d - 1 wet cells between its ends. From the start
//! they all do damage. From an umbrella, which has already covered its own cell, all but D - 1 do.
//! The cell at the far end is harmless: it is the shelter, or has a new umbrella.

mod hops;

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use crate::field::{distance, Field};

/// A walker who has just taken an umbrella. The order of the fields is the order of the search.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
struct Arrival {
    /// The moves so far, plus the distance left to the shelter.
    estimate: u32,
    damage: u32,
    umbrella: usize,
}

/// The fewest moves to the shelter, or `None` if the walker cannot get there alive.
pub fn fewest_moves(field: &Field) -> Option<u64> {
    let (start, shelter, umbrellas) = (field.start(), field.shelter(), field.umbrellas());
    if distance(start, shelter) <= field.health() {
        return Some(distance(start, shelter).into());
    }
    let hops = hops::between_umbrellas(field);
    // An arrival is worth having only with less damage than this. At first that bars those who
    // cannot reach the shelter by any route, then also those whom an earlier arrival beats.
    let mut damage_limit = hops::least_damage_to_shelter(field);
    for limit in &mut damage_limit {
        *limit = field.health().saturating_sub(*limit);
    }

    let mut queue = Queue::new(umbrellas.len());
    for (umbrella, &point) in umbrellas.iter().enumerate() {
        let estimate = distance(start, point) + distance(point, shelter);
        let damage = distance(start, point) - 1;
        if damage < damage_limit[umbrella] {
            queue.offer(Arrival {
                estimate,
                damage,
                umbrella,
            });
        }
    }
    while let Some(Reverse(Arrival {
        estimate,
        damage,
        umbrella,
    })) = queue.heap.pop()
    {
        if damage >= damage_limit[umbrella] {
            continue;
        }
        damage_limit[umbrella] = damage;
        if damage + hops::damage(field, umbrellas[umbrella], shelter) < field.health() {
            return Some(estimate.into());
        }
        for hop in &hops[umbrella] {
            let (estimate, damage) = (estimate + hop.detour, damage + hop.damage);
            if damage < damage_limit[hop.to] {
                queue.offer(Arrival {
                    estimate,
                    damage,
                    umbrella: hop.to,
                });
            }
        }
    }
    None
}

/// The arrivals that wait for their turn.
struct Queue {
    heap: BinaryHeap<Reverse<Arrival>>,
    /// The estimate and damage last queued for each umbrella. On a grid many routes tie, and this
    /// keeps most of the ties out of the heap.
    latest: Vec<(u32, u32)>,
}

impl Queue {
    fn new(umbrellas: usize) -> Self {
        Self {
            heap: BinaryHeap::new(),
            latest: vec![(u32::MAX, 0); umbrellas],
        }
    }

    fn offer(&mut self, arrival: Arrival) {
        let (estimate, damage) = &mut self.latest[arrival.umbrella];
        if arrival.estimate < *estimate || arrival.damage < *damage {
            (*estimate, *damage) = (arrival.estimate, arrival.damage);
            self.heap.push(Reverse(arrival));
        }
    }
}
