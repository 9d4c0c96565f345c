//! Breadth-first search over cells, which enters a cell again when it arrives better off.

use grid_core::{bfs, Faces, Grid, Hashed, Rules, Search};

use crate::{Field, Point};

/// The walker after a move and the rain that follows it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct Walker {
    /// Where the walker stands.
    pub at: Point,
    /// The health left, at least 1.
    pub health: u32,
    /// The durability of the umbrella held, or 0 without one.
    pub durability: u32,
    /// The moves made so far.
    pub moves: usize,
}

impl Walker {
    /// The walker one move later, if still alive.
    fn step(mut self, field: &Field, to: Point) -> Option<Self> {
        (self.at, self.moves) = (to, self.moves + 1);
        if to == field.shelter() {
            return Some(self);
        }
        // Taking an umbrella twice needs no rule: the first arrival there beats the second.
        if field.umbrellas().binary_search(&to).is_ok() {
            self.durability = field.durability();
        }
        match self.durability {
            0 => self.health -= 1,
            _ => self.durability -= 1,
        }
        (self.health > 0).then_some(self)
    }

    /// Both values count. Their sum would not do, because health is worth more.
    fn is_as_well_off_as(&self, other: &Self) -> bool {
        self.health >= other.health && self.durability >= other.durability
    }
}

/// The walker at each cell of a shortest route, start and shelter included, or `None`.
pub fn route(field: &Field) -> Option<Vec<Walker>> {
    let route = search(field, &Hashed::new()).route_to(|walker| walker.at == field.shelter())?;
    Some(route.states)
}

/// The walkers that the search keeps after 0, 1, 2, … moves, up to the shelter or the last death.
pub fn layers(field: &Field) -> Vec<Vec<Walker>> {
    let walkers = Hashed::new();
    let mut layers = Vec::new();
    for (_, layer) in search(field, &walkers).layers() {
        let is_last = layer.iter().any(|walker| walker.at == field.shelter());
        layers.push(layer);
        if is_last {
            break;
        }
    }
    layers
}

/// A state is a walker. Few of all possible ones ever turn up, so they are hashed.
fn search<'a>(
    field: &'a Field,
    walkers: &'a Hashed<Walker>,
) -> Search<&'a Hashed<Walker>, impl Rules<Walker> + 'a> {
    let first = Walker {
        at: field.start(),
        health: field.health(),
        durability: 0,
        moves: 0,
    };
    let mut best_off = Grid::filled([field.side(); 2], Vec::new());
    best_off[first.at].push(first);
    bfs(walkers, [first], move |walker| {
        let cells = best_off.neighbours(walker.at, Faces);
        let mut arrivals: Vec<_> = cells.filter_map(|to| walker.step(field, to)).collect();
        arrivals.retain(|next| {
            let rivals = &mut best_off[next.at];
            if rivals.iter().any(|rival| rival.is_as_well_off_as(next)) {
                return false;
            }
            rivals.retain(|rival| !next.is_as_well_off_as(rival));
            rivals.push(*next);
            true
        });
        arrivals
    })
}
