//! Text to buildings.

use grid_core::input::scan::{Legend, Mark, Unique};
use grid_core::input::{InputError, Place, Reader};

use super::building::Building;
use super::cells::Cells;

/// The most cells that a building may have.
pub const MAX_CELLS: usize = 1 << 27;

/// Room for the rows of any building on the judge.
const USUAL_MASKS: usize = 2048;

const LEGEND: Legend = Legend::new(b'.', "SE").with_wall(b'#');

/// Reads buildings up to `0 0 0` or the end of the input, and hands each to `visit` before it
/// reads the next. Stops at the first error of either.
pub fn for_each_building<E: From<InputError>>(
    reader: &mut Reader,
    mut visit: impl FnMut(Building) -> Result<(), E>,
) -> Result<(), E> {
    let mut masks = Vec::new();
    while let Some((shape, header)) = read_header(reader)? {
        visit(read_building(reader, shape, header, &mut masks)?)?;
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
    let (mut shape, mut cells) = ([0; 3], 1);
    let mut places = [reader.place(); 3];
    for axis in 0..3 {
        // Zero is checked below, so that the message can say more.
        shape[axis] = reader.number(names[axis], 0..=MAX_CELLS)?;
        places[axis] = reader.place();
        cells = shape[axis].saturating_mul(cells);
        if cells > MAX_CELLS {
            let found = shape.map(|side| side.to_string())[..=axis].join(" x ");
            return Err(places[axis].expected(format!("at most {MAX_CELLS} cells"), found));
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

/// `masks` is room to work in, which all but huge buildings leave to the next.
fn read_building(
    reader: &mut Reader,
    shape: [usize; 3],
    header: Place,
    masks: &mut Vec<u32>,
) -> Result<Building, InputError> {
    let [levels, rows, columns] = shape;
    let mut landmarks = ['S', 'E'].map(Unique::new);
    let on_mark = |mark: Mark| {
        let [row, column] = mark.point;
        let landmark = &mut landmarks[usize::from(mark.symbol == 'E')];
        landmark.set([row / rows, row % rows, column], mark.place)
    };
    let on_open = |batch: &[u32]| masks.extend_from_slice(batch);
    LEGEND.scan(reader, [levels * rows, columns], on_open, on_mark)?;
    let [start, exit] = landmarks;
    let (start, exit) = (start.require(header)?, exit.require(header)?);
    let open = Cells::from_masks(shape, masks);
    masks.clear();
    masks.shrink_to(USUAL_MASKS);
    Ok(Building {
        shape,
        open,
        start,
        exit,
    })
}
