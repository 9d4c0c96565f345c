//! Dijkstra's search, on a radix heap.

use super::{Distance, Queue, Rules, Search};
use crate::Space;

/// Dijkstra's search: each move comes with its cost, which may be 0.
///
/// Takes O(states + moves) time, since its queue sorts by the digits of a distance and not by
/// comparison, and eight bytes a state, besides the frontier.
///
/// # Panics
/// As [`bfs`](crate::bfs) does, and on coming to a state whose distance is 2^64 - 2 or more.
/// Costs never wrap around.
///
/// ```
/// use grid_core::{dijkstra, Faces, Grid};
///
/// // Entering a cell costs its toll.
/// let tolls = Grid::from_vec([2, 3], vec![0, 9, 1, 1, 2, 1]).unwrap();
/// let search = dijkstra(tolls.shape(), [[0, 0]], |at| {
///     tolls.neighbours(at, Faces).map(|to| (to, tolls[to]))
/// });
/// let route = search.route_to(|at| at == [0, 2]).unwrap();
/// assert_eq!(route.distance, 5);
/// assert_eq!(route.states, [[0, 0], [1, 0], [1, 1], [1, 2], [0, 2]]);
/// ```
#[track_caller]
pub fn dijkstra<S: Space, I: IntoIterator<Item = (S::State, u64)>>(
    space: S,
    starts: impl IntoIterator<Item = S::State>,
    moves: impl FnMut(S::State) -> I,
) -> Search<S, impl Rules<S::State>> {
    Search::new(space, starts, AnyCost(moves))
}

struct AnyCost<F>(F);

impl<State: Copy, I, F> Rules<State> for AnyCost<F>
where
    F: FnMut(State) -> I,
    I: IntoIterator<Item = (State, u64)>,
{
    type Queue = RadixHeap<State>;
    const WEIGHTED: bool = true;

    #[inline]
    fn for_each_move(&mut self, from: State, mut visit: impl FnMut(State, u64)) {
        (self.0)(from)
            .into_iter()
            .for_each(|(to, cost)| visit(to, cost));
    }
}

const DIGIT_BITS: u32 = 6;
const BASE: usize = 1 << DIGIT_BITS;
const PLACES: usize = u64::BITS.div_ceil(DIGIT_BITS) as usize;

/// A priority queue for distances that never fall below the current one.
///
/// Write distances in base 64. An entry is filed under the highest place at which it differs from
/// the current distance, and its digit there. So buckets are in order of distance, and each bucket
/// of place 0 is one layer. When those run out, the next bucket is filed again, into lower places;
/// that happens to an entry at most once for each of the eleven places.
struct RadixHeap<State> {
    distance: u64,
    /// Indexed by `place * BASE + digit`. Higher places are added when first needed.
    buckets: Vec<Vec<(u64, State)>>,
    /// For each place, a bit for each bucket that has been filled and not yet come up.
    waiting: [u64; PLACES],
}

impl<State> RadixHeap<State> {
    #[inline]
    fn file(&mut self, distance: u64, state: State) {
        let place = ((distance ^ self.distance) | 1).ilog2() / DIGIT_BITS;
        let digit = (distance >> (place * DIGIT_BITS)) as usize % BASE;
        let bucket = place as usize * BASE + digit;
        if bucket >= self.buckets.len() {
            self.buckets.resize_with(bucket + 1, Vec::new);
        }
        self.buckets[bucket].push((distance, state));
        self.waiting[place as usize] |= 1 << digit;
    }
}

impl<State> Queue<State> for RadixHeap<State> {
    type Distance = u64;

    fn new() -> Self {
        let buckets = std::iter::repeat_with(Vec::new).take(BASE).collect();
        Self {
            distance: 0,
            buckets,
            waiting: [0; PLACES],
        }
    }

    fn distance(&self) -> u64 {
        self.distance
    }

    #[inline]
    fn push(&mut self, state: State, cost: u64) {
        self.file(self.distance.plus(cost), state);
    }

    #[inline]
    fn pop(&mut self) -> Option<State> {
        let (_, state) = self.buckets[self.distance as usize % BASE].pop()?;
        Some(state)
    }

    fn advance(&mut self) -> bool {
        self.waiting[0] &= !(1 << (self.distance as usize % BASE));
        let Some(place) = self.waiting.iter().position(|&digits| digits != 0) else {
            return false;
        };
        let digit = self.waiting[place].trailing_zeros() as usize;
        let bucket = &mut self.buckets[place * BASE + digit];
        if place == 0 {
            self.distance = bucket[0].0;
            return true;
        }
        let entries = std::mem::take(bucket);
        self.waiting[place] &= !(1 << digit);
        self.distance = entries
            .iter()
            .fold(u64::MAX, |least, entry| least.min(entry.0));
        for (distance, state) in entries {
            self.file(distance, state);
        }
        true
    }
}
