//! How far to indent the lines of an item that is put together from several places.

use std::ops::Range;
use std::rc::Rc;

use super::comments::margin;
use crate::model::sources::Source;

pub const INDENT: usize = 4;

/// Lines keep their author's indentation relative to each other. Code from elsewhere, such as a
/// macro's argument within its expansion, is shifted as a whole to where it stands.
#[derive(Default)]
pub struct Indents {
    /// How far the line being written is indented.
    of_line: usize,
    /// For the item itself, and for each open delimiter in it.
    levels: Vec<Level>,
    outermost: Level,
    last_shift: isize,
}

#[derive(Default)]
struct Level {
    /// The text between the delimiters, and the shift of the lines in it.
    own: Option<(Rc<Source>, Range<usize>, isize)>,
    foreign: Vec<(Rc<Source>, isize)>,
    has_broken_line: bool,
    of_opening_line: usize,
}

impl Indents {
    /// What to add to the margin of the token at byte `start` of `source`.
    pub fn shift(&mut self, source: &Rc<Source>, start: usize, starts_line: bool) -> isize {
        let (is_own, contents) = (self.is_own(source, start), self.of_contents());
        let level = self.levels.last_mut().unwrap_or(&mut self.outermost);
        let known = (level.foreign.iter()).position(|it| Rc::ptr_eq(&it.0, source));
        let indent = if starts_line { contents } else { self.of_line };
        self.last_shift = match (&level.own, known) {
            (Some((.., shift)), _) if is_own => *shift,
            (_, Some(known)) if starts_line => level.foreign[known].1,
            _ => {
                let shift = indent as isize - margin(&source.text[..start]) as isize;
                if known.is_none() {
                    level.foreign.push((source.clone(), shift));
                }
                shift
            }
        };
        self.last_shift
    }

    /// Follows an opening delimiter, whose group was written at `place`.
    pub fn open(&mut self, place: Option<(Rc<Source>, Range<usize>)>) {
        self.levels.push(Level {
            own: place.map(|(source, bytes)| (source, bytes, self.last_shift)),
            of_opening_line: self.of_line,
            ..Level::default()
        });
    }

    /// Whether the token at byte `start` of `source` was written between the open delimiters.
    pub fn is_own(&self, source: &Rc<Source>, start: usize) -> bool {
        let own = self.levels.last().and_then(|level| level.own.as_ref());
        own.is_some_and(|(own, bytes, _)| Rc::ptr_eq(own, source) && bytes.contains(&start))
    }

    pub fn start_line(&mut self, indent: usize) {
        self.of_line = indent;
        for level in &mut self.levels {
            level.has_broken_line = true;
        }
    }

    /// Whether the open delimiters take several lines, here or where they were written.
    pub fn is_in_lines(&self) -> bool {
        self.levels.last().is_none_or(|level| {
            let own = level.own.as_ref();
            level.has_broken_line
                || own.is_some_and(|(source, bytes, _)| source.text[bytes.clone()].contains('\n'))
        })
    }

    /// Lets the next code from elsewhere find its own shift.
    pub fn start_statement(&mut self) {
        if let Some(level) = self.levels.last_mut() {
            level.foreign.clear();
        }
    }

    pub fn of_contents(&self) -> usize {
        (self.levels.last()).map_or(0, |level| level.of_opening_line + INDENT)
    }

    pub fn of_opening_line(&self) -> usize {
        self.levels.last().map_or(0, |level| level.of_opening_line)
    }

    pub fn close(&mut self) {
        self.levels.pop();
    }
}
