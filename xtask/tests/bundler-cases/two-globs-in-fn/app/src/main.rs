fn main() {
    use util::{input::*, *};
    let Index(three) = Index(3);
    println!("{}", three + Sides.count());
    chained();
}

fn chained() {
    use limits::*;
    use util::*;
    println!("{}", MOST + Queue::from([1]).len());
}
