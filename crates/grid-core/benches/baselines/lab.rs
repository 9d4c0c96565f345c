//! The example `lab` in plain Rust.

fn main() {
    let text = std::io::read_to_string(std::io::stdin()).unwrap();
    let mut words = text.split_ascii_whitespace();
    let mut next = || words.next().unwrap().parse::<usize>().unwrap();

    let (n, w) = (next(), next() + 1);
    let mut g = [1u8; 90];
    for r in 1..=n {
        for c in 0..w - 1 {
            g[r * w + c] = next() as u8;
        }
    }
    let [empty, virus] = [0, 2].map(|x| (0..90).filter(|&i| g[i] == x).collect::<Vec<_>>());
    let (mut most, mut stack) = (0, vec![]);
    for a in 0..empty.len() {
        for b in 0..a {
            for c in 0..b {
                let (mut g, mut safe) = (g, empty.len() - 3);
                for i in [a, b, c] {
                    g[empty[i]] = 1;
                }
                stack.clone_from(&virus);
                while let Some(at) = stack.pop() {
                    for to in [at - w, at - 1, at + 1, at + w] {
                        if g[to] == 0 {
                            g[to] = 2;
                            safe -= 1;
                            stack.push(to);
                        }
                    }
                }
                most = most.max(safe);
            }
        }
    }
    println!("{most}");
}
