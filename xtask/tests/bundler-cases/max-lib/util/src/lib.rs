#[macro_export]
macro_rules! max {
    ($a:expr $(,)*) => {{ $a }};
    ($a:expr, $b:expr $(,)*) => {{ std::cmp::max($a, $b) }};
    ($a:expr, $($rest:expr),+ $(,)*) => {{ std::cmp::max($a, $crate::max!($($rest),+)) }};
}

#[macro_export]
macro_rules! chmax {
    ($base:expr, $($others:expr),+ $(,)*) => {{
        let best = $crate::max!($($others),+);
        if $base < best {
            $base = best;
            true
        } else {
            false
        }
    }};
}
