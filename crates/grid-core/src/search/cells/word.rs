//! Breadth-first search on a grid that fits in one word, where a move is a mask and a rotation.

use super::field::Field;
use crate::bits::{pack, stripes, WORD};
use crate::search::Reach;
use crate::space::{number, strides};
use crate::Moves;

const MOST_DIRECTIONS: usize = 8;

impl<T, M: Moves<N>, F: FnMut(&T) -> Option<u64>, const N: usize> Field<'_, T, M, F, N> {
    /// Spreads from the starts until it comes to `goal`, and says whether it did. `None` if the
    /// grid or the moves do not fit. Moves must not wrap around.
    #[inline]
    pub fn spread_in_a_word(&mut self, goal: Option<[usize; N]>) -> Option<(Reach, bool)> {
        let (shape, cells, directions) = (
            self.grid.shape(),
            self.grid.cells(),
            self.moves.directions(),
        );
        if !(1..=WORD).contains(&cells.len()) || directions > MOST_DIRECTIONS {
            return None;
        }
        let mut shifts = [(u64::MAX, 0); MOST_DIRECTIONS];
        for (direction, (mask, turn)) in shifts[..directions].iter_mut().enumerate() {
            let (offset, strides) = (self.moves.offset(direction), strides(shape));
            for axis in (0..N).filter(|&axis| offset[axis] != 0) {
                let block = shape[axis] * strides[axis];
                let bits = offset[axis].unsigned_abs().min(shape[axis]) * strides[axis];
                (*mask, *turn) = match offset[axis] > 0 {
                    true => (*mask & stripes(block - bits, block), *turn + bits),
                    false => (*mask & !stripes(bits, block), *turn + WORD - bits),
                };
            }
        }
        let open = pack(cells.iter().map(|cell| (self.cost)(cell).is_some()));
        let goal = goal.map_or(0, |at| 1 << number(shape, at));
        let mut reached = self.queue.iter().fold(0_u64, |all, cell| all | 1 << cell);
        let mut farthest = 0;
        while reached & goal == 0 {
            let moved = |&(mask, turn): &(u64, usize)| (reached & mask).rotate_left(turn as u32);
            let near = shifts[..directions]
                .iter()
                .fold(0, |all, shift| all | moved(shift));
            if near & open & !reached == 0 {
                break;
            }
            (reached, farthest) = (reached | near & open, farthest + 1);
        }
        let count = reached.count_ones() as usize;
        Some((Reach { count, farthest }, reached & goal != 0))
    }
}
