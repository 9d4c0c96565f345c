//! A value for each state, at a cost that follows the states reached.

use std::collections::BTreeMap;
use std::mem;

use super::check_count;
use crate::memory::room_for;
use crate::Space;

/// Filling this many bytes of an array takes about as long as one look into a map.
const BYTES_A_LOOK: usize = 2048;

/// A value for each state, by its number.
///
/// It starts as a map, so a search that reaches few states of a large space sets up nothing. Once
/// the map has cost as much as an array would have, it becomes that array.
#[derive(Clone, Debug)]
pub struct Table<T> {
    map: BTreeMap<usize, T>,
    array: Vec<T>,
    blank: T,
    states: usize,
    looks: usize,
}

impl<T: Copy> Table<T> {
    /// `blank` for every state.
    #[track_caller]
    pub fn new(space: impl Space, blank: T) -> Self {
        Self {
            map: BTreeMap::new(),
            array: Vec::new(),
            blank,
            states: check_count(space),
            looks: 0,
        }
    }

    #[inline(always)]
    pub fn get(&self, index: usize) -> T {
        *self.array.get(index).unwrap_or_else(|| self.beyond(index))
    }

    #[cold]
    fn beyond(&self, index: usize) -> &T {
        self.map.get(&index).unwrap_or(&self.blank)
    }

    #[inline(always)]
    pub fn entry(&mut self, index: usize) -> &mut T {
        match index < self.array.len() {
            true => &mut self.array[index],
            false => self.entry_beyond(index),
        }
    }

    #[cold]
    fn entry_beyond(&mut self, index: usize) -> &mut T {
        self.looks += 1;
        if self.looks < self.states / (BYTES_A_LOOK / mem::size_of::<T>()) {
            return self.map.entry(index).or_insert(self.blank);
        }
        if self.array.is_empty() {
            self.array = room_for(self.states);
        }
        // A hashed space outgrows its count.
        self.array.resize(
            if index < self.states {
                self.states
            } else {
                index + 64
            },
            self.blank,
        );
        for (index, value) in mem::take(&mut self.map) {
            *self.entry(index) = value;
        }
        self.entry(index)
    }

    /// In ascending order, the numbers of all states that may not be blank, with their values.
    pub fn iter(&self) -> impl Iterator<Item = (usize, T)> + '_ {
        let few = self.map.iter().map(|(&index, &value)| (index, value));
        self.array.iter().copied().enumerate().chain(few)
    }
}
