use std::fmt::Write;
use util::{Describe, Solve, Wrapper};

fn main() {
    println!("{} {}", util::width(1), Wrapper::new().len());
    println!("{} {}", (&util::Plain).describe(), util::Problem.solve());
    println!("{} {}", util::Cell::<u8>::default().kind(), util::local().name());
    let mut sink = util::Sink(String::new());
    write!(sink, "{}", 1).unwrap();
    println!("{} {:?}", sink.0, util::convert("7"));
    println!("{} {}", util::call!(util::Plain, shout), (util::Plain + util::Plain).0);
}
