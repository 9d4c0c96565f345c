//! The queue of the weighted searches.

const DIGIT_BITS: u32 = 6;
const BASE: usize = 1 << DIGIT_BITS;
const PLACES: usize = u64::BITS.div_ceil(DIGIT_BITS) as usize;
/// How much room an emptied bucket keeps for its next turn.
const IDLE_CAPACITY: usize = 4096;

/// A priority queue for distances that never fall below the current one.
///
/// Write distances in base 64. A state is filed under the highest place at which its distance
/// differs from the current one, and its digit there. So buckets are in order of distance, and
/// each bucket of place 0 is one layer. When those run out, the next bucket is filed again, into
/// lower places; that happens to a state at most once for each of the eleven places.
pub struct RadixHeap<State> {
    distance: u64,
    /// The buckets of place 0.
    near: Box<[Vec<State>; BASE]>,
    /// The other buckets, by `(place - 1) * BASE + digit`. They are added when first needed.
    far: Vec<Vec<(u64, State)>>,
    /// For each place, a bit for each bucket that has been filled and not yet come up.
    waiting: [u64; PLACES],
}

impl<State> RadixHeap<State> {
    /// An empty heap at distance 0.
    pub fn new() -> Self {
        let near = Box::new(std::array::from_fn(|_| Vec::new()));
        Self {
            distance: 0,
            near,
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
        if distance ^ self.distance < BASE as u64 {
            let digit = distance as usize % BASE;
            self.near[digit].push(state);
            self.waiting[0] |= 1 << digit;
        } else {
            self.push_far(distance, state);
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

    /// The states at the current distance, for the caller to take away.
    pub fn layer(&mut self) -> &mut Vec<State> {
        &mut self.near[self.distance as usize % BASE]
    }

    /// Moves on from an emptied layer to the next, or returns `None` if there is none.
    pub fn advance(&mut self) -> Option<()> {
        self.layer().shrink_to(IDLE_CAPACITY);
        self.waiting[0] &= !(1 << (self.distance as usize % BASE));
        let place = self.waiting.iter().position(|&digits| digits != 0)?;
        let digit = self.waiting[place].trailing_zeros() as usize;
        if place == 0 {
            self.distance += (digit - self.distance as usize % BASE) as u64;
        } else {
            let entries = std::mem::take(&mut self.far[(place - 1) * BASE + digit]);
            self.waiting[place] &= !(1 << digit);
            self.distance = entries.iter().map(|&(distance, _)| distance).min()?;
            for (distance, state) in entries {
                self.push(distance, state);
            }
        }
        Some(())
    }
}
