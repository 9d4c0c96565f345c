//! The queue of the searches whose moves differ in cost.

use std::cmp::Reverse;
use std::collections::{BinaryHeap, VecDeque};
use std::mem::{swap, take};

use super::lengths::Lengths;

/// Sums stop here. That is harmless on a detour, so only coming to such a state is an error.
const OVERFLOWED: u64 = u64::MAX - 1;

const MOST_BUCKETS: usize = 1024;
/// For a few states with more empty buckets between them, the heap is quicker and takes over again.
const LONGEST_GAP: u64 = 64;

/// A priority queue of state numbers, for distances that never fall below the current one.
///
/// A cheap move goes to the bucket for its cost, and a dear one to a heap. Buckets are added only
/// as the heap fills up, so a small search or a thin frontier does not pay for them.
#[derive(Default)]
pub struct Buckets {
    pub distance: u64,
    /// The states at `distance`, in no order.
    pub current: Vec<u32>,
    /// The states at `distance + 1`, `distance + 2` and so on.
    later: VecDeque<Vec<u32>>,
    /// Each state after its distance, in one number, which is quicker to compare than a pair.
    heap: BinaryHeap<Reverse<u128>>,
}

impl Buckets {
    /// The distance that is `cost` beyond the current one.
    #[inline(always)]
    pub fn after(&self, cost: u64) -> u64 {
        self.distance.saturating_add(cost).min(OVERFLOWED)
    }

    /// Adds a state at `cost` beyond the current distance.
    #[inline(always)]
    pub fn push(&mut self, cost: u64, state: u32) {
        match cost {
            0 => self.current.push(state),
            _ if cost <= self.later.len() as u64 => self.later[cost as usize - 1].push(state),
            _ => {
                self.push_to_heap(cost, state);
                if self.heap.len() > 8 && cost <= MOST_BUCKETS.min(self.heap.len()) as u64 {
                    self.later.resize_with(cost as usize, Vec::new);
                }
            }
        }
    }

    #[inline(never)]
    fn push_to_heap(&mut self, cost: u64, state: u32) {
        let key = u128::from(self.after(cost)) << 32 | u128::from(state);
        self.heap.push(Reverse(key));
    }

    /// The least distance in the heap.
    fn nearest_in_heap(&self) -> Option<u64> {
        self.heap.peek().map(|top| (top.0 >> 32) as u64)
    }

    fn advance(&mut self) -> Option<()> {
        let top = self.nearest_in_heap().map(|it| it - self.distance);
        let is_next = |(bucket, cost): (&Vec<_>, _)| {
            (!bucket.is_empty() || Some(cost) == top).then_some(cost)
        };
        let cost = self.later.iter().zip(1..).find_map(is_next).or(top)?;
        let waiting = || self.later.iter().map(Vec::len).sum::<usize>();
        if cost.min(self.later.len() as u64) > LONGEST_GAP && waiting() < 16 {
            for (bucket, cost) in take(&mut self.later).into_iter().zip(1..) {
                bucket
                    .into_iter()
                    .for_each(|state| self.push_to_heap(cost, state));
            }
        }
        self.distance = self.after(cost);
        if cost <= self.later.len() as u64 {
            swap(&mut self.current, &mut self.later[cost as usize - 1]);
            self.later.rotate_left(cost as usize);
        }
        while self.nearest_in_heap() == Some(self.distance) {
            self.current.push(self.heap.pop()?.0 as u32);
        }
        Some(())
    }

    /// Moves on to the least distance that has a state, and returns it.
    #[inline(always)]
    pub fn fill(&mut self) -> Option<u64> {
        if self.current.is_empty() {
            self.advance()?;
        }
        Some(self.distance)
    }

    /// Takes out the newest of the nearest states, passing over those that have come nearer since.
    #[inline(always)]
    pub fn pop(&mut self, best: &Lengths) -> Option<usize> {
        loop {
            let distance = self.fill()?;
            let state = self.current.pop()? as usize;
            if best.get(state) == Some(distance) {
                check_distance(distance);
                return Some(state);
            }
        }
    }
}

#[inline(always)]
pub fn check_distance(distance: u64) {
    assert!(distance < OVERFLOWED, "a distance overflows a u64");
}
