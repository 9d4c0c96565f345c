#[macro_use]
extern crate util;

fn main() {
    println!("{:?} {}", util::parse::twice("21"), util::shapes::describe());
    println!("{} {}", util::r#async(3), in_range!(4));
    println!("{:?}", util::shapes::sizes());
}
