#![allow(warnings)]
#[macro_use]
extern crate base;

const FACTOR: i32 = 2;

pub mod parse {
    use std::num::ParseIntError;
    use {shapes, FACTOR};

    pub fn twice(text: &str) -> Result<i32, ParseIntError> {
        Ok(try!(text.parse::<i32>()) * FACTOR + shapes::ZERO + ::base::one() - unit!())
    }
}

pub mod shapes {
    use base::one;
    use parse;

    pub const ZERO: i32 = 0;

    trait Shape {
        fn scale(&self, i32) -> i32;
    }
    impl Shape for u8 {
        fn scale(&self, by: i32) -> i32 {
            by * ::FACTOR * one()
        }
    }

    pub fn describe() -> i32 {
        let shape: Box<Shape> = Box::new(1u8);
        match shape.scale(4) {
            n @ 0...9 => ::std::cmp::max(n, 1),
            _ => 0,
        }
    }

    pub fn sizes() -> Vec<usize> {
        [1u8].into_iter().map(|n| ::std::mem::size_of_val(&n) / ::std::mem::size_of::<usize>()).collect()
    }
}

pub fn async(dyn: u32) -> u32 {
    let await = dyn + 1;
    await
}

#[macro_export]
macro_rules! in_range {
    ($n:expr) => {
        match $n {
            1...5 => $crate::shapes::ZERO == 0,
            _ => false,
        }
    };
}
