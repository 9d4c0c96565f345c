//! A space for states that are too sparse for an array.

use std::cell::RefCell;
use std::collections::hash_map::RandomState;
use std::fmt::{self, Debug, Formatter};
use std::hash::{BuildHasher, Hash, Hasher};

use crate::search::MAX_STATES;
use crate::Space;

/// Numbers states as they turn up, so that a search takes memory only for those it reaches.
///
/// A reference to it is the [`Space`] of any search, which then answers the same questions. The
/// order of this space is the order in which states were first seen. A state takes its own size
/// and 8 to 16 bytes more.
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
pub struct Hashed<State>(RefCell<Numbering<State>>);

impl<State> Hashed<State> {
    /// A space in which no state has turned up yet.
    pub fn new() -> Self {
        Self(RefCell::new(Numbering {
            states: Vec::new(),
            slots: vec![EMPTY; 16],
            // With a random seed, no input can be made to collide.
            seed: RandomState::new().hash_one(0),
        }))
    }
}

impl<State> Default for Hashed<State> {
    fn default() -> Self {
        Self::new()
    }
}

impl<State> Debug for Hashed<State> {
    fn fmt(&self, out: &mut Formatter<'_>) -> fmt::Result {
        write!(out, "Hashed({} states)", self.0.borrow().states.len())
    }
}

impl<State: Copy + Debug + Eq + Hash> Space for &Hashed<State> {
    type State = State;

    const GROWS: bool = true;

    /// How many states have turned up so far.
    fn state_count(self) -> Option<usize> {
        Some(self.0.borrow().states.len())
    }

    /// The number of `state`, which is given one if it is new.
    #[inline]
    fn index_of(self, state: State) -> Option<usize> {
        Some(self.0.borrow_mut().number(state))
    }

    fn state_at(self, index: usize) -> State {
        self.0.borrow().states[index]
    }
}

const EMPTY: u32 = 0;

/// A hash table of numbers, with linear probing.
///
/// A search mostly meets states that it saw a moment ago. Kept in that order they are still in the
/// processor's cache, as they would not be in a `HashMap`.
struct Numbering<State> {
    states: Vec<State>,
    /// A power of two of them, at most half in use. The low bits hold a state's number plus 1, and
    /// the bits that this leaves free are from its hash, so that few states need comparing.
    slots: Vec<u32>,
    seed: u64,
}

impl<State: Eq + Hash> Numbering<State> {
    #[inline]
    fn number(&mut self, state: State) -> usize {
        let number_bits = (self.slots.len() - 1) as u32;
        let (mut place, tag) = self.home(&state);
        while self.slots[place] != EMPTY {
            let slot = self.slots[place];
            let number = (slot & number_bits) as usize - 1;
            if slot & !number_bits == tag && self.states[number] == state {
                return number;
            }
            place = (place + 1) & (self.slots.len() - 1);
        }
        let number = self.states.len();
        assert!(
            number < MAX_STATES,
            "a search takes at most {MAX_STATES} states"
        );
        self.states.push(state);
        self.slots[place] = tag | (number as u32 + 1);
        if 2 * self.states.len() > self.slots.len() {
            self.grow();
        }
        number
    }

    /// The first slot to try for `state`, and the bits of its hash that go into the slot.
    #[inline]
    fn home(&self, state: &State) -> (usize, u32) {
        let mut mixer = Mixer(self.seed);
        state.hash(&mut mixer);
        let (hash, mask) = (mixer.finish(), self.slots.len() - 1);
        (hash as usize & mask, (hash >> 32) as u32 & !(mask as u32))
    }

    #[cold]
    fn grow(&mut self) {
        self.slots = vec![EMPTY; 2 * self.slots.len()];
        for (state, number_plus_one) in self.states.iter().zip(1..) {
            let (mut place, tag) = self.home(state);
            while self.slots[place] != EMPTY {
                place = (place + 1) & (self.slots.len() - 1);
            }
            self.slots[place] = tag | number_plus_one;
        }
    }
}

/// Hashes with one wide multiplication a word, several times as fast as the standard hasher.
struct Mixer(u64);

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
