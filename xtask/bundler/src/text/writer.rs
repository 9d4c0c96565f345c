//! Turning tokens into text, either tight or in the layout that their author gave them.

use std::collections::HashSet;
use std::rc::Rc;

use proc_macro2::{Delimiter, Spacing, Span, TokenStream, TokenTree};

use super::comments::{self, Comments};
use super::spacing::{Atom, Class};
use crate::model::sources::{Source, Sources};
use crate::model::tokens::{Tokens, list, name};

const INDENT: usize = 4;

/// Tight code breaks its line at the first blank after this many bytes, which costs nothing.
const TIGHT_LINE: usize = 160;

#[derive(Clone, Copy, PartialEq)]
pub enum Layout {
    Tight,
    /// Tight, with a blank wherever the source had any, because `stringify!` shows those.
    Spaced,
    Authored(Comments),
}

pub struct Writer<'w> {
    sources: &'w Sources,
    /// The macros that may turn their arguments into text.
    stringifiers: &'w HashSet<String>,
    pub text: String,
    /// Every token written, with its offset in the text.
    pub atoms: Vec<(usize, Atom)>,
    pub layout: Layout,
    pub depth: usize,
    /// Where the last token that has a source ended in it.
    position: Option<(Rc<Source>, usize)>,
    /// How far the current item is indented in its source; `None` before its first token.
    margin: Option<usize>,
}

impl<'w> Writer<'w> {
    pub fn new(sources: &'w Sources, stringifiers: &'w HashSet<String>, layout: Layout) -> Self {
        Self {
            sources,
            stringifiers,
            text: String::new(),
            atoms: Vec::new(),
            layout,
            depth: 0,
            position: None,
            margin: None,
        }
    }

    /// Writes `tokens`, on a line of their own unless the layout is tight.
    pub fn item(&mut self, tokens: TokenStream) {
        self.margin = None;
        self.tokens(tokens);
    }

    /// Writes a brace of a module; the closing one starts a line.
    pub fn brace(&mut self, brace: char) {
        match brace {
            '{' if self.is_authored() => self.text.push(' '),
            '{' => {}
            _ => self.margin = None,
        }
        self.atom(brace.into(), Class::Delimiter, Span::call_site());
    }

    /// Writes a line that holds no code. It must not contain a line break.
    pub fn line(&mut self, line: &str) {
        self.start_line(0);
        self.text.push_str(line);
        self.text.truncate(self.text.trim_end_matches(' ').len());
        self.text.push('\n');
    }

    /// Leaves one empty line, except at the top of a block.
    pub fn blank_line(&mut self) {
        self.text.truncate(self.text.trim_end().len());
        let is_at_top = self.text.ends_with('{') || self.text.is_empty();
        self.text.push_str(if is_at_top { "" } else { "\n\n" });
    }

    fn is_authored(&self) -> bool {
        matches!(self.layout, Layout::Authored(_))
    }

    fn tokens(&mut self, stream: TokenStream) {
        let tokens = list(stream);
        for (at, token) in tokens.iter().enumerate() {
            let class = match token {
                TokenTree::Group(group) => {
                    let callee = tokens.macro_call(at.wrapping_sub(2));
                    let is_shown =
                        callee.is_some_and(|(c, _)| self.stringifiers.contains(&name(c)));
                    self.group(group, is_shown);
                    continue;
                }
                TokenTree::Ident(_) => Class::Word,
                TokenTree::Literal(_) => Class::Literal,
                TokenTree::Punct(mark) if mark.spacing() == Spacing::Joint => Class::JoinedMark,
                TokenTree::Punct(_) => Class::Mark,
            };
            self.atom(token.to_string(), class, token.span());
        }
    }

    fn group(&mut self, group: &proc_macro2::Group, is_shown: bool) {
        let (open, close) = match group.delimiter() {
            Delimiter::Parenthesis => ("(", ")"),
            Delimiter::Bracket => ("[", "]"),
            Delimiter::Brace => ("{", "}"),
            Delimiter::None => return self.tokens(group.stream()),
        };
        let outer = self.layout;
        self.atom(open.into(), Class::Delimiter, group.span_open());
        if is_shown && outer == Layout::Tight {
            self.layout = Layout::Spaced;
        }
        self.tokens(group.stream());
        self.atom(close.into(), Class::Delimiter, group.span_close());
        self.layout = outer;
    }

    fn atom(&mut self, text: String, class: Class, span: Span) {
        let atom = Atom { text, class, span };
        let is_joined = self
            .atoms
            .last()
            .is_some_and(|(_, last)| last.is_joined_to(&atom));
        if self.layout != Layout::Tight {
            self.gap(&atom, is_joined);
        }
        if let Some((offset, last)) = self.atoms.last()
            && offset + last.text.len() == self.text.len()
            && last.needs_blank_before(&atom)
        {
            let column = self
                .text
                .bytes()
                .rev()
                .take(TIGHT_LINE)
                .position(|byte| byte == b'\n');
            let is_full = self.layout == Layout::Tight && column.is_none();
            self.text.push(if is_full { '\n' } else { ' ' });
        }
        let offset = self.text.len();
        self.text.push_str(&atom.text);
        self.atoms.push((offset, atom));
    }

    /// Writes what stood before `atom` in its source.
    fn gap(&mut self, atom: &Atom, is_joined: bool) {
        let starts_item = self.margin.is_none() && self.is_authored();
        let Some(source) = self.sources.of(atom.span) else {
            if starts_item {
                self.margin = Some(0);
                self.start_line(0);
            } else if self.is_authored()
                && atom.class == Class::Word
                && self.text.ends_with([')', ']'])
            {
                self.text.push(' ');
            }
            return;
        };
        let token = atom.span.byte_range();
        let printed = self
            .position
            .take()
            .filter(|(last, _)| Rc::ptr_eq(last, &source));
        let printed_end = printed.map(|(_, end)| end);
        let gap = source.gap_before(token.start, printed_end);
        self.position = Some((source.clone(), token.end));
        if is_joined || (gap.is_empty() && !starts_item) {
            return;
        }
        let Layout::Authored(kept) = self.layout else {
            return self.text.push(' ');
        };
        let own_margin = comments::margin(&source.text[..token.start]);
        let indent = own_margin.saturating_sub(*self.margin.get_or_insert(own_margin));
        let lines = comments::lines(&source.text[gap.clone()], gap.start == 0, kept);
        // A comment at the end of a line belongs to the code before it, which may be gone.
        if let Some(comment) = lines.trailing.filter(|_| printed_end == Some(gap.start)) {
            self.text.push_str(&format!(" {comment}"));
        }
        for (line, margin) in &lines.above {
            if line.is_empty() {
                self.blank_line();
            } else {
                self.start_line(margin.saturating_sub(self.margin.unwrap_or_default()));
                self.text.push_str(line);
            }
        }
        if lines.is_broken || starts_item {
            self.start_line(indent);
        } else {
            self.text.push(' ');
        }
    }

    fn start_line(&mut self, indent: usize) {
        if !self.text.is_empty() && !self.text.ends_with('\n') {
            self.text.push('\n');
        }
        let columns = self.depth * INDENT + indent;
        let (tabs, blanks) = match self.layout {
            Layout::Authored(Comments::All) => (0, columns),
            // Blanks would be an eighth of a library's size.
            Layout::Authored(Comments::WithoutDocs) => (columns / INDENT, columns % INDENT),
            _ => (0, 0),
        };
        self.text.extend(std::iter::repeat_n('\t', tabs));
        self.text.extend(std::iter::repeat_n(' ', blanks));
    }
}
