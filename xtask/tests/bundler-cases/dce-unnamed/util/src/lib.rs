#![allow(non_local_definitions)]

#[doc = include_str!("../README.md")]
pub struct Used(u8);

impl Used {
    pub fn new() -> Self {
        Self(5)
    }
}

pub struct Other;

impl Other {
    pub fn new() -> &'static str {
        "UNUSED_MARKER"
    }
}

const _OLD_DERIVE: () = {
    impl Drop for Used {
        fn drop(&mut self) {
            println!("dropped");
        }
    }
};

pub trait Name {
    fn name(&self) -> &'static str {
        "trait"
    }
}
impl Name for Used {}

pub fn never_called() {
    impl Used {
        pub fn name(&self) -> &'static str {
            "inherent"
        }
    }
}

impl std::fmt::Binary for Used {
    fn fmt(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
        self.0.fmt(f)
    }
}

pub enum Shape {
    Circle,
}

pub struct Circle;

impl Drop for Circle {
    fn drop(&mut self) {
        println!("UNUSED_MARKER");
    }
}

pub struct Nullary;
pub struct Unary;

pub trait Run<Arity> {
    fn run(&self) -> u8;
}
impl<F: Fn() -> u8> Run<Nullary> for F {
    fn run(&self) -> u8 {
        self()
    }
}
impl<F: Fn(u8) -> u8> Run<Unary> for F {
    fn run(&self) -> u8 {
        self(0)
    }
}

/// In 2018 the closure owns all of `used`, although it only reads a `Copy` field.
pub fn hold(used: Used) {
    drop(move || used.0);
    println!("after the closure");
}

// The call can go only if its expansion is understood, with `$t <<` not read as generics.
macro_rules! shifted {
    ($t:ty) => {
        pub fn shifted() -> ($t, &'static str) {
            (1 as $t << 2, "UNUSED_MARKER")
        }
    };
}
shifted!(u8);
