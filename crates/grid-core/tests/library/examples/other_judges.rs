//! The examples that are not from Baekjoon.

use super::*;
use crate::for_seeds;

type Cell = [usize; 2];

/// A random map of at least two cells, with `letters` on different ones.
fn map_with(rng: &mut Rng, alphabet: &[u8], letters: [u8; 2]) -> (Cell, Rows, [Cell; 2]) {
    let shape = [rng.usize(1..7), rng.usize(2..7)];
    let (mut map, mut cells) = (random_rows(rng, shape, alphabet), positions(shape));
    rng.shuffle(&mut cells);
    for (&[row, column], letter) in cells.iter().zip(letters) {
        map[row][column] = letter;
    }
    (shape, map, [cells[0], cells[1]])
}

fn with_header(map: &Rows) -> String {
    format!("{} {}\n{}", map.len(), map[0].len(), text(map, ""))
}

fn moves_from(map: &Rows, starts: impl IntoIterator<Item = Cell>) -> BTreeMap<Cell, u64> {
    moves_over(map, starts, |cell| cell != b'#')
}

/// The cells that the printed route passes, or `None` for `NO`. It must keep off the walls.
fn replay(map: &Rows, start: Cell, output: &str) -> Option<Vec<Cell>> {
    let (length, letters) = match output.lines().collect_vec()[..] {
        ["NO"] => return None,
        ["YES", length, letters] => (length, letters),
        _ => panic!("{output:?} is no answer"),
    };
    assert_eq!(length, letters.len().to_string());
    let mut cells = vec![start];
    for letter in letters.chars() {
        let [row, column] = cells[cells.len() - 1];
        let [row, column] = match letter {
            'U' => [row - 1, column],
            'D' => [row + 1, column],
            'L' => [row, column - 1],
            'R' => [row, column + 1],
            _ => panic!("{letter} is no move"),
        };
        assert_ne!(map[row][column], b'#');
        cells.push([row, column]);
    }
    Some(cells)
}

#[test]
fn many_sums_adds() {
    for_seeds(20, |rng| {
        let mut number = || rng.u64(..=10_u64.pow(18)) >> rng.u32(..61);
        let pairs = [(); 50].map(|()| (number(), number()));
        let input = pairs.map(|(a, b)| format!("{a} {b}\n")).concat();
        let sums = pairs.map(|(a, b)| format!("{}\n", a + b)).concat();
        assert_eq!(answer("many-sums", format!("50\n{input}")), sums);
    });
}

#[test]
fn counting_rooms_matches_a_flood_from_every_cell() {
    for_seeds(40, |rng| {
        let (shape, map, _) = map_with(rng, b".#", *b".#");
        let floor = positions(shape)
            .into_iter()
            .filter(|&[row, column]| map[row][column] == b'.');
        let rooms = floor.unique_by(|&at| moves_from(&map, [at]).into_keys().min());
        let output = answer("counting-rooms", with_header(&map));
        assert_eq!(output, format!("{}\n", rooms.count()));
    });
}

#[test]
fn labyrinth_prints_a_shortest_route() {
    for_seeds(100, |rng| {
        let (_, map, [start, goal]) = map_with(rng, b"..#", *b"AB");
        let output = answer("labyrinth", with_header(&map));
        assert_eq!(answer("labyrinth-chars", with_header(&map)), output);
        let found = replay(&map, start, &output).map(|it| (it[it.len() - 1], it.len() as u64 - 1));
        assert_eq!(found, moves_from(&map, [start]).remove_entry(&goal));
    });
}

#[test]
fn monsters_reaches_the_edge_first_whenever_that_can_be_done() {
    for_seeds(200, |rng| {
        let (shape, map, [start, _]) = map_with(rng, b".........####M", *b"A#");
        let monsters = positions(shape)
            .into_iter()
            .filter(|&[row, column]| map[row][column] == b'M');
        let danger = moves_from(&map, monsters);
        let is_safe = |at, time| danger.get(&at).map_or(true, |&monster| time < monster);
        let is_edge = |at: Cell| (0..2).any(|axis| at[axis] == 0 || at[axis] == shape[axis] - 1);
        // A monster that could cut off a shortest route could also be at its end in time.
        let mut reached = moves_from(&map, [start]).into_iter();
        let can_escape = reached.any(|(at, time)| is_edge(at) && is_safe(at, time));

        let route = replay(&map, start, &answer("monsters", with_header(&map)));
        assert_eq!(route.is_some(), can_escape);
        if let Some(route) = route {
            assert!(is_edge(route[route.len() - 1]));
            assert!((0..).zip(route).all(|(time, at)| is_safe(at, time)));
        }
    });
}

#[test]
fn best_seats_matches_a_search_from_every_state() {
    for_seeds(25, |rng| {
        let (shape, map, [start, goal]) = map_with(rng, b"...#", *b"SE");
        let moves = |&(at, [down, right]): &(Cell, [isize; 2])| {
            let ahead = [
                at[0].wrapping_add_signed(down),
                at[1].wrapping_add_signed(right),
            ];
            let is_open = around(shape, at, 1).contains(&ahead) && map[ahead[0]][ahead[1]] != b'#';
            let mut moves = vec![((at, [right, -down]), 1000), ((at, [-right, down]), 1000)];
            moves.extend(is_open.then_some(((ahead, [down, right]), 1)));
            moves
        };
        let to_goal = |state| {
            let costs = distances([state], moves).into_iter();
            costs
                .filter(|((at, _), _)| *at == goal)
                .map(|(_, cost)| cost)
                .min()
        };
        let expected = to_goal((start, [0, 1])).map(|least| {
            let reached = distances([(start, [0, 1])], moves).into_iter();
            let on_a_route = reached
                .filter(|&(state, cost)| cost <= least && to_goal(state) == Some(least - cost));
            format!(
                "{least} {}",
                on_a_route.unique_by(|((at, _), _)| *at).count()
            )
        });
        assert_eq!(answer("best-seats", text(&map, "")), or_minus_one(expected));
    });
}

