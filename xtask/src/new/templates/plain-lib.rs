//! TODO: the idea, why it is right, and what it costs on the largest input.

/// One input.
pub struct Puzzle {
    words: Vec<String>,
}

impl Puzzle {
    /// TODO: read the judge's format.
    pub fn parse(text: &str) -> Self {
        let words = text.split_whitespace().map(String::from).collect();
        Self { words }
    }

    /// TODO: solve it. So far this counts the words.
    pub fn solve(&self) -> usize {
        self.words.len()
    }
}

/// The judge's output for the input `text`.
pub fn run(text: &str) -> String {
    format!("{}\n", Puzzle::parse(text).solve())
}
