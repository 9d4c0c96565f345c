//! Comparing an output with the expected one, and showing where they part.

use std::iter;

use itertools::{EitherOrBoth, Itertools};

use crate::problem::{Comparison, LetterCase, Tolerance};
use crate::show::printable;

/// How many bytes of a line are shown on each side of a difference.
const CONTEXT: usize = 32;

/// Where two outputs part.
#[derive(Debug, PartialEq)]
pub struct Difference {
    /// A short description.
    pub text: String,
    /// The index of its line in the expected output and in the actual one.
    pub lines: [usize; 2],
}

impl Comparison {
    /// The first difference, if there is one.
    pub fn difference(
        self,
        case: LetterCase,
        expected: &[u8],
        actual: &[u8],
    ) -> Option<Difference> {
        let [expected, actual] = [expected, actual].map(|text| self.normalised(text));
        let (in_expected, in_actual) = match case {
            LetterCase::Counts => self.first_difference(&expected, &actual)?,
            LetterCase::Ignored => self.first_difference(&folded(&expected), &folded(&actual))?,
        };
        let (before, _) = actual.split_at(in_actual);
        let lines =
            [&expected[..in_expected], before].map(|it| memchr::memchr_iter(b'\n', it).count());
        let line = lines[1] + 1;
        let line_so_far = &before[line_start(before)..];
        let column = line_so_far.iter().filter(|&&b| starts_char(b)).count() + 1;
        let text = format!(
            "first difference at line {line}, column {column}\nexpected: {}\nactual:   {}",
            self.excerpt(&expected, in_expected),
            self.excerpt(&actual, in_actual),
        );
        Some(Difference { text, lines })
    }

    /// Its offsets in both texts.
    fn first_difference(self, expected: &[u8], actual: &[u8]) -> Option<(usize, usize)> {
        match self {
            Self::Lines | Self::Exact => {
                let same = || {
                    iter::zip(expected, actual)
                        .take_while(|(a, b)| a == b)
                        .count()
                };
                (expected != actual).then(same).map(|same| (same, same))
            }
            Self::Tokens => first_unlike_words(expected, actual, |a, b| a == b),
            Self::Tolerance(most) => {
                first_unlike_words(expected, actual, |a, b| is_close(a, b, most))
            }
        }
    }

    /// Unless every byte counts: each line ends in one `\n`, and no blanks trail.
    fn normalised(self, text: &[u8]) -> Vec<u8> {
        if let Self::Exact = self {
            return text.to_vec();
        }
        let text = text.strip_prefix("\u{feff}".as_bytes()).unwrap_or(text);
        let text = text.trim_ascii_end();
        let mut clean = Vec::with_capacity(text.len() + 1);
        for piece in text.split_inclusive(|&byte| byte == b'\n') {
            let piece = piece.strip_suffix(b"\r\n").unwrap_or(piece);
            for line in piece.split(|&byte| byte == b'\r') {
                clean.extend_from_slice(line.trim_ascii_end());
                clean.push(b'\n');
            }
        }
        clean
    }

    /// The part of the line around the byte `at`.
    fn excerpt(self, text: &[u8], at: usize) -> String {
        let line_start = line_start(&text[..at]);
        if line_start == text.len() {
            return "(end of output)".into();
        }
        let is_exact = matches!(self, Self::Exact);
        let newline = text[at..].iter().position(|&byte| byte == b'\n');
        let line_end = newline.map_or(text.len(), |length| at + length + usize::from(is_exact));
        // A cut moves on to the next character, which starts within four bytes.
        let whole = |cut: usize| {
            let is_boundary = |&cut: &usize| cut >= line_end || starts_char(text[cut]);
            (cut..cut + 4).find(is_boundary).unwrap_or(cut)
        };
        let start = whole(line_start.max(at.saturating_sub(CONTEXT)));
        let end = whole(line_end.min(at + CONTEXT));
        let shown = String::from_utf8_lossy(&text[start..end]);
        let shown = match &*shown {
            _ if is_exact => format!("{shown:?}"),
            "" => "(empty line)".into(),
            _ => printable(&shown).replace('\t', r"\t"),
        };
        let dots = |is_cut| if is_cut { "…" } else { "" };
        format!(
            "{}{shown}{}",
            dots(start > line_start),
            dots(end < line_end)
        )
    }
}

/// `text` in lower case, as far as that leaves every character at its offset.
fn folded(text: &[u8]) -> Vec<u8> {
    if text.is_ascii() {
        return text.to_ascii_lowercase();
    }
    let fold = |letter: char| {
        let lower = letter.to_lowercase().exactly_one().ok();
        lower
            .filter(|it| it.len_utf8() == letter.len_utf8())
            .unwrap_or(letter)
    };
    let mut folded = Vec::with_capacity(text.len());
    for chunk in text.utf8_chunks() {
        folded.extend(String::from_iter(chunk.valid().chars().map(fold)).bytes());
        folded.extend(chunk.invalid());
    }
    folded
}

/// Where the last line of `text` starts.
fn line_start(text: &[u8]) -> usize {
    let newline = text.iter().rposition(|&byte| byte == b'\n');
    newline.map_or(0, |at| at + 1)
}

fn starts_char(byte: u8) -> bool {
    byte & 0b1100_0000 != 0b1000_0000
}

/// The offsets of the first words that are not `alike`, counting a text's end as a word.
pub fn first_unlike_words(
    expected: &[u8],
    actual: &[u8],
    alike: impl Fn(&[u8], &[u8]) -> bool,
) -> Option<(usize, usize)> {
    let mut pairs = words(expected).zip_longest(words(actual));
    pairs.find_map(|pair| match pair {
        EitherOrBoth::Both((i, wanted), (j, found)) => (!alike(wanted, found)).then_some((i, j)),
        EitherOrBoth::Left((i, _)) => Some((i, actual.len())),
        EitherOrBoth::Right((j, _)) => Some((expected.len(), j)),
    })
}

