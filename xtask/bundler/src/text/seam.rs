//! What goes between two tokens that nobody wrote next to each other.

use super::spacing::{Atom, Class};

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Seam {
    Tight,
    Blank,
    Line,
    /// The line of a closing brace.
    LastLine,
    Unknown,
}

impl Seam {
    /// Between `text` and `next`, within delimiters that may already take several lines.
    pub fn between(text: &str, next: &Atom, has_source: bool, is_in_lines: bool) -> Self {
        let is_word = matches!(next.class, Class::Word | Class::Literal);
        let starts_statement = (is_word && !["as", "else"].contains(&&*next.text))
            || ["#", "{"].contains(&&*next.text);
        let last_word = text.rsplit(' ').next().unwrap_or_default();
        let ends_in_operator = !last_word.is_empty()
            && last_word.chars().all(|c| "+-*/%^&|<>=".contains(c))
            && !text[..text.len() - last_word.len()]
                .trim_end()
                .ends_with(['=', ',', '{', ';', ':', '>']);
        match &*next.text {
            "}" if is_in_lines => Self::LastLine,
            "}" if !text.ends_with('{') => Self::Blank,
            "}" | ")" | "]" | "," | ";" => Self::Unknown,
            _ if text.ends_with(['(', '[']) || text.ends_with("::") => Self::Tight,
            _ if text.ends_with('<') && !ends_in_operator => Self::Tight,
            _ if text.ends_with([';', '}']) && starts_statement && is_in_lines => Self::Line,
            _ if text.ends_with('{') && (is_in_lines || next.text == "#") => Self::Line,
            "{" => Self::Blank,
            _ if text.ends_with([',', ';', '{']) || ends_in_operator => Self::Blank,
            _ if is_word && !has_source && text.ends_with([')', ']']) => Self::Blank,
            _ => Self::Unknown,
        }
    }
}
