//! Giving exported macros a path inside their crate's module.
//!
//! `#[macro_export]` would put every library's macros in the bundle's root, where names collide.
//! Instead a macro stays where it is, which keeps its textual scope, and `use` carries its name up.

use anyhow::Result;
use itertools::Itertools;
use proc_macro2::TokenStream;
use quote::{ToTokens, format_ident, quote};
use syn::spanned::Spanned;

use super::paths::Paths;
use super::reserved::is_attribute;
use super::{Node, Relocator};
use crate::model::graph::{BINARY, CrateId};
use crate::model::path::{Path, spelled};
use crate::model::program::{ItemId, Kind, MacroRules, ModuleId};
use crate::model::resolution::Namespace;
use crate::model::tokens::{Tokens, any, map_transcribers};
use crate::prune::without_templates;
use crate::read::configure::Build;
use crate::read::configure::strip::is_cfg;

/// A macro's name on its way up to the crate's root.
pub struct Export {
    name: String,
    pub cfgs: Vec<syn::Attribute>,
}

impl Export {
    /// The module around the macro, through which `use` gets it and no function of the same name.
    fn wrapper(&self) -> syn::Ident {
        format_ident!("__macro_{}", self.name)
    }

    fn ident(&self) -> TokenStream {
        spelled(&self.name).parse().expect("a name is a token")
    }

