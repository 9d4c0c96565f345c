//! Every solver against a literal simulation, with health near the least that survives: wrong
//! pruning shows only there.

use std::collections::HashSet;

use death_rain::{fast, reference, Field, Point};
use fastrand::Rng;
use grid_core::input::Reader;
use grid_core::{Faces, Grid};
use itertools::Itertools;

/// A field before its health is chosen.
struct Plan {
    cells: Grid<char, 2>,
    umbrellas: Vec<Point>,
    durability: u32,
}

/// Everything that the rules mention.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct State {
    at: Point,
    health: u32,
    durability: u32,
    /// A bit for each umbrella that has been taken.
    taken: u64,
}

impl Plan {
    fn random(rng: &mut Rng, side: usize, umbrellas: usize) -> Self {
        let mut cells = Grid::filled([side; 2], '.');
        let mut points = cells.positions().collect_vec();
        rng.shuffle(&mut points);
        // Far apart, so that the umbrellas matter.
        points[..6.min(side * side)].sort_by_key(|[row, column]| row + column);
        points.swap(1, 5.min(side * side - 1));
        for (&point, symbol) in points
            .iter()
            .zip(format!("SE{}", "U".repeat(umbrellas)).chars())
        {
            cells[point] = symbol;
        }
        let umbrellas = cells.find_all(|&cell| cell == 'U').collect();
        Self {
            cells,
            umbrellas,
            durability: rng.u32(1..=5),
        }
    }

    fn field(&self, health: u32) -> Field {
        let side = self.cells.shape()[0];
        let rows = self
            .cells
            .cells()
            .chunks(side)
            .map(String::from_iter)
            .join("\n");
        let text = format!("{side} {health} {}\n{rows}\n", self.durability);
        let mut reader = Reader::new(text.as_bytes());
        Field::read(&mut reader).unwrap()
    }

    fn first_state(&self, health: u32) -> State {
        let at = self.cells.find(|&cell| cell == 'S').unwrap();
        State {
            at,
            health,
            durability: 0,
            taken: 0,
        }
    }

    /// One move, word for word as the rules have it. `None` is death.
    fn step(&self, mut state: State, to: Point) -> Option<State> {
        state.at = to;
        if self.cells[to] == 'E' {
            return Some(state);
        }
        if let Some(number) = self.umbrellas.iter().position(|&point| point == to) {
            if state.taken >> number & 1 == 0 {
                state.taken |= 1 << number;
                state.durability = self.durability;
            }
        }
        if state.durability > 0 {
            state.durability -= 1;
        } else {
            state.health -= 1;
        }
        (state.health > 0).then_some(state)
    }

    /// The fewest moves, by visiting every state.
    fn simulate(&self, health: u32) -> Option<u64> {
        let mut states = vec![self.first_state(health)];
        let (mut seen, mut moves) = (HashSet::new(), 0);
        while !states.iter().any(|state| self.cells[state.at] == 'E') {
            let steps = |&state: &State| {
                self.cells
                    .neighbours(state.at, Faces)
                    .filter_map(move |to| self.step(state, to))
            };
            states = states
                .iter()
                .flat_map(steps)
                .filter(|&state| seen.insert(state))
                .collect();
            states.first()?;
            moves += 1;
        }
        Some(moves)
    }

    /// The moves of the reference's route, after walking it by the rules.
    fn replay_route(&self, field: &Field) -> Option<u64> {
        let route = reference::route(field)?;
        let mut state = self.first_state(field.health());
        for (moves, walker) in route.iter().enumerate() {
            if moves > 0 {
                assert_ne!(self.cells[state.at], 'E');
                assert!(self.cells.neighbours(state.at, Faces).contains(&walker.at));
                state = self.step(state, walker.at).expect("the walker survives");
            }
            assert_eq!(
                (walker.at, walker.health, walker.durability, walker.moves),
                (state.at, state.health, state.durability, moves)
            );
        }
        assert_eq!(self.cells[state.at], 'E');
        Some(route.len() as u64 - 1)
    }

    /// The least health that survives, and its neighbours. The fast solver only suggests them.
    fn critical_healths(&self) -> impl Iterator<Item = u32> {
        let dies = |&health: &u32| fast::fewest_moves(&self.field(health)).is_none();
        let healths = (1..=2 * self.cells.shape()[0] as u32).collect_vec();
        let least = healths[healths.partition_point(dies)];
        (least - 1).max(1)..=least + 1
    }
}

#[test]
fn all_solvers_agree_with_the_simulation() {
    for seed in 0..600 {
        let mut rng = Rng::with_seed(seed);
        let (side, umbrellas) = (rng.usize(2..=8), rng.usize(..=5));
        let plan = Plan::random(&mut rng, side, umbrellas);
        for health in plan.critical_healths() {
            let (field, expected) = (plan.field(health), plan.simulate(health));
            assert_eq!(fast::fewest_moves(&field), expected, "seed {seed}");
            assert_eq!(reference::backtrack(&field), expected, "seed {seed}");
            assert_eq!(plan.replay_route(&field), expected, "seed {seed}");
        }
    }
}

#[test]
fn fast_agrees_with_the_cell_search_among_many_umbrellas() {
    for seed in 0..60 {
        let mut rng = Rng::with_seed(seed);
        let (side, umbrellas) = (rng.usize(12..=36), rng.usize(10..=60));
        let plan = Plan::random(&mut rng, side, umbrellas);
        for health in plan.critical_healths() {
            let field = plan.field(health);
            assert_eq!(
                fast::fewest_moves(&field),
                plan.replay_route(&field),
                "seed {seed}"
            );
        }
    }
}

#[test]
fn fast_agrees_with_backtracking_over_long_hops() {
    for seed in 0..40 {
        let mut rng = Rng::with_seed(seed);
        let side = rng.usize(60..=130);
        let mut plan = Plan::random(&mut rng, side, 6);
        plan.durability = rng.u32(5..side as u32 / 2);
        for health in plan.critical_healths() {
            let field = plan.field(health);
            assert_eq!(
                fast::fewest_moves(&field),
                reference::backtrack(&field),
                "seed {seed}"
            );
        }
    }
}

#[test]
fn a_late_umbrella_on_the_way_beats_an_early_one_behind() {
    let mut cells = Grid::filled([160; 2], '.');
    for (column, symbol) in [(0, 'U'), (40, 'S'), (110, 'U'), (159, 'E')] {
        cells[[0, column]] = symbol;
    }
    let umbrellas = vec![[0, 0], [0, 110]];
    let plan = Plan {
        cells,
        umbrellas,
        durability: 200,
    };
    let moves = |health| fast::fewest_moves(&plan.field(health));
    assert_eq!([39, 69, 70].map(moves), [None, Some(40 + 159), Some(119)]);
}

#[test]
fn layers_end_at_the_shelter_or_at_the_last_death() {
    let sizes = |text: &str| {
        let field = Field::read(&mut Reader::new(text.as_bytes())).unwrap();
        reference::layers(&field).iter().map(Vec::len).collect_vec()
    };
    assert_eq!(sizes("3 9 1\nS.E\n...\n...\n"), [1, 2, 3]);
    assert_eq!(sizes("3 2 1\nS..\n...\n..E\n"), [1, 2]);
}
