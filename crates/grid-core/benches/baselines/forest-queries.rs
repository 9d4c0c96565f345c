//! The example `forest-queries` in plain Rust.

use std::io::Write;

fn main() {
    let text = std::io::read_to_string(std::io::stdin()).unwrap();
    let mut words = text.split_ascii_whitespace();
    let mut out = std::io::BufWriter::new(std::io::stdout().lock());

    let [n, q] = [0; 2].map(|_| words.next().unwrap().parse::<usize>().unwrap());
    let w = n + 1;
    let mut s = vec![0i32; w * w];
    for r in 1..=n {
        let mut row = 0;
        for (c, cell) in words.next().unwrap().bytes().enumerate() {
            row += (cell == b'*') as i32;
            s[r * w + c + 1] = s[(r - 1) * w + c + 1] + row;
        }
    }
    for _ in 0..q {
        let [a, b, c, d] = [0; 4].map(|_| words.next().unwrap().parse::<usize>().unwrap());
        writeln!(
            out,
            "{}",
            s[c * w + d] - s[(a - 1) * w + d] - s[c * w + b - 1] + s[(a - 1) * w + b - 1]
        )
        .unwrap();
    }
}
