#![allow(warnings)]

struct Loud(&'static str);

impl Loud {
    fn nothing(&self) -> Option<u8> {
        None
    }
    fn len(&self) -> usize {
        self.0.len()
    }
}

impl Drop for Loud {
    fn drop(&mut self) {
        println!("drop {}", self.0);
    }
}

pub fn if_let() {
    if let Some(_) = Loud("scrutinee").nothing() {
        println!("then");
    } else {
        println!("else");
    }
}

pub fn tail() -> usize {
    let _local = Loud("local");
    Loud("temporary").len()
}

pub fn several_temporaries() -> usize {
    let local = Loud("second local");
    local.len() + Loud("left").len() * length(&Loud("right"))
}

fn length(loud: &Loud) -> usize {
    loud.len()
}

pub fn boxed_item_is_reference() -> bool {
    let boxed: Box<[u8]> = Box::new([1]);
    let item = boxed.into_iter().next().unwrap();
    std::mem::size_of_val(&item) > 1
}

#[macro_export]
macro_rules! kind {
    ($e:expr) => { "expression" };
    (_) => { "underscore" };
}

pub fn count(values: &Vec<u8>) -> impl Iterator<Item = usize> {
    0..values.len()
}

static mut TICKS: Vec<u8> = Vec::new();

extern "C" {
    fn abs(n: i32) -> i32;
}

#[no_mangle]
pub fn tick() -> usize {
    // SAFETY: there is one thread.
    unsafe {
        TICKS.push(abs(-1) as u8);
        TICKS.len()
    }
}

pub fn first(pairs: &[(u8, u8); 1]) -> u8 {
    let [(mut a, _)] = pairs;
    a += 1;
    a
}
