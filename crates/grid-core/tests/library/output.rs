use std::fmt::Display;

use grid_core::output::{Output, Printable};
use itertools::Itertools;

use crate::for_seeds;

fn check<T: Printable + Display>(values: &[T]) {
    let mut out = Vec::new();
    out.list(values, ", ").unwrap();
    values.iter().for_each(|value| out.line(value).unwrap());
    let lines = values.iter().map(|value| format!("{value}\n")).join("");
    let expected = format!("{}\n{lines}", values.iter().join(", "));
    assert_eq!(String::from_utf8(out).unwrap(), expected);
}

#[test]
fn every_integer_type_prints_as_the_standard_library_does() {
    let powers = (0..39).map(|zeros| 10_i128.pow(zeros));
    let edges = powers
        .flat_map(|it| [it - 1, it, it + 1, 1 - it, -it])
        .collect_vec();
    macro_rules! check {
        ($($integer:ty)*) => {$(
            let fitting = edges.iter().filter_map(|&it| <$integer>::try_from(it).ok());
            check(&fitting.chain([<$integer>::MIN, <$integer>::MAX]).collect_vec());
        )*};
    }
    check!(u8 u16 u32 u64 u128 usize i8 i16 i32 i64 i128 isize);
    check(&(0..=10_000).collect_vec());
    for_seeds(50, |rng| {
        check(&[(); 20].map(|()| rng.i64(..) >> rng.u32(..64)))
    });
}

#[test]
fn text_tuples_and_empty_lists_print() {
    check(&['a', '가']);
    check(&["", "two words"]);
    check::<String>(&[]);
    let mut out = Vec::new();
    out.line((1, "b", 'c', -4, String::from("e"), (6, 7)))
        .unwrap();
    assert_eq!(out, b"1 b c -4 e 6 7\n");
}

#[test]
fn floats_and_sequences_print() {
    check(&[0.1 + 0.2, -2.0, 1e-9, 1e21]);
    check(&[1.5_f32]);
    let mut out = Vec::new();
    out.line(vec![1, -2]).unwrap();
    out.line(&["a", "b", "c"][1..]).unwrap();
    out.line(Vec::<u8>::new()).unwrap();
    out.list([[1, 2], [3, 4]], "\n").unwrap();
    assert_eq!(out, b"1 -2\nb c\n\n1 2\n3 4\n");
}
