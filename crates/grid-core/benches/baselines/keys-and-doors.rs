//! The example `keys-and-doors` in plain Rust.

use std::collections::VecDeque;

fn main() {
    let text = std::io::read_to_string(std::io::stdin()).unwrap();
    let mut words = text.split_ascii_whitespace();
    let [n, m] = [0; 2].map(|_| words.next().unwrap().parse::<usize>().unwrap());
    let w = m + 1;
    let mut g = vec![b'#'; (n + 2) * w];
    for r in 1..=n {
        g[r * w..][..m].copy_from_slice(words.next().unwrap().as_bytes());
    }

    let start = g.iter().position(|&c| c == b'0').unwrap();
    let mut seen = vec![0u64; g.len()];
    let mut queue = VecDeque::from([(start as u32, 0u8, 0u32)]);
    seen[start] = 1;
    while let Some((at, keys, d)) = queue.pop_front() {
        let at = at as usize;
        if g[at] == b'1' {
            return println!("{d}");
        }
        for to in [at - w, at - 1, at + 1, at + w] {
            let keys = match g[to] {
                b'#' => continue,
                c @ b'A'..=b'F' if keys >> (c - b'A') & 1 == 0 => continue,
                c @ b'a'..=b'f' => keys | 1 << (c - b'a'),
                _ => keys,
            };
            if seen[to] >> keys & 1 == 0 {
                seen[to] |= 1 << keys;
                queue.push_back((to as u32, keys, d + 1));
            }
        }
    }
    println!("-1");
}
