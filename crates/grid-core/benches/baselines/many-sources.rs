//! The example `many-sources` in plain Rust.

fn main() {
    let text = std::io::read_to_string(std::io::stdin()).unwrap();
    let mut words = text.split_ascii_whitespace();
    let mut next = || words.next().unwrap().parse::<i32>().unwrap();

    let sides: Vec<u32> = (0..11).map(|_| next() as u32).collect();
    let mut g: Vec<i8> = (0..sides.iter().product())
        .map(|_: u32| next() as i8)
        .collect();
    let mut queue: Vec<u32> = (0..g.len() as u32)
        .filter(|&i| g[i as usize] == 1)
        .collect();
    let (mut head, mut days) = (0, -1);
    while head < queue.len() {
        days += 1;
        for i in head..queue.len() {
            let (at, mut rest, mut stride) = (queue[i], queue[i], 1);
            head += 1;
            for &side in &sides {
                let x = rest % side;
                for (ok, to) in [
                    (x > 0, at.wrapping_sub(stride)),
                    (x + 1 < side, at + stride),
                ] {
                    if ok && g[to as usize] == 0 {
                        g[to as usize] = 1;
                        queue.push(to);
                    }
                }
                rest /= side;
                stride *= side;
            }
        }
    }
    println!("{}", if g.contains(&0) { -1 } else { days.max(0) });
}
