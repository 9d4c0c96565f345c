//! The example `wizard` in plain Rust.

use std::collections::VecDeque;

fn main() {
    let text = std::io::read_to_string(std::io::stdin()).unwrap();
    let mut words = text.split_ascii_whitespace();
    let [n, m, a, b, c, d] = [0; 6].map(|_| words.next().unwrap().parse::<usize>().unwrap());
    let w = m + 4;
    let mut g = vec![b'#'; (n + 4) * w];
    for r in 2..n + 2 {
        g[r * w + 2..][..m].copy_from_slice(words.next().unwrap().as_bytes());
    }
    let (start, goal) = ((a + 1) * w + b + 1, (c + 1) * w + d + 1);
    let mut best = vec![u32::MAX; g.len()];
    let mut queue = VecDeque::from([(start as u32, 0)]);
    best[start] = 0;
    while let Some((at, d)) = queue.pop_front() {
        let at = at as usize;
        if best[at] < d {
            continue;
        }
        if at == goal {
            return println!("{d}");
        }
        for to in [at - w, at - 1, at + 1, at + w] {
            if g[to] == b'.' && d < best[to] {
                best[to] = d;
                queue.push_front((to as u32, d));
            }
        }
        for r in 0..5 {
            for c in 0..5 {
                let to = at + r * w + c - 2 * w - 2;
                if g[to] == b'.' && d + 1 < best[to] {
                    best[to] = d + 1;
                    queue.push_back((to as u32, d + 1));
                }
            }
        }
    }
    println!("-1");
}