#[test]
fn forest_queries_matches_counting_tree_by_tree() {
    for_seeds(30, |rng| {
        let side = rng.usize(1..7);
        let forest = random_rows(rng, [side; 2], b".*");
        let (mut input, mut counts) = (format!("{side} 5\n{}", text(&forest, "")), String::new());
        for _ in 0..5 {
            let [top, left] = [(); 2].map(|()| rng.usize(1..=side));
            let [bottom, right] = [top, left].map(|least| rng.usize(least..=side));
            let cells = forest[top - 1..bottom]
                .iter()
                .flat_map(|row| &row[left - 1..right]);
            input += &format!("{top} {left} {bottom} {right}\n");
            counts += &format!("{}\n", cells.filter(|&&cell| cell == b'*').count());
        }
        assert_eq!(answer("forest-queries", input), counts);
    });
}

#[test]
fn crucible_matches_a_search_block_by_block() {
    for_seeds(15, |rng| {
        let shape = [rng.usize(1..7), rng.usize(2..13)];
        let city = random_rows(rng, shape, b"1123456789");
        let parts = [(1, 3), (4, 10)].map(|(shortest, longest)| {
            // A state is a block, the last step, and how often in a row that has been taken.
            let starts = [[0, 1], [1, 0]].map(|step: [isize; 2]| ([0, 0], step, 0));
            let losses = distances(
                starts,
                |&(at, step @ [down, right], run): &(Cell, _, u8)| {
                    let mut steps = Vec::from_iter((run < longest).then_some((step, run + 1)));
                    if run >= shortest {
                        steps.extend([([right, -down], 1), ([-right, down], 1)]);
                    }
                    let enter = |(step, run): ([isize; 2], u8)| {
                        let to = [0, 1].map(|axis| at[axis].wrapping_add_signed(step[axis]));
                        let loss = city.get(to[0])?.get(to[1])? - b'0';
                        Some(((to, step, run), loss.into()))
                    };
                    steps.into_iter().filter_map(enter).collect()
                },
            );
            let goal = shape.map(|side| side - 1);
            let stops = losses
                .iter()
                .filter(|(&(at, _, run), _)| at == goal && run >= shortest);
            or_minus_one(stops.map(|(_, loss)| loss).min())
        });
        assert_eq!(answer("crucible", text(&city, "")), parts.concat());
    });
}

#[test]
fn chiton_matches_the_naive_search() {
    for_seeds(10, |rng| {
        let [rows, columns] = [rng.usize(1..3), rng.usize(1..3)];
        let tile = random_rows(rng, [rows, columns], b"123456789");
        let risk = corner_to_corner([5 * rows, 5 * columns], |[row, column]| {
            let mut from_here = (1..=9)
                .cycle()
                .skip(usize::from(tile[row % rows][column % columns] - b'1'));
            from_here.nth(row / rows + column / columns)
        });
        assert_eq!(answer("chiton", text(&tile, "")), or_minus_one(risk));
    });
}

#[test]
fn islands_and_lakes_match_a_flood_from_every_cell() {
    for_seeds(30, |rng| {
        let (_, map, _) = map_with(rng, b".#", *b".#");
        let floods = with_kind(&map, b'.')
            .into_iter()
            .map(|at| moves_from(&map, [at]));
        let islands = floods
            .unique_by(|it| it.keys().next().copied())
            .collect_vec();
        let total: u64 = islands.iter().flat_map(|it| it.values()).sum();
        assert_eq!(answer("islands", with_header(&map)), format!("{total}\n"));

        let depths = random_rows(rng, [map.len(), map[0].len()], b"123456789");
        let depth = |&[row, column]: &Cell| {
            (depths[row][column] - b'0') * u8::from(map[row][column] == b'.')
        };
        let volumes = islands
            .iter()
            .map(|it| it.keys().map(depth).map(u32::from).sum::<u32>());
        let row = |row| {
            (0..map[0].len())
                .map(|column| depth(&[row, column]))
                .join(" ")
        };
        let input = format!(
            "1\n{} {}\n{}\n",
            map.len(),
            map[0].len(),
            (0..map.len()).map(row).join("\n")
        );
        assert_eq!(answer("lakes", input), or_minus_one(volumes.max()));
    });
}

#[test]
fn wizard_matches_the_naive_search() {
    for_seeds(60, |rng| {
        let (shape, map, [start, goal]) = map_with(rng, b".###", *b"..");
        let mut warps = distances([start], |from: &Cell| {
            let move_to = |to: Cell| match [0, 1].map(|axis| from[axis].abs_diff(to[axis])) {
                [0, 1] | [1, 0] => Some((to, 0)),
                [0..=2, 0..=2] => Some((to, 1)),
                _ => None,
            };
            with_kind(&map, b'.')
                .into_iter()
                .filter_map(move_to)
                .collect()
        });
        let ends = [start, goal]
            .concat()
            .iter()
            .map(|place| place + 1)
            .join(" ");
        let input = format!("{} {}\n{ends}\n{}", shape[0], shape[1], text(&map, ""));
        assert_eq!(answer("wizard", input), or_minus_one(warps.remove(&goal)));
    });
}
