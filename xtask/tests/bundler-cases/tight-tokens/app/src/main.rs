macro_rules! count {
    ($($token:tt)*) => { [$(stringify!($token)),*].len() };
}

macro_rules! show {
    ($value:expr) => { println!("{} = {:?}", stringify!($value), $value) };
}

macro_rules! last_comma {
    ({ $($x:expr),* }) => { "none" };
    ({ $($x:expr,)* }) => { "comma" };
}

#[allow(overflowing_literals)]
const WRAPPED: u8 = 257;

fn pick<'a, T: Copy>(pair: &'a (T, T),) -> &'a T where T: Sized, {
    &pair.1
}

#[rustfmt::skip]
fn main() {
    let (a, b, nested) = (8, &2, ((1, 2), 3));
    println!("{} {} {} {}", a / *b, a - -1, a & &3, a < -1);
    println!("{:?} {} {} {:?}", (a,), nested.0.1, nested.0 .1, 1. ..2.);
    println!("{} {} {:?}", 1 .max(2), 1.0f64.max(2.), 0..=a);
    println!("{} {} {}", count!(& & < < = > . . :: 'a), count!(&& << => ..), count!(r #a b 'c' 1 u8));
    show!(a+1);
    show!(a  *  [1,2][ 0 ]);
    println!("{}", stringify!(x . y(  z,w )->u8 /* gone */ ;));
    println!("{} {}", last_comma!({ 1, 2 }), last_comma!({ 1, 2, }));
    let list: Vec<Vec<u8> > = vec![vec![WRAPPED]];
    let r#match = 'outer: loop { break 'outer pick(&(1, 2)) + 0; };
    println!("{list:?} {} {}", r#match, (|| || a)()() as i64 >> 1);
}
