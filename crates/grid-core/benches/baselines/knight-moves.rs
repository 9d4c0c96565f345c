//! The example `knight-moves` in plain Rust.

use std::collections::VecDeque;

fn main() {
    let text = std::io::read_to_string(std::io::stdin()).unwrap();
    let mut words = text.split_ascii_whitespace();
    let mut next = || words.next().unwrap().parse::<usize>().unwrap();

    for _ in 0..next() {
        let n = next();
        let w = n + 4;
        let [start, goal] = [0; 2].map(|_| (next() + 2) * w + next() + 2);
        let mut seen = vec![true; w * w];
        for r in 2..n + 2 {
            seen[r * w + 2..][..n].fill(false);
        }
        let mut queue = VecDeque::from([(start, 0)]);
        seen[start] = true;
        while let Some((at, d)) = queue.pop_front() {
            if at == goal {
                println!("{d}");
                break;
            }
            for step in [w - 2, w + 2, 2 * w - 1, 2 * w + 1] {
                for to in [at - step, at + step] {
                    if !seen[to] {
                        seen[to] = true;
                        queue.push_back((to, d + 1));
                    }
                }
            }
        }
    }
}