    /// Passes the wrapper on from the module `child` to its parent.
    pub fn pass_up(&self, child: &syn::Ident) -> Node {
        let (cfgs, wrapper, child) = (&self.cfgs, self.wrapper(), generated(child));
        Node::Code(quote!(#(#cfgs)* pub(crate) use self::#child::#wrapper;))
    }

    /// Takes the macro out of its wrapper, at the crate's root.
    pub fn unwrap(&self) -> Node {
        let (cfgs, wrapper, name) = (&self.cfgs, self.wrapper(), self.ident());
        Node::Code(quote!(#(#cfgs)* pub(crate) use self::#wrapper::#name;))
    }
}

fn generated(ident: &syn::Ident) -> syn::Ident {
    let mut ident = ident.clone();
    ident.set_span(proc_macro2::Span::call_site());
    ident
}

impl Relocator<'_, '_> {
    /// The definition of the macro `id`, and the export that it still needs, if any.
    pub(super) fn macro_rules(
        &self,
        id: ItemId,
        rules: &MacroRules,
        paths: &Paths,
    ) -> Result<(Vec<Node>, Option<Export>)> {
        let mut syntax = rules.syntax.clone();
        if let Some(cuts) = self.live.cuts.get(&id) {
            syntax.mac.tokens = without_templates(syntax.mac.tokens, cuts);
        }
        if !rules.is_exported {
            return Ok((
                vec![Node::Code(paths.rewrite(syntax.into_token_stream()))],
                None,
            ));
        }
        syntax.mac.tokens = self.exported_rules(id, &syntax)?;
        if paths.krate() == BINARY || is_attribute(&rules.name) {
            return Ok((vec![Node::Code(syntax.into_token_stream())], None));
        }
        syntax
            .attrs
            .retain(|attribute| !attribute.path().is_ident("macro_export"));
        let definition = Node::Code(syntax.to_token_stream());
        let root = &self.program[self.program.root(paths.krate())];
        let is_used_by_path = root.bindings[&rules.name].iter().any(|export| {
            matches!(self.program[*export].kind, Kind::Export(of) if of == id)
                && self.live.items.contains(export)
        });
        if !is_used_by_path {
            return Ok((vec![definition], None));
        }
        syntax.attrs.retain(is_cfg);
        let export = Export {
            name: rules.name.clone(),
            cfgs: syntax.attrs,
        };
        let (cfgs, wrapper, name) = (&export.cfgs, export.wrapper(), export.ident());
        let body = vec![
            definition,
            Node::Code(quote!(#(#cfgs)* pub(crate) use #name;)),
        ];
        if !self.needs_wrapper(id, &rules.name) {
            return Ok((body, None));
        }
        let head = quote!(#(#cfgs)* #[macro_use] pub(crate) mod #wrapper);
        Ok((
            vec![Node::Module {
                head,
                file: None,
                body,
            }],
            Some(export),
        ))
    }

    /// The path that leads to the macro of `export` and to nothing else.
    pub(super) fn macro_path(&self, export: ItemId) -> Option<Path> {
        let Kind::Export(id) = self.program[export].kind else {
            return None;
        };
        let Kind::MacroRules(MacroRules { name, .. }) = &self.program[id].kind else {
            return None;
        };
        let home = if is_attribute(name) {
            BINARY
        } else {
            self.program.crate_of(id)
        };
        let mut segments = self.homes.path(home);
        if home != BINARY && self.needs_wrapper(id, name) {
            segments.push(
                Export {
                    name: name.clone(),
                    cfgs: Vec::new(),
                }
                .wrapper()
                .to_string(),
            );
        }
        segments.push(name.clone());
        Some(Path {
            is_global: false,
            segments,
        })
    }

    /// The path of the macro that `import` names, if that stays exported at the bundle's root.
    pub(super) fn still_exported(&self, import: ItemId) -> Option<Path> {
        let found = self.resolver.import(import, Namespace::Macro).into_iter();
        let mut paths = found
            .flat_map(|found| found.via)
            .filter_map(|step| self.macro_path(step));
        paths.find(|path| is_attribute(path.last()))
    }

    /// Gives the library `krate` back the names of its macros that stay exported.
    pub(super) fn reimports(&self, krate: CrateId) -> Node {
        let root = &self.program[self.program.root(krate)];
        let ids = root
            .bindings
            .iter()
            .filter(|(name, _)| is_attribute(name))
            .flat_map(|(_, ids)| ids);
        let paths = ids
            .filter(|id| self.live.items.contains(id))
            .filter_map(|&id| self.macro_path(id));
        let names = paths
            .map(|path| format_ident!("{}", path.last()))
            .sorted()
            .dedup();
        Node::Code(quote!(#(pub use crate::#names;)*))
    }

    fn needs_wrapper(&self, id: ItemId, name: &str) -> bool {
        let root = self.program.root(self.program.crate_of(id));
        let has_namesake = |namespace| {
            !self
                .resolver
                .in_module(root, name, namespace, Some(root))
                .is_empty()
        };
        self.program[id].origin.module != root
            || self.resolver.prelude(root, name).is_some()
            || [Namespace::Type, Namespace::Value]
                .into_iter()
                .any(has_namesake)
    }

    /// The rules of an exported macro. Features, `env!` and `crate` in them mean the caller's.
    fn exported_rules(&self, id: ItemId, syntax: &syn::ItemMacro) -> Result<TokenStream> {
        let origin = &self.program[id].origin;
        let own = [(origin.module, origin.file.clone())].into();
        let callers = self.live.callers.get(&id).unwrap_or(&own);
        let versions = callers.iter().map(|(module, _)| {
            let paths = Paths {
                relocator: self,
                module: *module,
                is_shared: self.is_shared(id),
                depth: None,
            };
            let build = Build::of(self.program, paths.krate());
            let rules = build.configure_rules(syntax.mac.tokens.clone()).tokens;
            map_transcribers(rules, |body| paths.rewrite(body))
        });
        versions.unique_by(ToString::to_string).exactly_one().map_err(|_| {
            let name = syntax.ident.to_token_stream();
            let problem = format!("`{name}!` expands differently in each crate that calls it");
            let advice = "move its `cfg`, `env!`, `pub(crate)` or `::crate_name` out of the macro's body";
            self.program.refuse(origin, syntax.ident.span(), problem, advice).into()
        })
    }

    /// Whether the exported macro `id` says `crate::` and several crates call it.
    fn is_shared(&self, id: ItemId) -> bool {
        let Kind::MacroRules(rules) = &self.program[id].kind else {
            return false;
        };
        let callers = self.live.callers.get(&id).into_iter().flatten();
        !callers
            .map(|(module, _)| self.program[*module].krate)
            .all_equal()
            && any(rules.syntax.mac.tokens.clone(), |tokens, at| {
                tokens.is_word(at, "crate") && tokens.len() > 1
            })
    }

    pub(super) fn calls_shared_macro(&self, module: ModuleId) -> bool {
        let mut macros = self.live.callers.iter();
        macros.any(|(&id, callers)| callers.iter().any(|(m, _)| *m == module) && self.is_shared(id))
    }
}
