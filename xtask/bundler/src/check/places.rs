//! The parts of a constant that report a place, as `line!`, `file!` and `type_name` do.
//!
//! rustc leaves no trace of where a constant came from. So the bundle is compiled once more,
//! somewhere else, and whatever changes then is a place.

use std::collections::HashMap;

use itertools::{Itertools, izip};
use proc_macro2::TokenTree;

use super::compare::Mismatch;
use super::generate::BUNDLE_FILE;
use crate::ir::unescape;
use crate::model::tokens::{Tokens, any, find_all, list};

/// The file and crate that a moved bundle knows itself as.
pub const MOVED_FILE: &str = "moved_elsewhere.rs";

/// The macros that report a place, each with the answer that it is pinned to.
const PINS: [(&str, &str); 4] = [
    ("line", "7777u32"),
    ("column", "777u32"),
    ("file", "\"f\""),
    ("module_path", "\"m\""),
];

/// The program `text` with every line and column so much higher that it has more digits.
pub fn moved(text: &str) -> String {
    let text = text.trim_start_matches('\u{feff}');
    let literals = find_all(text.parse().unwrap_or_default(), |tokens, at| {
        let bytes = tokens[at].span().byte_range();
        let is_literal = matches!(tokens[at], TokenTree::Literal(_));
        (is_literal && text[bytes.clone()].contains('\n')).then_some(bytes)
    });
    let (mut moved, indent, mut start) = ("\n".repeat(111_111), " ".repeat(1111), 0);
    for line in text.split_inclusive('\n') {
        if !literals.iter().any(|literal| literal.contains(&start)) {
            moved += &indent;
        }
        moved += line;
        start += line.len();
    }
    moved
}

/// Whether the program `text` calls a macro that reports a place.
pub fn are_reported_in(text: &str) -> bool {
    let names = PINS.map(|(name, _)| name);
    let code = text.trim_start_matches('\u{feff}').parse();
    any(code.unwrap_or_default(), |tokens, at| {
        tokens.is_any_word(at, &names) && tokens.macro_call(at).is_some()
    })
}

/// The program `text` with those macros giving one answer everywhere, if it calls any. Between
/// two such programs, even `line!() + 1` has to be the same.
pub fn pinned(text: &str) -> Option<String> {
    if !are_reported_in(text) {
        return None;
    }
    let text = text.trim_start_matches('\u{feff}');
    let (tokens, mut first_item) = (list(text.parse().ok()?), 0);
    while let Some((brackets, _)) = tokens.attribute(first_item)
        && tokens.is_punct(first_item + 1, '!')
    {
        first_item = brackets + 1;
    }
    let (head, rest) = text.split_at(tokens.get(first_item)?.span().byte_range().start);
    let macros =
        PINS.map(|(name, answer)| format!("macro_rules! {name} {{ () => {{ {answer} }} }} "));
    Some(format!("{head}{}{rest}", macros.concat()))
}

/// Takes out of `found` what only reports a place, going by the `changes` that moving made.
pub fn forgive(found: &mut Vec<Mismatch>, changes: Vec<Mismatch>) {
    let changes = changes.into_iter().filter_map(|it| it.literal);
    let moved: HashMap<_, _> = changes.map(|it| (it.address, it.original)).collect();
    let mut partners = [HashMap::new(), HashMap::new()];
    found.retain(|mismatch| {
        let Some(literal) = &mismatch.literal else {
            return true;
        };
        let pair = [&literal.original, &literal.bundle];
        let moved = moved.get(&literal.address);
        // The ids of types may change, as long as the same ones are equal.
        let mut is_partner = |side: usize| {
            let partner = partners[side].entry(pair[side].clone());
            partner.or_insert(pair[1 - side].clone()) == pair[1 - side]
        };
        !moved.is_some_and(|moved| {
            is_same_but_for_places(pair[0], pair[1], moved)
                && (!is_type_id(pair[1], moved) || (is_partner(0) && is_partner(1)))
        })
    });
}

/// Whether the literal `bundle` is a hash, by its size and by how much of it is `moved`.
fn is_type_id(bundle: &str, moved: &str) -> bool {
    match [bundle, moved].map(bytes) {
        [Some(bundle), Some(moved)] => {
            let changed = izip!(&bundle, &moved).filter(|(one, other)| one != other);
            bundle.len() == 16 && moved.len() == 16 && changed.count() > 12
        }
        _ => bundle.parse::<i32>().is_err(),
    }
}

fn bytes(literal: &str) -> Option<Vec<u8>> {
    Some(unescape(literal.strip_prefix('"')?.strip_suffix('"')?))
}

