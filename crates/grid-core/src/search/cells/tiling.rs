//! Cutting a grid into tiles.
//!
//! A *tile* is a box of 64 cells, a bit each: 8 × 8 on a plane, 4 × 4 × 4 in space. A move cuts a
//! tile into *pieces*, each of which lands in one tile, so a mask and a rotation move it.

use std::array::from_fn;

use crate::bits::{stripes, Bits, WORD};
use crate::space::{number, strides};
use crate::{Moves, Space};

#[derive(Clone, Copy)]
pub struct Piece {
    pub mask: u64,
    /// What the move adds to the place of each bit, and to the number of the tile.
    pub turn: isize,
    pub gap: isize,
}

/// Empty tiles lie around the grid, so that no move needs a check.
pub struct Tiling<const N: usize> {
    shape: [usize; N],
    sides: [usize; N],
    /// How many tiles each axis has, with the empty ones.
    tiles: [usize; N],
    /// The number of the grid's first tile.
    first: usize,
    /// Those of all moves by their gaps, each with whether it is the last with that gap.
    pub pieces: Vec<(Piece, bool)>,
}

impl<const N: usize> Tiling<N> {
    /// `None` if so many axes are short that most tiles would be empty.
    pub fn new(shape: [usize; N], moves: impl Moves<N>) -> Option<Self> {
        let mut sides = [1; N];
        for _ in 0..WORD.ilog2() {
            let axes = (0..N).rev().filter(|&axis| sides[axis] < shape[axis]);
            sides[axes.min_by_key(|&axis| (sides[axis], shape[axis]))?] *= 2;
        }
        let offsets = (0..moves.directions()).map(|direction| moves.offset(direction));
        let last: [_; N] = from_fn(|axis| (shape[axis] - 1) / sides[axis]);
        let empty: [_; N] = from_fn(|axis| {
            let longest = offsets.clone().map(|by| by[axis].unsigned_abs()).max();
            longest.unwrap_or(0).div_ceil(sides[axis]).min(last[axis])
        });
        let tiles = from_fn(|axis| last[axis] + 1 + empty[axis]);
        if tiles.state_count()? > shape.state_count()? / 4 {
            return None;
        }

        let (bit_strides, tile_strides, mut pieces) = (strides(sides), strides(tiles), Vec::new());
        for offset in offsets {
            let first = pieces.len();
            pieces.push((
                Piece {
                    mask: u64::MAX,
                    turn: 0,
                    gap: 0,
                },
                true,
            ));
            for axis in (0..N).filter(|&axis| offset[axis] != 0) {
                let (side, stride) = (sides[axis] as isize, bit_strides[axis] as isize);
                let (whole, rest) = (offset[axis].div_euclid(side), offset[axis].rem_euclid(side));
                let near = stripes(((side - rest) * stride) as usize, (side * stride) as usize);
                for index in (first..pieces.len()).rev() {
                    let (Piece { mask, turn, gap }, _) = pieces.swap_remove(index);
                    for (mask, over) in [(mask & near, 0), (mask & !near, 1)] {
                        if mask != 0 && (whole + over).unsigned_abs() <= last[axis] {
                            let turn = turn + (rest - over * side) * stride;
                            let gap = gap + (whole + over) * tile_strides[axis] as isize;
                            pieces.push((Piece { mask, turn, gap }, true));
                        }
                    }
                }
            }
        }
        pieces.sort_unstable_by_key(|(piece, _)| piece.gap);
        for later in 1..pieces.len() {
            pieces[later - 1].1 = pieces[later - 1].0.gap != pieces[later].0.gap;
        }
        let first = number(tiles, empty);
        Some(Self {
            shape,
            sides,
            tiles,
            first,
            pieces,
        })
    }

    /// A cell's tile, and its bit there.
    pub fn locate(&self, at: [usize; N]) -> (usize, u64) {
        let tile = number(self.tiles, from_fn(|axis| at[axis] / self.sides[axis]));
        let bit = number(self.sides, from_fn(|axis| at[axis] % self.sides[axis]));
        (self.first + tile, 1 << bit)
    }

    /// For each tile its word of `cells`, and a word to spare.
    pub fn cut(&self, cells: &Bits) -> Vec<[u64; 2]> {
        let mut words = vec![[0; 2]; self.first + self.tiles.iter().product::<usize>()];
        self.cut_along(0, [0; 3], cells, &mut words[self.first..]);
        words
    }

    /// The earlier axes have settled the first digits of the numbers of `cell`, `tile` and `bit`.
    fn cut_along(
        &self,
        axis: usize,
        [cell, tile, bit]: [usize; 3],
        cells: &Bits,
        words: &mut [[u64; 2]],
    ) {
        let (length, side) = (self.shape[axis], self.sides[axis]);
        let (cell, bit) = (cell * length, bit * side);
        for (tile, done) in (tile * self.tiles[axis]..).zip((0..length).step_by(side)) {
            let width = side.min(length - done);
            if axis + 1 == N {
                words[tile][0] |= (cells.window(cell + done) & u64::MAX >> (WORD - width)) << bit;
            } else {
                for step in 0..width {
                    self.cut_along(
                        axis + 1,
                        [cell + done + step, tile, bit + step],
                        cells,
                        words,
                    );
                }
            }
        }
    }
}
