use num_bigint::BigUint;

fn main() {
    let factorial = (1..=25u32).fold(BigUint::from(1u32), |product, n| product * n);
    println!("{factorial} {}", &factorial % 1_000_000_007u32);
}
