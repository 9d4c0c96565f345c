//! One instruction of LLVM IR as tokens, without what has no bearing on its effect.
//!
//! Megabytes pass through here in an unoptimised build, where only plain loops are quick.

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
    pub location: Option<&'t str>,
}

impl<'t> Instruction<'t> {
    /// The value that it defines, and its operation.
    pub fn result(&self) -> Option<(&'t str, &'t str)> {
        use Token::{Local, Word};
        match self.tokens[..] {
            [Local(name), Word("="), Word(operation), ..] => Some((name, operation)),
            _ => None,
        }
    }

    pub fn is(&self, operation: &str) -> bool {
        self.tokens.first() == Some(&Token::Word(operation))
    }

    /// The function that it calls, if that returns nothing.
    pub fn callee(&self) -> Option<&'t str> {
        use Token::{Symbol, Word};
        match self.tokens[..] {
            [Word("call"), Word("void"), Symbol(callee), ..] => Some(callee),
            _ => None,
        }
    }

    pub fn operands(&self) -> impl Iterator<Item = &'t str> {
        let start = usize::from(self.result().is_some());
        self.tokens[start..].iter().filter_map(|it| it.local())
    }
}

/// Drops commas, comments, metadata, attribute groups and linkage.
pub fn lex(text: &str) -> Instruction<'_> {
    let (mut tokens, mut location) = (Vec::with_capacity(16), None);
    let (bytes, mut end) = (text.as_bytes(), 0);
    while end < bytes.len() {
        let start = end;
        end += 1;
        match bytes[start] {
            b' ' | b'\n' | b'\r' | b',' => {}
            b';' => end = text[start..].find('\n').map_or(text.len(), |at| start + at),
            b'!' | b'#' => {
                end = name_end(bytes, end);
                if let [b'!', b'd', b'b', b'g', b' ', b'!', ..] = bytes[start..] {
                    location = Some(&text[end + 2..name_end(bytes, end + 2)]);
                }
            }
            sigil @ (b'%' | b'@') => {
                let name;
                (name, end) = name_at(text, end);
                tokens.push(match sigil {
                    b'%' => Token::Local(name),
                    _ => Token::Symbol(name),
                });
            }
            b'"' | b'-' | b'0'..=b'9' => {
                end = name_end(bytes, start);
                tokens.push(Token::Literal(&text[start..end]));
            }
            b'a'..=b'z' | b'A'..=b'Z' => {
                end = name_end(bytes, start);
                if !is_linkage(&bytes[start..end]) {
                    tokens.push(Token::Word(&text[start..end]));
                }
            }
            _ => {
                end = text.ceil_char_boundary(end);
                tokens.push(Token::Word(&text[start..end]));
            }
        }
    }
    Instruction { tokens, location }
}

/// Whether `word` says how the linker sees a symbol, which changes when crates become one.
fn is_linkage(word: &[u8]) -> bool {
    matches!(word, b"private" | b"internal" | b"hidden" | b"protected")
        || matches!(word, b"comdat" | b"dllexport" | b"dllimport" | b"dso_local")
        || matches!(word, b"unnamed_addr" | b"local_unnamed_addr")
}

/// The word or the quoted string at `start`, without its quotes, and where it ends.
pub fn name_at(text: &str, start: usize) -> (&str, usize) {
    let end = name_end(text.as_bytes(), start);
    let quote = usize::from(end > start + 1 && text.as_bytes()[start] == b'"');
    (&text[start + quote..end - quote], end)
}

fn name_end(bytes: &[u8], start: usize) -> usize {
    let mut end = start;
    if end < bytes.len() && bytes[end] == b'"' {
        end += 1;
        while end < bytes.len() && bytes[end] != b'"' {
            end += 1;
        }
        return bytes.len().min(end + 1);
    }
    while end < bytes.len()
        && let b'a'..=b'z' | b'A'..=b'Z' | b'0'..=b'9' | b'_' | b'.' | b'$' | b'-' | b'+' =
            bytes[end]
    {
        end += 1;
    }
    end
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
        assert_eq!(call.location, Some("12"));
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
