use macros::{answer, traced, Describe};

#[derive(Clone, Describe)]
#[describe(ignored)]
struct Board;

impl Board {
    #[traced(method)]
    fn size(&self) -> u32 {
        2 * answer!(1)
    }
}

macros::constant!(LIMIT);

#[traced(function)]
fn show() {
    println!("{} {} {}", Board::NAME, Board.clone().size(), answer!(LIMIT));
    println!("{}", stringify!(a+b));
}

fn main() {
    show();
}
