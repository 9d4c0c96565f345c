#[macro_use]
extern crate itertools;

use itertools::{chain, Either, EitherOrBoth, Itertools};

fn main() {
    println!("{}", iproduct!(0..2, 0..2, 0..2).map(|(a, b, c)| a + b + c).format(""));
    println!("{:?}", izip!([1, 2], "ab".chars(), [true, false]).collect_vec());
    println!("{:?} {:?}", chain![[1], 2..4].collect_vec(), chain([1], [2]).last());
    let (even, odd): (Vec<u8>, Vec<u8>) =
        (1..6).partition_map(|n| if n % 2 == 0 { Either::Left(n) } else { Either::Right(n) });
    println!("{even:?} {odd:?} {:?}", itertools::max(&odd));
    let both = even.iter().zip_longest(&odd).filter(|pair| matches!(pair, EitherOrBoth::Both(..)));
    println!("{}", both.count());
    println!("{:?}", (0..2).map(|_| 0..2).multi_cartesian_product().collect_vec());
}
