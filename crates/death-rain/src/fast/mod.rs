//! The fast solver: arrivals at umbrellas, in order of time.
//!
//! An arrival counts only if it has more health than every earlier one at the same umbrella. Time
//! runs in *ticks* of two moves: all walks to a cell are even or all are odd, so nothing is lost.
//!
//! One umbrella can see thousands of such arrivals and have hundreds of hops. So time is cut into
//! *rounds*. A hop longer than a round cannot affect the round it starts in. It waits for the end
//! of the round, and then carries all its arrivals at once, in a loop that the compiler vectorises.

mod hops;

use crate::field::{distance, Field};

/// Enough for any search: a walker with more health than twice the side needs no umbrella.
type Health = u16;

/// The ticks in a round.
const ROUND: usize = 32;

/// The fewest moves to the shelter, or `None` if the walker cannot get there alive.
pub fn fewest_moves(field: &Field) -> Option<u64> {
    let (start, umbrellas) = (field.start(), field.umbrellas());
    let direct = distance(start, field.shelter());
    if direct <= field.health() {
        return Some(direct.into());
    }
    let mut arrivals = Arrivals {
        health: vec![Vec::new(); umbrellas.len()],
        to_beat: hops::least_damage_to_shelter(field),
    };
    for (to, &point) in umbrellas.iter().enumerate() {
        let moves = distance(start, point);
        let health = field.health().saturating_sub(moves - 1) as Health;
        if health > arrivals.to_beat[to] {
            arrivals.offer(to, moves as usize / 2, [health], 0);
        }
    }
    // Whoever has been let in can reach the shelter somehow, so the search is sure to end.
    let survives = arrivals.health.iter().any(|ticks| !ticks.is_empty());
    survives.then(|| search(field, arrivals) as u64)
}

fn search(field: &Field, mut arrivals: Arrivals) -> usize {
    let (shelter, umbrellas) = (field.shelter(), field.umbrellas());
    let hops = hops::between_umbrellas(field);
    // A single move can lead from an even umbrella to an odd one within the same tick.
    let mut even_first: Vec<_> = (0..umbrellas.len()).collect();
    even_first.sort_by_key(|&from| hops::parity(field, umbrellas[from]));
    let mut fewest = usize::MAX;
    let mut first_tick = 0;
    while 2 * first_tick < fewest {
        let mut this_round = vec![[0; ROUND]; umbrellas.len()];
        for tick in first_tick..first_tick + ROUND {
            for &from in &even_first {
                let Some(health) = arrivals.admit(from, tick) else {
                    continue;
                };
                let here = umbrellas[from];
                // Going straight is quickest, so whoever can do that needs no more umbrellas.
                if health > hops::damage(field, here, shelter) {
                    let moves =
                        2 * tick + (hops::parity(field, here) + distance(here, shelter)) as usize;
                    fewest = fewest.min(moves);
                    continue;
                }
                this_round[from][tick - first_tick] = health;
                for hop in &hops[from].short {
                    arrivals.carry(hop, tick, [health], health);
                }
            }
        }
        for (from, &healths) in this_round.iter().enumerate() {
            if healths != [0; ROUND] {
                for hop in &hops[from].long {
                    arrivals.carry(hop, first_tick, healths, arrivals.to_beat[from]);
                }
            }
        }
        first_tick += ROUND;
    }
    fewest
}

/// The walkers who are on their way to each umbrella.
struct Arrivals {
    /// For each umbrella and tick, the most health to arrive with.
    health: Vec<Vec<Health>>,
    /// For each umbrella, the health that an arrival must exceed. At first this bars those who
    /// would die on any way to the shelter, and later those who do no better than an earlier one.
    to_beat: Vec<Health>,
}

impl Arrivals {
    /// The health of the arrival at `tick`, if there is one that counts.
    fn admit(&mut self, umbrella: usize, tick: usize) -> Option<Health> {
        let health = *self.health[umbrella].get(tick)?;
        (health > self.to_beat[umbrella]).then(|| {
            self.to_beat[umbrella] = health;
            health
        })
    }

    /// Sends walkers who leave at `tick` and the ticks after it along `hop`, unless even the
    /// healthiest, who has at most `best`, would not count.
    #[inline]
    fn carry<const TICKS: usize>(
        &mut self,
        hop: &hops::Hop,
        tick: usize,
        healths: [Health; TICKS],
        best: Health,
    ) {
        let to = usize::from(hop.to);
        if best > self.to_beat[to] + hop.damage {
            self.offer(to, tick + usize::from(hop.ticks), healths, hop.damage);
        }
    }

    /// Notes arrivals at `tick` and the ticks after it, each with `damage` less than its health.
    #[inline]
    fn offer<const TICKS: usize>(
        &mut self,
        to: usize,
        tick: usize,
        healths: [Health; TICKS],
        damage: Health,
    ) {
        let known = &mut self.health[to];
        if known.len() < tick + TICKS {
            known.resize(tick + TICKS + ROUND, 0);
        }
        for (known, health) in known[tick..tick + TICKS].iter_mut().zip(healths) {
            *known = health.saturating_sub(damage).max(*known);
        }
    }
}
