pub use base::original as renamed;

const HOME: &str = "util";

#[macro_use]
mod macros {
    macro_rules! shared {
        () => { "shared" };
    }
    pub mod deep {
        #[macro_export]
        macro_rules! both {
            () => { "macro" };
        }
    }
    macro_rules! by_path {
        () => { "by path" };
    }
    pub(crate) use by_path;
}

pub fn both() -> &'static str {
    "function"
}

pub mod inner {
    use crate::*;

    pub fn from_sibling() -> String {
        format!("{} {} {}", shared!(), crate::macros::by_path!(), both!())
    }
}

pub mod shadowed {
    macro_rules! shared {
        () => { "shadowed" };
    }
    pub fn run() -> &'static str {
        shared!()
    }
}

macro_rules! make {
    ($name:ident, $value:expr) => {
        #[macro_export]
        macro_rules! $name {
            () => { $crate::identity($value) };
        }
    };
}
make!(made, 2 + 3);

pub fn identity(n: i32) -> i32 {
    n
}

#[macro_export]
macro_rules! warn {
    ($text:expr) => { concat!("warning: ", $text) };
}

#[macro_export]
macro_rules! apply {
    ($callee:ident) => { $callee!() };
}

#[macro_export]
macro_rules! private_struct {
    ($name:ident) => {
        #[derive(Debug)]
        pub(crate) struct $name;
    };
}
private_struct!(Theirs);

pub fn list() -> Vec<String> {
    vec![format!("{:?}", Theirs), warn!("own").into()]
}

pub fn home() -> &'static str {
    base::home!()
}
