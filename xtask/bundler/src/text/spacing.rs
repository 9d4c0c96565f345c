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
            let (own, other) = (self.span.byte_range(), next.span.byte_range());
            // A token that stands in another's place has that one's span.
            let are_original = own.len() == self.text.len() && other.len() == next.text.len();
            are_original && own.end == other.start && self.span.join(next.span).is_some()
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

#[cfg(test)]
mod tests {
    use proc_macro2::TokenStream;
    use quote::quote;

    use crate::model::sources::Sources;
    use crate::model::tokens::{in_place_of, list};
    use crate::text::{Layout, Writer};

    fn tight(tokens: TokenStream) -> String {
        let (sources, no_macros) = (Sources::default(), Default::default());
        let mut writer = Writer::new(&sources, &no_macros, Layout::Tight);
        writer.item(tokens);
        writer.text
    }

    #[test]
    fn blanks_stay_only_between_tokens_that_would_merge() {
        for (source, printed) in [
            (
                "let x : Vec < Vec < u8 > > = f ( 1 , 2 ) ;",
                "let x:Vec<Vec<u8> > =f(1,2);",
            ),
            ("a < - b && & c / * d", "a< -b&& &c/ *d"),
            ("1 . max ( 2 ) + 1. .. 2.0", "1 .max(2)+1. ..2.0"),
            ("break 'a r # x", "break 'a r #x"),
        ] {
            assert_eq!(tight(source.parse().unwrap()), printed);
        }
    }

    #[test]
    fn a_replacement_does_not_merge_with_its_neighbour() {
        let field = list("seed:name".parse().unwrap());
        let (before, value) = (&field[..2], in_place_of(&field[2], quote!(::std::f)));
        assert_eq!(tight(quote!(#(#before)* #(#value)*)), "seed: ::std::f");
    }
}
