//! Breadth-first search over the cells of a grid.

use super::field::{Field, Order};
use crate::search::lengths::Lengths;
use crate::search::{Engine, Reach, Rules, Search};
use crate::{Grid, Moves, Space};

impl<T, const N: usize> Grid<T, N> {
    /// Breadth-first search over cells, entering only those that are open.
    ///
    /// A start counts as reached even if it is not open. The time follows the cells that are
    /// reached, however large the grid. It takes a byte a cell, routes included, and finds the
    /// same routes as [`bfs`](crate::bfs). `is_open` may be asked about any cell, and more than once.
    ///
    /// # Panics
    /// If a start is outside the grid, or the grid has more than 2^32 - 2 cells.
    ///
    /// ```
    /// # use grid_core::{Faces, Grid};
    /// // How long until two fires have burnt all the trees that they can?
    /// let forest = Grid::from_vec([1, 8], "*TTT*T.T".chars().collect()).unwrap();
    /// let fires = forest.find_all(|&cell| cell == '*');
    /// let minutes = forest.bfs(fires, Faces, |&cell| cell == 'T').distances();
    /// assert_eq!(minutes.max(), Some(2));
    /// assert_eq!(minutes.to([0, 7]), None);
    /// ```
    #[track_caller]
    pub fn bfs<'a>(
        &'a self,
        starts: impl IntoIterator<Item = [usize; N]>,
        moves: impl Moves<N> + 'a,
        mut is_open: impl FnMut(&T) -> bool + 'a,
    ) -> Search<[usize; N], impl Rules<[usize; N]> + 'a> {
        let cost = move |cell: &T| is_open(cell).then_some(1);
        let mut field = Field::new(self, moves, cost, Order::Queued);
        field.start(starts);
        Search {
            space: self.shape(),
            rules: field,
        }
    }
}

impl<T, M: Moves<N>, F: FnMut(&T) -> Option<u64>, const N: usize> Field<'_, T, M, F, N> {
    /// Spreads until it comes to `goal`, and says whether it did.
    ///
    /// Nobody looks at the cells one by one, so whole words of them can move at once.
    #[inline]
    fn spread(&mut self, goal: Option<[usize; N]>) -> (Reach, bool) {
        let wraps = self.moves.wraps() != [false; N];
        if let Some(outcome) = (!wraps).then(|| self.spread_in_a_word(goal)).flatten() {
            return outcome;
        }
        let mut reach = Reach::default();
        while self.waiting() > 0 {
            // On open ground the frontier grows with the distance. In a maze it stays thin.
            if !wraps && self.has_grown() && self.waiting() as u64 > self.distance / 4 {
                if let Some(outcome) = self.spread_in_tiles(goal, reach) {
                    return outcome;
                }
            }
            let is_goal = |at, distance| {
                reach.add(1, distance);
                Some(at) == goal
            };
            if self.expand(self.waiting(), is_goal, |_, _| {}).is_some() {
                return (reach, true);
            }
        }
        (reach, false)
    }
}

/// By itself, a field goes on layer by layer.
impl<T, M: Moves<N>, F: FnMut(&T) -> Option<u64>, const N: usize> Engine<[usize; N]>
    for Field<'_, T, M, F, N>
{
    #[inline(never)]
    fn run(
        &mut self,
        mut stop: impl FnMut([usize; N], u64) -> bool,
        mut link: impl FnMut([usize; N], usize),
    ) -> Option<([usize; N], u64)> {
        let mut found = None;
        while found.is_none() && self.waiting() > 0 {
            found = self.expand(self.waiting(), &mut stop, &mut link);
        }
        found
    }

    fn starts(&mut self) -> Vec<([usize; N], u64)> {
        let start = |&cell| (self.grid.shape().state_at(cell as usize), 0);
        self.queue[self.head..].iter().map(start).collect()
    }

    fn each_move(&mut self, from: [usize; N], _: u64, mut visit: impl FnMut([usize; N], u64)) {
        for to in self.grid.neighbours(from, self.moves) {
            if let Some(cost) = (self.cost)(&self.grid[to]) {
                visit(to, cost);
            }
        }
    }

    fn distance(mut self, goal: [usize; N]) -> Option<u64> {
        let (reach, is_found) = self.spread(Some(goal));
        is_found.then_some(reach.farthest)
    }

    fn reach(mut self) -> Reach {
        self.spread(None).0
    }

    /// Goes by the cells' numbers, a layer at a time.
    fn lengths(
        mut self,
        space: impl Space<State = [usize; N]>,
        mut link: impl FnMut([usize; N], usize),
    ) -> Lengths {
        let mut lengths = Lengths::new(space);
        self.order = Order::ByLayer;
        while self.waiting() > 0 {
            for &cell in &self.queue[self.head..] {
                lengths.set(cell as usize, self.distance);
            }
            self.expand(self.waiting(), |_, _| false, &mut link);
        }
        lengths
    }

    fn trace(
        mut self,
        _: impl Space<State = [usize; N]>,
        mut is_goal: impl FnMut([usize; N]) -> bool,
        visit: impl FnMut([usize; N], [usize; N]),
    ) -> Option<([usize; N], u64)> {
        let (goal, distance) = self.run(|at, _| is_goal(at), |_, _| {})?;
        Some((self.walk_back(goal, visit)?, distance))
    }
}
