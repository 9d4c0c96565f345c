//! A cell's neighbours by their numbers.

use crate::neighbours::step;
use crate::space::{number, strides};
use crate::Moves;

/// The moves on a grid of some shape.
pub struct Probe<M, const N: usize> {
    shape: [usize; N],
    moves: M,
    pub directions: usize,
    strides: [usize; N],
}

impl<M: Moves<N>, const N: usize> Probe<M, N> {
    #[inline(always)]
    pub fn new(shape: [usize; N], moves: M) -> Self {
        Self {
            shape,
            moves,
            directions: moves.directions(),
            strides: strides(shape),
        }
    }

    /// With many axes most cells lie at some edge, so a branch on each would be mispredicted.
    /// Instead, a move that would leave the grid then stays put.
    #[inline]
    pub fn has_many_edges(&self) -> bool {
        M::ARE_FACES && N > 3 && self.directions == 2 * N
    }

    /// Visits the direction and the number of each neighbour of the cell `here`, which lies at `from`.
    ///
    /// Unless a move wraps around, its gap is the same for all cells. So the look at a neighbour
    /// need not wait for the division that gave `from`.
    #[inline(always)]
    pub fn around(&self, here: usize, from: [usize; N], mut visit: impl FnMut(usize, usize)) {
        let &Self {
            shape,
            moves,
            directions,
            ref strides,
        } = self;
        if self.has_many_edges() {
            let gap = |axis: usize, is_inside: bool| {
                strides[axis] & usize::from(is_inside).wrapping_neg()
            };
            for (axis, &place) in from.iter().enumerate() {
                visit(axis, here - gap(axis, place > 0));
            }
            for axis in (0..N).rev() {
                visit(
                    2 * N - 1 - axis,
                    here + gap(axis, from[axis] + 1 < shape[axis]),
                );
            }
            return;
        }
        // This spares each move the checks of the axes that it does not go along.
        assert!((0..N).all(|axis| from[axis] < shape[axis]));
        each_direction(
            directions,
            #[inline(always)]
            |direction| {
                if let Some(to) = step(shape, from, moves, direction) {
                    let gap = number(shape, to).wrapping_sub(number(shape, from));
                    visit(direction, here.wrapping_add(gap));
                }
            },
        );
    }
}

/// Goes eight at a time, so that each one's offset becomes a constant. Left to itself, the compiler
/// writes out a loop only if `visit` is short.
#[inline(always)]
fn each_direction(count: usize, mut visit: impl FnMut(usize)) {
    let mut first = 0;
    while first < count {
        macro_rules! each {
            ($($more:literal)*) => { $(if first + $more < count { visit(first + $more) })* };
        }
        each!(0 1 2 3 4 5 6 7);
        first += 8;
    }
}
