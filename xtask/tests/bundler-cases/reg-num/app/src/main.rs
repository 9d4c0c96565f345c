use num::integer::{gcd, Roots};
use num::{Complex, Integer, One, Rational64, Zero};

fn power<T: One + Copy>(base: T, exponent: u32) -> T {
    (0..exponent).fold(T::one(), |product, _| product * base)
}

fn main() {
    println!("{} {} {}", gcd(12u64, 18), 4i32.lcm(&6), 99u32.sqrt());
    println!("{} {}", Rational64::new(1, 3) + Rational64::new(1, 6), i64::zero());
    println!("{} {}", power(3u64, 4), Complex::new(1, 2) * Complex::new(3, 4));
}
