//! The examples from Baekjoon.

use std::collections::BTreeSet;

use fastrand::Rng;
use itertools::Itertools;

use super::*;
use crate::for_seeds;

/// Walls of `1`, with both corners open as the judges promise.
fn walled_maze(rng: &mut Rng) -> ([usize; 2], Rows) {
    let shape @ [rows, columns] = [rng.usize(1..6), rng.usize(1..6)];
    let mut maze = random_rows(rng, shape, b"01");
    maze[0][0] = b'0';
    maze[rows - 1][columns - 1] = b'0';
    (shape, maze)
}

#[test]
fn many_sources_matches_a_simulation_day_by_day() {
    for_seeds(100, |rng| {
        let mut shape = [1; 11];
        for _ in 0..4 {
            shape[rng.usize(..11)] += rng.usize(..3);
        }
        let cells = positions(shape);
        let mut store = cells
            .iter()
            .map(|_| *rng.choice(&[-1, 0, 0, 0, 0, 1]).unwrap())
            .collect_vec();
        let rows = store
            .chunks(shape[10])
            .map(|row| row.iter().join(" "))
            .join("\n");
        let input = format!("{}\n{rows}\n", shape.iter().rev().join(" "));

        let mut days = 0;
        loop {
            let ripe = store.iter().positions(|&cell| cell == 1);
            let touched: BTreeSet<_> = ripe
                .flat_map(|index| around(shape, cells[index], 1))
                .collect();
            let ripening = (0..cells.len())
                .filter(|&index| store[index] == 0 && touched.contains(&cells[index]));
            match ripening.collect_vec() {
                none if none.is_empty() => break,
                ripening => ripening.into_iter().for_each(|index| store[index] = 1),
            }
            days += 1;
        }
        let expected = or_minus_one((!store.contains(&0)).then_some(days));
        assert_eq!(answer("many-sources", input), expected);
    });
}

#[test]
fn break_one_wall_matches_trying_each_wall() {
    for_seeds(100, |rng| {
        let (shape @ [rows, columns], maze) = walled_maze(rng);
        let without = |broken| {
            corner_to_corner(shape, |at @ [row, column]| {
                (maze[row][column] == b'0' || at == broken).then_some(1)
            })
        };
        let moves = positions(shape).into_iter().filter_map(without).min();
        let input = format!("{rows} {columns}\n{}", text(&maze, ""));
        assert_eq!(
            answer("break-one-wall", input),
            or_minus_one(moves.map(|moves| moves + 1))
        );
    });
}

#[test]
fn keys_and_doors_matches_a_search_over_sets() {
    for_seeds(200, |rng| {
        let shape @ [rows, columns] = [rng.usize(1..4), rng.usize(3..7)];
        let mut maze = random_rows(rng, shape, b"...#aAAfFFcCD");
        let start = [rng.usize(..rows), rng.usize(1..columns - 1)];
        maze[start[0]][start[1]] = b'0';
        maze[0][0] = b'1';
        maze[rows - 1][columns - 1] = b'1';

        let reached = distances([(start, BTreeSet::new())], |(from, keys)| {
            let enter = |to @ [row, column]: [usize; 2]| {
                let (cell, mut keys) = (maze[row][column], keys.clone());
                keys.extend(cell.is_ascii_lowercase().then_some(cell));
                let locked =
                    cell.is_ascii_uppercase() && !keys.contains(&cell.to_ascii_lowercase());
                (cell != b'#' && !locked).then_some(((to, keys), 1))
            };
            around(shape, *from, 1)
                .into_iter()
                .filter_map(enter)
                .collect()
        });
        let exits = reached
            .iter()
            .filter(|(([row, column], _), _)| maze[*row][*column] == b'1');
        let expected = or_minus_one(exits.map(|(_, moves)| moves).min());
        let input = format!("{rows} {columns}\n{}", text(&maze, ""));
        assert_eq!(answer("keys-and-doors", input), expected);
    });
}

#[test]
fn tomatoes_ripen_as_the_naive_search_says() {
    for_seeds(40, |rng| {
        let shape @ [rows, columns] = [rng.usize(1..6), rng.usize(1..6)];
        let store = random_rows(rng, shape, b"-00001");
        let cells = |kind| with_kind(&store, kind);
        let days = moves_over(&store, cells(b'1'), |cell| cell == b'0');
        let are_ripe = cells(b'0').iter().all(|at| days.contains_key(at));
        let input = format!("{columns} {rows}\n{}", text(&store, " ").replace('-', "-1"));
        let expected = are_ripe.then(|| days.into_values().max().unwrap_or(0));
        assert_eq!(answer("tomatoes", input), or_minus_one(expected));
    });
}

#[test]
fn lab_matches_trying_every_three_walls() {
    for_seeds(20, |rng| {
        let mut lab = random_rows(rng, [3, 4], b"000012");
        lab[0] = b"0002".into();
        let safe = |walls: Vec<[usize; 2]>| {
            let mut lab = lab.clone();
            walls
                .iter()
                .for_each(|&[row, column]| lab[row][column] = b'1');
            let sick = moves_over(&lab, with_kind(&lab, b'2'), |cell| cell == b'0');
            let empty = with_kind(&lab, b'0');
            empty.iter().filter(|at| !sick.contains_key(*at)).count()
        };
        let most = with_kind(&lab, b'0')
            .into_iter()
            .combinations(3)
            .map(safe)
            .max();
        assert_eq!(
            answer("lab", format!("3 4\n{}", text(&lab, " "))),
            or_minus_one(most)
        );
    });
}

#[test]
fn knight_moves_matches_the_naive_search() {
    for_seeds(20, |rng| {
        let (mut input, mut expected) = (String::from("3\n"), String::new());
        for _ in 0..3 {
            let side = rng.usize(4..9);
            let [start, goal] = [(); 2].map(|()| [rng.usize(..side), rng.usize(..side)]);
            let jumps = |&from: &[usize; 2]| {
                around([side; 2], from, 5)
                    .into_iter()
                    .map(|to| (to, 1))
                    .collect()
            };
            input += &format!(
                "{side}\n{}\n{}\n",
                start.iter().join(" "),
                goal.iter().join(" ")
            );
            expected += &format!("{}\n", distances([start], jumps)[&goal]);
        }
        assert_eq!(answer("knight-moves", input), expected);
    });
}

#[test]
fn eight_puzzle_undoes_every_board_within_eight_slides() {
    let solved = [1, 2, 3, 4, 5, 6, 7, 8, 0];
    let (mut seen, mut boards) = (std::collections::BTreeSet::from([solved]), vec![solved]);
    for slides in 0..=8 {
        for board in std::mem::take(&mut boards) {
            let output = answer("eight-puzzle", board.iter().join(" "));
            assert_eq!(output, format!("{slides}\n"));
            let gap = board.iter().position(|&tile| tile == 0).unwrap();
            for [row, column] in around([3, 3], [gap / 3, gap % 3], 1) {
                let mut next = board;
                next.swap(gap, 3 * row + column);
                boards.extend(seen.insert(next).then_some(next));
            }
        }
    }
}
