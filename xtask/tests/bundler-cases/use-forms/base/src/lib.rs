pub fn who() -> &'static str {
    "base"
}

pub mod numbers {
    pub const ONE: u32 = 1;
    pub const TWO: u32 = 2;
}
