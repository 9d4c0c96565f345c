use std::cell::RefCell;

use util::{chmax, max};

fn main() {
    let dp = RefCell::new(vec![1, 2]);
    println!("{}", max!(dp.borrow()[0], dp.borrow()[1], dp.borrow().len() + 1));
    let mut best = 0;
    let is_better = chmax!(best, dp.borrow()[0] + 2);
    println!("{is_better} {best}");
    // The macro gives a copy, not the place.
    #[allow(unused_mut)]
    let mut pair = [1, 2];
    max!(pair).reverse();
    println!("{pair:?}");
}
