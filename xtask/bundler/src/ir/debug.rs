//! Where generated code was written, by its line tables.

use std::path::Path;

use super::lexer::{self, name_length, unescape_text};
use super::{Definition, Module, Step};
use crate::model::sources::Place;

impl Definition<'_> {
    /// The function's own name, without generic arguments, and its first line.
    pub fn source(self) -> Option<(String, Place)> {
        let header = lexer::lex(self.text.lines().next()?);
        let subprogram = self.module.metadata(header.location?)?;
        let name = unescape_text(field(subprogram, "name")?.split('<').next()?);
        Some((name, place(self.module, subprogram, subprogram)?))
    }

    /// The line behind one of the function's steps; for code from a macro, that of the call.
    pub fn source_of(self, step: &Step) -> Option<Place> {
        let location = self.module.metadata(step.location?)?;
        place(self.module, location, link(self.module, location, "scope")?)
    }
}

/// The line of `node`, in the file of `scope`.
fn place(module: &Module, node: &str, scope: &str) -> Option<Place> {
    let file = link(module, scope, "file")?;
    let [folder, name] = ["directory", "filename"].map(|part| field(file, part).map(unescape_text));
    Some(Place {
        file: Path::new(&folder?).join(name?),
        line: field(node, "line")?.parse().ok().filter(|&line| line > 0)?,
    })
}

fn link<'m>(module: &'m Module, node: &str, name: &str) -> Option<&'m str> {
    module.metadata(field(node, name)?.parse().ok()?)
}

/// The `value` of `name: value`, `name: "value"` or `name: !value`.
fn field<'n>(node: &'n str, name: &str) -> Option<&'n str> {
    let mut rest = node.split_once('(')?.1;
    loop {
        let (key, after) = rest.split_once(": ")?;
        let after = after.trim_start_matches('!');
        let (value, after) = after.split_at(name_length(after));
        if key.rsplit(' ').next() == Some(name) {
            return Some(value.trim_matches('"'));
        }
        rest = after;
    }
}
