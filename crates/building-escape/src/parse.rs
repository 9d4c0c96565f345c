//! Text to buildings.

use grid_core::input::{InputError, Legend, Mark, Place, Reader, Unique};
use itertools::Itertools;

use crate::building::{Building, Layout, WORD};

/// The most cells that a building may have.
pub const MAX_CELLS: usize = 1 << 27;

const LEGEND: Legend = Legend::new(b'.', "SE").with_wall(b'#');

/// Reads buildings up to `0 0 0` or the end of the input, and hands each to `visit` before it
/// reads the next. Stops at the first error of either.
pub fn for_each_building<E: From<InputError>>(
    reader: &mut Reader,
    mut visit: impl FnMut(Building) -> Result<(), E>,
) -> Result<(), E> {
    while let Some((shape, header)) = read_header(reader)? {
        visit(read_building(reader, Layout::new(shape), header)?)?;
        if reader.at_end()? {
            break;
        }
    }
    Ok(())
}

/// The shape of the next building and where it is written, or `None` for `0 0 0`.
fn read_header(reader: &mut Reader) -> Result<Option<([usize; 3], Place)>, InputError> {
    let names = [
        "the number of levels",
        "the number of rows",
        "the number of columns",
    ];
    let mut shape = [0; 3];
    let mut places = [reader.place(); 3];
    for axis in 0..3 {
        // Zero is checked below, so that the message can say more.
        shape[axis] = reader.number(names[axis], 0..=MAX_CELLS)?;
        places[axis] = reader.place();
        let sides = &shape[..=axis];
        if sides
            .iter()
            .fold(1, |cells, &side| side.saturating_mul(cells))
            > MAX_CELLS
        {
            let wanted = format!("at most {MAX_CELLS} cells");
            return Err(places[axis].expected(wanted, sides.iter().join(" x ")));
        }
    }
    match shape.iter().position(|&side| side == 0) {
        None => Ok(Some((shape, places[0]))),
        Some(_) if shape == [0; 3] => Ok(None),
        Some(axis) => {
            let wanted = format!("{} (at least 1, except in `0 0 0`)", names[axis]);
            Err(places[axis].expected(wanted, "`0`"))
        }
    }
}

fn read_building(
    reader: &mut Reader,
    layout: Layout,
    header: Place,
) -> Result<Building, InputError> {
    let [levels, rows, columns] = layout.shape;
    let (mut start, mut exit) = (Unique::new('S'), Unique::new('E'));
    let mut open = Vec::new();
    for level in 0..levels {
        let on_mark = |mark: Mark| {
            let landmark = if mark.symbol == 'S' {
                &mut start
            } else {
                &mut exit
            };
            landmark.set([level, mark.point[0], mark.point[1]], mark.place)
        };
        if layout.has_row_masks() {
            reader.scan_rows([rows, columns], LEGEND, |walls| open.push(!walls), on_mark)?;
        } else {
            let pack = packer(&mut open, layout.bit([level, 0, 0]), columns);
            reader.scan_rows([rows, columns], LEGEND, pack, on_mark)?;
        }
        open.resize(layout.bit([level + 1, 0, 0]).div_ceil(WORD), 0);
    }
    reader.end_rows(LEGEND)?;
    let (start, exit) = (start.get(header)?, exit.get(header)?);
    Ok(Building {
        layout,
        open,
        start,
        exit,
    })
}

/// Takes the masks of one level and writes them into `open` from `bit` on, one bit apart from
/// row to row.
fn packer(open: &mut Vec<u32>, mut bit: usize, columns: usize) -> impl FnMut(u32) + '_ {
    let mut unread = columns;
    move |walls| {
        let (word, cells) = (bit / WORD, u64::from(!walls) << (bit % WORD));
        while open.len() < word + 2 {
            open.push(0);
        }
        open[word] |= cells as u32;
        open[word + 1] = (cells >> WORD) as u32;
        (bit, unread) = if unread > WORD {
            (bit + WORD, unread - WORD)
        } else {
            (bit + unread + 1, columns)
        };
    }
}
