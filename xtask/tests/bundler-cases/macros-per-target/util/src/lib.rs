leaf::speed!(inner);

pub struct Engine;

impl Engine {
    leaf::speed!(speed);
}

macro_rules! tuned {
    ($name:literal) => {
        cfg!(feature = $name) && cfg!(windows)
    };
}

#[cfg(not(windows))]
macro_rules! tuned {
    ($name:literal) => {
        cfg!(feature = $name)
    };
}

#[cfg(any(target_arch = "wasm32", target_os = "haiku"))]
pub fn report() -> &'static str {
    "UNUSED_MARKER"
}

#[cfg(not(any(target_arch = "wasm32", target_os = "haiku")))]
pub fn report() -> (u32, u32, bool) {
    (inner(), Engine::speed(), tuned!("fast"))
}
