//! Turning tokens into text, either tight or in the layout that their author gave them.

use std::collections::HashSet;
use std::rc::Rc;

use proc_macro2::{Delimiter, Spacing, Span, TokenStream, TokenTree};

use super::comments::{self, Comments};
use super::indent::{INDENT, Indents};
use super::seam::Seam;
use super::spacing::{Atom, Class};
use crate::model::sources::{Source, Sources};
use crate::model::tokens::{Tokens, list, name};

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
    /// For the current item; `None` before its first token.
    indents: Option<Indents>,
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
            indents: None,
        }
    }

    /// Writes `tokens`, on a line of their own unless the layout is tight.
    pub fn item(&mut self, tokens: TokenStream) {
        self.indents = None;
        self.tokens(tokens);
    }

    /// Writes a brace of a module; the closing one starts a line.
    pub fn brace(&mut self, brace: char) {
        if brace == '}' {
            self.indents = None;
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
                    let is_shown = |callee| self.stringifiers.contains(&name(callee));
                    self.group(group, tokens.callee(at).is_some_and(is_shown));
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
        if let Some(indents) = &mut self.indents {
            let (source, bytes) = (self.sources.of(group.span()), group.span().byte_range());
            indents.open(source.map(|source| (source, bytes)));
        }
        self.tokens(group.stream());
        self.atom(close.into(), Class::Delimiter, group.span_close());
        self.indents.iter_mut().for_each(Indents::close);
        self.layout = outer;
    }

    fn atom(&mut self, text: String, class: Class, span: Span) {
        let atom = Atom { text, class, span };
        let last = self.atoms.last();
        let is_joined = last.is_some_and(|(_, last)| last.is_joined_to(&atom));
        if self.layout != Layout::Tight {
            self.gap(&atom, is_joined);
        }
        if let Some((offset, last)) = self.atoms.last()
            && offset + last.text.len() == self.text.len()
            && last.needs_blank_before(&atom)
        {
            let start = self.text.len().checked_sub(TIGHT_LINE);
            let is_full = self.layout == Layout::Tight
                && start.is_some_and(|at| !self.text.as_bytes()[at..].contains(&b'\n'));
            self.text.push(if is_full { '\n' } else { ' ' });
        }
        let offset = self.text.len();
        self.text.push_str(&atom.text);
        self.atoms.push((offset, atom));
    }

    /// Writes what stood before `atom` in its source.
    fn gap(&mut self, atom: &Atom, is_joined: bool) {
        let starts_item = self.indents.is_none() && self.is_authored();
        let Some(source) = self.sources.of(atom.span) else {
            if starts_item {
                if atom.text == "#" && self.text.ends_with(['}', ';']) {
                    self.blank_line();
                }
                self.indents = Some(Indents::default());
                self.start_line(0);
            } else if self.is_authored() && !is_joined {
                self.sew(self.seam(atom, false));
            }
            return;
        };
        let token = atom.span.byte_range();
        let printed = self.position.take().filter(|it| Rc::ptr_eq(&it.0, &source));
        let printed_end = printed.map(|(_, end)| end);
        let gap = source.gap_before(token.start, printed_end);
        self.position = Some((source.clone(), token.end));
        let has_gap = !is_joined && (!gap.is_empty() || starts_item);
        let Layout::Authored(kept) = self.layout else {
            return self.text.extend(has_gap.then_some(' '));
        };
        let lines = comments::lines(&source.text[gap.clone()], gap.start == 0, kept);
        let last = self.atoms.last();
        let follows_generated = last.is_some_and(|(_, last)| self.sources.of(last.span).is_none());
        // What stood before it says little if other code stood there.
        let seam = match printed_end != Some(gap.start) || follows_generated {
            true if !starts_item && !is_joined => self.seam(atom, true),
            _ => Seam::Unknown,
        };
        let is_in_place = (self.indents.as_ref()).is_some_and(|it| it.is_own(&source, token.start));
        let has_comment = lines.above.iter().any(|(line, _)| !line.is_empty());
        let is_overridden = match seam {
            Seam::Unknown => false,
            Seam::Tight => !(has_comment || (lines.is_broken && is_in_place)),
            Seam::Blank | Seam::Line | Seam::LastLine => !lines.is_broken,
        };
        if is_overridden {
            self.sew(seam);
        }
        let has_gap = has_gap && !is_overridden;
        let starts_line = has_gap && (lines.is_broken || starts_item);
        let indents = self.indents.get_or_insert_default();
        let shift = indents.shift(&source, token.start, starts_line);
        let shifted = |margin: usize| margin.saturating_add_signed(shift);
        if !has_gap {
            return;
        }
        let follows_attribute = follows_generated && self.text.ends_with(']');
        // A comment at the end of a line belongs to the code before it, which may be gone.
        if let Some(comment) = lines.trailing.filter(|_| printed_end == Some(gap.start)) {
            self.text.push_str(&format!(" {comment}"));
        }
        for (line, margin) in &lines.above {
            if line.is_empty() && !follows_attribute {
                self.blank_line();
            } else if !line.is_empty() {
                self.start_line(shifted(*margin));
                self.text.push_str(line);
            }
        }
        if starts_line {
            self.start_line(shifted(comments::margin(&source.text[..token.start])));
        } else {
            self.text.push(' ');
        }
    }

    fn seam(&self, next: &Atom, has_source: bool) -> Seam {
        let is_in_lines = self.indents.as_ref().is_some_and(Indents::is_in_lines);
        Seam::between(&self.text, next, has_source, is_in_lines)
    }

    fn sew(&mut self, seam: Seam) {
        let indents = self.indents.get_or_insert_default();
        let (inner, outer) = (indents.of_contents(), indents.of_opening_line());
        match seam {
            Seam::Tight | Seam::Unknown => {}
            Seam::Blank => self.text.push(' '),
            Seam::Line => {
                indents.start_statement();
                self.start_line(inner);
            }
            Seam::LastLine => self.start_line(outer),
        }
    }

    fn start_line(&mut self, indent: usize) {
        self.indents.iter_mut().for_each(|it| it.start_line(indent));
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
