//! The words in a file's path that tell an input from its answer.

use std::iter;
use std::path::Path;

/// Longer words come before those that they start with.
const INPUT_WORDS: [&str; 3] = ["input", "inp", "in"];
const ANSWER_WORDS: [&str; 4] = ["output", "out", "answer", "ans"];

pub fn is_input_word(word: &str) -> bool {
    INPUT_WORDS.iter().any(|it| it.eq_ignore_ascii_case(word))
}

pub fn is_answer_word(word: &str) -> bool {
    ANSWER_WORDS.iter().any(|it| it.eq_ignore_ascii_case(word))
}

/// A path in lower case, taken apart. An input and its answer have the same `frame`.
pub struct Spelling {
    /// With a gap for each word.
    pub frame: String,
    words: Vec<&'static str>,
}

/// How an answer's path differs from its input's. The least is the likeliest pair.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
pub struct Change {
    /// The words that follow the last changed one, such as the `in` of `way-in.in`.
    unchanged_at_end: usize,
    changed: usize,
    is_second_choice: bool,
}

impl Spelling {
    pub fn of(path: &Path) -> Self {
        let text = path.to_string_lossy().to_lowercase();
        let (mut frame, mut words, mut rest) = (String::new(), Vec::new(), text.as_str());
        while let Some(first) = rest.chars().next() {
            let mut all = INPUT_WORDS.into_iter().chain(ANSWER_WORDS);
            let word = all.find(|word| rest.starts_with(word));
            frame.push(if word.is_some() { '\0' } else { first });
            words.extend(word);
            rest = &rest[word.map_or(first.len_utf8(), str::len)..];
        }
        Self { frame, words }
    }

    /// How `answer`, of the same frame, differs, if only by answers' words for inputs' words.
    pub fn change_to(&self, answer: &Self, preferred: &str) -> Option<Change> {
        let pairs = iter::zip(&self.words, &answer.words).rev().enumerate();
        let changes: Vec<_> = pairs.filter(|(_, (old, new))| old != new).collect();
        let &(unchanged_at_end, (_, last)) = changes.first()?;
        let mut words = changes.iter().map(|&(_, words)| words);
        let is_pair = words.all(|(old, new)| is_input_word(old) && is_answer_word(new));
        is_pair.then_some(Change {
            unchanged_at_end,
            changed: changes.len(),
            is_second_choice: !last.starts_with(preferred),
        })
    }
}
