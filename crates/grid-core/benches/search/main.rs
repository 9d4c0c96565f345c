//! Times grid-core beside the `pathfinding` crate and a hand-written loop.
//!
//! `cargo bench -p grid-core [-- FILTER]` runs the workloads whose names contain FILTER.
//!
//! Each contender gets the same seeded puzzle, already in the form that suits it, and searches
//! from one corner to the other. They run in turn, so that a busy machine slows all alike.

mod by_hand;
mod with_grid_core;
mod with_pathfinding;
mod workloads;

use std::alloc::System;
use std::hint::black_box;

use cap::Cap;
use cpu_time::ThreadTime;
use grid_core::Grid;
use itertools::Itertools;

use by_hand::Padded;

#[global_allocator]
static HEAP: Cap<System> = Cap::new(System, usize::MAX);

const ROUNDS: usize = 7;

/// One way to solve a puzzle. It returns the distance to the goal.
type Solver = Box<dyn Fn() -> Option<u64> + Sync>;

/// Builds the puzzle with the given side, for grid-core, the hand-written loop and `pathfinding`.
type Workload = fn(usize) -> [Solver; 3];

fn main() {
    let filter = std::env::args()
        .skip(1)
        .find(|arg| !arg.starts_with('-'))
        .unwrap_or_default();
    // The sides give a million states, and ten million.
    let workloads: [(&str, [usize; 2], Workload); 6] = [
        ("bfs 2-D, 25% walls", [1000, 3162], |side| {
            maze([side; 2], 0.25)
        }),
        ("bfs 2-D, no walls", [1000, 3162], |side| {
            maze([side; 2], 0.0)
        }),
        (
            "bfs 2-D, 25% walls, whole distance map",
            [1000, 3162],
            distance_map,
        ),
        ("bfs 3-D, 25% walls", [100, 215], |side| {
            maze([side; 3], 0.25)
        }),
        ("bfs with 6 keys", [125, 395], vault),
        ("dijkstra, tolls 1-9", [1000, 3162], tolls),
    ];
    println!("Medians of {ROUNDS} rounds, in CPU time, at a million states.");
    for (name, sides, workload) in workloads {
        if name.contains(&filter) {
            println!("\n{name}");
            report(sides.map(workload));
        }
    }
}

fn maze<const N: usize>(shape: [usize; N], walls: f64) -> [Solver; 3] {
    let maze = workloads::maze(shape, walls);
    solvers(
        maze,
        with_grid_core::maze,
        by_hand::maze,
        with_pathfinding::maze,
    )
}

fn distance_map(side: usize) -> [Solver; 3] {
    let maze = workloads::maze([side; 2], 0.25);
    solvers(
        maze,
        with_grid_core::distance_map,
        by_hand::maze,
        with_pathfinding::maze,
    )
}

fn vault(side: usize) -> [Solver; 3] {
    let vault = workloads::vault(side);
    solvers(
        vault,
        with_grid_core::vault,
        by_hand::vault,
        with_pathfinding::vault,
    )
}

fn tolls(side: usize) -> [Solver; 3] {
    let tolls = workloads::tolls(side);
    solvers(
        tolls,
        with_grid_core::tolls,
        by_hand::tolls,
        with_pathfinding::tolls,
    )
}

fn solvers<const N: usize>(
    grid: Grid<u8, N>,
    ours: fn(&Grid<u8, N>) -> Option<u64>,
    by_hand: fn(&Padded<N>) -> Option<u64>,
    pathfinding: fn(&Padded<N>) -> Option<u64>,
) -> [Solver; 3] {
    let [first, second] = [(); 2].map(|()| Padded::new(&grid, workloads::WALL));
    [
        Box::new(move || ours(&grid)),
        Box::new(move || by_hand(&first)),
        Box::new(move || pathfinding(&second)),
    ]
}

fn report([small, large]: [[Solver; 3]; 2]) {
    let [small_heap, large_heap] = [&small[0], &large[0]].map(peak_heap);
    // `pathfinding` sits out the large puzzle, where it would take minutes.
    let (small, large) = (race(&small), race(&large[..2]));
    let ms = |contender: usize| median(small.iter().map(|round| round[contender] * 1e3));
    let ratio = |rounds: &[Vec<f64>], a: usize, b: usize| {
        median(rounds.iter().map(|round| round[a] / round[b]))
    };
    let growth =
        |contender: usize| median(large.iter().map(|round| round[contender] * 1e3)) / ms(contender);

    println!(
        "  grid-core   {:7.1} ms  peak heap {:.1} MiB",
        ms(0),
        small_heap / f64::from(1 << 20)
    );
    println!(
        "  by hand     {:7.1} ms  grid-core takes {:.2}x that",
        ms(1),
        ratio(&small, 0, 1)
    );
    println!(
        "  pathfinding {:7.1} ms  grid-core is {:.1}x as fast",
        ms(2),
        ratio(&small, 2, 0)
    );
    println!(
        "  ten times the states: {:.1}x the time (by hand {:.1}x), {:.1}x the heap",
        growth(0),
        growth(1),
        large_heap / small_heap
    );
}

/// The seconds that each solver took, round by round.
fn race(solvers: &[Solver]) -> Vec<Vec<f64>> {
    let distance = solvers[1]().expect("the puzzle has a route");
    let run_round = |round: usize| {
        let mut order: Vec<_> = (0..solvers.len()).collect();
        // Whoever follows `pathfinding` finds a cold cache, so the other two take turns at it.
        order.swap(0, round % 2);
        let mut seconds = vec![0.0; solvers.len()];
        for solver in order {
            let start = ThreadTime::now();
            assert_eq!(solvers[solver](), Some(distance), "the solvers disagree");
            seconds[solver] = start.elapsed().as_secs_f64();
        }
        seconds
    };
    (0..ROUNDS).map(run_round).collect()
}

fn median(values: impl Iterator<Item = f64>) -> f64 {
    let sorted = values.sorted_by(f64::total_cmp).collect_vec();
    sorted[sorted.len() / 2]
}

/// The most bytes that `solve` holds at once.
fn peak_heap(solve: &Solver) -> f64 {
    // The high-water mark cannot be reset, so fill the heap up to it with untouched ballast.
    let gap = HEAP.max_allocated() - HEAP.allocated();
    let _ballast = black_box(Vec::<u8>::with_capacity(gap));
    let before = HEAP.allocated();
    // A new thread has no buffers left from earlier searches.
    std::thread::scope(|scope| black_box(scope.spawn(solve).join().unwrap()));
    (HEAP.max_allocated() - before) as f64
}
