//! Rows that are mostly floor and walls, read at close to the speed of copying them.
//!
//! [`Reader::grid`] is the usual way to read a maze. This is for a solution that keeps a bit for
//! each cell, or only the few cells that are marked, and whose time is mostly reading.
//!
//! A [`Legend`] names the symbols, and [`Legend::scan`] reads the rows. [`Unique`] checks that a
//! [`Mark`] occurs once. [`Simd`] lets the solution's own loops use the same instructions.
//!
//! ```
//! use grid_core::input::scan::{Legend, Unique};
//! use grid_core::input::Reader;
//!
//! let mut reader = Reader::new("2 3\n..#\n#s.\n".as_bytes());
//! let (shape, header) = (reader.value()?, reader.place());
//! let (mut open, mut start) = (Vec::new(), Unique::new('S'));
//! Legend::new(b'.', "S").with_wall(b'#').scan(
//!     &mut reader,
//!     shape,
//!     |masks| open.extend_from_slice(masks),
//!     |mark| start.set(mark.point, mark.place),
//! )?;
//! assert_eq!(open, [0b011, 0b110]);
//! assert_eq!(start.require(header)?, [1, 1]);
//! # Ok::<(), grid_core::input::InputError>(())
//! ```

mod legend;
mod plain;
mod simd;
mod unique;

pub use legend::Legend;
pub use simd::Simd;
pub use unique::Unique;

use super::{Place, Reader, Result};
use plain::CHUNK;

/// A cell that is neither floor nor wall.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct Mark {
    /// The symbol, in upper case.
    pub symbol: char,
    /// The row and the column, counted from 0.
    pub point: [usize; 2],
    /// Where it stands in the text.
    pub place: Place,
}

impl Legend {
    /// Reads `[rows, columns]` cells and stores nothing. Then it skips comments, and checks that no
    /// surplus row follows, so it does not suit a dialogue.
    ///
    /// `on_open` gets, one or more at a time, a mask for every 32 columns of every row. It has a set
    /// bit for each cell that is not a wall, the leftmost lowest. `on_mark` gets each cell that is
    /// neither floor nor wall, and may refuse it.
    pub fn scan(
        self,
        reader: &mut Reader,
        shape: [usize; 2],
        mut on_open: impl FnMut(&[u32]),
        mut on_mark: impl FnMut(Mark) -> Result<()>,
    ) -> Result<()> {
        let [rows, columns] = shape;
        let mut point = [0, 0];
        let simd = self.simd.unwrap_or_else(Simd::detect);
        reader.start_grid()?;
        while point[0] < rows && columns > 0 {
            point = simd.run(
                #[inline(always)]
                |simd| reader.plain_chunks(simd, point, shape, self, &mut on_open, &mut on_mark),
            )?;
            if point[0] == rows {
                break;
            }
            // What is not plain is read character by character, which also finds every error.
            if point[1] == 0 && reader.skip_filler(true)?.is_none() {
                return Err(reader.no_row(point[0], rows));
            }
            on_open(&[reader.any_chunk(point, shape, self, &mut on_mark)?]);
            point[1] += CHUNK;
            if point[1] >= columns {
                reader.item = reader.here;
                reader.end_line(format_args!("after cell {columns}"))?;
                point = [point[0] + 1, 0];
            }
        }
        reader.end_rows(self)
    }
}

impl Reader<'_> {
    /// Checks that the next line is not one more row of `legend`, and leaves it unread. What is
    /// not text is no row, and is left for the next read to report.
    fn end_rows(&mut self, legend: Legend) -> Result<()> {
        match self.skip_filler(true) {
            Ok(Some(next)) if legend.has(next.to_ascii_uppercase()) => {}
            Err(unreadable) if self.unread().is_empty() => return Err(unreadable),
            _ => return Ok(()),
        }
        for ahead in 0..CHUNK {
            match self.byte(ahead)?.map(|byte| byte.to_ascii_uppercase()) {
                None | Some(b'\n' | b'\r') => break,
                Some(byte) if byte <= b' ' || legend.has(byte.into()) => {}
                Some(_) => return Ok(()),
            }
        }
        Err(self.here.expected("no more rows", "a surplus row"))
    }

    /// Reads the chunk at `point` however it is written, and returns its mask.
    fn any_chunk(
        &mut self,
        [row, first]: [usize; 2],
        [rows, columns]: [usize; 2],
        legend: Legend,
        on_mark: &mut impl FnMut(Mark) -> Result<()>,
    ) -> Result<u32> {
        let mut open = 0;
        for column in first..columns.min(first + CHUNK) {
            let cell = self.next_cell(column, columns)?;
            let (symbol, place) = (cell.to_ascii_uppercase(), self.here);
            let is_wall = Some(cell) == legend.wall.map(char::from);
            if !is_wall && cell != legend.floor.into() {
                if !legend.has_mark(symbol) {
                    return Err(legend.reject(cell, place, row, rows));
                }
                let point = [row, column];
                on_mark(Mark {
                    symbol,
                    point,
                    place,
                })?;
            }
            open |= u32::from(!is_wall) << (column - first);
            self.consume(cell);
        }
        Ok(open)
    }
}
