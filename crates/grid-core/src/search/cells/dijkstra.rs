//! The cheapest routes over a grid in which each cell has a cost.
//!
//! All moves into a cell cost the same, so the first one is the best. No distance is ever
//! lowered, and none needs to be kept.

use super::field::{Field, Order};
use crate::search::buckets::{check_distance, Buckets};
use crate::search::{Engine, Rules, Search};
use crate::{Grid, Moves, Space};

impl<T, const N: usize> Grid<T, N> {
    /// Dijkstra's search over cells, where `cost` is the price of entering a cell.
    ///
    /// `cost` gives a `u64`, which may be 0, or an `Option<u64>` with `None` for a wall. A start
    /// costs nothing. Memory and panics are those of [`Grid::bfs`], and it also panics on coming to a
    /// distance of 2^64 - 2 or more.
    ///
    /// ```
    /// # use grid_core::{Faces, Grid};
    /// let tolls = Grid::from_vec([2, 3], vec![0, 9, 1, 1, 2, 1]).unwrap();
    /// assert_eq!(tolls.dijkstra([[0, 0]], Faces, |&toll| toll).distance([0, 2]), Some(5));
    ///
    /// let without_twos = tolls.dijkstra([[0, 0]], Faces, |&toll| (toll != 2).then_some(toll));
    /// assert_eq!(without_twos.distance([0, 2]), Some(10));
    /// ```
    #[track_caller]
    pub fn dijkstra<'a, Cost: Into<Option<u64>>>(
        &'a self,
        starts: impl IntoIterator<Item = [usize; N]>,
        moves: impl Moves<N> + 'a,
        mut cost: impl FnMut(&T) -> Cost + 'a,
    ) -> Search<[usize; N], impl Rules<[usize; N]> + 'a> {
        let cost = move |cell: &T| cost(cell).into();
        let mut field = Field::new(self, moves, cost, Order::Cheapest);
        field.start(starts);
        let queue = Buckets::default();
        Search {
            space: self.shape(),
            rules: Tolls { field, queue },
        }
    }
}

struct Tolls<'a, T, M, F, const N: usize> {
    field: Field<'a, T, M, F, N>,
    queue: Buckets,
}

impl<T, M: Moves<N>, F: FnMut(&T) -> Option<u64>, const N: usize> Engine<[usize; N]>
    for Tolls<'_, T, M, F, N>
{
    fn run(
        &mut self,
        mut stop: impl FnMut([usize; N], u64) -> bool,
        mut link: impl FnMut([usize; N], usize),
    ) -> Option<([usize; N], u64)> {
        let (field, queue) = (&mut self.field, &mut self.queue);
        loop {
            check_distance(field.distance);
            let found = field.expand(field.waiting(), &mut stop, &mut link);
            if found.is_some() {
                return found;
            }
            for &cell in &field.queue[field.head..] {
                let cost = (field.cost)(&field.grid.cells()[cell as usize]);
                queue.push(cost.expect("a cell has one cost"), cell);
            }
            field.head = field.queue.len();
            field.distance = queue.fill()?;
            field.queue.append(&mut queue.current);
        }
    }

    fn starts(&mut self) -> Vec<([usize; N], u64)> {
        self.field.starts()
    }

    fn each_move(&mut self, from: [usize; N], distance: u64, visit: impl FnMut([usize; N], u64)) {
        self.field.each_move(from, distance, visit);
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
