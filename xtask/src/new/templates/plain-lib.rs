//! TODO: the idea, why it is right, and what it costs on the largest input.

/// The judge's output for the input `text`.
pub fn solve(text: &str) -> String {
    // TODO: solve it. So far this counts the words.
    let words = text.split_whitespace();
    format!("{}\n", words.count())
}
