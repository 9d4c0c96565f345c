//! The size of a text, in the unit that a judge counts.

use std::fmt;

use itertools::Itertools;

/// A text's size, or a limit on it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Size {
    /// Of UTF-8.
    Bytes(usize),
    /// Unicode scalar values.
    Characters(usize),
}

impl Size {
    /// The size of `text`, in this one's unit. A browser posts each line end as two characters.
    pub fn measure(self, text: &str) -> Self {
        let added = text.matches('\n').count() - text.matches("\r\n").count();
        match self {
            Self::Bytes(_) => Self::Bytes(text.len() + added),
            Self::Characters(_) => Self::Characters(text.chars().count() + added),
        }
    }

    /// Whether `text` is no larger.
    pub fn admits(self, text: &str) -> bool {
        self.measure(text).amount() <= self.amount()
    }

    fn amount(self) -> usize {
        let (Self::Bytes(amount) | Self::Characters(amount)) = self;
        amount
    }
}

impl fmt::Display for Size {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let unit = match self {
            Self::Bytes(_) => "bytes",
            Self::Characters(_) => "characters",
        };
        write!(f, "{} {unit}", in_thousands(self.amount()))
    }
}

/// `65,536`.
pub fn in_thousands(number: usize) -> String {
    let digits = number.to_string();
    let groups = digits.as_bytes().rchunks(3).rev();
    groups.map(String::from_utf8_lossy).join(",")
}

#[cfg(test)]
mod tests {
    use super::Size::{Bytes, Characters};

    #[test]
    fn a_line_end_counts_as_two() {
        let text = "é\nb\r\n";
        assert!(Bytes(7).admits(text) && !Bytes(6).admits(text));
        assert!(Characters(6).admits(text) && !Characters(5).admits(text));
    }
}
