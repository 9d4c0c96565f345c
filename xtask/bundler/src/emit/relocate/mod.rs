//! Moving what is live of every crate into one crate.

mod homes;
mod imports;
mod macros;
mod paths;
mod reserved;

use anyhow::Result;
use itertools::Itertools;
use proc_macro2::{Span, TokenStream, TokenTree};
use quote::{ToTokens, format_ident, quote};

use self::homes::Homes;
use self::macros::Export;
use self::paths::Paths;
use crate::model::graph::{BINARY, CrateId};
use crate::model::program::{ItemId, Kind, ModuleId, Program};
use crate::model::tokens::{self, Tokens};
use crate::prune::Live;
use crate::read::configure::strip::is_cfg;
use crate::read::names::Resolver;

/// The inner attributes of a library's root that mean the same on a module.
const MODULE_ATTRIBUTES: &[&str] = &["allow", "cfg", "expect", "no_implicit_prelude"];

/// The whole bundle as tokens.
pub struct Relocated {
    /// The inner attributes of the file.
    pub attributes: Vec<Node>,
    pub parts: Vec<Part>,
}

/// What one crate contributes.
pub struct Part {
    pub krate: CrateId,
    pub nodes: Vec<Node>,
}

pub enum Node {
    Code(TokenStream),
    Module {
        /// What stands before the braces.
        head: TokenStream,
        /// A token of the module's own file, if it has one.
        file: Option<Span>,
        body: Vec<Node>,
    },
}

impl Relocated {
    /// Replaces each piece of code by what `change` makes of it, which is also told its crate.
    pub fn rewrite(&mut self, mut change: impl FnMut(TokenStream, CrateId) -> TokenStream) {
        for part in &mut self.parts {
            let mut nodes = part.nodes.iter_mut().rev().collect_vec();
            while let Some(node) = nodes.pop() {
                let code = match node {
                    Node::Code(code) => code,
                    Node::Module { head, body, .. } => {
                        nodes.extend(body.iter_mut().rev());
                        head
                    }
                };
                *code = change(std::mem::take(code), part.krate);
            }
        }
    }
    pub fn add_to_root(&mut self, node: Node) {
        let binary = self.parts.iter_mut().find(|part| part.krate == BINARY);
        binary.expect("the binary is always live").nodes.push(node);
    }
}

impl Part {
    /// Its nodes, each module before what it holds.
    pub fn all_nodes(&self) -> Vec<&Node> {
        let (mut all, mut pending) = (Vec::new(), self.nodes.iter().rev().collect_vec());
        while let Some(node) = pending.pop() {
            if let Node::Module { body, .. } = node {
                pending.extend(body.iter().rev());
            }
            all.push(node);
        }
        all
    }

    /// Its pieces of code, in order.
    pub fn code(&self) -> impl Iterator<Item = TokenStream> {
        let code = |(Node::Code(code) | Node::Module { head: code, .. }): &Node| code.clone();
        self.all_nodes().into_iter().map(code)
    }

    /// Calls `visit` at every token.
    pub fn walk(&self, visit: &mut impl FnMut(&[TokenTree], usize)) {
        for code in self.code() {
            tokens::walk(code, visit);
        }
    }
}

pub fn relocate(program: &Program, live: &Live) -> Result<Relocated> {
    let relocator = Relocator {
        program,
        live,
        resolver: Resolver::new(program),
        homes: Homes::choose(program, live),
    };
    let graph = program.graph;
    let order = |&it: &CrateId| (graph[it].owner, it != BINARY, &graph[it].name);
    let crates = live.crates.iter().copied().sorted_by_key(order);
    let mut parts: Vec<_> = crates.map(|krate| relocator.part(krate)).try_collect()?;
    // A `macro_rules!` reaches everything below it, so here the solution cannot come first.
    if relocator.shadows_a_macro(&parts[1..]) {
        parts.rotate_left(1);
    }
    Ok(Relocated {
        attributes: relocator.file_attributes(),
        parts,
    })
}

struct Relocator<'p, 'a> {
    program: &'p Program<'a>,
    live: &'p Live,
    resolver: Resolver<'p, 'a>,
    homes: Homes,
}

