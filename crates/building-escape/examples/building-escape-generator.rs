//! Prints buildings for `cargo xtask stress`, given `SEED SIZE`. SIZE is the longest side.

use fastrand::Rng;
use grid_core::{Faces, Grid};

const MAX_SIDE: usize = 30;
/// The judge does not bound the number of buildings.
const BUILDINGS_AT_MAX: usize = 100;

type Cells = Grid<char, 3>;

fn main() {
    let argument = |at| std::env::args().nth(at)?.parse::<u64>().ok();
    let rng = &mut Rng::with_seed(argument(1).expect("usage: SEED SIZE"));
    let size = argument(2).map(|size| size.clamp(2, MAX_SIDE as u64) as usize);

    // Several buildings show what a solver carries over from one to the next.
    for _ in 0..size.map_or(BUILDINGS_AT_MAX, |_| rng.usize(1..=3)) {
        let shape = size.map_or([MAX_SIDE; 3], |size| shape(rng, size));
        let mut cells = [rubble, rubble, baffles, tunnels][rng.usize(..4)](rng, shape);
        place_letters(rng, &mut cells);

        let [levels, rows, columns] = shape;
        println!("{levels} {rows} {columns}");
        for level in cells.cells().chunks(rows * columns) {
            let rows = level
                .chunks(columns)
                .flat_map(|row| row.iter().chain(&['\n']));
            println!("{}", String::from_iter(rows));
        }
    }
    println!("0 0 0");
}

/// Often flat or thin, but with room for two letters.
fn shape(rng: &mut Rng, size: usize) -> [usize; 3] {
    let mut shape = [
        size,
        rng.usize(1..=size),
        [1, rng.usize(1..=size), size][rng.usize(..3)],
    ];
    rng.shuffle(&mut shape);
    shape
}

/// Walls at random, from none to so many that little stays connected.
fn rubble(rng: &mut Rng, shape: [usize; 3]) -> Cells {
    let percent = 10 * rng.u32(..=7);
    Grid::from_fn(shape, |_| if rng.u32(..100) < percent { '#' } else { '.' })
}

/// Parallel walls with one hole each, which force long detours through wide rooms.
fn baffles(rng: &mut Rng, shape: [usize; 3]) -> Cells {
    let axis = rng.usize(..3);
    let mut cells = Grid::from_fn(shape, |point| ['.', '#'][point[axis] % 2]);
    for wall in (1..shape[axis]).step_by(2) {
        let mut hole = shape.map(|side| rng.usize(..side));
        hole[axis] = wall;
        cells[hole] = '.';
    }
    cells
}

/// Winding tunnels that never meet, so the frontier stays thin and the route long.
fn tunnels(rng: &mut Rng, shape: [usize; 3]) -> Cells {
    let mut cells = Grid::from_fn(shape, |_| '#');
    let mut ends = vec![[0; 3]];
    while let Some(end) = ends.pop() {
        let mut around: Vec<_> = cells.neighbours(end, Faces).collect();
        if around.iter().filter(|&&next| cells[next] == '.').count() <= 1 {
            cells[end] = '.';
            around.retain(|&next| cells[next] == '#');
            rng.shuffle(&mut around);
            ends.extend(around);
        }
    }
    cells
}

/// In opposite corners, or anywhere.
fn place_letters(rng: &mut Rng, cells: &mut Cells) {
    let shape = cells.shape();
    let mut start = shape.map(|side| (side - 1) * rng.usize(..2));
    let mut exit = [0, 1, 2].map(|axis| shape[axis] - 1 - start[axis]);
    while start == exit || rng.bool() {
        [start, exit] = [(); 2].map(|()| shape.map(|side| rng.usize(..side)));
    }
    (cells[start], cells[exit]) = ('S', 'E');
}
