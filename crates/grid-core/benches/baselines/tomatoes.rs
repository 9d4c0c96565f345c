//! The example `tomatoes` in plain Rust.

fn main() {
    let text = std::io::read_to_string(std::io::stdin()).unwrap();
    let mut words = text.split_ascii_whitespace();
    let mut next = || words.next().unwrap().parse::<i32>().unwrap();

    let (m, n) = (next() as usize, next() as usize);
    let w = m + 1;
    let (mut g, mut queue) = (vec![-1i8; (n + 2) * w], vec![]);
    for r in 1..=n {
        for at in r * w..r * w + m {
            g[at] = next() as i8;
            if g[at] == 1 {
                queue.push(at as u32);
            }
        }
    }
    let (mut head, mut days) = (0, -1);
    while head < queue.len() {
        days += 1;
        for i in head..queue.len() {
            let at = queue[i] as usize;
            head += 1;
            for to in [at - w, at - 1, at + 1, at + w] {
                if g[to] == 0 {
                    g[to] = 1;
                    queue.push(to as u32);
                }
            }
        }
    }
    println!("{}", if g.contains(&0) { -1 } else { days.max(0) });
}
