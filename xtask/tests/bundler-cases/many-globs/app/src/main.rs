macro_rules! modules {
    ($($name:ident)*) => {
        mod all {
            $(pub mod $name { pub use crate::*; pub fn $name() -> u8 { 1 } })*
        }
    };
}
modules!(a b c d e f g h i j k l);

use all::*;
pub use {a::*, b::*, c::*, d::*, e::*, f::*, g::*, h::*, i::*, j::*, k::*, l::*};

fn main() {
    println!("{}", a() + l());
}
