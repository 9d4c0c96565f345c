//! A space for states that are too sparse for an array.

use std::cell::RefCell;
use std::collections::hash_map::{HashMap, RandomState};
use std::fmt::{self, Debug, Formatter};
use std::hash::{BuildHasher, Hash, Hasher};

use crate::search::MAX_STATES;
use crate::Space;

/// Numbers states as they turn up, so that a search takes memory only for those it reaches.
///
/// A reference to it is the [`Space`] of any search, which then answers the same questions. The
/// order of this space is the order in which states were first seen. Each state is kept twice,
/// beside a four-byte number.
///
/// # Panics
/// A search panics on meeting more than 2^32 - 2 states, or if this is only part of its space.
///
/// ```
/// use grid_core::{bfs, Hashed};
///
/// // From 1 to a trillion, by adding one or multiplying by a thousand.
/// let seen = Hashed::new();
/// let search = bfs(&seen, [1_u64], |n| [n + 1, n.saturating_mul(1000)]);
/// assert_eq!(search.distance_to(|n| n == 1_000_000_000_000), Some(4));
/// ```
pub struct Hashed<State> {
    numbers: RefCell<HashMap<State, u32, Mixer>>,
    states: RefCell<Vec<State>>,
}

impl<State> Hashed<State> {
    /// A space in which no state has turned up yet.
    pub fn new() -> Self {
        // With a random seed, no input can be made to collide.
        let mixer = Mixer(RandomState::new().hash_one(0));
        Self {
            numbers: RefCell::new(HashMap::with_hasher(mixer)),
            states: RefCell::default(),
        }
    }
}

impl<State> Default for Hashed<State> {
    fn default() -> Self {
        Self::new()
    }
}

impl<State> Debug for Hashed<State> {
    fn fmt(&self, out: &mut Formatter<'_>) -> fmt::Result {
        write!(out, "Hashed({} states)", self.states.borrow().len())
    }
}

impl<State: Copy + Debug + Eq + Hash> Space for &Hashed<State> {
    type State = State;

    const GROWS: bool = true;

    /// How many states have turned up so far.
    fn state_count(self) -> Option<usize> {
        Some(self.states.borrow().len())
    }

    /// The number of `state`, which is given one if it is new.
    #[inline]
    fn index_of(self, state: State) -> Option<usize> {
        let number_new_state = || {
            let mut states = self.states.borrow_mut();
            assert!(
                states.len() < MAX_STATES,
                "a search takes at most {MAX_STATES} states"
            );
            states.push(state);
            states.len() as u32 - 1
        };
        let mut numbers = self.numbers.borrow_mut();
        Some(*numbers.entry(state).or_insert_with(number_new_state) as usize)
    }

    fn state_at(self, index: usize) -> State {
        self.states.borrow()[index]
    }
}

/// Hashes with one wide multiplication a word, several times as fast as the standard hasher.
#[derive(Clone, Copy)]
struct Mixer(u64);

impl BuildHasher for Mixer {
    type Hasher = Self;

    fn build_hasher(&self) -> Self {
        *self
    }
}

impl Hasher for Mixer {
    #[inline]
    fn write(&mut self, bytes: &[u8]) {
        for chunk in bytes.chunks(8) {
            let mut word = [0; 8];
            word[..chunk.len()].copy_from_slice(chunk);
            self.0 = mix(self.0 ^ u64::from_le_bytes(word));
        }
    }

    #[inline]
    fn finish(&self) -> u64 {
        mix(self.0)
    }
}

/// Multiplies by 2^64 divided by the golden ratio, and folds the product's halves together.
#[inline]
fn mix(word: u64) -> u64 {
    let product = u128::from(word) * 0x9e37_79b9_7f4a_7c15;
    product as u64 ^ (product >> 64) as u64
}
