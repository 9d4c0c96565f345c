//! The IR of one crate, with an index of what it defines.

use std::collections::HashMap;
use std::ops::Range;

use super::lexer::name_at;
use super::{Definition, Symbol};

#[derive(Default)]
pub struct Module {
    text: String,
    definitions: HashMap<String, Range<usize>>,
    /// What stands after `%name = type`.
    types: HashMap<String, Range<usize>>,
    /// What stands after `!number =`.
    metadata: Vec<Range<usize>>,
    assembly: Vec<Range<usize>>,
}

impl Module {
    pub fn new(text: String) -> Self {
        let mut module = Self::default();
        let mut start = 0;
        while start < text.len() {
            let rest = &text[start..];
            let end = if rest.starts_with("define ") {
                rest.find("\n}")
            } else {
                rest.find('\n')
            };
            let entry = &rest[..end.unwrap_or(rest.len())];
            module.index(entry, start..start + entry.len());
            start += entry.len() + 1;
        }
        Self { text, ..module }
    }

    fn index(&mut self, entry: &str, bytes: Range<usize>) -> Option<()> {
        let named_at = |sigil: usize| {
            let (name, end) = name_at(entry, sigil + 1);
            (name, &entry[end..])
        };
        let after =
            |prefix, rest: &str| Some(bytes.end - rest.strip_prefix(prefix)?.len()..bytes.end);
        match entry.as_bytes().first()? {
            b'd' if entry.starts_with("define ") => {
                self.definitions
                    .insert(named_at(entry.find('@')?).0.into(), bytes);
            }
            b'@' => {
                let (name, rest) = named_at(0);
                if !rest.starts_with(" = extern") {
                    self.definitions.insert(name.into(), bytes);
                }
            }
            b'%' => {
                let (name, rest) = named_at(0);
                self.types.insert(name.into(), after(" = type ", rest)?);
            }
            b'!' => {
                let (number, rest) = named_at(0);
                let number: usize = number.parse().ok()?;
                self.metadata
                    .resize(self.metadata.len().max(number + 1), 0..0);
                self.metadata[number] = after(" = ", rest)?;
            }
            b'm' if entry.starts_with("module asm") => self.assembly.push(bytes),
            _ => {}
        }
        Some(())
    }

    pub(super) fn definition(&self, name: &str) -> Option<Definition<'_>> {
        let text = &self.text[self.definitions.get(name)?.clone()];
        Some(Definition { module: self, text })
    }

    /// What it defines, in the order of its text.
    pub(super) fn symbols(&self) -> impl Iterator<Item = Symbol<'_>> {
        let mut definitions = Vec::from_iter(&self.definitions);
        definitions.sort_unstable_by_key(|(_, bytes)| bytes.start);
        definitions.into_iter().map(|(name, bytes)| Symbol {
            name,
            definition: Some(Definition {
                module: self,
                text: &self.text[bytes.clone()],
            }),
        })
    }

    pub(super) fn named_type(&self, name: &str) -> Option<&str> {
        Some(&self.text[self.types.get(name)?.clone()])
    }

    pub(super) fn metadata(&self, number: &str) -> Option<&str> {
        Some(&self.text[self.metadata.get(number.parse::<usize>().ok()?)?.clone()])
    }

    pub(super) fn assembly(&self) -> impl Iterator<Item = &str> {
        self.assembly.iter().map(|bytes| &self.text[bytes.clone()])
    }
}
