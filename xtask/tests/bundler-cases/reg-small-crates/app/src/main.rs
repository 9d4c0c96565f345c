use lazy_static::lazy_static;
use maplit::btreemap;
use proconio::source::once::OnceSource;
use proconio::{derive_readable, fastout, input};
use superslice::Ext;

lazy_static! {
    static ref SQUARES: Vec<u32> = (0..5).map(|n| n * n).collect();
}

lazy_static! {
    pub static ref UNUSED: &'static str = "UNUSED_MARKER";
}

#[derive_readable]
#[derive(Debug)]
struct Edge {
    from: usize,
    to: proconio::marker::Usize1,
}

#[fastout]
fn main() {
    input! { from OnceSource::from("4 5"), edge: Edge }
    println!("{} {} {}", edge.from, edge.to, SQUARES.lower_bound(&4));
    println!("{:?}", btreemap! { 1 => 'a', 2 => 'b' });
}
