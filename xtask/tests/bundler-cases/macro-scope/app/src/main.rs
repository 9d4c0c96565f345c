use util::{both, made, renamed, warn};

const HOME: &str = "app";

macro_rules! vec {
    ($($x:tt)*) => {
        "the binary's vec"
    };
}

macro_rules! step {
    () => { 1 };
}
const FIRST: i32 = step!();
macro_rules! step {
    () => { 2 };
}

util::private_struct!(Mine);

fn main() {
    println!("{FIRST} {} {} {:?}", step!(), vec![1], util::list());
    println!("{} {} {}", both!(), both(), util::inner::from_sibling());
    println!("{} {} {}", made!(), renamed!(), warn!("careful"));
    println!("{} {}", base::home!(), util::home());
    println!("{} {} {:?}", util::apply!(step), util::shadowed::run(), Mine);
}
