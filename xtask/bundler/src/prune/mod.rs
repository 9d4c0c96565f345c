//! Finding what a bundle needs.
//!
//! That a bundle still compiles without an item proves nothing: a missing constant turns a pattern
//! into a binding, and a missing method lets another take its place. So an item goes only if no
//! live code could mean it, and whatever is not understood stays.

mod blocks;
mod gates;
mod members;
mod references;
mod roots;
mod standard;
mod templates;

use std::collections::{BTreeMap, BTreeSet, HashMap, HashSet};
use std::path::Path;
use std::rc::Rc;

use anyhow::Result;
use quote::{ToTokens, quote};

pub use self::blocks::with_members;
use self::blocks::{Block, Role};
pub use self::templates::without_templates;
use self::templates::{Extent, Piece, Templates};
use crate::model::graph::{BINARY, CrateId, Owner};
use crate::model::program::{ItemId, Kind, ModuleId, Program};
use crate::model::resolution::{Namespace, PreludeName, Resolution, Target};
use crate::read::names::Resolver;
use crate::read::names::{MemberUse, Mentions};

/// What stays.
#[derive(Default)]
pub struct Live {
    pub crates: BTreeSet<CrateId>,
    pub items: HashSet<ItemId>,
    /// Members of traits and impls, by position.
    pub members: HashSet<(ItemId, usize)>,
    /// What can go from the rules of each macro.
    pub cuts: HashMap<ItemId, Vec<Extent>>,
    /// The crate-wide names that each module uses.
    pub prelude_names: HashMap<ModuleId, BTreeSet<PreludeName>>,
    /// The modules and files in which each macro is expanded.
    pub callers: HashMap<ItemId, BTreeSet<(ModuleId, Rc<Path>)>>,
}

pub fn find_live(program: &Program) -> Result<Live> {
    let blocks = Block::all(program);
    let mut search = Search {
        program,
        resolver: Resolver::new(program),
        blocks: &blocks,
        live: Live::default(),
        unread: Vec::new(),
        uses: members::Uses::default(),
        bodies: HashMap::new(),
        templates: Templates::default(),
        dormant_roots: Vec::new(),
    };
    search.keep_roots();
    while !search.unread.is_empty() {
        while let Some((id, member)) = search.unread.pop() {
            search.read(id, member)?;
        }
        search.wake_roots();
        search.keep_members();
        search.keep_templates();
    }
    Ok(search.live)
}

struct Search<'p, 'a> {
    program: &'p Program<'a>,
    resolver: Resolver<'p, 'a>,
    blocks: &'p BTreeMap<ItemId, Block>,
    live: Live,
    /// Live items, or members of them, whose own needs have not been looked at.
    unread: Vec<Piece>,
    uses: members::Uses,
    /// What each macro's rules mention.
    bodies: HashMap<ItemId, Mentions>,
    templates: Templates,
    dormant_roots: Vec<ItemId>,
}

impl Search<'_, '_> {
    fn keep_roots(&mut self) {
        let program = self.program;
        self.live.crates.insert(BINARY);
        let main = self.resolver.in_module(
            program.root(BINARY),
            "main",
            Namespace::Value,
            Some(program.root(BINARY)),
        );
        main.iter().for_each(|found| self.keep_way(found));
        for id in program.item_ids() {
            match &program[id].kind {
                Kind::Call(_, None) => self.keep(id),
                Kind::Plain(item) if roots::is_root(item) => {
                    let is_foreign = program.graph[program.crate_of(id)].owner == Owner::ThirdParty;
                    if is_foreign && !roots::has_linker_attribute(item) {
                        self.dormant_roots.push(id);
                    } else {
                        self.keep(id);
                    }
                }
                _ => {}
            }
        }
    }

    /// An impl has to involve something of its own crate, so it waits until that crate is needed.
    fn wake_roots(&mut self) {
        let is_needed = |id: &mut ItemId| self.live.crates.contains(&self.program.crate_of(*id));
        let woken: Vec<_> = self.dormant_roots.extract_if(.., is_needed).collect();
        woken.into_iter().for_each(|id| self.keep(id));
    }

