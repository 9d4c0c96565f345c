//! The example `islands` in plain Rust.

fn main() {
    let text = std::io::read_to_string(std::io::stdin()).unwrap();
    let mut words = text.split_ascii_whitespace();
    let [n, m] = [0; 2].map(|_| words.next().unwrap().parse::<usize>().unwrap());
    let w = m + 1;
    let mut g = vec![b'#'; (n + 2) * w];
    for r in 1..=n {
        g[r * w..][..m].copy_from_slice(words.next().unwrap().as_bytes());
    }
    let (mut total, mut queue) = (0u64, std::collections::VecDeque::new());
    for start in 0..g.len() {
        if std::mem::replace(&mut g[start], b'#') == b'.' {
            queue.push_back((start, 0));
        }
        while let Some((at, distance)) = queue.pop_front() {
            total += distance;
            for to in [at - w, at - 1, at + 1, at + w] {
                if std::mem::replace(&mut g[to], b'#') == b'.' {
                    queue.push_back((to, distance + 1));
                }
            }
        }
    }
    println!("{total}");
}
