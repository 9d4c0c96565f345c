//! Rows of characters as bit masks, 32 cells at a time.
//!
//! The `plain` module reads the chunks that need no thought. Any other is read here, character by
//! character, which also finds every error.

use std::io::Read;

use super::plain::CHUNK;
use super::{Fault, Legend, Place, Reader, Result};
use crate::Simd;

/// A cell that is neither floor nor wall.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
#[doc(hidden)]
pub struct Mark {
    /// The symbol, in upper case.
    pub symbol: char,
    /// The row and the column, counted from 0.
    pub point: [usize; 2],
    /// Where it stands in the text.
    pub place: Place,
}

impl<'a> Reader<'a> {
    /// Like [`new`](Self::new), with a chosen instruction set, so that tests can cover each.
    #[doc(hidden)]
    pub fn with_simd(source: impl Read + 'a, simd: Simd) -> Self {
        let mut reader = Self::new(source);
        reader.portable = simd == Simd::PORTABLE;
        reader
    }

    /// Reads `[rows, columns]` cells that are mostly floor and walls, at close to the speed of
    /// copying them, and stores nothing.
    ///
    /// `on_open` gets, one or more at a time, a mask for every 32 columns of every row. It has a set
    /// bit for each cell that is not a wall, the leftmost lowest. `on_mark` gets each cell that is
    /// neither floor nor wall, and may refuse it.
    ///
    /// ```
    /// use grid_core::input::{Legend, Reader};
    ///
    /// let legend = Legend::new(b'.', "S").with_wall(b'#');
    /// let (mut open, mut starts) = (Vec::new(), Vec::new());
    /// Reader::new("..#\n#s.\n".as_bytes()).scan_rows(
    ///     [2, 3],
    ///     legend,
    ///     |masks| open.extend_from_slice(masks),
    ///     |mark| Ok(starts.push(mark.point)),
    /// )?;
    /// assert_eq!(open, [0b011, 0b110]);
    /// assert_eq!(starts, [[1, 1]]);
    /// # Ok::<(), grid_core::input::InputError>(())
    /// ```
    #[doc(hidden)]
    pub fn scan_rows(
        &mut self,
        shape: [usize; 2],
        legend: Legend,
        mut on_open: impl FnMut(&[u32]),
        mut on_mark: impl FnMut(Mark) -> Result<()>,
    ) -> Result<()> {
        let [rows, columns] = shape;
        let mut point = [0, 0];
        let simd = match self.portable {
            true => Simd::PORTABLE,
            false => Simd::detect(),
        };
        self.start_grid()?;
        while point[0] < rows && columns > 0 {
            point = simd.run(
                #[inline(always)]
                |simd| self.plain_chunks(simd, point, shape, legend, &mut on_open, &mut on_mark),
            )?;
            if point[0] == rows {
                break;
            }
            if point[1] == 0 {
                self.skip_filler(true)?;
                self.start_row(point[0], rows)?;
            }
            on_open(&[self.any_chunk(point, shape, legend, &mut on_mark)?]);
            point[1] += CHUNK;
            if point[1] >= columns {
                self.end_row(columns)?;
                point = [point[0] + 1, 0];
            }
        }
        Ok(())
    }

    /// Checks that the next line is not one more row of `legend`, and leaves it unread. What is
    /// not text is no row, and is left for the next read to report.
    ///
    /// ```
    /// # use grid_core::input::{Legend, Reader};
    /// let legend = Legend::new(b'.', "SE");
    /// assert!(Reader::new("2 2".as_bytes()).end_rows(legend).is_ok());
    /// assert!(Reader::new(".E".as_bytes()).end_rows(legend).is_err());
    /// ```
    #[doc(hidden)]
    pub fn end_rows(&mut self, legend: Legend) -> Result<()> {
        match self.skip_filler(true) {
            Ok(Some(next)) if legend.has(next.to_ascii_uppercase()) => {}
            Err(error) if matches!(error.fault, Fault::Unreadable(_)) => return Err(error),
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
