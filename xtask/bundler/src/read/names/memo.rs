//! Answers that are worked out once, although the questions may depend on each other in circles.

use std::cell::RefCell;
use std::collections::{HashMap, HashSet};
use std::hash::Hash;

/// A question met again within a circle gets its answer of the round before, at first the
/// default. Rounds repeat until no answer changes, and each works out a question at most once.
pub struct Memo<K, V>(RefCell<State<K, V>>);

struct State<K, V> {
    settled: HashMap<K, V>,
    provisional: HashMap<K, V>,
    asked_this_round: HashSet<K>,
    under_way: Vec<K>,
    /// How often a provisional answer was given.
    guesses: usize,
    has_changed: bool,
}

impl<K, V> Default for Memo<K, V> {
    fn default() -> Self {
        Self(RefCell::new(State {
            settled: HashMap::new(),
            provisional: HashMap::new(),
            asked_this_round: HashSet::new(),
            under_way: Vec::new(),
            guesses: 0,
            has_changed: false,
        }))
    }
}

impl<K: Copy + Eq + Hash, V: Clone + Default + PartialEq> Memo<K, V> {
    /// The answer to `question`, for which `work_out` may ask any other, or the same again.
    pub fn get(&self, question: K, work_out: impl Fn() -> V) -> V {
        let mut rounds = 0;
        loop {
            let mut state = self.0.borrow_mut();
            if let Some(answer) = state.settled.get(&question) {
                return answer.clone();
            }
            let earlier = state.provisional.get(&question).cloned();
            if !state.asked_this_round.insert(question) {
                state.guesses += 1;
                return earlier.unwrap_or_default();
            }
            state.under_way.push(question);
            let guesses = state.guesses;
            drop(state);

            let answer = work_out();

            let state = &mut *self.0.borrow_mut();
            state.under_way.pop();
            state.has_changed |= answer != earlier.unwrap_or_default();
            let is_certain = state.guesses == guesses;
            if is_certain {
                state.provisional.remove(&question);
                state.settled.insert(question, answer.clone());
            } else {
                state.provisional.insert(question, answer.clone());
            }
            if !state.under_way.is_empty() {
                return answer;
            }
            rounds += 1;
            let asked = std::mem::take(&mut state.asked_this_round);
            let has_changed = std::mem::take(&mut state.has_changed);
            // Every round settles another question, unless the answers contradict each other.
            if is_certain || !has_changed || rounds > asked.len() {
                let current = state.provisional.drain();
                (state.settled).extend(current.filter(|(key, _)| asked.contains(key)));
                return answer;
            }
        }
    }

    /// The question being worked out right now.
    pub fn current(&self) -> Option<K> {
        self.0.borrow().under_way.last().copied()
    }

    pub fn is_under_way(&self, test: impl Fn(&K) -> bool) -> bool {
        self.0.borrow().under_way.iter().any(test)
    }
}

#[cfg(test)]
mod tests {
    use std::cell::Cell;

    use super::Memo;

    /// The nodes that `node` reaches, as bits.
    fn reach(memo: &Memo<usize, u64>, edges: &[Vec<usize>], node: usize, work: &Cell<u32>) -> u64 {
        memo.get(node, || {
            work.set(work.get() + 1);
            let next = edges[node].iter();
            next.fold(1 << node, |all, &next| all | reach(memo, edges, next, work))
        })
    }

    #[test]
    fn answers_within_a_circle_are_complete() {
        let edges = [vec![1, 3], vec![2], vec![0], vec![]];
        let (memo, work) = Default::default();
        let reached = [0, 1, 2, 3].map(|node| reach(&memo, &edges, node, &work));
        assert_eq!(reached, [0b1111, 0b1111, 0b1111, 0b1000]);
    }

    #[test]
    fn work_is_polynomial_when_everything_depends_on_everything() {
        let edges = vec![Vec::from_iter(0..64); 64];
        let (memo, work) = Default::default();
        assert!((0..64).all(|node| reach(&memo, &edges, node, &work) == u64::MAX));
        assert!(work.get() <= 64 * 64);
    }
}
