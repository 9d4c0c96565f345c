fn main() {
    println!("{:?} {}", util::Point { x: 1 }.clone(), util::word_bits() == usize::BITS);
    println!("{:?} {}", util::of_caller!(), cfg!(feature = "local"));
    println!("{} {:?}", util::gated(), util::list(#[cfg(feature = "never")] 0, 7));
    println!("{}", std::cfg!(any(unix, windows, feature = "never")));
}
