use proconio::fastout;

#[derive(Debug)]
#[cfg_attr(any(unix, not(debug_assertions)), derive(thiserror::Error))]
enum Fault {
    #[cfg_attr(any(unix, not(debug_assertions)), error("{0} is too large"))]
    Large(u32),
}

struct Point {
    x: u32,
    y: u32,
}

macro_rules! getters {
    ($($field:ident)*) => {
        paste::paste! {
            $(fn [<get_ $field>](&self) -> u32 { self.$field })*
        }
    };
}

macro_rules! get {
    ($point:expr, $field:ident) => {
        paste::paste!($point.[<get_ $field>]() + 1)
    };
}

impl Point {
    getters!(x y);

    #[cfg_attr(not(debug_assertions), fastout)]
    fn show(&self) {
        println!("{}", get!(self, y) * 2);
    }
}

trait Greet {
    #[fastout]
    fn greet(&self) {
        println!("hello");
    }
}
impl Greet for Point {}

#[memoise::memoise(n <= 50)]
fn fibonacci(n: usize) -> u64 {
    if n < 2 { n as u64 } else { fibonacci(n - 1) + fibonacci(n - 2) }
}

/// The idea.
#[fastout]
fn main() {
    // The point.
    let point = Point { x: 1, y: 2 };

    for _ in 0..2 {
        println!("{}", point.get_x()); // once a round
    }
    println!("{}", Fault::Large(9));
    println!("{}", fibonacci(50));
    point.greet();
    // The end.
    let show = || point.show();
    std::hint::black_box(show)();
}
