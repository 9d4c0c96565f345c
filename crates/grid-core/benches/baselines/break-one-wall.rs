//! The example `break-one-wall` in plain Rust.

use std::collections::VecDeque;

fn main() {
    let text = std::io::read_to_string(std::io::stdin()).unwrap();
    let mut words = text.split_ascii_whitespace();
    let [n, m] = [0; 2].map(|_| words.next().unwrap().parse::<usize>().unwrap());
    let w = m + 1;
    let mut g = vec![b'2'; (n + 2) * w];
    for r in 1..n + 1 {
        g[r * w..][..m].copy_from_slice(words.next().unwrap().as_bytes());
    }

    let mut seen = vec![[false; 2]; g.len()];
    let mut queue = VecDeque::from([(w as u32, 0u8, 1u32)]);
    seen[w][0] = true;
    while let Some((at, broken, d)) = queue.pop_front() {
        let at = at as usize;
        if at == n * w + m - 1 {
            return println!("{d}");
        }
        for to in [at - w, at - 1, at + 1, at + w] {
            let b = broken + g[to] - b'0';
            if b < 2 && !seen[to][b as usize] {
                seen[to][b as usize] = true;
                queue.push_back((to as u32, b, d + 1));
            }
        }
    }
    println!("-1");
}
