//! Giving exported macros a path inside their crate's module.
//!
//! `#[macro_export]` would put every library's macros in the bundle's root, where names collide.
//! Instead a macro stays where it is, which keeps its textual scope, and `use` carries its name up.

use anyhow::Result;
use itertools::Itertools;
use proc_macro2::{Span, TokenStream, TokenTree};
use quote::{ToTokens, format_ident, quote};
use syn::spanned::Spanned;

use super::paths::Paths;
use super::reserved::is_attribute;
use super::{Node, Relocator, code};
use crate::model::graph::{BINARY, CrateId};
use crate::model::path::{Path, spelled};
use crate::model::program::{ItemId, Kind, MacroRules, ModuleId};
use crate::model::resolution::Namespace;
use crate::model::tokens::{Tokens, any, map_transcribers};
use crate::prune::without_templates;
use crate::read::configure;
use crate::read::configure::strip::is_cfg;

/// A macro's name on its way up to the crate's root.
pub struct Export {
    name: String,
    pub cfgs: Vec<syn::Attribute>,
}

/// The module around the macro `name`, through which `use` gets it and no function of that name.
fn wrapper(name: &str) -> syn::Ident {
    format_ident!("__macro_{name}")
}

fn ident(name: &str) -> TokenStream {
    spelled(name).parse().expect("a name is a token")
}

impl Export {
    /// Passes the wrapper on from the module `child` to its parent.
    pub fn pass_up(&self, child: &syn::Ident) -> Node {
        let (cfgs, wrapper, mut child) = (&self.cfgs, wrapper(&self.name), child.clone());
        child.set_span(Span::call_site());
        Node::Code(quote!(#(#cfgs)* pub(crate) use self::#child::#wrapper;))
    }

    /// Takes the macro out of its wrapper, at the crate's root.
    pub fn unwrap(&self) -> Node {
        let (cfgs, wrapper, name) = (&self.cfgs, wrapper(&self.name), ident(&self.name));
        Node::Code(quote!(#(#cfgs)* pub(crate) use self::#wrapper::#name;))
    }
}

impl Relocator<'_, '_> {
    /// The definition of the macro `id`. If it still needs an export, that joins `exports`.
    pub(super) fn macro_rules(
        &self,
        id: ItemId,
        rules: &MacroRules,
        paths: &Paths,
        exports: &mut Vec<Export>,
    ) -> Result<Vec<Node>> {
        let mut syntax = rules.syntax.clone();
        if let Some(cuts) = self.live.cuts.get(&id) {
            syntax.mac.tokens = without_templates(syntax.mac.tokens, cuts);
        }
        if !rules.is_exported {
            return Ok(vec![Node::Code(paths.rewrite(syntax.into_token_stream()))]);
        }
        syntax.mac.tokens = self.exported_rules(id, &syntax)?;
        if paths.krate() == BINARY || is_attribute(&rules.name) {
            return Ok(vec![code(&syntax)]);
        }
        (syntax.attrs).retain(|it| !it.path().is_ident("macro_export"));
        let mut body = vec![code(&syntax)];
        let root = &self.program[self.program.root(paths.krate())];
        let is_used_by_path = root.bindings[&rules.name].iter().any(|export| {
            matches!(self.program[*export].kind, Kind::Export(of) if of == id)
                && self.live.items.contains(export)
        });
        if !is_used_by_path {
            return Ok(body);
        }
        syntax.attrs.retain(is_cfg);
        let (cfgs, name) = (syntax.attrs, rules.name.clone());
        let (wrapper, ident) = (wrapper(&name), ident(&name));
        body.push(Node::Code(quote!(#(#cfgs)* pub(crate) use #ident;)));
        if !self.needs_wrapper(id, &name) {
            return Ok(body);
        }
        let head = quote!(#(#cfgs)* #[macro_use] pub(crate) mod #wrapper);
        exports.push(Export { name, cfgs });
        let file = None;
        Ok(vec![Node::Module { head, file, body }])
    }

    /// The path that leads to the macro of `export` and to nothing else.
    pub(super) fn macro_path(&self, export: ItemId) -> Option<Path> {
        let Kind::Export(id) = self.program[export].kind else {
            return None;
        };
        let name = &self.program.macro_rules(id)?.name;
        let home = self.program.crate_of(id);
        let module = match self.homes.path(home) {
            _ if is_attribute(name) || home == BINARY => self.homes.path(BINARY),
            root if self.needs_wrapper(id, name) => root.join(wrapper(name).to_string()),
            root => root,
        };
        Some(module.join(name))
    }

    /// The path of the macro that `import` names, if that stays exported at the bundle's root.
    pub(super) fn still_exported(&self, import: ItemId) -> Option<Path> {
        let found = self.resolver.import(import, Namespace::Macro);
        let steps = found.iter().flat_map(|it| &it.via);
        let mut paths = steps.filter_map(|&step| self.macro_path(step));
        paths.find(|path| is_attribute(path.last()))
    }

    /// Gives the library `krate` back the names of its macros that stay exported.
    pub(super) fn reimports(&self, krate: CrateId) -> Node {
        let root = &self.program[self.program.root(krate)];
        let is_exported =
            |&id: &ItemId| self.live.items.contains(&id) && self.macro_path(id).is_some();
        let names = (root.bindings.iter())
            .filter(|(name, ids)| is_attribute(name) && ids.iter().any(is_exported));
        let names = names.map(|(name, _)| format_ident!("{name}")).sorted();
        Node::Code(quote!(#(pub use crate::#names;)*))
    }

    fn needs_wrapper(&self, id: ItemId, name: &str) -> bool {
        let root = self.program.root(self.program.crate_of(id));
        let namesakes = |namespace| self.resolver.in_module(root, name, namespace, Some(root));
        self.program[id].origin.module != root
            || self.resolver.prelude(root, name).is_some()
            || !namesakes(Namespace::Type).is_empty()
            || !namesakes(Namespace::Value).is_empty()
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
            let rules =
                configure::rules(self.program, paths.krate(), syntax.mac.tokens.clone()).tokens;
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
        let rules = self.program.macro_rules(id);
        let callers = self.live.callers.get(&id).into_iter().flatten();
        let mut crates = callers.map(|(module, _)| self.program[*module].krate);
        let is_crate = |tokens: &[TokenTree], at| tokens.is_word(at, "crate") && tokens.len() > 1;
        !crates.all_equal() && rules.is_some_and(|it| any(it.tokens(), is_crate))
    }

    pub(super) fn calls_shared_macro(&self, module: ModuleId) -> bool {
        let mut macros = self.live.callers.iter();
        macros.any(|(&id, callers)| callers.iter().any(|(m, _)| *m == module) && self.is_shared(id))
    }
}
