//! What the searches over a grid's cells share: a mark for each cell, and a queue.

use std::cell::Cell;
use std::mem::take;

use super::probe::Probe;
use crate::neighbours::wrap_around;
use crate::search::check_count;
use crate::space::{self, number};
use crate::{Grid, Moves, Space};

/// A cell's mark is one of these, or else `FIRST_WAY` plus the direction that entered it.
const UNREACHED: u8 = 0;
const WALL: u8 = 1;
const START: u8 = 2;
const FIRST_WAY: usize = 3;
/// Entered in a direction too high for the byte.
const HIGH: usize = 255;

thread_local! {
    /// Marks that are all `UNREACHED`, and an empty queue, from one search for the next.
    static SPARE: Cell<(Vec<u8>, Vec<u32>)> = Cell::default();
}

/// How to find out whether a neighbour is new.
#[derive(Clone, Copy, PartialEq)]
enum Look {
    /// While the search is small, walls have no mark, so ask about the cell. The queue keeps all
    /// that was reached, so that those few marks can be wiped.
    Ask,
    /// Branch on its mark.
    Branch,
    /// Among many walls that branch would often be mispredicted. So write every neighbour to the
    /// end of the queue, which grows only if that one is new.
    Blind,
}

/// The order in which a search has its cells expanded.
#[derive(Clone, Copy, PartialEq)]
pub enum Order {
    /// As they were queued, so the field may follow a corridor by itself.
    Queued,
    /// One call expands one layer.
    ByLayer,
    /// By cost, which is hard to predict even without walls.
    Cheapest,
}

/// A grid under search. Cells go by their numbers in reading order.
pub struct Field<'a, T, M, F, const N: usize> {
    pub grid: &'a Grid<T, N>,
    pub moves: M,
    /// What it costs to enter a cell, or `None` for a wall.
    pub cost: F,
    pub queue: Vec<u32>,
    /// How much of the queue is done.
    pub head: usize,
    pub distance: u64,
    marks: Vec<u8>,
    look: Look,
    pub order: Order,
    /// The cells whose mark is `HIGH`, with their ways, in the order they were entered.
    high: Vec<(usize, usize)>,
}

impl<T, M, F, const N: usize> Drop for Field<'_, T, M, F, N> {
    fn drop(&mut self) {
        // A panic may have left marks that the queue lacks.
        if self.look == Look::Ask && !std::thread::panicking() {
            for &cell in &self.queue {
                self.marks[cell as usize] = UNREACHED;
            }
        } else if self.marks.len() < 1 << 16 {
            self.marks.clear();
        } else {
            return;
        }
        self.queue.clear();
        let _ = SPARE.try_with(|it| it.set((take(&mut self.marks), take(&mut self.queue))));
    }
}

impl<'a, T, M: Moves<N>, F: FnMut(&T) -> Option<u64>, const N: usize> Field<'a, T, M, F, N> {
    #[inline]
    #[track_caller]
    pub fn new(grid: &'a Grid<T, N>, moves: M, cost: F, order: Order) -> Self {
        let (mut marks, queue) = SPARE.try_with(Cell::take).unwrap_or_default();
        marks.resize(check_count(grid.shape()).max(marks.len()), UNREACHED);
        Self {
            grid,
            moves,
            cost,
            queue,
            head: 0,
            distance: 0,
            marks,
            look: Look::Ask,
            order,
            high: Vec::new(),
        }
    }

    /// Queues those of the cells that are not starts yet.
    #[track_caller]
    pub fn start(&mut self, starts: impl IntoIterator<Item = [usize; N]>) {
        for at in starts {
            let cell = space::index(self.grid.shape(), at);
            if std::mem::replace(&mut self.marks[cell], START) != START {
                self.queue.push(cell as u32);
            }
        }
    }

    /// How many cells wait in the queue.
    pub fn waiting(&self) -> usize {
        self.queue.len() - self.head
    }

    /// Whether the search has just cost about as much as a look at every cell would.
    pub fn has_grown(&self) -> bool {
        self.look == Look::Ask && self.queue.len() + 4 > self.grid.cells().len() / 32
    }

    #[inline(never)]
    fn mark_walls(&mut self) {
        let (cells, mut walls) = (self.grid.cells(), 0);
        self.look = Look::Branch;
        for (mark, cell) in self.marks.iter_mut().zip(cells) {
            let is_wall = (self.cost)(cell).is_none();
            *mark = (*mark).max(u8::from(is_wall) * WALL);
            walls += u32::from(is_wall);
        }
        let is_rough = self.order == Order::Cheapest || walls as usize > 16 + cells.len() / 64;
        if is_rough && self.moves.directions() <= 8 {
            self.look = Look::Blind;
        }
    }

