//! Breadth-first search on whole words of cells.

use std::mem::take;

use super::field::Field;
use super::tiling::Tiling;
use crate::bits::{Bits, WORD};
use crate::search::Reach;
use crate::{Moves, Space};

/// On a smaller grid, cutting it into tiles would cost more than the search.
const FEWEST_CELLS: usize = 512;

impl<T, M: Moves<N>, F: FnMut(&T) -> Option<u64>, const N: usize> Field<'_, T, M, F, N> {
    /// Takes over from a search that has just grown and has got as far as `reach`. Spreads until
    /// it comes to `goal`, and says whether it did. Moves must not wrap around.
    ///
    /// Where tiles do not pay, it gives `None` and leaves the field as it was.
    #[inline(never)]
    pub fn spread_in_tiles(
        &mut self,
        goal: Option<[usize; N]>,
        mut reach: Reach,
    ) -> Option<(Reach, bool)> {
        let (shape, cells) = (self.grid.shape(), self.grid.cells());
        let tiling = (cells.len() >= FEWEST_CELLS).then(|| Tiling::new(shape, self.moves))??;
        let mut open = Bits::new(cells, |cell| (self.cost)(cell).is_some());
        for &cell in &self.queue {
            open.0[cell as usize / WORD] &= !(1 << (cell as usize % WORD));
        }
        // For each tile, its open cells that are not yet reached, and those of the coming layer.
        let mut words = tiling.cut(&open);
        let (mut tiles, mut next, mut layer, mut moved) = (vec![], vec![], vec![], vec![]);
        for &cell in &self.queue[self.head..] {
            let (tile, bit) = tiling.locate(shape.state_at(cell as usize));
            tiles.extend((words[tile][1] == 0).then_some(tile));
            words[tile][1] |= bit;
        }
        let (goal_tile, goal_bit) = goal.map_or((0, 0), |at| tiling.locate(at));
        let (mut distance, mut thin_layers) = (self.distance, 0);
        while !tiles.is_empty() {
            let is_found = words[goal_tile][1] & goal_bit != 0;
            layer.clear();
            layer.extend(tiles.iter().map(|&tile| {
                let [open, new] = &mut words[tile];
                *open &= !*new;
                take(new)
            }));
            let width = layer.iter().map(|word| word.count_ones() as usize).sum();
            reach.add(width, distance);
            (distance, thin_layers) = (distance + 1, thin_layers + usize::from(width < 4));
            if is_found || thin_layers > 16 + cells.len() / 256 {
                return is_found.then_some((reach, true));
            }

            // One piece at a time over the whole layer, which the compiler vectorises.
            let mut count = 0;
            moved.resize(layer.len(), 0);
            for (piece, is_last) in &tiling.pieces {
                for (moved, cells) in moved.iter_mut().zip(&layer) {
                    *moved |= (cells & piece.mask).rotate_left(piece.turn as u32);
                }
                if !is_last {
                    continue;
                }
                next.resize(next.len().max(count + tiles.len()), 0);
                let (next, words) = (&mut next[..], &mut words[..]);
                for (tile, moved) in tiles.iter().zip(&mut moved) {
                    let tile = tile.wrapping_add_signed(piece.gap);
                    let [open, new] = &mut words[tile];
                    let entered = take(moved) & *open;
                    next[count] = tile;
                    count += usize::from((*new == 0) & (entered != 0));
                    *new |= entered;
                }
            }
            tiles.clear();
            tiles.extend(&next[..count]);
        }
        Some((reach, false))
    }
}
