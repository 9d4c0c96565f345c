//! Where two tokens would run together into something else.

use proc_macro2::Span;

use crate::model::tokens::OPERATORS;

#[derive(Clone, Copy, PartialEq)]
pub enum Class {
    Word,
    Literal,
    Delimiter,
    Mark,
    /// A mark that forms one token with what follows, such as the first half of `::`.
    JoinedMark,
}

/// A token as it is printed.
pub struct Atom {
    pub text: String,
    pub class: Class,
    pub span: Span,
}

impl Atom {
    fn is_mark(&self) -> bool {
        matches!(self.class, Class::Mark | Class::JoinedMark)
    }

    /// Whether nothing at all may come between this and `next`.
    pub fn is_joined_to(&self, next: &Self) -> bool {
        self.class == Class::JoinedMark && (next.is_mark() || self.text == "'")
    }

    /// Whether a blank has to come between this and `next`.
    pub fn needs_blank_before(&self, next: &Self) -> bool {
        let touched_in_source = || {
            let (own, next) = (self.span.byte_range(), next.span.byte_range());
            !own.is_empty() && own.end == next.start
        };
        match (self.class, next.class) {
            (Class::Word | Class::Literal, Class::Word | Class::Literal) => true,
            // `r#`, `b'x'` and the like are prefixes.
            (Class::Word, _) => next.text == "#" || next.text == "'",
            (Class::Literal, _) if next.text == "#" => true,
            (Class::Literal, _) if next.text == "." => {
                self.text.starts_with(|c: char| c.is_ascii_digit()) && !touched_in_source()
            }
            (_, Class::Literal) => self.text == "#",
            _ if self.is_mark() && next.is_mark() && !self.is_joined_to(next) => {
                let pair = format!("{}{}", self.text, next.text);
                let is_comment = ["//", "/*", "##"].contains(&pair.as_str());
                is_comment
                    || (OPERATORS.iter().any(|op| op.contains(&pair)) && !touched_in_source())
            }
            _ => false,
        }
    }
}