    fn keep(&mut self, id: ItemId) {
        if self.live.items.insert(id) {
            self.unread.push((id, None));
            self.keep_module(self.program[id].origin.module);
            if let Some(call) = self.program.enclosing_call(id) {
                self.keep(call);
            }
        }
    }

    fn keep_member(&mut self, id: ItemId, position: usize) {
        if self.live.members.insert((id, position)) {
            self.unread.push((id, Some(position)));
            self.keep(id);
        }
    }

    fn keep_module(&mut self, module: ModuleId) {
        self.live.crates.insert(self.program[module].krate);
        if let Some(declaration) = self.program[module].declaration {
            self.keep(declaration);
        }
    }

    /// Keeps what was found, and the imports that led to it.
    fn keep_way(&mut self, found: &Resolution) {
        found.via.iter().for_each(|&step| self.keep(step));
        match found.target {
            Target::Item(id) => self.keep(id),
            Target::Module(module) => self.keep_module(module),
            Target::Standard | Target::Unknown => {}
        }
    }

    /// The pieces that the macro call behind the live item `id` generates along with it.
    fn generated_with(&self, id: ItemId) -> Vec<Piece> {
        let whole = |items: &[ItemId]| items.iter().map(|&id| (id, None)).collect();
        match &self.program[id].kind {
            Kind::Call(_, Some(expansion)) => whole(&expansion.items),
            _ if self.program.enclosing_call(id).is_none() => Vec::new(),
            Kind::Module(_, module) => whole(&self.program[*module].items),
            _ => {
                let members = self.blocks.get(&id).map_or(0, |block| block.members.len());
                (0..members).map(|position| (id, Some(position))).collect()
            }
        }
    }

    /// Keeps what the live item `id`, or one member of it, needs.
    fn read(&mut self, id: ItemId, member: Option<usize>) -> Result<()> {
        let program = self.program;
        if let Some(refusal) = program.refused_if_live.get(&id) {
            return Err(refusal.clone().into());
        }
        let site = &program[id].origin;
        if member.is_none() {
            self.generated_with(id)
                .into_iter()
                .for_each(|piece| self.keep_generated(piece));
        }
        let mentions = match (&program[id].kind, member) {
            (Kind::Plain(item), Some(position)) => {
                let own_name = &self.blocks[&id].members[position].name;
                let mut mentions = Mentions::of(blocks::member(item, position));
                mentions
                    .members
                    .remove(&(own_name.clone().unwrap_or_default(), MemberUse::Definition));
                // The bounds on a trait's associated type reach wherever that type does.
                mentions.tricks.hides_types |=
                    own_name.is_none() && matches!(**item, syn::Item::Trait(_));
                mentions.add(&Mentions::of(blocks::header(item)));
                mentions
            }
            (Kind::Plain(item), None) => {
                if let Some(Role::Implements(found)) = self.blocks.get(&id).map(|block| &block.role)
                {
                    found.iter().for_each(|found| self.keep_use(site, found));
                }
                Mentions::of(blocks::header(item))
            }
            (Kind::Call(_, Some(expansion)), _) => {
                for found in &expansion.macros {
                    self.keep_use(site, found);
                    self.note_caller(found, site);
                }
                return Ok(());
            }
            (Kind::Call(call, None), _) => Mentions::of(call.to_token_stream()),
            (Kind::Module(declaration, _), _) => {
                let attributes = &declaration.attrs;
                Mentions::of(quote!(#(#attributes)*))
            }
            (Kind::Import(_, leaf), _) if program.enclosing_call(id).is_some() => Mentions {
                imports: vec![leaf.clone()],
                ..Mentions::default()
            },
            (Kind::Import(_, leaf), _) => {
                // What it names may be unknown, but the modules on the way there must stay.
                let outer = leaf
                    .path
                    .parent()
                    .map(|path| self.resolver.path(site, &path, Namespace::Type));
                let modules = outer
                    .into_iter()
                    .flatten()
                    .filter(|found| found.item().is_none());
                modules.for_each(|found| self.keep_way(&found));
                return Ok(());
            }
            _ => return Ok(()),
        };
        let own_traits = match self.blocks.get(&id) {
            Some(block) if matches!(block.role, Role::Trait) => vec![id],
            other => other.map(Block::traits).unwrap_or_default(),
        };
        self.keep_mentioned(site, mentions, own_traits)
    }
}
