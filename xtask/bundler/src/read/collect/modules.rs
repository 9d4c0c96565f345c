//! Following `mod` declarations and `include!` into other files.

use std::mem::replace;
use std::path::Path;

use anyhow::Result;
use syn::{AttrStyle, Attribute, parse_quote};

use super::Collector;
use crate::model::folder::Folder;
use crate::model::program::{ItemId, Kind};
use crate::model::tokens::{Tokens, list, name};
use crate::read::configure::strip::is_off;
use crate::read::names::attributes::cfg_attr;

impl Collector<'_, '_> {
    pub(super) fn module(&mut self, mut declaration: syn::ItemMod) -> Result<Vec<ItemId>> {
        if let Some(variants) = per_target_path(&declaration) {
            return self.items(variants, &[]);
        }
        let name = name(&declaration.ident);
        let path = take_path(&mut declaration.attrs);
        let outer = self.origin.clone();

        let (mut file, mut source) = (outer.file.clone(), None);
        let (folder, items) = if let Some((_, items)) = declaration.content.take() {
            (self.folder.inline(&name, path.as_deref()), items)
        } else {
            let (found, folder) = self.folder.file(&name, path.as_deref());
            // rustc never looked for it, as it belongs to another target.
            if outer.is_conditional && !found.exists() {
                return Ok(Vec::new());
            }
            let syntax;
            (syntax, source) = self.read(&found)?;
            declaration.attrs.extend(syntax.attrs);
            (file, self.needs_inlining) = (found.into(), true);
            (folder, syntax.items)
        };
        if is_off(&declaration.attrs) {
            return Ok(Vec::new());
        }

        let has = |wanted| declaration.attrs.iter().any(|a| a.path().is_ident(wanted));
        let (shares_macros, is_conditional) = (has("macro_use"), has("cfg"));
        let is_inner = |attribute: &mut Attribute| matches!(attribute.style, AttrStyle::Inner(_));
        let inner_attributes = declaration.attrs.extract_if(.., is_inner).collect();
        let module = self.program.add_module(self.krate(), folder.clone());
        let visibility = declaration.vis.clone();
        self.origin.is_conditional |= is_conditional;
        let id = self.add(Kind::Module(declaration.into(), module), &visibility);
        self.bind(name, id);
        self.program[module].declaration = Some(id);

        (self.origin.module, self.origin.file) = (module, file);
        let outer_folder = replace(&mut self.folder, folder);
        let items = self.items(items, &[])?;
        self.folder = outer_folder;
        let inner = replace(&mut self.origin, outer);
        if shares_macros {
            self.origin.last_macro = inner.last_macro;
        }
        let module = &mut self.program[module];
        (module.items, module.inner_attributes, module.file) = (items, inner_attributes, source);
        Ok(vec![id])
    }

    /// Enters the items of `file` in place of an `include!` with these attributes.
    pub(super) fn include(&mut self, file: &Path, attributes: &[Attribute]) -> Result<Vec<ItemId>> {
        let (syntax, _) = self.read(file)?;
        let outer_file = replace(&mut self.origin.file, file.into());
        let outer_folder = replace(&mut self.folder, Folder::beside(file));
        let items = self.items(syntax.items, attributes);
        (self.origin.file, self.folder) = (outer_file, outer_folder);
        items
    }
}

pub(super) fn take_path(attributes: &mut Vec<Attribute>) -> Option<String> {
    let paths = Vec::from_iter(attributes.extract_if(.., |it| it.path().is_ident("path")));
    let value = &paths.first()?.meta.require_name_value().ok()?.value;
    list(quote::quote!(#value)).string(0)
}

/// Splits a module with `#[cfg_attr(TARGET, path = …)]` into one for that target and one for the rest.
fn per_target_path(declaration: &syn::ItemMod) -> Option<Vec<syn::Item>> {
    let (at, target, held) = declaration.attrs.iter().enumerate().find_map(|(at, it)| {
        let (target, held) = cfg_attr(&it.meta)?;
        let has_path = held.iter().any(|meta| meta.path().is_ident("path"));
        has_path.then_some((at, target, held))
    })?;
    let with = |attributes: Vec<Attribute>| {
        let mut variant = declaration.clone();
        variant.attrs.splice(at..=at, attributes);
        syn::Item::Mod(variant)
    };
    Some(vec![
        with(parse_quote!(#[cfg(#target)] #(#[#held])*)),
        with(parse_quote!(#[cfg(not(#target))])),
    ])
}
