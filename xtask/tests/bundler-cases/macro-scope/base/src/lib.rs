#[macro_export]
macro_rules! original {
    () => { "re-exported" };
}

#[macro_export]
macro_rules! home {
    () => { crate::HOME };
}
