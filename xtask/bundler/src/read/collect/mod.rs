//! Entering parsed items into their module.

mod bodies;
mod files;
mod macros;
mod modules;

use std::collections::BTreeSet;
use std::rc::Rc;

use anyhow::Result;
use syn::punctuated::Punctuated;
use syn::{Attribute, Token, Visibility};

pub use self::files::{note_named_crates, parse};
use crate::model::edition::Edition;
use crate::model::folder::Folder;
use crate::model::graph::CrateId;
use crate::model::path::{Path, UseLeaf, crate_marker};
use crate::model::program::{Extern, Item, ItemId, Kind, ModuleId, Origin, Program, UseStatement};
use crate::model::tokens::name;
use crate::read::configure::strip::{self, is_cfg};
use crate::read::names::attributes::{head, under};
use crate::read::names::bound_names;

/// Walks items in source order, which is what the scope of `macro_rules!` follows.
pub struct Collector<'p, 'a> {
    program: &'p mut Program<'a>,
    /// Where the next item stands.
    pub origin: Origin,
    folder: Folder,
    /// The dependencies whose names were seen.
    pub named_crates: BTreeSet<CrateId>,
    /// Whether something was met that cannot stay hidden inside a macro call.
    pub needs_inlining: bool,
}

impl<'p, 'a> Collector<'p, 'a> {
    pub fn new(program: &'p mut Program<'a>, origin: Origin) -> Self {
        Self {
            folder: program[origin.module].folder.clone(),
            program,
            origin,
            named_crates: BTreeSet::new(),
            needs_inlining: false,
        }
    }

    fn krate(&self) -> CrateId {
        self.program[self.origin.module].krate
    }

    pub fn crate_root(&mut self) -> Result<()> {
        let (mut syntax, file) = self.read(&self.origin.file.clone())?;
        if self.program.graph[self.krate()].edition == Edition::E2015 {
            // 2015 has this line unwritten, and paths from the root rely on it.
            let is_no_std = syntax.attrs.iter().any(|a| a.path().is_ident("no_std"));
            syntax.items.push(match is_no_std {
                true => syn::parse_str("extern crate core;")?,
                false => syn::parse_str("extern crate std;")?,
            });
        }
        let items = self.items(syntax.items, &[])?;
        let root = &mut self.program[self.origin.module];
        (root.items, root.inner_attributes, root.file) = (items, syntax.attrs, file);
        Ok(())
    }

    /// Enters `items`, each under the cfgs among `outer`, the attributes of what brought them.
    pub fn items(&mut self, items: Vec<syn::Item>, outer: &[Attribute]) -> Result<Vec<ItemId>> {
        let mut ids = Vec::new();
        for mut item in under(outer, items) {
            let was_conditional = self.origin.is_conditional;
            if let Some(attributes) = strip::attributes(&mut item) {
                self.origin.is_conditional |= attributes.iter().any(is_cfg);
            }
            ids.extend(match item {
                syn::Item::Mod(module) => self.module(module)?,
                syn::Item::Macro(item) => self.macro_item(item)?,
                syn::Item::Use(statement) => self.imports(statement),
                syn::Item::ExternCrate(statement) => vec![self.extern_crate(statement)],
                syn::Item::Const(wrapper) if let Some(impls) = wrapped_impls(&wrapper) => {
                    self.items(impls, &wrapper.attrs)?
                }
                plain => self.item_with_bodies(plain)?,
            });
            self.origin.is_conditional = was_conditional;
        }
        Ok(ids)
    }

    fn add(&mut self, kind: Kind, visibility: &Visibility) -> ItemId {
        self.program.add_item(Item {
            kind,
            origin: self.origin.clone(),
            private_to: self.private_to(visibility),
        })
    }

    fn bind(&mut self, name: String, id: ItemId) {
        let module = self.program[id].origin.module;
        let ids = self.program[module].bindings.entry(name).or_default();
        if !ids.contains(&id) {
            ids.push(id);
        }
    }

    fn plain(&mut self, item: syn::Item) -> ItemId {
        let visibility = head(&item).1.cloned();
        let visibility = visibility.unwrap_or(Visibility::Public(Default::default()));
        let names = bound_names(&item);
        let id = self.add(Kind::Plain(item.into()), &visibility);
        for (name, _) in names {
            self.bind(name, id);
        }
        id
    }

