use std::cell::RefCell;

mod numbers {
    pub fn narrow(n: u32) -> Option<u8> {
        n.try_into().ok()
    }

    pub fn unused() -> Vec<&'static str> {
        ["UNUSED_MARKER"].into_iter().collect()
    }
}

fn main() {
    let seen = RefCell::new(Vec::from_iter(numbers::narrow(300)));
    let pair = (1, 2);
    let first = || pair.0;
    if let Some(n) = seen.borrow().first() {
        println!("{n}");
    } else {
        seen.borrow_mut().push(first());
    }
    println!("{:?}", seen.borrow())
}
