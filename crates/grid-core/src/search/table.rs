//! A value for each state, at a cost that follows the states reached.

use std::collections::BTreeMap;
use std::mem;

use super::check_count;
use crate::{space, Space};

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
    looks_left: usize,
}

impl<T: Copy> Table<T> {
    /// `blank` for every state.
    #[track_caller]
    pub fn new(space: impl Space, blank: T) -> Self {
        let states = space::count(space);
        check_count(space, states);
        Self {
            map: BTreeMap::new(),
            array: Vec::new(),
            blank,
            states,
            looks_left: states / (BYTES_A_LOOK / mem::size_of::<T>()),
        }
    }

    #[inline]
    pub fn get(&self, index: usize) -> T {
        let value = self.array.get(index).or_else(|| self.map.get(&index));
        *value.unwrap_or(&self.blank)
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
        if self.looks_left > 0 {
            self.looks_left -= 1;
            return self.map.entry(index).or_insert(self.blank);
        }
        if self.array.len() < self.states {
            self.array = vec![self.blank; self.states];
        } else {
            // A hashed space has grown.
            self.array.resize(index + 64, self.blank);
        }
        for (index, value) in mem::take(&mut self.map) {
            *self.entry(index) = value;
        }
        self.entry(index)
    }

    /// In ascending order, the numbers of all states that may not be blank.
    pub fn indices(&self) -> std::iter::Chain<std::ops::Range<usize>, std::vec::IntoIter<usize>> {
        (0..self.array.len()).chain(Vec::from_iter(self.map.keys().copied()))
    }
}