    fn imports(&mut self, statement: syn::ItemUse) -> Vec<ItemId> {
        let leaves = UseLeaf::all_of(&statement).into_iter();
        let statement = Rc::new(UseStatement {
            attributes: statement.attrs,
            visibility: statement.vis,
            keyword: statement.use_token.span,
        });
        leaves.map(|leaf| self.import(&statement, leaf)).collect()
    }

    fn import(&mut self, statement: &Rc<UseStatement>, leaf: UseLeaf) -> ItemId {
        let name = leaf.name.clone();
        // The module around a call imports the crates that it names, and that would collide.
        let externs = &self.program.graph[self.krate()].externs;
        let first = leaf.path.segments.first();
        self.needs_inlining |= first.is_some_and(|first| {
            externs.contains_key(first)
                && (leaf.path.segments.len() == 1 || name.as_ref() == Some(first))
        });
        let id = self.add(Kind::Import(statement.clone(), leaf), &statement.visibility);
        match name {
            Some(name) => self.bind(name, id),
            None => self.program[self.origin.module].globs.push(id),
        }
        id
    }

    /// An `extern crate` is an import that, at the root, also reaches every other module.
    fn extern_crate(&mut self, statement: syn::ItemExternCrate) -> ItemId {
        let (krate, original) = (self.krate(), name(&statement.ident));
        self.needs_inlining = true;
        let alias = name(
            statement
                .rename
                .as_ref()
                .map_or(&statement.ident, |it| &it.1),
        );
        let graph = self.program.graph;
        let dependency = graph[krate].externs.get(&original).copied();
        let dependency = dependency.or((original == "self").then_some(krate));
        let bundled = dependency.filter(|&it| !graph[it].is_supplied);
        let standard = match dependency {
            Some(dependency) => graph[dependency].name.clone(),
            None if original == "alloc" => "std".into(),
            None => original,
        };
        let (macro_uses, attributes): (Vec<_>, _) =
            (statement.attrs.into_iter()).partition(|a| a.path().is_ident("macro_use"));

        let loaded = self.program.crates.get_mut(&krate).expect("being loaded");
        // The real `std` can stand in for an `extern crate core as std`.
        if loaded.root == self.origin.module && (alias != "std" || bundled.is_some()) {
            let target = bundled.map_or(Extern::Standard(standard.clone()), Extern::Bundled);
            loaded.prelude.insert(alias.clone(), target);
        }
        if let Some(dependency) = dependency {
            let listed = macro_uses.iter().map(|it| (dependency, listed_macros(it)));
            loaded.macro_uses.extend(listed);
        }
        let path = match bundled {
            Some(it) => Path::single(crate_marker(it, statement.ident.span()).to_string()),
            None => Path::global(standard),
        };
        let statement = Rc::new(UseStatement {
            attributes,
            visibility: statement.vis,
            keyword: statement.extern_token.span,
        });
        self.import(&statement, UseLeaf::named(path, alias))
    }

    fn private_to(&self, visibility: &Visibility) -> Option<ModuleId> {
        let module = self.origin.module;
        match visibility {
            Visibility::Public(_) => None,
            Visibility::Inherited => Some(module),
            Visibility::Restricted(restriction) => {
                // The path names an ancestor, so its length alone tells which.
                let mut ancestors: Vec<_> = self.program.ancestors(module).collect();
                ancestors.reverse();
                let own = ancestors.len() - 1;
                let segments = Path::from(&*restriction.path).segments;
                let depth = segments.iter().fold(own, |depth, it| match it.as_str() {
                    "crate" => 0,
                    "self" => depth,
                    "super" => depth.saturating_sub(1),
                    _ => depth + 1,
                });
                Some(ancestors[depth.min(own)])
            }
        }
    }
}

/// The impls of a `const _: () = { … };` that holds nothing else, which mean the same outside it.
fn wrapped_impls(wrapper: &syn::ItemConst) -> Option<Vec<syn::Item>> {
    let (true, syn::Expr::Block(body)) = (wrapper.ident == "_", &*wrapper.expr) else {
        return None;
    };
    let unwrap = |statement: &syn::Stmt| match statement {
        syn::Stmt::Item(item @ syn::Item::Impl(_)) => Some(item.clone()),
        _ => None,
    };
    body.block.stmts.iter().map(unwrap).collect()
}

fn listed_macros(macro_use: &Attribute) -> Option<Vec<String>> {
    let list = macro_use.parse_args_with(Punctuated::<syn::Ident, Token![,]>::parse_terminated);
    Some(list.ok()?.iter().map(name).collect())
}
