//! One streaming reader for contest input.
//!
//! Its errors give the line and the column.
//!
//! ```
//! use grid_core::input::{OneBased, Reader};
//! use grid_core::Grid;
//!
//! let mut reader = Reader::new("2 3\n..#\n#..\n2 1\n".as_bytes());
//! let shape = reader.value()?;
//! let maze: Grid<char, 2> = reader.grid(shape)?;
//! let (OneBased(row), OneBased(column)) = reader.value()?;
//! assert_eq!(maze[[row, column]], '#');
//! # Ok::<(), grid_core::input::InputError>(())
//! ```
//!
//! | to read | by type alone | with a name and a check |
//! | --- | --- | --- |
//! | numbers, words, tuples | [`value`], [`values`] | [`number`], [`numbers`], [`word`] |
//! | indices and coordinates | [`OneBased`] | [`point`], [`points`] |
//! | a whole line | [`line`] | |
//! | a grid of known size | [`grid`] | [`char_grid`], [`digit_grid`], [`number_grid`], [`symbol_grid`] |
//! | a grid up to a blank line | [`block`] | |
//! | a grid in which a blank is a cell | [`verbatim_grid`], [`verbatim_block`] | |
//! | a large grid as bit masks | | [`scan_rows`] |
//! | several cases | [`at_end`] | [`finish`] |
//!
//! Text may be as people paste and save it. The reader skips a byte order mark, blank lines and
//! any kind of space around numbers and cells, and takes LF, CRLF or CR as a line end. A row of a
//! grid is always one whole line. A line that starts with `//` is a comment where it cannot be
//! data: before a number, or before a row in which `/` is no cell.
//!
//! The reader never waits for more than it was asked for, so it can hold a dialogue. It keeps
//! 128 KiB of text, or as much as [`at_end`] has to look past. Lists and grids grow as their items
//! arrive, so a header that promises too much costs no memory.
//!
//! [`value`]: Reader::value
//! [`values`]: Reader::values
//! [`number`]: Reader::number
//! [`numbers`]: Reader::numbers
//! [`word`]: Reader::word
//! [`point`]: Reader::point
//! [`points`]: Reader::points
//! [`line`]: Reader::line
//! [`grid`]: Reader::grid
//! [`char_grid`]: Reader::char_grid
//! [`digit_grid`]: Reader::digit_grid
//! [`number_grid`]: Reader::number_grid
//! [`symbol_grid`]: Reader::symbol_grid
//! [`block`]: Reader::block
//! [`verbatim_grid`]: Reader::verbatim_grid
//! [`verbatim_block`]: Reader::verbatim_block
//! [`scan_rows`]: Reader::scan_rows
//! [`at_end`]: Reader::at_end
//! [`finish`]: Reader::finish

mod block;
mod end;
mod error;
mod grids;
mod integers;
mod legend;
mod lines;
mod plain;
mod rows;
mod scan;
mod text;
mod unique;
mod values;
mod words;

use std::io::Read;

pub use error::{Fault, InputError, Place};
pub use legend::Legend;
pub use scan::Mark;
pub use unique::Unique;
pub use values::{OneBased, Value};

type Result<T> = std::result::Result<T, InputError>;

/// Tiny inputs never pay for clearing a large buffer.
const FIRST_BUFFER: usize = 512;

/// Reads numbers, words and grids from a stream. The [module](self) gives an overview.
pub struct Reader<'a> {
    source: Box<dyn Read + 'a>,
    exhausted: bool,
    /// `buffer[start..end]` has been fetched but not yet consumed.
    buffer: Vec<u8>,
    start: usize,
    end: usize,
    /// The place of the next character.
    here: Place,
    /// Where the latest number, word or row starts.
    item: Place,
    /// The line of the latest cell or word. A comment can only start on another.
    busy_line: u64,
    /// Whether a word, a character or a line was asked for, so that `//` may well be data.
    reads_text: bool,
    /// While looking ahead, the `start` to go back to.
    bookmark: Option<usize>,
    /// Room for one batch of [`scan_rows`](Self::scan_rows).
    masks: Vec<u32>,
    /// Whether to do without vector instructions.
    portable: bool,
}

impl<'a> Reader<'a> {
    /// Reads from `source`: standard input, a file or `text.as_bytes()`. It needs no `BufReader`.
    pub fn new(source: impl Read + 'a) -> Self {
        let here = Place { line: 1, column: 1 };
        Self {
            source: Box::new(source),
            exhausted: false,
            buffer: vec![0; FIRST_BUFFER],
            start: 0,
            end: 0,
            here,
            item: here,
            busy_line: 0,
            reads_text: false,
            bookmark: None,
            masks: Vec::new(),
            portable: false,
        }
    }
}
