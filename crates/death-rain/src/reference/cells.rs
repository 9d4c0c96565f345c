//! Breadth-first search over cells, which enters a cell again when it arrives better off.

use std::cell::RefCell;

use grid_core::{bfs, Faces, Grid};
use itertools::Itertools;

use crate::{Field, Point};

/// The walker after a move and the rain that follows it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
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
    explore(field).route
}

/// The walkers that the search keeps after 0, 1, 2, … moves, up to the shelter or the last death.
pub fn layers(field: &Field) -> Vec<Vec<Walker>> {
    let Exploration { walkers, route } = explore(field);
    let layers = walkers.into_iter().chunk_by(|walker| walker.moves);
    let layers = layers.into_iter().map(|(_, layer)| layer.collect());
    layers
        .take(route.map_or(usize::MAX, |route| route.len()))
        .collect()
}

struct Exploration {
    /// Every arrival that was kept, in the order of the search.
    walkers: Vec<Walker>,
    route: Option<Vec<Walker>>,
}

/// A state of the search is the number of an arrival. The search must be told how many there can
/// be, which nobody knows beforehand, so it gets more room until they fit.
fn explore(field: &Field) -> Exploration {
    let mut room = 8 * field.side() * field.side();
    loop {
        match explore_within(field, room) {
            Some(exploration) => return exploration,
            None => room *= 4,
        }
    }
}

fn explore_within(field: &Field, room: usize) -> Option<Exploration> {
    let first = Walker {
        at: field.start(),
        health: field.health(),
        durability: 0,
        moves: 0,
    };
    let mut seen = Grid::filled([field.side(); 2], Vec::new());
    seen[first.at].push(first);
    let walkers = RefCell::new(vec![first]);
    let search = bfs(room, [0], |number| {
        let mut walkers = walkers.borrow_mut();
        let (walker, first_new) = (walkers[number], walkers.len());
        for next in seen
            .neighbours(walker.at, Faces)
            .filter_map(|to| walker.step(field, to))
        {
            let rivals = &mut seen[next.at];
            if !rivals.iter().any(|rival| rival.is_as_well_off_as(&next)) {
                rivals.retain(|rival| !next.is_as_well_off_as(rival));
                rivals.push(next);
                walkers.push(next);
            }
        }
        first_new..walkers.len().min(room)
    });
    let route = search.route_to(|number| walkers.borrow()[number].at == field.shelter());
    let walkers = walkers.into_inner();
    let route = route.map(|route| route.states.iter().map(|&number| walkers[number]).collect());
    (walkers.len() <= room).then_some(Exploration { walkers, route })
}
