//! The example `lakes` in plain Rust.

use std::io::Write;

fn main() {
    let text = std::io::read_to_string(std::io::stdin()).unwrap();
    let mut words = text.split_ascii_whitespace();
    let mut out = std::io::BufWriter::new(std::io::stdout().lock());
    let mut next = || words.next().unwrap().parse::<usize>().unwrap();

    for _ in 0..next() {
        let (n, w) = (next(), next() + 1);
        let mut g = vec![0u32; (n + 2) * w];
        for r in 1..=n {
            for c in 0..w - 1 {
                g[r * w + c] = next() as u32;
            }
        }
        let (mut most, mut stack) = (0, vec![]);
        for start in 0..g.len() {
            if g[start] == 0 {
                continue;
            }
            let mut volume = std::mem::take(&mut g[start]);
            stack.push(start);
            while let Some(at) = stack.pop() {
                for to in [at - w, at - 1, at + 1, at + w] {
                    if g[to] > 0 {
                        volume += std::mem::take(&mut g[to]);
                        stack.push(to);
                    }
                }
            }
            most = most.max(volume);
        }
        writeln!(out, "{most}").unwrap();
    }
}
