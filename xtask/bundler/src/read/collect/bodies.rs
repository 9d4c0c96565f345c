//! The items inside functions that reach outside them: modules in files, and exported macros.

use anyhow::Result;
use syn::visit_mut::{self, VisitMut};

use super::Collector;
use super::modules::take_path;
use crate::model::folder::Folder;
use crate::model::program::ItemId;
use crate::model::tokens::name;

impl Collector<'_, '_> {
    /// Enters `item`, with the modules in its bodies read and its exported macros copied out.
    pub(super) fn item_with_bodies(&mut self, mut item: syn::Item) -> Result<Vec<ItemId>> {
        let mut reader = BodyReader {
            folder: self.folder.of_a_block(),
            collector: self,
            exported: Vec::new(),
            failure: None,
        };
        reader.visit_item_mut(&mut item);
        let exported = reader.failure.map_or(Ok(reader.exported), Err)?;
        let mut ids = vec![self.plain(item)];
        for definition in exported {
            ids.extend(self.macro_item(definition)?);
        }
        Ok(ids)
    }
}

struct BodyReader<'r, 'p, 'a> {
    collector: &'r mut Collector<'p, 'a>,
    folder: Folder,
    exported: Vec<syn::ItemMacro>,
    /// The first error, which a visitor's methods cannot return.
    failure: Option<anyhow::Error>,
}

impl VisitMut for BodyReader<'_, '_, '_> {
    fn visit_item_mod_mut(&mut self, module: &mut syn::ItemMod) {
        let (name, path) = (name(&module.ident), take_path(&mut module.attrs));
        let mut folder = self.folder.inline(&name, path.as_deref());
        if module.content.is_none() {
            let file;
            (file, folder) = self.folder.file(&name, path.as_deref());
            let mut items = Vec::new();
            match file.exists().then(|| self.collector.read(&file)) {
                Some(Ok((syntax, _))) => {
                    module.attrs.extend(syntax.attrs);
                    items = syntax.items;
                }
                Some(Err(error)) => self.failure = self.failure.take().or(Some(error)),
                // rustc never looked for it, as it belongs to another target.
                None => {}
            }
            (module.content, module.semi) = (Some((Default::default(), items)), None);
            self.collector.needs_inlining = true;
        }
        let outer = std::mem::replace(&mut self.folder, folder);
        visit_mut::visit_item_mod_mut(self, module);
        self.folder = outer;
    }

    fn visit_item_macro_mut(&mut self, definition: &mut syn::ItemMacro) {
        let is_export = |attribute: &syn::Attribute| attribute.path().is_ident("macro_export");
        if definition.attrs.iter().any(is_export) {
            self.exported.push(definition.clone());
            definition.attrs.retain(|attribute| !is_export(attribute));
        }
    }
}
