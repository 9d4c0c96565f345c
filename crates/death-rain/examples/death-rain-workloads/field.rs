//! A field in the rain, with a plain solver that shares no code with the solution.

use std::collections::BTreeMap;
use std::iter;

use fastrand::Rng;
use itertools::Itertools;

pub type Point = [usize; 2];

/// An input and the right output.
pub struct Sample {
    pub input: Vec<u8>,
    pub answer: String,
}

pub struct Field {
    pub side: usize,
    pub durability: usize,
    /// The start, the umbrellas, and last the shelter.
    pub stops: Vec<Point>,
}

impl Field {
    /// From corner to corner, with the umbrellas within `reach` rows and columns of the start.
    pub fn random(rng: &mut Rng, side: usize, umbrellas: usize, reach: usize) -> Self {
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

    pub fn least_health(&self) -> usize {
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

    pub fn sample(&self, health: usize) -> Sample {
        let Self {
            side,
            durability,
            stops,
        } = self;
        let mut cells = vec![b'.'; side * side];
        let letters = iter::once(b'S')
            .chain(iter::repeat(b'U').take(stops.len() - 2))
            .chain([b'E']);
        for ([row, column], letter) in stops.iter().zip(letters) {
            cells[row * side + column] = letter;
        }
        let mut input = format!("{side} {health} {durability}\n").into_bytes();
        input.extend(cells.chunks(*side).flat_map(|row| row.iter().chain(b"\n")));
        let moves = self.fewest_moves(health).map_or(-1, |moves| moves as i64);
        let answer = format!("{moves}\n");
        Sample { input, answer }
    }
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
}
