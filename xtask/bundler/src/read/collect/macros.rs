//! Entering macro definitions and macro calls.

use std::path::PathBuf;

use anyhow::Result;
use proc_macro2::{Span, TokenStream};
use quote::quote;
use syn::Visibility;

use super::{Collector, parse};
use crate::model::graph::CrateId;
use crate::model::path::crate_marker;
use crate::model::program::{ItemId, Kind, MacroRules, ProcMacro};
use crate::model::tokens::{Tokens, in_place_of, list, map_transcribers, name, stream};
use crate::model::traverse::rewrite;
use crate::read::configure;
use crate::read::expand::with_entries_written_out;

impl Collector<'_, '_> {
    pub(super) fn macro_item(&mut self, item: syn::ItemMacro) -> Result<Vec<ItemId>> {
        if let Some(file) = included_file(&item) {
            return self.include(&file, &item.attrs);
        }
        let id = match &item.ident {
            Some(ident) => self.macro_rules(name(ident), item),
            None => self.add(Kind::Call(item.into(), None), &Visibility::Inherited),
        };
        self.origin.last_macro = Some(id);
        Ok(vec![id])
    }

    fn macro_rules(&mut self, name: String, mut syntax: syn::ItemMacro) -> ItemId {
        let export = (syntax.attrs.iter()).find(|it| it.path().is_ident("macro_export"));
        // The only argument that `macro_export` takes is `local_inner_macros`.
        let has_local_inner_macros = export.is_some_and(|a| a.meta.require_list().is_ok());
        let is_exported = export.is_some();
        syntax.mac.tokens = map_transcribers(syntax.mac.tokens, |body| {
            mark_crate(body, self.krate(), has_local_inner_macros)
        });
        let rules = MacroRules {
            name: name.clone(),
            syntax: syntax.into(),
            is_exported,
        };
        let id = self.add(Kind::MacroRules(rules), &Visibility::Inherited);
        if is_exported {
            self.needs_inlining = true;
            let export = self.add(Kind::Export(id), &Visibility::Public(Default::default()));
            self.program[export].origin.module = self.program.root(self.krate());
            self.bind(name, export);
        }
        id
    }

    /// Enters the macros that a procedural macro crate offers; none of its code is bundled.
    pub fn proc_macros(&mut self) -> Result<()> {
        let (syntax, _) = self.read(&self.origin.file.clone())?;
        let items = with_entries_written_out(syntax.items);
        let (file, code) = (&self.origin.file, quote!(#(#items)*));
        let configured = configure::code(self.program, self.krate(), file, code);
        let (items, public) = (parse(configured.tokens)?.items, syn::parse_quote!(pub));
        for offered in items.iter().filter_map(ProcMacro::declared_by) {
            let name = offered.name.clone();
            let id = self.add(Kind::ProcMacro(offered), &public);
            self.bind(name, id);
        }
        Ok(())
    }
}

/// The file of items that `call` includes, if it is an `include!`.
pub fn included_file(call: &syn::ItemMacro) -> Option<PathBuf> {
    let call = Some(&call.mac).filter(|it| it.path.is_ident("include"))?;
    Some(PathBuf::from(list(call.tokens.clone()).string(0)?)).filter(|it| it.is_file())
}

/// Names the defining crate wherever `body` means it: `$crate` and, on request, bare macro names.
fn mark_crate(body: TokenStream, krate: CrateId, has_local_inner_macros: bool) -> TokenStream {
    let marker = crate_marker(krate, Span::call_site());
    rewrite(body, &mut |tokens, at| {
        let is_bare = || !tokens.follows(at, "$") && !tokens.follows(at, "::");
        let (marked, len) = if tokens.is_punct(at, '$') && tokens.is_word(at + 1, "crate") {
            (quote!(#marker), 2)
        } else if has_local_inner_macros && tokens.macro_call(at).is_some() && is_bare() {
            let mut callee = tokens[at].clone();
            callee.set_span(Span::call_site());
            (quote!(#marker::#callee), 1)
        } else {
            return None;
        };
        Some((stream(&in_place_of(&tokens[at], marked)), len))
    })
}
