//! All that a solution usually names, in one import.
//!
//! ```no_run
//! #[allow(unused_imports)]
//! #[macro_use]
//! extern crate grid_core;
//! use grid_core::prelude::*;
//!
//! fn solve(reader: &mut Reader, out: &mut dyn Write) -> Outcome {
//!     let maze: Grid<char, 2> = reader.block()?;
//!     let search = maze.bfs(maze.find(|&cell| cell == 'S'), Faces, |&cell| cell != '#');
//!     Ok(out.line(search.distance_to(|at| maze[at] == 'E').otherwise(-1))?)
//! }
//!
//! fn main() -> ExitCode {
//!     shell::run(solve)
//! }
//! ```
//!
//! `#[macro_use]` gives every module a [`print!`](crate::print) and a [`println!`](crate::println)
//! that stay in order with `out`. No `use` can do that.

pub use std::io::Write;
pub use std::process::ExitCode;

pub use crate::input::{Byte, Digit, InputError, OneBased, Reader, Value};
pub use crate::output::{Otherwise, Output, Printable};
pub use crate::shell::{self, Failure, Outcome};
pub use crate::{bfs, bfs01, dijkstra, timed_bfs, timed_dijkstra};
pub use crate::{manhattan, Grid, Heading};
pub use crate::{printable, readable};
pub use crate::{Bool, Hashed, Headings, Space};
pub use crate::{Faces, King, Knight, OrStay, Wrap};
