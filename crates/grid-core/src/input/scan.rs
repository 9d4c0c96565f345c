//! Rows of characters as bit masks, 32 cells at a time.
//!
//! A *chunk* is up to 32 cells of one row. Nearly every chunk is plain: only floor and walls,
//! with the line end right after the row's last. A vector loop takes plain chunks and stops at
//! any other. That one is read character by character, which also finds every error.

use itertools::Itertools;

use super::error::quoted;
use super::{Fault, Place, Reader, Result};
use crate::Simd;

const CHUNK: usize = 32;

/// The ASCII symbols of a grid for [`Reader::scan_rows`].
#[derive(Clone, Copy, Debug)]
pub struct Legend {
    floor: u8,
    /// The same as `floor` in a grid without walls.
    wall: u8,
    marks: &'static str,
}

impl Legend {
    /// A grid of `floor` with a few of the symbols in `marks`. Give letters in upper case: the
    /// text may have them in either.
    pub const fn new(floor: u8, marks: &'static str) -> Self {
        let wall = floor;
        Self { floor, wall, marks }
    }

    /// The same grid, with any number of `wall` cells.
    pub const fn with_wall(self, wall: u8) -> Self {
        Self { wall, ..self }
    }

    fn symbols(self) -> impl Iterator<Item = u8> {
        let wall = Some(self.wall).filter(|&wall| wall != self.floor);
        [self.floor]
            .into_iter()
            .chain(wall)
            .chain(self.marks.bytes())
    }

    /// What an error says was wanted.
    fn cell_list(self) -> String {
        let list = self.symbols().map(char::from).map(quoted).join(", ");
        format!("one of {list}")
    }
}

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

impl Reader<'_> {
    /// Reads `[rows, columns]` cells that are mostly floor and walls, at close to the speed of
    /// copying them, and stores nothing.
    ///
    /// `on_walls` gets a mask for every 32 columns of every row, the leftmost column in the lowest
    /// bit. Bits past the end of the row are set, like walls. `on_mark` gets every other symbol
    /// of the legend, and may refuse it.
    ///
    /// ```
    /// use grid_core::input::{Legend, Reader};
    ///
    /// let legend = Legend::new(b'.', "S").with_wall(b'#');
    /// let (mut open, mut starts) = (Vec::new(), Vec::new());
    /// Reader::new("..#\n#s.\n".as_bytes()).scan_rows(
    ///     [2, 3],
    ///     legend,
    ///     |walls| open.push(!walls),
    ///     |mark| Ok(starts.push(mark.point)),
    /// )?;
    /// assert_eq!(open, [0b011, 0b110]);
    /// assert_eq!(starts, [[1, 1]]);
    /// # Ok::<(), grid_core::input::InputError>(())
    /// ```
    pub fn scan_rows(
        &mut self,
        shape: [usize; 2],
        legend: Legend,
        mut on_walls: impl FnMut(u32),
        mut on_mark: impl FnMut(Mark) -> Result<()>,
    ) -> Result<()> {
        let [rows, columns] = shape;
        let mut point = [0, 0];
        self.start_grid()?;
        while point[0] < rows && columns > 0 {
            if point[1] == 0 {
                let next = self.skip_filler()?;
                self.start_row(next, point[0], rows)?;
            }
            let before = point;
            point = self.simd.run(
                #[inline(always)]
                |simd| self.plain_chunks(simd, point, shape, legend, &mut on_walls),
            );
            if point == before {
                on_walls(self.any_chunk(point, shape, legend, &mut on_mark)?);
                point[1] += CHUNK;
                if point[1] >= columns {
                    self.end_row(columns)?;
                    point = [point[0] + 1, 0];
                }
            }
        }
        Ok(())
    }

    /// Checks that the next line is not one more row of `legend`, and leaves it unread.
    ///
    /// ```
    /// # use grid_core::input::{Legend, Reader};
    /// let legend = Legend::new(b'.', "SE");
    /// assert!(Reader::new("2 2".as_bytes()).end_rows(legend).is_ok());
    /// assert!(Reader::new(".E".as_bytes()).end_rows(legend).is_err());
    /// ```
    pub fn end_rows(&mut self, legend: Legend) -> Result<()> {
        match self.at_end() {
            Ok(false) => {}
            Err(error) if matches!(error.fault, Fault::Unreadable(_)) => return Err(error),
            // What is not text is no row. The next read reports it.
            _ => return Ok(()),
        }
        for ahead in 0..CHUNK {
            match self.byte(ahead)?.map(|byte| byte.to_ascii_uppercase()) {
                None | Some(b'\n' | b'\r') => break,
                Some(byte) if byte <= b' ' || legend.symbols().any(|cell| cell == byte) => {}
                Some(_) => return Ok(()),
            }
        }
        Err(self.here.expected("no more rows", "a surplus row"))
    }

    /// Consumes the plain chunks in the buffer from `point` on, and returns where they end.
    #[inline(always)]
    fn plain_chunks(
        &mut self,
        simd: Simd,
        point: [usize; 2],
        [rows, columns]: [usize; 2],
        Legend { floor, wall, .. }: Legend,
        on_walls: &mut impl FnMut(u32),
    ) -> [usize; 2] {
        let last_width = (columns - 1) % CHUNK + 1;
        let past_row = !(u32::MAX >> (CHUNK - last_width));
        let [mut row, mut column] = point;
        let mut text = &self.buffer[self.start..self.end];
        // Two more bytes leave room for a CRLF.
        while text.len() >= CHUNK + 2 {
            let chunk = text[..CHUNK].try_into().unwrap();
            let floors = simd.matches(chunk, floor);
            let plain = floors | simd.matches(chunk, wall);
            if column + CHUNK < columns {
                if plain != u32::MAX {
                    break;
                }
                on_walls(!floors);
                text = &text[CHUNK..];
                column += CHUNK;
                continue;
            }
            text = match &text[last_width..] {
                _ if plain | past_row != u32::MAX => break,
                [b'\n', rest @ ..] | [b'\r', b'\n', rest @ ..] | [b'\r', rest @ ..] => rest,
                _ => break,
            };
            on_walls(!floors | past_row);
            (row, column) = (row + 1, 0);
            if row == rows {
                break;
            }
        }
        self.start = self.end - text.len();
        self.here.line += (row - point[0]) as u64;
        if row == point[0] {
            self.here.column += (column - point[1]) as u64;
        } else {
            self.here.column = column as u64 + 1;
        }
        [row, column]
    }

    /// Reads the chunk at `point` however it is written, and returns its walls.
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
            let is_floor = cell == legend.floor.into();
            let is_plain = is_floor | (cell == legend.wall.into());
            if !is_plain {
                let (symbol, place) = (cell.to_ascii_uppercase(), self.here);
                if !legend.marks.contains(symbol) {
                    let wanted = format!("{} in row {} of {rows}", legend.cell_list(), row + 1);
                    return Err(place.expected(wanted, quoted(cell)));
                }
                let point = [row, column];
                on_mark(Mark {
                    symbol,
                    point,
                    place,
                })?;
            }
            open |= u32::from(is_floor | !is_plain) << (column - first);
            self.consume(cell);
        }
        Ok(!open)
    }
}
