#[cfg(unix)]
mod unix {
    #[macro_export]
    macro_rules! speed {
        ($name:ident) => {
            pub(crate) fn $name() -> u32 {
                if cfg!(feature = "fast") { 4 } else { 1 }
            }
        };
    }
}

#[cfg(not(unix))]
#[macro_export]
macro_rules! speed {
    ($name:ident) => {
        pub(crate) fn $name() -> u32 {
            if cfg!(feature = "fast") { 2 + 2 } else { 1 }
        }
    };
}
