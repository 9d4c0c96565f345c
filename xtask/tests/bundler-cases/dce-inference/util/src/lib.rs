use std::ops::{Add, Deref};

pub trait Width {
    const BITS: u32;
    fn unused(&self) -> &'static str;
}
macro_rules! width {
    ($($t:ty)*) => { $(impl Width for $t { const BITS: u32 = <$t>::BITS; fn unused(&self) -> &'static str { "" } })* };
}
width!(u8 i32);

pub fn width<T: Width>(_: T) -> u32 {
    T::BITS
}

pub struct Wrapper(Vec<u8>);

impl Wrapper {
    pub fn new() -> Self {
        Self(vec![1, 2, 3])
    }
    pub fn len(&self) -> usize {
        99
    }
    pub fn never(&self) -> &'static str {
        "UNUSED_MARKER"
    }
}

impl Deref for Wrapper {
    type Target = Vec<u8>;
    fn deref(&self) -> &Vec<u8> {
        &self.0
    }
}

pub struct Plain;
pub struct Sum(pub u8);

impl Plain {
    pub fn shout(&self) -> &'static str {
        "hey"
    }
}

impl Add for Plain {
    type Output = Sum;
    fn add(self, _: Self) -> Sum {
        Sum(2)
    }
}

#[macro_export]
macro_rules! call {
    ($value:expr, $method:ident) => { $value.$method() };
}

pub trait Describe {
    fn describe(&self) -> &'static str;
}
impl Describe for Plain {
    fn describe(&self) -> &'static str {
        "by value"
    }
}
impl<T> Describe for &T {
    fn describe(&self) -> &'static str {
        "by reference"
    }
}

pub struct Problem;
pub struct Fast;
pub trait Solve<Method> {
    fn solve(&self) -> u8;
}
impl Solve<Fast> for Problem {
    fn solve(&self) -> u8 {
        42
    }
}

#[derive(Default)]
pub struct Cell<T>(T);
type Byte = Cell<u8>;
impl Byte {
    pub fn kind(&self) -> &'static str {
        "byte"
    }
}

pub trait Named {
    fn name(&self) -> &'static str {
        "default"
    }
    fn required(&self);
}

pub fn local() -> Box<dyn Named> {
    struct Local;
    impl Named for Local {
        fn name(&self) -> &'static str {
            "local"
        }
        fn required(&self) {}
    }
    Box::new(Local)
}

pub struct Sink(pub String);
impl std::fmt::Write for Sink {
    fn write_str(&mut self, text: &str) -> std::fmt::Result {
        self.0.write_str(text)
    }
}
impl Sink {
    pub fn write_fmt(&mut self, _: std::fmt::Arguments) -> std::fmt::Result {
        self.0.push_str("inherent");
        Ok(())
    }
}

#[derive(Debug)]
pub struct Failed;
impl From<std::num::ParseIntError> for Failed {
    fn from(_: std::num::ParseIntError) -> Self {
        Failed
    }
}
pub fn convert(text: &str) -> Result<u8, Failed> {
    Ok(text.parse()?)
}

struct Dead;
impl std::fmt::Display for Dead {
    fn fmt(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
        f.write_str("UNUSED_MARKER")
    }
}

thread_local!(static UNUSED: &'static str = "UNUSED_MARKER");
