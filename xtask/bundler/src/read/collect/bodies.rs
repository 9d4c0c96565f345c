//! The items inside functions that reach outside them: modules in files, and exported macros.

use std::path::Path;

use anyhow::Result;
use syn::visit_mut::{self, VisitMut};

use super::Collector;
use super::macros::included_file;
use super::modules::take_path;
use crate::model::folder::Folder;
use crate::model::program::ItemId;
use crate::model::tokens::name;
use crate::read::names::attributes::under;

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

impl BodyReader<'_, '_, '_> {
    fn read(&mut self, file: &Path) -> Option<syn::File> {
        let syntax = self.collector.read(file).map(|it| it.0);
        self.collector.needs_inlining = true;
        syntax
            .map_err(|error| self.failure.get_or_insert(error))
            .ok()
    }

    fn with_includes(&mut self, items: Vec<syn::Item>) -> Vec<syn::Item> {
        let included = |item| match &item {
            syn::Item::Macro(call) if let Some(file) = included_file(call) => {
                let items = self.read(&file).map_or(Vec::new(), |it| it.items);
                self.with_includes(under(&call.attrs, items))
            }
            _ => vec![item],
        };
        items.into_iter().flat_map(included).collect()
    }
}

impl VisitMut for BodyReader<'_, '_, '_> {
    fn visit_item_mod_mut(&mut self, module: &mut syn::ItemMod) {
        let (name, path) = (name(&module.ident), take_path(&mut module.attrs));
        let mut folder = self.folder.inline(&name, path.as_deref());
        if module.content.is_none() {
            let file;
            (file, folder) = self.folder.file(&name, path.as_deref());
            // rustc never looked for one that belongs to another target.
            let syntax = file.exists().then(|| self.read(&file)).flatten();
            let (attributes, items) = syntax.map(|it| (it.attrs, it.items)).unwrap_or_default();
            module.attrs.extend(attributes);
            (module.content, module.semi) = (Some((Default::default(), items)), None);
            self.collector.needs_inlining = true;
        }
        if let Some((_, items)) = &mut module.content {
            *items = self.with_includes(std::mem::take(items));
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
