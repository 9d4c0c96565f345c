use util::{Name, Run};

fn main() {
    let used = util::Used::new();
    println!("{} {} {}", used.name(), (|| 7).run(), util::Shape::Circle as u8);
    println!(concat!("{:", "b}"), used);
    util::hold(util::Used::new());
    let _ = (util::Other, String::new());
}
