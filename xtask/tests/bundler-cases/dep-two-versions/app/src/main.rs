use itertools::{iproduct, Itertools};

fn main() {
    println!("{}", iproduct!(0..2, 0..2).map(|(a, b)| a + b).join("-"));
    println!("{}", util::runs("aabccc"));
}
