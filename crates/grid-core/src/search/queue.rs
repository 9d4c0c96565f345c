//! What a search needs from its queue.

use super::Distance;

/// States waiting to be expanded, handed out one layer of equal distance at a time.
pub trait Queue<State> {
    /// An integer wide enough for every distance.
    type Distance: Distance;

    /// An empty queue at distance 0.
    fn new() -> Self;

    /// The distance of the current layer.
    fn distance(&self) -> Self::Distance;

    /// Adds a state that lies `cost` beyond the current layer.
    fn push(&mut self, state: State, cost: u64);

    /// Takes a state of the current layer.
    fn pop(&mut self) -> Option<State>;

    /// Moves on from an exhausted layer to the next. Returns whether there is one.
    fn advance(&mut self) -> bool;
}
