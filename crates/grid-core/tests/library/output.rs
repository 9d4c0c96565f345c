use std::collections::{BTreeSet, HashSet, VecDeque};
use std::fmt::Display;

use grid_core::prelude::*;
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
    check(&(0..=10_000).map(|fours| fours * 10_001).collect_vec());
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

fn line(value: impl Printable) -> String {
    let mut out = Vec::new();
    out.line(value).unwrap();
    String::from_utf8(out).unwrap()
}

#[test]
fn what_is_read_is_written_back() {
    fn check<T: Value + Printable>(text: &str) {
        let grid: Grid<T, 3> = Reader::new(text.as_bytes()).grid([2, 2, 2]).unwrap();
        assert_eq!(line(&grid), text);
    }
    check::<i32>("1 -20\n3 4\n\n5 6\n7 8\n");
    check::<OneBased>("1 20\n3 4\n\n5 6\n7 8\n");
    check::<f64>("0.5 2\n3 4\n\n5 6\n7 8\n");
    check::<String>("a bc\nd e\n\nf g\nh i\n");
    check::<char>("#█\n..\n\nab\n12\n");
    check::<Byte>("#.\n..\n\nab\n12\n");
    check::<Digit>("01\n23\n\n45\n69\n");
    check::<Heading>("^>\nv<\n\n^^\n<<\n");
}

#[test]
fn sets_deques_and_fallbacks_print() {
    let mut deque = VecDeque::from([2, 3]);
    deque.push_front(1);
    assert_eq!(line(deque), "1 2 3\n");
    assert_eq!(line(BTreeSet::from([3, 1])), "1 3\n");
    assert_eq!(line(HashSet::from([3])), "3\n");
    assert_eq!(line(format_args!("{:.2}", 0.5)), "0.50\n");
    let distances = Grid::from_rows(vec![vec![Some(u64::MAX), None]]);
    assert_eq!(
        line(distances.map(|it| it.otherwise(-1))),
        "18446744073709551615 -1\n"
    );
    assert_eq!(format!("{:>3}", None::<u8>.otherwise("NO")), " NO");
}

#[test]
fn a_generic_type_with_display_prints() {
    struct Pair<T>(T, T);
    impl<T: Display> Display for Pair<T> {
        fn fmt(&self, out: &mut std::fmt::Formatter) -> std::fmt::Result {
            write!(out, "{}:{}", self.0, self.1)
        }
    }
    printable!(Pair<T>, T: Display);
    assert_eq!(line((7, vec![Pair(1, 2), Pair(3, 4)])), "7 1:2 3:4\n");
}
