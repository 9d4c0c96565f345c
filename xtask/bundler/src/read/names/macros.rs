//! The two scopes that only macros have: the text above a call, and `#[macro_use]`.

use super::Resolver;
use crate::model::program::{ItemId, Kind, ModuleId, Origin};
use crate::model::resolution::{Namespace, PreludeName, Resolution, Target};

impl Resolver<'_, '_> {
    /// Adds the `macro_rules!` called `name` above `site`, and tells whether one is sure to exist.
    pub(super) fn textual(&self, site: &Origin, name: &str, found: &mut Vec<Resolution>) -> bool {
        let mut next = site.last_macro;
        while let Some(id) = next {
            let item = &self.program[id];
            next = item.origin.last_macro;
            match &item.kind {
                Kind::MacroRules(rules) if rules.name == name => {
                    found.push(Resolution::to(Target::Item(id)));
                    if !item.origin.is_conditional {
                        return true;
                    }
                }
                Kind::Call(_, Some(expansion)) | Kind::Inlined(expansion) => {
                    next = expansion.last_macro;
                }
                _ => {}
            }
        }
        false
    }

    pub(super) fn in_macro_uses(&self, module: ModuleId, name: &str) -> Vec<Resolution> {
        let uses = &self.program.crates[&self.program[module].krate].macro_uses;
        let offers = uses.iter().rev().filter_map(|(krate, listed)| {
            let root = self.program.crates.get(krate)?.root;
            let is_listed = listed.iter().all(|list| list.iter().any(|it| it == name));
            is_listed.then(|| self.in_module(root, name, Namespace::Macro, None))
        });
        let mut offers = offers.filter(|found| found.iter().any(Resolution::is_bundled));
        let mut found = offers.next().unwrap_or_default();
        for found in &mut found {
            // The bundle imports it straight from the crate that defines it.
            let is_export = |&id: &ItemId| matches!(self.program[id].kind, Kind::Export(_));
            found.via.retain(is_export);
            let export = found.via.first();
            found.prelude = export.map(|&export| PreludeName::Macro(name.into(), export));
        }
        found
    }
}
