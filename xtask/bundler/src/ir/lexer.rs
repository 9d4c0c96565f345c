//! One instruction of LLVM IR as tokens, without what has no bearing on its effect.

/// Words that say how the linker sees a symbol, which changes when crates become one.
const LINKAGE: &[&str] = &[
    "comdat",
    "dllexport",
    "dllimport",
    "dso_local",
    "hidden",
    "internal",
    "local_unnamed_addr",
    "private",
    "protected",
    "unnamed_addr",
];

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Token<'t> {
    /// A keyword or a bracket.
    Word(&'t str),
    /// A number or a string.
    Literal(&'t str),
    /// `%name`: a value, a block or a type.
    Local(&'t str),
    /// `@name`.
    Symbol(&'t str),
}

impl<'t> Token<'t> {
    pub fn local(self) -> Option<&'t str> {
        match self {
            Self::Local(name) => Some(name),
            _ => None,
        }
    }

    pub fn symbol(self) -> Option<&'t str> {
        match self {
            Self::Symbol(name) => Some(name),
            _ => None,
        }
    }
}

#[derive(Clone)]
pub struct Instruction<'t> {
    pub tokens: Vec<Token<'t>>,
    /// The number of the metadata that says where its source is.
    pub location: Option<usize>,
}

/// Drops commas, comments, metadata, attribute groups and linkage.
pub fn lex(text: &str) -> Instruction<'_> {
    let (mut tokens, mut location) = (Vec::new(), None);
    let mut rest = text;
    while let Some(&first) = rest.as_bytes().first() {
        let length = match first {
            b';' => rest.find('\n').unwrap_or(rest.len()),
            b'%' | b'@' | b'!' | b'#' => 1 + name_length(&rest[1..]),
            _ => name_length(rest).max(rest.ceil_char_boundary(1)),
        };
        let (token, after) = rest.split_at(length);
        match first {
            b' ' | b'\n' | b'\r' | b',' | b';' | b'#' => {}
            b'!' if token == "!dbg" => {
                let number = after.trim_start_matches([' ', '!']);
                location = number[..name_length(number)].parse().ok();
            }
            b'!' => {}
            b'%' => tokens.push(Token::Local(token[1..].trim_matches('"'))),
            b'@' => tokens.push(Token::Symbol(token[1..].trim_matches('"'))),
            b'"' | b'-' | b'0'..=b'9' => tokens.push(Token::Literal(token)),
            _ if LINKAGE.contains(&token) => {}
            _ => tokens.push(Token::Word(token)),
        }
        rest = after;
    }
    Instruction { tokens, location }
}

/// The length of the word or the quoted string that `text` starts with.
pub fn name_length(text: &str) -> usize {
    let end = match text.strip_prefix('"') {
        Some(inside) => inside.find('"').map(|close| close + 2),
        None => text.bytes().position(|byte| {
            !byte.is_ascii_alphanumeric() && !matches!(byte, b'_' | b'.' | b'$' | b'-' | b'+')
        }),
    };
    end.unwrap_or(text.len())
}

/// The bytes that LLVM writes with `\\` and `\XX`.
pub fn unescape(mut escaped: &str) -> Vec<u8> {
    let mut bytes = Vec::new();
    while let Some((before, after)) = escaped.split_once('\\') {
        bytes.extend(before.bytes());
        let code = after
            .get(..2)
            .and_then(|code| u8::from_str_radix(code, 16).ok());
        bytes.push(code.unwrap_or(b'\\'));
        escaped = after
            .get(if code.is_some() { 2 } else { 1 }..)
            .unwrap_or_default();
    }
    bytes.extend(escaped.bytes());
    bytes
}

pub fn unescape_text(escaped: &str) -> String {
    String::from_utf8_lossy(&unescape(escaped)).into_owned()
}

#[cfg(test)]
mod tests {
    use super::Token::{Literal, Local, Symbol, Word};
    use super::*;

    #[test]
    fn only_what_has_an_effect_is_left() {
        let call = lex(r#"  %"a b" = call i8 @f(i8 -1) #3, !dbg !12, !range !4 ; @g"#);
        let expected = [
            Local("a b"),
            Word("="),
            Word("call"),
            Word("i8"),
            Symbol("f"),
            Word("("),
            Word("i8"),
            Literal("-1"),
            Word(")"),
        ];
        assert_eq!(call.tokens, expected);
        assert_eq!(call.location, Some(12));
    }

    #[test]
    fn a_string_hides_nothing_and_loses_nothing() {
        let data = lex(r#"private constant c"; @x, !y #1 hidden""#);
        let expected = [
            Word("constant"),
            Word("c"),
            Literal(r#""; @x, !y #1 hidden""#),
        ];
        assert_eq!(data.tokens, expected);
        assert_eq!(unescape_text(r"a\\b\C3\A9\22"), "a\\bé\"");
    }
}
