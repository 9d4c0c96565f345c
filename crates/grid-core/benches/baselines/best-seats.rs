//! The example `best-seats` in plain Rust, for a maze with a wall around it.

use std::{cmp::Reverse, collections::BinaryHeap};

fn main() {
    let text = std::io::read_to_string(std::io::stdin()).unwrap();
    let (g, w) = (text.as_bytes(), text.find('\n').unwrap() + 1);
    let [start, goal] = ['S', 'E'].map(|c| text.find(c).unwrap());
    let steps = [1, w, usize::MAX, w.wrapping_neg()];

    let mut best = vec![u32::MAX; 4 * g.len()];
    let mut heap = BinaryHeap::from([Reverse(4 * start as u64)]);
    best[4 * start] = 0;
    let least = loop {
        let Some(Reverse(key)) = heap.pop() else {
            return println!("-1");
        };
        let (d, s) = ((key >> 32) as u32, key as u32 as usize);
        if s / 4 == goal {
            break d;
        } else if best[s] < d {
            continue;
        }
        let ahead = s.wrapping_add(steps[s % 4].wrapping_mul(4));
        for (t, d) in [(ahead, d + 1), (s ^ 1, d + 1000), (s ^ 3, d + 1000)] {
            if g[t / 4] != b'#' && d < best[t] {
                best[t] = d;
                heap.push(Reverse((d as u64) << 32 | t as u64));
            }
        }
    };

    let mut stack: Vec<_> = (4 * goal..4 * goal + 4)
        .filter(|&s| best[s] == least)
        .collect();
    let mut on_route = vec![0u8; g.len()];
    on_route[goal] = 15;
    while let Some(s) = stack.pop() {
        let behind = s.wrapping_sub(steps[s % 4].wrapping_mul(4));
        for (t, cost) in [(behind, 1), (s ^ 1, 1000), (s ^ 3, 1000)] {
            if best[s].checked_sub(cost) == Some(best[t]) && on_route[t / 4] >> (t % 4) & 1 == 0 {
                on_route[t / 4] |= 1 << (t % 4);
                stack.push(t);
            }
        }
    }
    println!(
        "{least} {}",
        on_route.iter().filter(|&&ways| ways > 0).count()
    );
}
