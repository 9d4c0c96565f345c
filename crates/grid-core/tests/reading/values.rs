use std::any::type_name;
use std::fmt::{Debug, Display};
use std::str::FromStr;

use fastrand::Rng;
use grid_core::input::{OneBased, Place, Reader, Value};
use itertools::{iproduct, Itertools};

use super::{read_cut_anywhere, until_the_end};
use crate::readers;

/// Enough text after a number for the reader's fast path.
const PADDING: &str = "                              ";

/// Words around every limit of every integer type, and some that are nearly numbers.
fn awkward_words() -> Vec<String> {
    let twos = [7, 8, 15, 16, 31, 32, 63, 64, 127].map(|bits| 1_u128 << bits);
    let limits = twos
        .into_iter()
        .chain((0..=25).map(|zeros| 10_u128.pow(zeros)));
    let magnitudes = limits
        .flat_map(|it| [it - 1, it, it + 1])
        .chain([u128::MAX]);
    let numbers = iproduct!(magnitudes, ["", "-"]).map(|(it, sign)| format!("{sign}{it}"));
    let others = "- + +7 --1 1- 1.0 .5 1e3 1_0 0x1 12: /1 1/ 1234567a 12345678a 1é ７ 007 -00 \
        000000000000000000000001 99999999999999999999 340282366920938463463374607431768211456";
    numbers.chain(others.split(' ').map(String::from)).collect()
}

fn check_integers<T>(least: T, most: T)
where
    T: Value + FromStr + PartialOrd + Debug + Display + Copy,
{
    for word in awkward_words() {
        let wanted = format!("a number of type {}", type_name::<T>());
        let message = format!("line 2, column 2: expected {wanted}, found `{word}`");
        let expected = word.parse::<T>().map_err(|_| message);
        let text = format!("\r\n {word}{PADDING}");
        assert_eq!(read_cut_anywhere(&text, |reader| reader.value()), expected);
        assert_eq!(
            Reader::new(word.as_bytes()).value().ok(),
            expected.clone().ok()
        );

        let checked = read_cut_anywhere(&text, |reader| reader.number("it", least..=most));
        assert_eq!(checked.ok(), expected.ok());
    }
}

#[test]
fn every_integer_type_takes_what_the_standard_library_does() {
    macro_rules! check {
        ($($integer:ty)*) => {$(check_integers(<$integer>::MIN, <$integer>::MAX);)*};
    }
    check!(u8 u16 u32 u64 u128 usize i8 i16 i32 i64 i128 isize);
}

#[test]
fn numbers_and_their_places_survive_any_spacing_and_many_buffers() {
    let mut rng = Rng::with_seed(1);
    let (mut text, mut expected) = (String::new(), Vec::new());
    let mut place = Place { line: 1, column: 1 };
    while text.len() < 300_000 {
        let number = rng.i64(..) >> rng.u32(..64);
        let gaps = [
            " ",
            " ",
            "\n",
            "\r\n",
            "\r",
            " \n\n",
            "\t",
            "\u{a0}",
            "\n// 1 2\n",
        ];
        let gap = rng.choice(gaps).unwrap();
        expected.push((number, place));
        let item = format!("{number}{gap}");
        for character in item.replace("\r\n", "\n").chars() {
            place = match character {
                '\n' | '\r' => Place {
                    line: place.line + 1,
                    column: 1,
                },
                _ => Place {
                    column: place.column + 1,
                    ..place
                },
            };
        }
        text += &item;
    }
    text.truncate(text.trim_end_matches("// 1 2\n").len());
    for (mut reader, checked) in [false, true]
        .into_iter()
        .flat_map(|checked| readers(text.as_bytes()).map(move |it| (it, checked)))
    {
        let read = until_the_end(&mut reader, |reader| {
            let number = match checked {
                true => reader.number("it", i64::MIN..=i64::MAX)?,
                false => reader.value()?,
            };
            Ok((number, reader.place()))
        });
        assert!(read.unwrap() == expected);
    }
}

#[test]
fn floats_may_be_long_but_must_be_finite() {
    let text = format!("// 9\n-2.5e-3 7 {} 0.{}1", f64::MAX, "0".repeat(60));
    let floats = read_cut_anywhere(&text, |reader| reader.values::<f64>(4));
    assert_eq!(floats, Ok(vec![-0.0025, 7.0, f64::MAX, 1e-61]));
    for word in ["1e39", "NaN", "inf", "1,5"] {
        assert_eq!(
            read_cut_anywhere(&format!("{word}\n"), |reader| reader.value::<f32>()),
            Err(format!(
                "line 1, column 1: expected a number of type f32, found `{word}`"
            )),
        );
    }
}

