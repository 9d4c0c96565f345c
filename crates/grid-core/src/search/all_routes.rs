//! Every shortest route at once: the states on them, and their number.
//!
//! A search forward keeps, for each state, all the moves that reach it at its least distance.
//! Following those back from the goals gives exactly the states and moves of the shortest routes.

use std::mem;

use super::buckets::Buckets;
use super::lengths::Lengths;
use super::table::Table;
use super::Rules;
use crate::space::{self, Space};

/// All shortest routes, from [`Search::all_routes_to`](crate::Search::all_routes_to).
///
/// A route leads from any start to any of the nearest goals, and ends at the first goal it meets.
/// Two moves between the same states make different routes.
///
/// ```
/// let roads = [vec![(1, 2), (2, 5), (3, 9)], vec![(2, 3)], vec![], vec![(2, 1)]];
/// let search = grid_core::dijkstra(4, [0], |town| roads[town].clone());
/// let routes = search.all_routes_to(|town| town == 2).unwrap();
///
/// assert_eq!(routes.distance(), 5);
/// assert_eq!(routes.states(), [0, 1, 2]);
/// assert_eq!(routes.count(), Some(2));
/// assert_eq!(routes.count_modulo(1_000_000_007), Some(2));
/// ```
#[derive(Clone, Debug)]
pub struct AllRoutes<State> {
    distance: u64,
    states: Vec<State>,
    /// These three name a state by its place in `states`.
    starts: Vec<u32>,
    goals: Vec<u32>,
    /// Each move comes after all that leave its target. `None` if they go round in a circle.
    moves: Option<Vec<[u32; 2]>>,
}

impl<State> AllRoutes<State> {
    /// The cost of each of the routes.
    pub fn distance(&self) -> u64 {
        self.distance
    }

    /// Every state that is on one of the routes, in the order of the space.
    pub fn states(&self) -> &[State] {
        &self.states
    }

    /// How many routes there are, or `None` if that overflows or is infinite. It is infinite if
    /// they pass a circle of moves that cost nothing.
    pub fn count(&self) -> Option<u64> {
        self.count_with(u64::checked_add)
    }

    /// The remainder of the number of routes, or `None` if that number is infinite.
    ///
    /// # Panics
    /// If `modulus` is 0.
    pub fn count_modulo(&self, modulus: u64) -> Option<u64> {
        self.count_with(|a, b| Some(((u128::from(a) + u128::from(b)) % u128::from(modulus)) as u64))
    }

    fn count_with(&self, add: impl Fn(u64, u64) -> Option<u64>) -> Option<u64> {
        let mut onward = vec![0; self.states.len()];
        for &goal in &self.goals {
            onward[goal as usize] = 1;
        }
        for &[from, to] in self.moves.as_ref()? {
            onward[from as usize] = add(onward[from as usize], onward[to as usize])?;
        }
        let mut starts = self.starts.iter();
        starts.try_fold(0, |sum, &start| add(sum, onward[start as usize]))
    }
}

pub(super) fn find<S: Space>(
    space: S,
    mut rules: impl Rules<S::State>,
    mut is_goal: impl FnMut(S::State) -> bool,
) -> Option<AllRoutes<S::State>> {
    let mut arrivals = Arrivals {
        best: Lengths::new(space),
        latest: Table::new(space, NONE),
        moves: Vec::new(),
    };
    let (mut queue, mut starts) = (Buckets::default(), Vec::new());
    for (start, cost) in rules.starts() {
        let start = space::index(space, start);
        arrivals.best.set(start, cost);
        queue.push(cost, start as u32);
        starts.push((start, cost));
    }

    let (mut goals, mut distance) = (Vec::new(), 0);
    // Once a goal is known, only the rest of its distance is left to do.
    while goals.is_empty()
        || queue
            .current
            .iter()
            .rev()
            .any(|&it| arrivals.best.get(it as usize) == Some(distance))
    {
        let index = queue.pop(&arrivals.best)?;
        let from = space.state_at(index);
        distance = queue.distance;
        if is_goal(from) {
            goals.push(index);
            continue;
        }
        rules.each_move(from, distance, |to, cost| {
            let to = space::index(space, to);
            if arrivals.offer(index, to, queue.after(cost)) {
                queue.push(cost, to as u32);
            }
        });
    }

    starts.retain(|&(start, cost)| arrivals.best.get(start) == Some(cost));
    let starts = starts.into_iter().map(|(start, _)| start).collect();
    Some(arrivals.trace_back(space, starts, goals, distance))
}

const NONE: u32 = u32::MAX;

/// For each state, a list of the moves that reach it at the least distance so far.
struct Arrivals {
    best: Lengths,
    /// Where each state's list starts in `moves`.
    latest: Table<u32>,
    /// The state that a move leaves, and where the list goes on.
    moves: Vec<(u32, u32)>,
}

impl Arrivals {
    /// Notes a move unless a better one is known, and says whether it beats all that were.
    #[inline(always)]
    fn offer(&mut self, from: usize, to: usize, total: u64) -> bool {
        let improves = self.best.lower(to, total);
        if self.best.get(to) != Some(total) {
            return false;
        }
        let latest = self.latest.entry(to);
        assert!(
            self.moves.len() < NONE as usize,
            "over {NONE} moves lie on shortest routes"
        );
        let earlier = mem::replace(latest, self.moves.len() as u32);
        self.moves
            .push((from as u32, if improves { NONE } else { earlier }));
        improves
    }

    /// The state that each of the best moves to `to` leaves.
    fn sources(&self, to: usize) -> impl Iterator<Item = usize> + '_ {
        let mut link = self.latest.get(to);
        std::iter::from_fn(move || {
            let &(from, earlier) = self.moves.get(link as usize)?;
            link = earlier;
            Some(from as usize)
        })
    }

    fn trace_back<S: Space>(
        &self,
        space: S,
        starts: Vec<usize>,
        goals: Vec<usize>,
        distance: u64,
    ) -> AllRoutes<S::State> {
        // For each state, how many of the routes' moves leave it.
        let mut leaving = Table::new(space, 0_u32);
        let (mut members, mut pending) = (Vec::new(), goals.clone());
        while let Some(to) = pending.pop() {
            members.push(to);
            for from in self.sources(to) {
                *leaving.entry(from) += 1;
                pending.extend((leaving.get(from) == 1).then_some(from));
            }
        }
        members.sort_unstable();

        // A state's turn comes once all those moves are listed, which on a circle is never.
        let (mut moves, mut turns, mut pending) = (Vec::new(), 0, goals.clone());
        while let Some(to) = pending.pop() {
            turns += 1;
            for from in self.sources(to) {
                moves.push([from as u32, to as u32]);
                *leaving.entry(from) -= 1;
                pending.extend((leaving.get(from) == 0).then_some(from));
            }
        }

        // Counted from 1, since the states that are on no route have a 0.
        let mut places = leaving;
        for (place, &member) in (1..).zip(&members) {
            *places.entry(member) = place;
        }
        let place_of = |index| places.get(index).checked_sub(1);
        let among_members =
            |indices: Vec<usize>| indices.into_iter().filter_map(place_of).collect();
        let moves = moves
            .into_iter()
            .map(|ends| ends.map(|end| places.get(end as usize) - 1));
        AllRoutes {
            distance,
            states: members.iter().map(|&index| space.state_at(index)).collect(),
            starts: among_members(starts),
            goals: among_members(goals),
            moves: (turns == members.len()).then(|| moves.collect()),
        }
    }
}