/// Whether a literal of the `bundle`, which is `moved` elsewhere, is the `original` but for places.
fn is_same_but_for_places(original: &str, bundle: &str, moved: &str) -> bool {
    let [Some(original), Some(bundle), Some(moved)] = [original, bundle, moved].map(bytes) else {
        // A number is a place as a whole.
        return true;
    };
    if bundle.len() == moved.len() {
        // These are the bytes of numbers, and a line takes four.
        let mut numbers = izip!(original.chunks(4), bundle.chunks(4), moved.chunks(4));
        return original.len() == bundle.len()
            && numbers.all(|(original, bundle, moved)| bundle == original || bundle != moved);
    }
    match [&original, &bundle, &moved].map(|it| format_pieces(it)) {
        [Some(original), Some(bundle), Some(moved)] => {
            original.len() == bundle.len()
                && izip!(original, bundle, moved).all(|it| is_same_text(it.into()))
        }
        _ => is_same_text([&original, &bundle, &moved]),
    }
}

/// The texts and placeholders of a format string, without the lengths that rustc puts between them.
fn format_pieces(mut rest: &[u8]) -> Option<Vec<&[u8]>> {
    let mut pieces = Vec::new();
    while rest != [0] {
        let length;
        (length, rest) = match *rest {
            [length @ 1..0x80, ref text @ ..] => (length.into(), text),
            [0x80, low, high, ref text @ ..] => (u16::from_le_bytes([low, high]), text),
            // The bits of a placeholder tell which options follow it.
            [bits @ 0xC0..=0xFF, ..] => {
                let sizes =
                    izip!(0.., [4, 2, 2, 2]).map(|(bit, size)| u16::from(bits >> bit & 1) * size);
                (1 + sizes.sum::<u16>(), rest)
            }
            _ => return None,
        };
        pieces.push(rest.split_off(..length.into())?);
    }
    Some(pieces)
}

/// Whether the original has each part of the bundle's text that moving leaves alone, in order.
fn is_same_text(texts: [&[u8]; 3]) -> bool {
    if texts[1] == texts[2] {
        return texts[0] == texts[1];
    }
    let [original, bundle, moved] = texts.map(|it| String::from_utf8_lossy(it).replace("::", "__"));
    let (bundle, moved) = (words(&bundle), words(&moved));
    // `dbg!` also shows its argument, in which paths and blanks change.
    let label = bundle.strip_prefix(&["\n"]).unwrap_or(&bundle);
    if let ["[", BUNDLE_FILE, ":", _, ":", _, "]", " ", .., "=", " "] = *label {
        return original.ends_with(" = ");
    }
    let words = izip!(&bundle, &moved).collect_vec();
    let fixed = words.split(|(word, moved)| word != moved);
    let mut fixed = fixed.map(|part| part.iter().map(|(word, _)| word).join(""));
    let start = original.strip_prefix(&fixed.next().unwrap_or_default());
    let middle = start.and_then(|it| it.strip_suffix(&fixed.next_back().unwrap_or_default()));
    let rest =
        middle.and_then(|it| fixed.try_fold(it, |rest, part| Some(rest.split_once(&part)?.1)));
    bundle.len() == moved.len() && rest.is_some()
}

/// Names, numbers and paths as wholes, and every other character alone.
fn words(text: &str) -> Vec<&str> {
    let is_between = |it: char| !it.is_alphanumeric() && !matches!(it, '_' | '.');
    let parts = text.split_inclusive(is_between);
    let parts =
        parts.flat_map(|it| <[_; 2]>::from(it.split_at(it.trim_end_matches(is_between).len())));
    parts.filter(|it| !it.is_empty()).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_the_place_in_a_constant_may_differ() {
        let line_and_55 = [r"\09\00\00\007\00\00\00", r"\10\B2\01\007\00\00\00"];
        let file_and_55 = [r"\C0\0Ebundle.rs: 55\0A\00", r"\C0\0Dmoved.rs: 55\0A\00"];
        let log = ["[bundle.rs:9] took 66", "[moved.rs:111120] took 66"];
        let type_name = ["Vec<bundle::util::Id>", "Vec<moved_on::util::Id>"];
        let dbg = [
            "[bundle.rs:9:5] util::X = ",
            "[moved.rs:111120:1116] util::X = ",
        ];
        for (original, [bundle, moved], expected) in [
            (r",\01\00\007\00\00\00", line_and_55, true),
            (r",\01\00\008\00\00\00", line_and_55, false),
            (r"\C0\13/my src/lib.rs: 55\0A\00", file_and_55, true),
            (r"\C0\13/my src/lib.rs: 56\0A\00", file_and_55, false),
            (r"\C0\12/my src/lib.rs: 5\0A\00", file_and_55, false),
            ("[src/lib.rs:2] took 66", log, true),
            ("[src/lib.rs:2] took 67", log, false),
            ("Vec<util::Id>", type_name, true),
            ("Box<util::Id>", type_name, false),
            ("[src/lib.rs:2:5] crate::X = ", dbg, true),
        ] {
            let [one, two, three] = [original, bundle, moved].map(|it| format!("\"{it}\""));
            let found = is_same_but_for_places(&one, &two, &three);
            assert_eq!(found, expected, "{original}");
        }
    }

    #[test]
    fn moving_leaves_a_literal_whole() {
        let moved = moved("f(\"a\nb\");\ng();");
        let lines = moved.lines().skip_while(|line| line.is_empty());
        let is_indented = lines.map(|line| line.starts_with(' ')).collect_vec();
        assert_eq!(is_indented, [true, false, true]);
    }
}
