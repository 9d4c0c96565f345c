//! Backtracking over the start, the umbrellas and the shelter.

use crate::field::{distance, Field, Point};

/// The fewest moves to the shelter, or `None`, by trying every order of umbrellas.
///
/// The time is factorial in their number, so this suits the judge's ten and no more.
pub fn backtrack(field: &Field) -> Option<u64> {
    let mut untaken = field.umbrellas().to_vec();
    walk_on(field, field.start(), field.health(), 0, &mut untaken)
}

/// `cover` is the durability left after the rain on `here`.
fn walk_on(
    field: &Field,
    here: Point,
    health: u32,
    cover: u32,
    untaken: &mut [Point],
) -> Option<u64> {
    let health_at = |there| {
        let wet_cells = distance(here, there) - 1;
        health
            .checked_sub(wet_cells.saturating_sub(cover))
            .filter(|&left| left > 0)
    };
    if health_at(field.shelter()).is_some() {
        return Some(distance(here, field.shelter()).into());
    }
    (0..untaken.len())
        .filter_map(|choice| {
            let there = untaken[choice];
            let health = health_at(there)?;
            untaken.swap(0, choice);
            let rest = walk_on(
                field,
                there,
                health,
                field.durability() - 1,
                &mut untaken[1..],
            );
            untaken.swap(0, choice);
            Some(u64::from(distance(here, there)) + rest?)
        })
        .min()
}
