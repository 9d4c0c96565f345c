//! Finding the procedural macros used in an item, and putting their output in their place.

mod conditional;
mod derive;
pub mod entries;
mod format;
mod functions;
mod hygiene;
mod layout;
mod recorder;

use anyhow::Result;
use itertools::Itertools;
use proc_macro2::{Span, TokenStream};
use quote::{ToTokens, quote};
use syn::parse::{Parse, Parser};
use syn::spanned::Spanned;
use syn::visit_mut::{self, VisitMut};
use syn::{Attribute, Stmt, parse_quote};

use super::callees::Site;
use super::fragments::unseal;
use crate::model::graph::Owner;
use crate::model::path::{Path, UseLeaf};
use crate::model::program::{Form, ItemId, Kind, ProcMacro};
use crate::model::resolution::{Namespace, Resolution};
use crate::read::collect;
use crate::read::configure::strip;
use crate::read::names::Mentions;
use crate::read::names::attributes::under;
use crate::text::as_written;

/// What becomes of the item at `site`, whose code is `tokens`, if it uses any procedural macro.
pub fn expand(mut site: Site, tokens: TokenStream) -> Result<Option<Vec<syn::Item>>> {
    site.imports = Mentions::of(tokens.clone()).imports;
    let mut expander = Expander {
        site,
        code: tokens.clone(),
        has_changed: false,
        failure: None,
    };
    let mut items = Vec::new();
    for item in expander.function_like(tokens)? {
        items.extend(expander.item(item)?);
    }
    Ok(expander.has_changed.then_some(items))
}

pub struct Expander<'p, 'a> {
    site: Site<'p, 'a>,
    /// The item as it was.
    code: TokenStream,
    has_changed: bool,
    /// The first error met by the visitor, whose methods cannot return one.
    failure: Option<anyhow::Error>,
}