impl Relocator<'_, '_> {
    fn part(&self, krate: CrateId) -> Result<Part> {
        let root = self.program.root(krate);
        let (mut nodes, exports) = self.module(root)?;
        nodes.extend(exports.iter().map(Export::unwrap));
        if krate == BINARY {
            nodes.splice(..0, self.supplied_macro_uses());
        }
        if let Some(name) = self.homes.name(krate) {
            nodes.push(self.reimports(krate));
            let attributes = self.program[root].inner_attributes.iter();
            let kept =
                attributes.filter(|a| MODULE_ATTRIBUTES.iter().any(|name| a.path().is_ident(name)));
            let name = format_ident!("{name}");
            nodes = vec![Node::Module {
                head: quote!(pub mod #name),
                file: self.program[root].file,
                body: kept.map(code).chain(nodes).collect(),
            }];
        }
        Ok(Part { krate, nodes })
    }

    /// Each `#[macro_use]` of a judge's crate, which only the bundle's root can hold.
    fn supplied_macro_uses(&self) -> impl Iterator<Item = Node> {
        let (program, crates) = (self.program, self.live.crates.iter());
        let uses = crates.flat_map(|it| &program.crates[it].macro_uses);
        let uses = uses.filter(|it| program.graph[it.0].is_supplied).unique();
        uses.map(|(krate, listed)| {
            let listed = listed.as_ref().map(|it| format!("({})", it.join(", ")));
            let (listed, name) = (listed.unwrap_or_default(), &program.graph[*krate].name);
            let line = format!("#[macro_use{listed}] extern crate {name} as _;");
            Node::Code(program.sources.lex_generated(line).expect("valid tokens"))
        })
    }

    /// The live contents of `module`, and the macros in it that the crate's root has to name.
    fn module(&self, module: ModuleId) -> Result<(Vec<Node>, Vec<Export>)> {
        let mut prelude = self.prelude_imports(module);
        prelude.retain(|leaf| !self.is_present(module, leaf));
        let depth = Some(self.program.ancestors(module).count() - 1);
        let paths = Paths {
            relocator: self,
            module,
            is_shared: false,
            depth,
        };
        let items = self.live_items(&self.program[module].items);
        let use_groups = self.use_groups(&items);

        let mut nodes = vec![Node::Code(self.plain_use(&prelude))];
        let mut exports = Vec::new();
        for id in items {
            match &self.program[id].kind {
                Kind::Plain(item) => {
                    let item = self.live.part_of(id, item);
                    nodes.push(Node::Code(paths.rewrite(item)));
                }
                Kind::Call(call, _) => {
                    nodes.push(Node::Code(paths.rewrite(call.to_token_stream())))
                }
                Kind::Import(..) => {
                    for group in use_groups.iter().filter(|it| it.place == id) {
                        nodes.push(Node::Code(self.use_statement(group, &paths)));
                    }
                }
                Kind::MacroRules(rules) => {
                    nodes.extend(self.macro_rules(id, rules, &paths, &mut exports)?)
                }
                Kind::Module(declaration, child) => {
                    let (attrs, vis) = (&declaration.attrs, &declaration.vis);
                    let (mod_token, ident) = (declaration.mod_token, &declaration.ident);
                    let (body, inner_exports) = self.module(*child)?;
                    let inner_attributes = &self.program[*child].inner_attributes;
                    nodes.push(Node::Module {
                        head: paths.rewrite(quote!(#(#attrs)* #vis #mod_token #ident)),
                        file: self.program[*child].file,
                        body: inner_attributes.iter().map(code).chain(body).collect(),
                    });
                    for mut export in inner_exports {
                        let cfgs = attrs.iter().chain(inner_attributes).filter(|a| is_cfg(a));
                        export.cfgs.extend(cfgs.map(|cfg| syn::Attribute {
                            style: syn::AttrStyle::Outer,
                            ..cfg.clone()
                        }));
                        nodes.push(export.pass_up(ident));
                        exports.push(export);
                    }
                }
                Kind::Export(_) | Kind::ProcMacro(_) | Kind::Inlined(_) => {}
            }
        }
        Ok((nodes, exports))
    }

    fn live_items(&self, items: &[ItemId]) -> Vec<ItemId> {
        let written_out = |id: &ItemId| match &self.program[*id].kind {
            Kind::Inlined(expansion) => self.live_items(&expansion.items),
            _ => Vec::from_iter(self.live.items.get(id).copied()),
        };
        items.iter().flat_map(written_out).collect()
    }

    /// The binary's inner attributes, with the highest limits and all the features of any crate.
    fn file_attributes(&self) -> Vec<Node> {
        let of = |&krate: &CrateId| &self.program[self.program.root(krate)].inner_attributes;
        let all = || self.live.crates.iter().flat_map(of);
        let all_called = |name| all().filter(move |it| it.path().is_ident(name));
        let limit = |attribute: &&syn::Attribute| {
            let meta = tokens::list(attribute.meta.to_token_stream());
            meta.string(2)?.parse::<u64>().ok()
        };
        let merged = ["recursion_limit", "type_length_limit", "feature"];
        let is_merged = |it: &&syn::Attribute| merged.iter().any(|name| it.path().is_ident(name));
        let own = of(&BINARY).iter().filter(|it| !is_merged(it));
        let limits = (merged[..2].iter()).filter_map(|name| all_called(name).max_by_key(limit));
        let features = all_called(&merged[2]).unique_by(|it| it.to_token_stream().to_string());
        own.chain(limits).chain(features).map(code).collect()
    }

    /// Whether `libraries` call a macro that has the name of one of the binary's.
    fn shadows_a_macro(&self, libraries: &[Part]) -> bool {
        let (program, live) = (self.program, self.live.items.iter());
        let own = live.filter(|&&id| program.crate_of(id) == BINARY);
        let names = Vec::from_iter(own.filter_map(|&id| Some(&*program.macro_rules(id)?.name)));
        let is_clash = |tokens: &[TokenTree], at| {
            // `$name!(…)` may be any of them.
            let may_clash = tokens.is_any_word(at, &names) || tokens.follows(at, "$");
            may_clash && tokens.macro_call(at).is_some() && !tokens.follows(at, "::")
        };
        let mut code = libraries.iter().flat_map(Part::code);
        !names.is_empty() && code.any(|code| tokens::any(code, is_clash))
    }
}

fn code(syntax: &impl ToTokens) -> Node {
    Node::Code(syntax.to_token_stream())
}
