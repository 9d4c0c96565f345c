//! A walker against a hazard that spreads.
//!
//! Both claim cells in one search, the hazard first in each turn. The walker's cells may then hold
//! the hazard up, but only on its way to cells that the walker gets to first in any case.

use super::field::{Field, Order};
use crate::search::lengths::Lengths;
use crate::search::{Engine, Rules, Search};
use crate::space::number;
use crate::{Grid, Moves, Space};

impl<T, const N: usize> Grid<T, N> {
    /// Like [`Grid::bfs`], but the walker enters a cell only if it gets there before the hazard.
    ///
    /// The hazard spreads from `hazards` with the same moves, over the same cells and at the same
    /// pace. It wins a tie. If it differs in any of that, use [`timed_bfs`](crate::timed_bfs).
    ///
    /// ```
    /// # use grid_core::{Faces, Grid};
    /// let hall = Grid::from_vec([7], "..A...*".chars().collect()).unwrap();
    /// let search = || hall.flee([[2]], [[6]], Faces, |_| true);
    /// assert_eq!(search().distance([3]), Some(1));
    /// assert_eq!(search().distance([4]), None);
    /// ```
    #[track_caller]
    pub fn flee<'a>(
        &'a self,
        starts: impl IntoIterator<Item = [usize; N]>,
        hazards: impl IntoIterator<Item = [usize; N]>,
        moves: impl Moves<N> + 'a,
        mut is_open: impl FnMut(&T) -> bool + 'a,
    ) -> Search<[usize; N], impl Rules<[usize; N]> + 'a> {
        let cost = move |cell: &T| is_open(cell).then_some(1);
        let mut field = Field::new(self, moves, cost, Order::ByLayer);
        field.start(hazards);
        let hazard = field.waiting();
        field.start(starts);
        let walker = field.waiting() - hazard;
        let rules = Flight {
            field,
            hazard,
            walker,
            arrivals: None,
        };
        Search {
            space: self.shape(),
            rules,
        }
    }
}

struct Flight<'a, T, M, F, const N: usize> {
    field: Field<'a, T, M, F, N>,
    /// How many of the waiting cells are the hazard's, and how many after those the walker's.
    hazard: usize,
    walker: usize,
    /// When the walker gets to each cell. Only `each_move` needs that.
    arrivals: Option<Lengths>,
}

impl<T, M: Moves<N>, F: FnMut(&T) -> Option<u64>, const N: usize> Flight<'_, T, M, F, N> {
    /// Unless it has had its turn, the hazard moves. Gives the number of its new cells.
    fn spread_hazard(&mut self) -> usize {
        let count = std::mem::take(&mut self.hazard);
        self.field.expand(count, |_, _| false, |_, _| {});
        self.field.distance -= 1;
        self.field.waiting() - self.walker
    }
}

impl<T, M: Moves<N>, F: FnMut(&T) -> Option<u64>, const N: usize> Engine<[usize; N]>
    for Flight<'_, T, M, F, N>
{
    fn run(
        &mut self,
        mut stop: impl FnMut([usize; N], u64) -> bool,
        mut link: impl FnMut([usize; N], usize),
    ) -> Option<([usize; N], u64)> {
        while self.walker > 0 {
            let hazard = self.spread_hazard();
            let found = self.field.expand(self.walker, &mut stop, &mut link);
            if found.is_some() {
                return found;
            }
            (self.hazard, self.walker) = (hazard, self.field.waiting() - hazard);
        }
        None
    }

    fn starts(&mut self) -> Vec<([usize; N], u64)> {
        let starts = self.field.starts().split_off(self.hazard);
        let shape = self.field.grid.shape();
        let mut arrivals = Lengths::new(shape);
        let record = |at, distance| {
            arrivals.set(number(shape, at), distance);
            false
        };
        self.run(record, |_, _| {});
        self.arrivals = Some(arrivals);
        starts
    }

    fn each_move(&mut self, from: [usize; N], time: u64, mut visit: impl FnMut([usize; N], u64)) {
        let (shape, arrivals) = (self.field.grid.shape(), self.arrivals.as_ref());
        self.field.each_move(from, time, |to, cost| {
            if arrivals.and_then(|it| it.get(number(shape, to))) == Some(time + 1) {
                visit(to, cost);
            }
        });
    }

    fn trace(
        mut self,
        _: impl Space<State = [usize; N]>,
        mut is_goal: impl FnMut([usize; N]) -> bool,
        visit: impl FnMut([usize; N], [usize; N]),
    ) -> Option<([usize; N], u64)> {
        let (goal, distance) = self.run(|at, _| is_goal(at), |_, _| {})?;
        Some((self.field.walk_back(goal, visit)?, distance))
    }
}