fn words(text: &[u8]) -> impl Iterator<Item = (usize, &[u8])> {
    let words = text.split(u8::is_ascii_whitespace);
    let words = words.filter(|word| !word.is_empty());
    words.map(|word| (word.as_ptr().addr() - text.as_ptr().addr(), word))
}

fn is_close(expected: &[u8], actual: &[u8], most: Tolerance) -> bool {
    let number = |word| {
        let number = str::from_utf8(word).ok()?.parse::<f64>().ok();
        number.filter(|number| number.is_finite())
    };
    match (number(expected), number(actual)) {
        (Some(wanted), Some(found)) => {
            // Decimals that are exactly the tolerance apart may be a hair further apart in binary.
            let hair = f64::EPSILON * wanted.abs().max(1.0);
            (wanted - found).abs() <= most.absolute.max(most.relative * wanted.abs()) + hair
        }
        _ => expected == actual,
    }
}

#[cfg(test)]
mod tests {
    use super::Comparison::{self, Exact, Lines, Tokens, Tolerance};
    use super::LetterCase::{Counts, Ignored};

    const MODES: [Comparison; 4] = [
        Lines,
        Exact,
        Tokens,
        Tolerance(super::Tolerance::both(0.001)),
    ];

    #[test]
    fn every_mode_can_ignore_letter_case() {
        for mode in MODES {
            assert_eq!(
                mode.difference(Ignored, "YES Да\n".as_bytes(), "Yes дА\n".as_bytes()),
                None
            );
            let shown = mode
                .difference(Ignored, b"YES\nNO\n", b"yes\nNot\n")
                .unwrap()
                .text;
            assert!(shown.contains("line 2") && shown.contains("Not"), "{shown}");
        }
    }

    #[test]
    fn absolute_and_relative_errors_are_apart() {
        let accepted = |absolute, relative| {
            let mode = Tolerance(super::Tolerance { absolute, relative });
            [("0.001", "0.002"), ("1000", "1001")].map(|(a, b)| {
                mode.difference(Counts, a.as_bytes(), b.as_bytes())
                    .is_none()
            })
        };
        assert_eq!(accepted(0.01, 0.0), [true, false]);
        assert_eq!(accepted(0.0, 0.01), [false, true]);
    }

    #[test]
    fn each_mode_forgives_only_what_it_says() {
        // Whether lines, exact, tokens and a tolerance of 0.001 accept the pair.
        let table = [
            ("1 2\n3\n", "1 2\n3\n", [true, true, true, true]),
            ("", "", [true, true, true, true]),
            ("1 2\r\n3\r\n", "1 2\n3", [true, false, true, true]),
            ("1\r\r2\r", "1\n\n2\n", [true, false, true, true]),
            ("\u{feff}1\n", "1 \t\n\n \n", [true, false, true, true]),
            ("", "\n", [true, false, true, true]),
            ("1 2\n", "1  2\n", [false, false, true, true]),
            ("1\n", " 1\n", [false, false, true, true]),
            ("1\n2\n", "1\n\n2\n", [false, false, true, true]),
            ("0.5\n", "0.501\n", [false, false, false, true]),
            ("5000\n", "5004\n", [false, false, false, true]),
            ("0.5\n", "0.5011\n", [false; 4]),
            ("0.5\n", "NaN\n", [false; 4]),
            ("1e999\n", "2e999\n", [false; 4]),
            ("YES\n", "yes\n", [false; 4]),
            ("1\n", "1\n1\n", [false; 4]),
            ("12\n", "1 2\n", [false; 4]),
            ("1\n", "", [false; 4]),
        ];
        for (expected, actual, accepted) in table {
            let accepts = |mode: Comparison| {
                let difference = mode.difference(Counts, expected.as_bytes(), actual.as_bytes());
                difference.is_none()
            };
            assert_eq!(MODES.map(accepts), accepted, "{expected:?} {actual:?}");
        }
    }

    #[test]
    fn any_bytes_can_be_compared() {
        let mut rng = fastrand::Rng::with_seed(1);
        for _ in 0..5000 {
            let [a, b] = [(); 2].map(|()| {
                let bytes = (0..rng.usize(..6)).map(|_| b"1 \n\r\x80\xea"[rng.usize(..6)]);
                bytes.collect::<Vec<u8>>()
            });
            assert_eq!(Exact.difference(Counts, &a, &b).is_none(), a == b);
            if Lines.difference(Counts, &a, &b).is_none() {
                assert_eq!(Tokens.difference(Counts, &a, &b), None, "{a:?} {b:?}");
            }
        }
    }

    #[test]
    fn differences_are_short_and_placed() {
        let long = |middle| format!("{0}{middle}{0}\n", "가".repeat(50));
        let shown = [
            Lines.difference(Counts, b"a\nb\n", b"a\n"),
            Lines.difference(Counts, b"a\n", b"a\n\n\x1b[2J\n"),
            Lines.difference(Counts, long(1).as_bytes(), long(2).as_bytes()),
            Exact.difference(Counts, b"a\r\n", b"a"),
            Tokens.difference(Counts, b"1\n2\n3\n", b"1 2 4\n"),
            Lines.difference(Counts, "1 2\u{200b}".as_bytes(), b"1\t2"),
        ];
        insta::assert_snapshot!(shown.map(|it| it.unwrap().text).join("\n\n"));
    }
}
