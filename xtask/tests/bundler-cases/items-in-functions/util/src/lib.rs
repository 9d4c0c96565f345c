pub mod nested;

const BASE: u32 = 100;

#[allow(non_local_definitions)]
pub fn defines() -> u32 {
    extern crate leaf as renamed;
    #[macro_export]
    macro_rules! triple {
        ($e:expr) => {
            $e * 3
        };
    }
    triple!(renamed::five())
}

#[macro_export]
macro_rules! text {
    ($name:literal) => {
        include_str!(concat!($name, ".txt")).trim()
    };
}
