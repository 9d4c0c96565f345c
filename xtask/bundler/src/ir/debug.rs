//! Where generated code was written, by its line tables.

use std::path::Path;

use super::lexer::{name_at, unescape_text};
use super::{Definition, Module};
use crate::model::sources::Place;

impl Definition<'_> {
    /// The function's own name, without generic arguments, and its first line.
    pub fn source(self) -> Option<(String, Place)> {
        let header = self.text.lines().next()?;
        let number = header.rfind("!dbg !")? + "!dbg !".len();
        let subprogram = self.module.metadata(name_at(header, number).0)?;
        let name = unescape_text(field(subprogram, "name")?.split('<').next()?);
        Some((name, place(self.module, subprogram, subprogram)?))
    }

    /// The line behind the `location` of one of its steps; for code from a macro, that of the call.
    pub fn source_of(self, location: &str) -> Option<Place> {
        let location = self.module.metadata(location)?;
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
    module.metadata(field(node, name)?)
}

/// The `value` of `name: value`, `name: "value"` or `name: !value`.
fn field<'n>(node: &'n str, name: &str) -> Option<&'n str> {
    let mut end = node.find('(')? + 1;
    while end < node.len() {
        let word;
        (word, end) = name_at(node, end);
        if word == name && node[end..].starts_with(": ") {
            return Some(name_at(node[end + 2..].trim_start_matches('!'), 0).0);
        }
        end = node.ceil_char_boundary(end + 1);
    }
    None
}