    /// Queues the new neighbours of the next `count` cells and adds 1 to the distance, unless
    /// `stop` holds for one of those cells. It may go on along a corridor.
    #[inline(always)]
    pub fn expand(
        &mut self,
        count: usize,
        stop: impl FnMut([usize; N], u64) -> bool,
        link: impl FnMut([usize; N], usize),
    ) -> Option<([usize; N], u64)> {
        if self.has_grown() {
            self.mark_walls();
        }
        if self.look != Look::Ask && self.head > 1024 {
            self.queue.drain(..take(&mut self.head));
        }
        match self.look {
            Look::Ask => self.expand_by(Look::Ask, count, stop, link),
            Look::Blind if count > 2 => self.expand_by(Look::Blind, count, stop, link),
            _ => self.expand_by(Look::Branch, count, stop, link),
        }
    }

    /// With checked indices and `Vec::push`, this takes a third more time.
    #[inline(always)]
    fn expand_by(
        &mut self,
        look: Look,
        count: usize,
        mut stop: impl FnMut([usize; N], u64) -> bool,
        mut link: impl FnMut([usize; N], usize),
    ) -> Option<([usize; N], u64)> {
        let (shape, moves, cells) = (self.grid.shape(), self.moves, self.grid.cells());
        assert!(count <= self.waiting());
        let probe = Probe::new(shape, moves);
        let directions = probe.directions;
        self.queue
            .reserve(count.saturating_mul(directions).min(cells.len()) + 1);
        let (marks, queue) = (&mut self.marks[..cells.len()], self.queue.as_mut_ptr());
        let (mut head, mut end, mut tail) = (self.head, self.head + count, self.queue.len());
        let (mut distance, room) = (self.distance, self.queue.capacity());
        let found = 'layers: loop {
            for place in head..end {
                // SAFETY: all before `tail` is written.
                let here = unsafe { *queue.add(place) } as usize;
                let from = shape.state_at(here);
                if stop(from, distance) {
                    break 'layers Some((from, distance));
                }
                probe.around(
                    here,
                    from,
                    #[inline(always)]
                    |direction, to| {
                        // SAFETY: the queue holds only cells, and `probe` keeps inside the grid.
                        let mark = unsafe { marks.get_unchecked_mut(to) };
                        let way = FIRST_WAY + direction;
                        let is_new = *mark == UNREACHED
                            && (look != Look::Ask || (self.cost)(&cells[to]).is_some());
                        if look == Look::Blind || is_new {
                            *mark |= u8::from(is_new) * way.min(HIGH) as u8;
                            // SAFETY: there is room for every move, or for one more than all cells.
                            unsafe { *queue.add(tail) = to as u32 };
                            tail += usize::from(is_new);
                        }
                        if way >= HIGH && is_new {
                            self.high.push((to, way));
                        }
                        if is_new {
                            link(from, to);
                        }
                    },
                );
            }
            (head, end, distance) = (end, tail, distance + 1);
            let is_corridor =
                look == Look::Branch && self.order == Order::Queued && end - head == 1;
            if !is_corridor || room - tail <= directions {
                break None;
            }
        };
        // SAFETY: all before `tail` is written.
        unsafe { self.queue.set_len(tail) };
        (self.head, self.distance) = (head, distance);
        found
    }

    /// Visits the moves that led to `at`, the last first, and returns where they start.
    ///
    /// The inner loop takes a straight run, in which a step need not wait to learn its direction.
    pub fn walk_back(
        &self,
        mut at: [usize; N],
        mut visit: impl FnMut([usize; N], [usize; N]),
    ) -> Option<[usize; N]> {
        let (shape, moves, mut high) = (self.grid.shape(), self.moves, self.high.iter());
        loop {
            let mark = self.marks[number(shape, at)];
            let way = match usize::from(mark) {
                HIGH => high.rfind(|cell| cell.0 == number(shape, at))?.1,
                _ if mark == START => return Some(at),
                way => way,
            };
            let offset = moves.offset(way - FIRST_WAY);
            loop {
                let to = at;
                at = std::array::from_fn(|axis| match moves.wraps()[axis] {
                    true => wrap_around(to[axis], -(offset[axis] as i128), shape[axis]),
                    false => to[axis].wrapping_sub(offset[axis] as usize),
                });
                visit(at, to);
                if way >= HIGH || self.marks[number(shape, at)] != mark {
                    break;
                }
            }
        }
    }
}
