//! Values, lines and grids read by type alone.

mod blocks;
mod dialogue;
mod lines;
mod symbols;
mod values;

use std::fmt::Debug;
use std::io::Read;

use grid_core::input::{InputError, Reader};
use itertools::Itertools;

use crate::Trickle;

/// What `read` makes of `text`, which must be the same wherever the text is cut in two, and when it
/// comes a byte at a time. An error is given as its message.
fn read_cut_anywhere<T: PartialEq + Debug>(
    text: &str,
    read: impl Fn(&mut Reader) -> Result<T, InputError>,
) -> Result<T, String> {
    let bytes = text.as_bytes();
    let halves = (0..=bytes.len()).map(|cut| Reader::new(bytes[..cut].chain(&bytes[cut..])));
    let readers = halves.chain([Reader::new(Trickle { bytes, most: 1 })]);
    let outcomes = readers.map(|mut reader| read(&mut reader).map_err(|error| error.to_string()));
    let mut outcomes = outcomes.dedup().collect_vec();
    assert_eq!(outcomes.len(), 1, "{text:?} gives {outcomes:?}");
    outcomes.remove(0)
}

/// Every item up to the end of the input.
fn until_the_end<T>(
    reader: &mut Reader,
    read: impl Fn(&mut Reader) -> Result<T, InputError>,
) -> Result<Vec<T>, InputError> {
    let mut items = Vec::new();
    while !reader.at_end()? {
        items.push(read(reader)?);
    }
    Ok(items)
}
