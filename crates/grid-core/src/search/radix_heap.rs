//! The queue of the weighted searches.

use std::mem;

const DIGIT_BITS: u32 = 6;
const BASE: usize = 1 << DIGIT_BITS;
const PLACES: usize = u64::BITS.div_ceil(DIGIT_BITS) as usize;
/// How much room an emptied bucket keeps for its next turn.
const IDLE_CAPACITY: usize = 4096;
/// Up to this many states, looking through them all costs less than setting up buckets.
const FEW: usize = 32;

/// A priority queue for distances that never fall below the current one.
///
/// Write distances in base 64. A state is filed under the highest place at which its distance
/// differs from the current one, and its digit there. So buckets are in order of distance, and
/// each bucket of place 0 is one layer. When those run out, the next bucket is filed again, into
/// lower places; that happens to a state at most once for each of the eleven places.
pub struct RadixHeap<State> {
    distance: u64,
    /// All the states, until there are more than a few at once.
    few: Vec<(u64, State)>,
    /// From then on, the buckets of place 0.
    near: Vec<Vec<State>>,
    /// The other buckets, by `(place - 1) * BASE + digit`. They are added when first needed.
    far: Vec<Vec<(u64, State)>>,
    /// For each place, a bit for each bucket that has been filled and not yet come up.
    waiting: [u64; PLACES],
}

impl<State: Copy> RadixHeap<State> {
    /// An empty heap at distance 0.
    pub fn new() -> Self {
        Self {
            distance: 0,
            few: Vec::new(),
            near: Vec::new(),
            far: Vec::new(),
            waiting: [0; PLACES],
        }
    }

    /// The current distance.
    pub fn distance(&self) -> u64 {
        self.distance
    }

    /// Adds a state at no less than the current distance.
    #[inline(always)]
    pub fn push(&mut self, distance: u64, state: State) {
        let digit = distance as usize % BASE;
        if distance ^ self.distance < BASE as u64 && digit < self.near.len() {
            self.near[digit].push(state);
            self.waiting[0] |= 1 << digit;
        } else if self.near.is_empty() {
            self.push_few(distance, state);
        } else {
            self.push_far(distance, state);
        }
    }

    fn push_few(&mut self, distance: u64, state: State) {
        self.few.push((distance, state));
        if self.few.len() > FEW {
            self.near.resize(BASE, Vec::new());
            for (distance, state) in mem::take(&mut self.few) {
                self.push(distance, state);
            }
        }
    }

    fn push_far(&mut self, distance: u64, state: State) {
        let place = (distance ^ self.distance).ilog2() / DIGIT_BITS;
        let digit = (distance >> (place * DIGIT_BITS)) as usize % BASE;
        let bucket = (place as usize - 1) * BASE + digit;
        if bucket >= self.far.len() {
            self.far.resize_with(bucket + 1, Vec::new);
        }
        self.far[bucket].push((distance, state));
        self.waiting[place as usize] |= 1 << digit;
    }

    /// Moves the states at the current distance to `layer`, and says whether there are any.
    pub fn take_layer(&mut self, layer: &mut Vec<State>) -> bool {
        layer.clear();
        layer.shrink_to(IDLE_CAPACITY);
        let digit = self.distance as usize % BASE;
        self.waiting[0] &= !(1 << digit);
        if let Some(bucket) = self.near.get_mut(digit) {
            mem::swap(bucket, layer);
        }
        self.few.retain(|&(distance, state)| {
            layer.extend((distance == self.distance).then_some(state));
            distance != self.distance
        });
        !layer.is_empty()
    }

    /// Moves on from an emptied layer to the next, or returns `None` if there is none.
    pub fn advance(&mut self) -> Option<()> {
        let least = |entries: &[(u64, State)]| entries.iter().map(|entry| entry.0).min();
        let Some(place) = self.waiting.iter().position(|&digits| digits != 0) else {
            self.distance = least(&self.few)?;
            return Some(());
        };
        let digit = self.waiting[place].trailing_zeros() as usize;
        if place == 0 {
            self.distance += (digit - self.distance as usize % BASE) as u64;
        } else {
            let entries = mem::take(&mut self.far[(place - 1) * BASE + digit]);
            self.waiting[place] &= !(1 << digit);
            self.distance = least(&entries)?;
            for (distance, state) in entries {
                self.push(distance, state);
            }
        }
        Some(())
    }
}
