//! The example `monsters` in plain Rust.

use std::collections::VecDeque;

fn main() {
    let text = std::io::read_to_string(std::io::stdin()).unwrap();
    let mut words = text.split_ascii_whitespace();
    let [n, m] = [0; 2].map(|_| words.next().unwrap().parse::<usize>().unwrap());
    let w = m + 1;
    let mut g = vec![b' '; (n + 2) * w];
    for r in 1..n + 1 {
        g[r * w..][..m].copy_from_slice(words.next().unwrap().as_bytes());
    }

    let start = g.iter().position(|&c| c == b'A').unwrap();
    let mut queue: VecDeque<_> = (0..g.len())
        .filter(|&i| g[i] == b'M')
        .chain([start])
        .collect();
    let steps = [
        (w.wrapping_neg(), b'U'),
        (usize::MAX, b'L'),
        (1, b'R'),
        (w, b'D'),
    ];
    while let Some(mut at) = queue.pop_front() {
        let is_monster = g[at] == b'M';
        for (step, letter) in steps {
            let to = at.wrapping_add(step);
            if g[to] == b'.' {
                g[to] = if is_monster { b'M' } else { letter };
                queue.push_back(to);
            } else if g[to] == b' ' && !is_monster {
                let mut route = vec![];
                while at != start {
                    route.push(g[at]);
                    at = at.wrapping_sub(steps.iter().find(|s| s.1 == g[at]).unwrap().0);
                }
                route.reverse();
                return println!("YES\n{}\n{}", route.len(), String::from_utf8_lossy(&route));
            }
        }
    }
    println!("NO");
}
