//! One streaming reader for contest input, with errors that give the line and the column.
//!
//! ```
//! use grid_core::input::Reader;
//!
//! let mut reader = Reader::new("2 3\n..#\n#..\n".as_bytes());
//! let shape = reader.numbers("a side of the maze", 1..=1000)?;
//! let walls = reader.char_grid::<_, 2>(shape, "`.` or `#`", |cell| match cell {
//!     '.' => Some(false),
//!     '#' => Some(true),
//!     _ => None,
//! })?;
//! reader.finish()?;
//! assert!(walls[[1, 0]]);
//! # Ok::<(), grid_core::input::InputError>(())
//! ```
//!
//! | to read | call |
//! | --- | --- |
//! | numbers and words | [`Reader::number`], [`Reader::numbers`], [`Reader::word`] |
//! | coordinates | [`Reader::point`], [`Reader::points`] |
//! | grids | [`Reader::char_grid`], [`Reader::digit_grid`], [`Reader::number_grid`] |
//! | large grids as bit masks | [`Reader::scan_rows`] |
//! | several cases | [`Reader::at_end`], [`Reader::finish`] |
//!
//! Text may be as people paste and save it. The reader skips a byte order mark, blank lines,
//! `//` comment lines and any kind of space around numbers and cells, and takes LF, CRLF or CR as
//! a line end. A row of a grid is always one whole line.
//!
//! The reader holds at most 128 KiB of text, and a grid grows as its rows arrive, so a header
//! that promises too much costs no memory.

mod error;
mod grids;
mod plain;
mod rows;
mod scan;
mod text;
mod unique;
mod words;

pub use error::{Fault, InputError, Place};
pub use scan::{Legend, Mark};
pub use text::Reader;
pub use unique::Unique;

type Result<T> = std::result::Result<T, InputError>;
