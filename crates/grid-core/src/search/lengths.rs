//! A distance for each state, in four bytes where that is enough.

use super::table::Table;
use crate::Space;

const UNREACHED: u32 = u32::MAX;
/// The distance is at least this, and stands in the wide table.
const WIDE: u32 = u32::MAX - 1;

#[derive(Clone, Debug)]
pub struct Lengths {
    narrow: Table<u32>,
    wide: Table<u64>,
}

impl Lengths {
    #[track_caller]
    pub fn new(space: impl Space) -> Self {
        Self {
            narrow: Table::new(space, UNREACHED),
            wide: Table::new(space, u64::MAX),
        }
    }

    #[inline(always)]
    pub fn get(&self, index: usize) -> Option<u64> {
        self.widen(index, self.narrow.get(index))
    }

    #[inline(always)]
    fn widen(&self, index: usize, narrow: u32) -> Option<u64> {
        match narrow {
            UNREACHED => None,
            WIDE => Some(self.wide.get(index)),
            distance => Some(distance.into()),
        }
    }

    /// The number of each state that was reached, in ascending order, with its distance.
    pub fn iter(&self) -> impl Iterator<Item = (usize, u64)> + '_ {
        let entry = |(index, narrow)| Some((index, self.widen(index, narrow)?));
        self.narrow.iter().filter_map(entry)
    }

    /// Adding 1 turns "unreached" into 0, so that no state needs a branch.
    pub fn max(&self) -> Option<u64> {
        let most = self
            .narrow
            .iter()
            .fold(0, |most, (_, it)| it.wrapping_add(1).max(most));
        match most.checked_sub(1)? {
            WIDE => self.iter().map(|(_, distance)| distance).max(),
            most => Some(most.into()),
        }
    }

    #[inline(always)]
    pub fn set(&mut self, index: usize, distance: u64) {
        *self.narrow.entry(index) = distance.min(WIDE.into()) as u32;
        if distance >= WIDE.into() {
            *self.wide.entry(index) = distance;
        }
    }

    /// Sets the distance if it is less than the known one, and says whether it was.
    #[inline(always)]
    pub fn lower(&mut self, index: usize, distance: u64) -> bool {
        let known = self.narrow.entry(index);
        if distance < WIDE.into() {
            return (distance as u32) < *known && {
                *known = distance as u32;
                true
            };
        }
        *known >= WIDE && distance < self.wide.get(index) && {
            self.set(index, distance);
            true
        }
    }
}
