#![allow(warnings)]

#[macro_export]
macro_rules! side {
    ($p:pat) => { "one pattern" };
    ($($p:tt)*) => { "several" };
}

trait TryInto {
    fn try_into(self) -> &'static str;
}

impl TryInto for u8 {
    fn try_into(self) -> &'static str {
        "own trait"
    }
}

pub fn own_try_into() -> &'static str {
    3u8.try_into()
}
