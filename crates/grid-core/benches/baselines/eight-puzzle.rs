//! The example `eight-puzzle` in plain Rust. A board is a number with four bits for each tile.

use std::collections::{HashSet, VecDeque};

fn main() {
    let text = std::io::read_to_string(std::io::stdin()).unwrap();
    let tiles = text
        .split_ascii_whitespace()
        .map(|word| word.parse::<u64>().unwrap());
    let start = tiles.rev().fold(0, |board, tile| board << 4 | tile);
    let gap = (0..9).find(|place| start >> (4 * place) & 15 == 0).unwrap();

    let mut seen = HashSet::from([start]);
    let mut queue = VecDeque::from([(start, gap, 0)]);
    while let Some((board, gap, d)) = queue.pop_front() {
        if board == 0x0_8765_4321 {
            return println!("{d}");
        }
        let ways = [
            (gap > 2, -3),
            (gap % 3 > 0, -1),
            (gap % 3 < 2, 1),
            (gap < 6, 3),
        ];
        for (_, step) in ways.into_iter().filter(|way| way.0) {
            let to: i32 = gap + step;
            let tile = board >> (4 * to) & 15;
            let next = board ^ tile << (4 * to) ^ tile << (4 * gap);
            if seen.insert(next) {
                queue.push_back((next, to, d + 1));
            }
        }
    }
    println!("-1");
}
