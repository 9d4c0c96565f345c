//! The example `chiton` in plain Rust.

use std::{cmp::Reverse, collections::BinaryHeap};

fn main() {
    let text = std::io::read_to_string(std::io::stdin()).unwrap();
    let mut words = text.split_ascii_whitespace();
    let tile: Vec<_> = words.by_ref().map(str::as_bytes).collect();
    let (n, m) = (tile.len(), tile[0].len());
    let w = 5 * m + 1;
    let (mut g, mut best) = (vec![0u8; (5 * n + 2) * w], vec![0u32; (5 * n + 2) * w]);
    for r in 0..5 * n {
        for c in 0..5 * m {
            g[(r + 1) * w + c] =
                (((tile[r % n][c % m] - b'1') as usize + r / n + c / m) % 9 + 1) as u8;
            best[(r + 1) * w + c] = u32::MAX;
        }
    }
    let mut heap = BinaryHeap::from([Reverse(w as u64)]);
    while let Some(Reverse(key)) = heap.pop() {
        let (d, at) = ((key >> 32) as u32, key as u32 as usize);
        if at == 5 * n * w + w - 2 {
            return println!("{d}");
        }
        for to in [at - w, at - 1, at + 1, at + w] {
            let d = d + g[to] as u32;
            if d < best[to] {
                best[to] = d;
                heap.push(Reverse((d as u64) << 32 | to as u64));
            }
        }
    }
}
