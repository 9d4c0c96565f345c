//! The symbols that a grid may hold.

use super::Simd;
use crate::input::error::quoted;
use crate::input::{InputError, Place};

/// The symbols of a grid to [`scan`](Self::scan): visible ASCII characters other than `/`.
#[derive(Clone, Copy, Debug)]
pub struct Legend {
    pub(super) floor: u8,
    pub(super) wall: Option<u8>,
    pub(super) marks: &'static str,
    pub(super) simd: Option<Simd>,
}

impl Legend {
    /// A grid of `floor` with a few of the symbols in `marks`. Give letters in upper case: the
    /// text may have them in either.
    pub const fn new(floor: u8, marks: &'static str) -> Self {
        let (wall, simd) = (None, None);
        Self {
            floor,
            wall,
            marks,
            simd,
        }
    }

    /// The same grid, with any number of `wall` cells.
    pub const fn with_wall(self, wall: u8) -> Self {
        let wall = Some(wall);
        Self { wall, ..self }
    }

    /// The same grid, read with these instructions and not the best ones, so that tests cover each.
    pub const fn with_simd(self, simd: Simd) -> Self {
        let simd = Some(simd);
        Self { simd, ..self }
    }

    #[inline]
    pub(super) fn has(self, symbol: char) -> bool {
        let is_it = |known: u8| char::from(known) == symbol;
        is_it(self.floor) || self.wall.is_some_and(is_it) || self.has_mark(symbol)
    }

    #[inline]
    pub(super) fn has_mark(self, symbol: char) -> bool {
        self.marks.bytes().any(|mark| symbol == mark.into())
    }

    /// The error for an unknown `cell`, when `row` of `rows` rows have been read.
    #[cold]
    pub(super) fn reject(self, cell: char, place: Place, row: usize, rows: usize) -> InputError {
        let others = self.wall.into_iter().chain(self.marks.bytes());
        let mut list = quoted(char::from(self.floor));
        others.for_each(|symbol| list += &format!(", {}", quoted(char::from(symbol))));
        let wanted = format!("one of {list} in row {} of {rows}", row + 1);
        place.expected(wanted, quoted(cell))
    }
}
