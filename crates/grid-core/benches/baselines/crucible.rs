//! The example `crucible` in plain Rust.

use std::{cmp::Reverse, collections::BinaryHeap};

fn main() {
    let text = std::io::read_to_string(std::io::stdin()).unwrap();
    let mut words = text.split_ascii_whitespace();
    let rows: Vec<_> = words.by_ref().map(str::as_bytes).collect();
    let (n, w) = (rows.len(), rows[0].len() + 1);
    let mut g = vec![0; (n + 2) * w];
    for r in 0..n {
        g[(r + 1) * w..][..w - 1].copy_from_slice(rows[r]);
    }
    for (least, most) in [(1, 3), (4, 10)] {
        let mut best = vec![u32::MAX; 2 * g.len()];
        let mut heap = BinaryHeap::from([Reverse(2 * w as u64), Reverse(2 * w as u64 + 1)]);
        while let Some(Reverse(key)) = heap.pop() {
            let (d, s) = ((key >> 32) as u32, key as u32 as usize);
            if best[s] < d {
                continue;
            }
            if s / 2 == n * w + w - 2 {
                println!("{d}");
                break;
            }
            let step = [1, w][s % 2];
            for step in [step, step.wrapping_neg()] {
                let (mut to, mut d) = (s / 2, d);
                for run in 1..=most {
                    to = to.wrapping_add(step);
                    if g[to] == 0 {
                        break;
                    }
                    d += (g[to] - b'0') as u32;
                    let t = 2 * to + 1 - s % 2;
                    if run >= least && d < best[t] {
                        best[t] = d;
                        heap.push(Reverse((d as u64) << 32 | t as u64));
                    }
                }
            }
        }
    }
}
