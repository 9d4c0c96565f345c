//! Breadth-first search for a walker who carries something that the cells change.

use std::mem;

use super::probe::Probe;
use crate::search::table::Table;
use crate::search::{Engine, Rules, Search};
use crate::{space, Grid, Moves, Space};

/// A position, and what the walker has there.
type Pair<S, const N: usize> = ([usize; N], <S as Space>::State);

impl<T, const N: usize> Grid<T, N> {
    /// Breadth-first search over pairs of a cell and something carried, such as keys or fuel.
    ///
    /// `carried` is the [`Space`] of the second part. `enter` gets what the walker has and a cell,
    /// and gives what the walker has after stepping there, or `None` if that is not allowed.
    /// Routes, memory and panics are those of [`bfs`](crate::bfs), and among walls this is quicker.
    ///
    /// ```
    /// # use grid_core::{Bool, Faces, Grid};
    /// let hall = Grid::from_vec([5], "k.D.E".chars().collect()).unwrap();
    /// let search = hall.bfs_with(Bool, [([1], false)], Faces, |has_key, &cell| {
    ///     (has_key || cell != 'D').then_some(has_key || cell == 'k')
    /// });
    /// assert_eq!(search.distance_to(|(at, _)| hall[at] == 'E'), Some(5));
    /// ```
    #[track_caller]
    pub fn bfs_with<'a, S: Space + 'a>(
        &'a self,
        carried: S,
        starts: impl IntoIterator<Item = Pair<S, N>>,
        moves: impl Moves<N> + 'a,
        enter: impl FnMut(S::State, &T) -> Option<S::State> + 'a,
    ) -> Search<([usize; N], S), impl Rules<Pair<S, N>> + 'a> {
        let space = (self.shape(), carried);
        let (mut reached, mut layer) = (Table::new(space, false), Vec::new());
        for start in starts {
            if !mem::replace(reached.entry(space::index(space, start)), true) {
                layer.push((space::number(space.0, start.0) as u32, start.1));
            }
        }
        let rules = Carrier {
            grid: self,
            carried,
            moves,
            enter,
            reached,
            layer,
            distance: 0,
            is_blind: false,
        };
        Search { space, rules }
    }
}

struct Carrier<'a, T, S: Space, M, F, const N: usize> {
    grid: &'a Grid<T, N>,
    carried: S,
    moves: M,
    enter: F,
    reached: Table<bool>,
    layer: Vec<(u32, S::State)>,
    distance: u64,
    is_blind: bool,
}

impl<T, S: Space, M: Moves<N>, F, const N: usize> Carrier<'_, T, S, M, F, N>
where
    F: FnMut(S::State, &T) -> Option<S::State>,
{
    /// Fills `next`, unless `stop` holds for a state.
    ///
    /// Where `enter` refuses many moves, a branch on each move would often be mispredicted. There a blind
    /// search writes every move to the end of `next`, which grows only if that state is new.
    #[inline(always)]
    fn expand(
        &mut self,
        is_blind: bool,
        next: &mut Vec<(u32, S::State)>,
        mut stop: impl FnMut(Pair<S, N>, u64) -> bool,
        mut link: impl FnMut(Pair<S, N>, usize),
    ) -> Option<(Pair<S, N>, u64)> {
        let (shape, cells, carried) = (self.grid.shape(), self.grid.cells(), self.carried);
        let (kinds, probe) = (space::count(carried), Probe::new(shape, self.moves));
        let directions = probe.directions;
        let (mut count, mut refusals) = (0, 0);
        for &(here, had) in &self.layer {
            let from = (shape.state_at(here as usize), had);
            if stop(from, self.distance) {
                return Some((from, self.distance));
            }
            if next.len() < count + directions {
                next.resize(count + directions + 64, (here, had));
            }
            let room = &mut next[..];
            probe.around(
                here as usize,
                from.0,
                #[inline(always)]
                |_, to| {
                    if probe.has_many_edges() && to == here as usize {
                        return;
                    }
                    let entered = (self.enter)(had, &cells[to]);
                    refusals += usize::from(entered.is_none());
                    if entered.is_none() && !is_blind {
                        return;
                    }
                    let has = entered.unwrap_or(had);
                    let index = to * kinds + space::index(carried, has);
                    let reached = self.reached.entry(index);
                    let is_new = entered.is_some() & !*reached;
                    if is_new || is_blind {
                        *reached |= is_new;
                        room[count] = (to as u32, has);
                        count += usize::from(is_new);
                    }
                    if is_new {
                        link(from, index);
                    }
                },
            );
        }
        next.truncate(count);
        self.is_blind = refusals > count / 16;
        None
    }
}

impl<T, S: Space, M: Moves<N>, F, const N: usize> Engine<Pair<S, N>> for Carrier<'_, T, S, M, F, N>
where
    F: FnMut(S::State, &T) -> Option<S::State>,
{
    #[inline(never)]
    fn run(
        &mut self,
        mut stop: impl FnMut(Pair<S, N>, u64) -> bool,
        mut link: impl FnMut(Pair<S, N>, usize),
    ) -> Option<(Pair<S, N>, u64)> {
        let mut next = Vec::new();
        while !self.layer.is_empty() {
            let found = match self.is_blind {
                true => self.expand(true, &mut next, &mut stop, &mut link),
                false => self.expand(false, &mut next, &mut stop, &mut link),
            };
            if found.is_some() {
                return found;
            }
            mem::swap(&mut self.layer, &mut next);
            self.distance += 1;
        }
        None
    }

    fn starts(&mut self) -> Vec<(Pair<S, N>, u64)> {
        let start = |&(cell, has)| ((self.grid.shape().state_at(cell as usize), has), 0);
        self.layer.iter().map(start).collect()
    }

    fn each_move(
        &mut self,
        (from, had): Pair<S, N>,
        _: u64,
        mut visit: impl FnMut(Pair<S, N>, u64),
    ) {
        for to in self.grid.neighbours(from, self.moves) {
            if let Some(has) = (self.enter)(had, &self.grid[to]) {
                visit((to, has), 1);
            }
        }
    }
}
