use itertools::Itertools;

fn main() {
    println!("{}", [1, 1, 2].iter().dedup().join(" "));
    for (_, run) in &"aab".chars().chunk_by(|&c| c) {
        print!("{}", run.count());
    }
    println!("{}", [1, 3].iter().merge(&[2]).tuple_windows().map(|(a, b)| b - a).join(""));
    println!("{} {}", util::by_match(), util::by_if_let(false));
    util::by_while_let();
    let mut values = vec![1];
    let kept = util::kept(&values, |n| n > 0);
    values.push(2);
    println!("{}", kept.count());
}
