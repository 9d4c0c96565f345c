pub fn one() -> i32 {
    1
}

#[macro_export]
macro_rules! unit {
    () => { $crate::one() };
}
