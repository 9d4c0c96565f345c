#[macro_export]
macro_rules! solution {
    ($name:ident => $value:expr, samples: [$($test:ident: $sample:literal),*]) => {
        fn $name() -> u32 {
            $value
        }
        $(
            #[test]
            fn $test() {
                assert_eq!($name().to_string(), $sample);
            }
        )*
    };
}

#[macro_export]
macro_rules! items {
    ($($item:item)*) => {
        $($item)*
    };
}

#[macro_export]
macro_rules! twice {
    ($e:expr) => {{
        #[cfg(test)]
        println!("UNUSED_MARKER {}", $e);
        $e * 2
    }};
    (test $name:ident) => {
        #[cfg(all(test, unix))]
        mod $name {
            const NAME: &str = "UNUSED_MARKER";
        }
    };
}

macro_rules! widths {
    ($($t:ident)*) => {$(
        impl Width for $t {
            const BITS: u32 = <$t>::BITS;
        }
        #[cfg(test)]
        mod $t {
            #[test]
            fn fits() {
                assert!(<$t>::BITS > 0, "UNUSED_MARKER");
            }
        }
    )*};
}

pub trait Width {
    const BITS: u32;
}
widths!(u8 u16);