impl<'p> Expander<'p, '_> {
    pub fn find(&self, path: &Path) -> Option<(ItemId, &'p ProcMacro)> {
        let found = self.site.resolve(path);
        let mut items = found.iter().filter_map(Resolution::item);
        items.find_map(|id| match &self.site.program()[id].kind {
            Kind::ProcMacro(offered) => Some((id, offered)),
            _ => None,
        })
    }

    /// The configured output of the macro `id`, used at `span`.
    pub fn run(
        &mut self,
        (id, offered): (ItemId, &ProcMacro),
        span: Span,
        arguments: TokenStream,
        input: TokenStream,
    ) -> Result<TokenStream> {
        let program = self.site.program();
        let text = |tokens| as_written(program.sources, unseal(tokens));
        let [home, user] = [program.crate_of(id), self.site.krate()].map(|it| &program.graph[it]);
        let (arguments, code) = (text(arguments), text(input.clone()));
        let output = offered.run(home, user, &arguments, &code, program.report);
        let output = output.and_then(|output| program.sources.lex_generated(output));
        let output = output.map_err(|error| self.cannot_expand(span, &format!("{error:#}")))?;
        let output = hygiene::kept_apart(output, input.clone(), &self.code);
        let repeated = match offered.form {
            Form::Derive { .. } => TokenStream::new(),
            _ => unseal(input),
        };
        let output = layout::laid_out(program.sources, output, &repeated);
        self.has_changed = true;
        Ok(self.site.configure(output).tokens)
    }

    /// The shortest `#[cfg]` for `predicate`, which is none if it always holds.
    pub fn cfg(&self, predicate: TokenStream) -> Vec<Attribute> {
        let cfg = self.site.configure(quote!(#[cfg(#predicate)]));
        (Attribute::parse_outer.parse2(cfg.tokens)).expect("an attribute or nothing")
    }

    pub fn cannot_expand(&self, span: Span, reason: &str) -> anyhow::Error {
        let problem = format!("this procedural macro cannot be expanded: {reason}");
        let (program, origin) = (self.site.program(), self.site.origin);
        let advice = match program.graph[self.site.krate()].owner {
            Owner::ThirdParty => {
                "turn off the crate's feature that brings it, or try `--judge-crates`"
            }
            _ => "write out the code that it generates",
        };
        program.refuse(origin, span, problem, advice).into()
    }

    pub fn parse(&self, tokens: TokenStream, span: Span) -> Result<Vec<syn::Item>> {
        let items = collect::parse(tokens).map(|syntax| syntax.items);
        items.map_err(|error| self.cannot_expand(span, &error.to_string()))
    }

    /// Expands the attribute macros and derives on `item` and on the items inside it.
    fn item(&mut self, mut item: syn::Item) -> Result<Vec<syn::Item>> {
        let Some(made) = self.attribute(&mut item)? else {
            let derived = derive::expand(self, &mut item)?;
            self.visit_item_mut(&mut item);
            let items = std::iter::once(item).chain(derived).collect();
            return self.failure.take().map_or(Ok(items), Err);
        };
        let expanded = made.into_iter().map(|item| self.item(item));
        expanded.flatten_ok().collect()
    }

    fn attribute(&mut self, item: &mut syn::Item) -> Result<Option<Vec<syn::Item>>> {
        if let Some(variants) = conditional::split(self, item) {
            return Ok(Some(variants));
        }
        let Some(attributes) = strip::attributes(item) else {
            return Ok(None);
        };
        let first = attributes.iter().enumerate().find_map(|(at, attribute)| {
            let found = self.find(&attribute.path().into())?;
            matches!(found.1.form, Form::Attribute).then_some((at, found))
        });
        let Some((at, found)) = first else {
            return Ok(None);
        };
        let attribute = attributes.remove(at);
        let cfgs = Vec::from_iter(attributes.extract_if(.., |it| strip::is_cfg(it)));
        let arguments = match &attribute.meta {
            syn::Meta::List(list) => list.tokens.clone(),
            _ => TokenStream::new(),
        };
        let span = attribute.span();
        let made = self.run(found, span, arguments, item.to_token_stream())?;
        let made = self.calls(made)?;
        Ok(Some(under(&cfgs, self.parse(made, span)?)))
    }

    /// Expands the attribute macros on `members`, which see a method as a function.
    fn methods<T: Parse + ToTokens>(&mut self, members: &mut Vec<T>) {
        for member in std::mem::take(members) {
            let uses_macro = |function: &syn::ItemFn| {
                let mut attributes = function.attrs.iter();
                attributes.any(|attribute| conditional::is_procedural(self, &attribute.meta))
            };
            let function = syn::parse2(member.to_token_stream()).ok();
            match function.filter(uses_macro).map(|it| self.item(it.into())) {
                Some(Ok(made)) => members.extend(made.iter().map(|item| parse_quote!(#item))),
                Some(Err(error)) => self.failure = self.failure.take().or(Some(error)),
                None => members.push(member),
            }
        }
    }

    fn statement(&mut self, statement: Stmt) -> Result<Vec<Stmt>> {
        let items = match statement {
            Stmt::Item(syn::Item::Use(import)) => self.without_macros(import)?,
            Stmt::Item(item) => self.item(item)?,
            mut other => {
                self.visit_stmt_mut(&mut other);
                return Ok(vec![other]);
            }
        };
        Ok(items.into_iter().map(Stmt::Item).collect())
    }

    /// A `use` in a block, less the procedural macros, which the bundle will not have.
    fn without_macros(&mut self, import: syn::ItemUse) -> Result<Vec<syn::Item>> {
        let is_only_macro = |leaf: &UseLeaf| {
            let is_no = |namespace| self.site.resolve_in(&leaf.path, namespace).is_empty();
            self.find(&leaf.path).is_some() && is_no(Namespace::Type) && is_no(Namespace::Value)
        };
        let leaves = UseLeaf::all_of(&import).into_iter();
        let (dropped, kept): (Vec<_>, Vec<_>) = leaves.partition(is_only_macro);
        if dropped.is_empty() {
            return Ok(vec![import.into()]);
        }
        self.has_changed = true;
        let tree = (self.site.program().sources).lex_generated(UseLeaf::tree(&kept))?;
        let (attrs, vis, use_token) = (import.attrs, import.vis, import.use_token);
        let rest = (!kept.is_empty()).then(|| parse_quote!(#(#attrs)* #vis #use_token #tree;));
        Ok(Vec::from_iter(rest))
    }
}

impl VisitMut for Expander<'_, '_> {
    fn visit_block_mut(&mut self, block: &mut syn::Block) {
        for statement in std::mem::take(&mut block.stmts) {
            match self.statement(statement) {
                Ok(statements) => block.stmts.extend(statements),
                Err(error) => self.failure = self.failure.take().or(Some(error)),
            }
        }
    }

    fn visit_item_impl_mut(&mut self, block: &mut syn::ItemImpl) {
        self.methods(&mut block.items);
        visit_mut::visit_item_impl_mut(self, block);
    }

    fn visit_item_trait_mut(&mut self, block: &mut syn::ItemTrait) {
        self.methods(&mut block.items);
        visit_mut::visit_item_trait_mut(self, block);
    }
}
