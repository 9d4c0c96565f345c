thread_local!(static WORD: &'static str = util::text!("word"));

fn main() {
    println!("{} {} {}", util::nested::value(), util::defines(), util::triple!(1 + 1));
    WORD.with(|word| println!("{word} {}", util::text!("word").len()));
}
