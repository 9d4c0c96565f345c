//! Noticing a solution whose output can come out in the wrong order.

use std::fs;
use std::path::Path;

use memchr::memmem;

/// Part of a message in grid-core's shell, which buffers `out`.
const SHELL: &str = "cannot write the output: ";
/// The function behind the standard `println!`, in both of rustc's ways to spell a symbol.
const STANDARD_PRINT: [&str; 2] = ["3std2io5stdio6_print17h", "3std2io5stdio6__print\0"];

/// A warning if `program` has both grid-core's `out` and the standard `println!`, on any branch
/// and in any crate. A program without symbols, as on Windows, gets none.
pub fn mixed_printing(program: &Path) -> Option<&'static str> {
    let bytes = fs::read(program).ok()?;
    let count = |text: &str| memmem::find_iter(&bytes, text).count();
    // Debug information names the function once, even if the linker has dropped it.
    let in_debug_information = count(".debug_str\0").min(1);
    let is_linked = STANDARD_PRINT.map(count).iter().sum::<usize>() > in_debug_information;
    (is_linked && count(SHELL) > 0).then_some(
        "the standard `println!` prints ahead of what is written to `out`; put \
         `#[macro_use] extern crate grid_core;` at the top of each crate that prints",
    )
}