#[test]
fn parts_of_all_kinds_follow_each_other() {
    type Record = (char, u8, [char; 2], String, Vec<u8>, (Vec<char>, OneBased));
    let record = read_cut_anywhere("\u{feff}R8 é\n/ 빌딩 ab\u{a0}x가\r1", |it| {
        it.value::<Record>()
    });
    let last = (vec!['x', '가'], OneBased(0));
    assert_eq!(
        record,
        Ok(('R', 8, ['é', '/'], "빌딩".into(), b"ab".into(), last))
    );
}

#[test]
fn what_is_missing_is_named() {
    fn error<T: Value + PartialEq + Debug>(text: &str) -> String {
        read_cut_anywhere(text, |reader| reader.values::<T>(usize::MAX)).unwrap_err()
    }
    let messages = [
        error::<u8>("1 2\n"),
        error::<char>("a "),
        error::<String>("a\n\n"),
        error::<OneBased>("1 0"),
        error::<[i8; 2]>(&"x".repeat(49)),
    ];
    let long = format!(
        "line 1, column 1: expected a number of type i8, found `{}…`",
        "x".repeat(48)
    );
    let expected = [
        "line 2, column 1: expected a number of type u8, found the end of the input",
        "line 1, column 3: expected a character, found the end of the input",
        "line 3, column 1: expected a word, found the end of the input",
        "line 1, column 3: expected an index counted from 1, found `0`",
        &long,
    ];
    assert_eq!(messages, expected);
}

#[test]
fn slashes_are_data_wherever_a_word_is_asked_for() {
    for text in ["//usr/local", "//a\n//b\n", "a\n// b\n//", "// a\nb"] {
        let words = read_cut_anywhere(text, |it| until_the_end(it, |it| it.value::<String>()));
        assert_eq!(words.unwrap(), text.split_whitespace().collect_vec());
    }
    let counted = read_cut_anywhere("// count\n1\n//a\n//bc\n", |reader| {
        reader.value::<u8>()?;
        until_the_end(reader, |it| it.value::<String>())
    });
    assert_eq!(counted.unwrap(), ["//a", "//bc"]);
}

#[test]
fn a_surplus_line_of_slashes_is_refused() {
    let finished = read_cut_anywhere("1\n// b", |it| it.value::<u8>().and_then(|_| it.finish()));
    assert_eq!(
        finished.unwrap_err(),
        "line 2, column 1: expected the end of the input, found `//`"
    );
}

#[test]
fn slashes_are_comments_before_a_number_and_where_the_caller_says_so() {
    let numbers = read_cut_anywhere("//a\n1\n//b\n2\n\u{a0}\n", |reader| {
        until_the_end(reader, |it| it.value::<u8>())
    });
    assert_eq!(numbers.unwrap(), [1, 2]);
    let closed = read_cut_anywhere("1\n// a\n//", |reader| {
        Ok((reader.value::<u8>()?, reader.skip_comments()?.at_end()?))
    });
    assert_eq!(closed, Ok((1, true)));
}

#[derive(Debug, PartialEq)]
struct Mint<const M: u64>(u64);

impl<const M: u64> FromStr for Mint<M> {
    type Err = std::num::ParseIntError;

    fn from_str(word: &str) -> Result<Self, Self::Err> {
        Ok(Self(word.parse::<u64>()? % M))
    }
}

grid_core::readable!(Mint<M>, const M: u64);

#[test]
fn a_type_with_from_str_is_read_as_a_word() {
    let read = |text| read_cut_anywhere(text, |it| it.value::<[Mint<7>; 2]>());
    assert_eq!(read("// a b\n9\n//c\n20"), Ok([Mint(2), Mint(6)]));
    let message = read("9 // a\n20").unwrap_err();
    assert!(
        message.starts_with("line 1, column 3: expected a value of type"),
        "{message}"
    );
    assert!(message.ends_with("Mint<7>, found `//`"), "{message}");
    assert!(read("9\n")
        .unwrap_err()
        .ends_with("found the end of the input"));
    let path = read_cut_anywhere("//usr\n", |it| it.parsed::<std::path::PathBuf>());
    assert_eq!(path, Ok("//usr".into()));
}

#[test]
fn a_word_may_be_longer_than_the_buffer() {
    let word = "ab".repeat(150_000);
    let text = format!("1 {word} 2");
    let read: (u8, String, u8) = Reader::new(text.as_bytes()).value().unwrap();
    assert!(read == (1, word, 2));
}
