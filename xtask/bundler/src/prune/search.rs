//! Following names from what runs to everything that it needs.

use std::collections::{HashMap, HashSet};

use anyhow::Result;
use syn::visit::Visit;

use super::blocks::{self, Role};
use super::header::Wanted;
use super::members::Uses;
use super::templates::Templates;
use super::{Kept, Live, Piece, Pruner};
use crate::model::graph::BINARY;
use crate::model::program::{ItemId, Kind, ModuleId, Program};
use crate::model::resolution::{Namespace, Resolution, Target};
use crate::read::names::Mentions;

/// How much a piece of code keeps. The less rustc has told of it, the more.
#[derive(Clone, Copy, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub enum Reach {
    /// Code that runs keeps only the functions that rustc has it call.
    Called,
    /// Code that is only compiled keeps the functions that it names; rustc will miss an impl.
    Named,
    /// Code that another build may compile differently keeps everything that it could mean.
    Possible,
}

/// What has happened to a piece, so that its needs have to be looked at.
#[derive(Clone, Copy, PartialEq)]
pub enum Change {
    BecameLive,
    GotItsBody,
    BecameExposed,
}

pub struct Search<'s, 'p, 'a> {
    pub pruner: &'s Pruner<'p, 'a>,
    pub kept: &'s Kept,
    pub program: &'p Program<'a>,
    pub live: Live,
    /// That of the code whose needs are being kept.
    pub reach: Reach,
    /// The live pieces that another build may use in any way.
    pub exposed: HashSet<Piece>,
    /// The live functions whose bodies nothing needs so far.
    pub bodiless: HashSet<Piece>,
    pub unread: Vec<(Piece, Change)>,
    pub uses: Uses,
    /// The impls that the live ones in `implying` rely on.
    pub implied: Wanted,
    pub implying: HashSet<Piece>,
    /// What each macro's rules mention.
    pub bodies: HashMap<ItemId, Mentions>,
    pub templates: Templates,
}

impl<'s, 'p, 'a> Search<'s, 'p, 'a> {
    pub fn new(pruner: &'s Pruner<'p, 'a>, kept: &'s Kept) -> Self {
        Self {
            pruner,
            kept,
            program: pruner.program,
            live: Live::default(),
            reach: Reach::Named,
            exposed: HashSet::new(),
            bodiless: HashSet::new(),
            unread: Vec::new(),
            uses: Uses::default(),
            implied: Wanted::default(),
            implying: HashSet::new(),
            bodies: HashMap::new(),
            templates: Templates::default(),
        }
    }

    pub fn run(mut self) -> Result<Live> {
        let (program, pruner) = (self.program, self.pruner);
        let root = program.root(BINARY);
        self.live.crates.insert(BINARY);
        for main in (pruner.resolver).in_module(root, "main", Namespace::Value, Some(root)) {
            self.keep_found(&main);
        }
        for &piece in pruner.running.functions.keys() {
            self.keep(piece);
        }
        loop {
            for root in &pruner.roots {
                // An impl has to involve something of its own crate, so it waits until that is needed.
                if root.is_for_linker || self.live.crates.contains(&program.crate_of(root.id)) {
                    self.keep(Piece::Item(root.id));
                }
            }
            if self.unread.is_empty() {
                return Ok(self.live);
            }
            while let Some((piece, change)) = self.unread.pop() {
                self.read(piece, change)?;
            }
            self.keep_implementations();
            self.keep_members();
            self.keep_templates();
            if self.unread.is_empty() {
                self.keep_bodies();
            }
        }
    }

    pub fn is_live(&self, piece: Piece) -> bool {
        self.live.pieces.contains(&piece)
    }

    /// Whether the rest is known not to compile without `piece`.
    pub fn is_needed(&self, piece: Piece) -> bool {
        self.kept.needed.contains(&piece) || self.pruner.running.declarations.contains(&piece)
    }

    pub fn is_skipped(&self, piece: Piece) -> bool {
        self.pruner.builds.skip(self.program, piece)
    }

    /// Keeps `piece`, and what it stands in.
    pub fn keep(&mut self, piece: Piece) {
        if !self.live.pieces.insert(piece) {
            return;
        }
        self.unread.push((piece, Change::BecameLive));
        let Piece::Item(id) = piece else {
            return self.keep(Piece::Item(piece.item()));
        };
        self.live.items.insert(id);
        self.keep_module(self.program[id].origin.module);
        if let Some(call) = self.program.enclosing_call(id) {
            self.keep(Piece::Item(call));
        }
    }

    /// Keeps `piece` if it is within `reach`, and tells whether it is.
    pub fn keep_for(&mut self, piece: Piece, reach: Reach) -> bool {
        // A `const fn` may run in the compiler, which leaves no trace.
        let is_uncalled = reach == Reach::Called
            && (piece.function(self.program)).is_some_and(|it| it.signature.constness.is_none())
            && !(self.pruner.running.has(piece) || self.is_needed(piece) || self.is_skipped(piece));
        if is_uncalled {
            self.live.withheld.insert(piece);
            return false;
        }
        self.keep(piece);
        if reach == Reach::Possible && self.exposed.insert(piece) {
            self.unread.push((piece, Change::BecameExposed));
        }
        true
    }

    fn keep_module(&mut self, module: ModuleId) {
        self.live.crates.insert(self.program[module].krate);
        if let Some(declaration) = self.program[module].declaration {
            self.keep(Piece::Item(declaration));
        }
    }

    /// Keeps what the code being read has found, and the imports that led to it.
    pub fn keep_found(&mut self, found: &Resolution) -> bool {
        let reach = match found.via.iter().any(|&it| self.is_skipped(Piece::Item(it))) {
            true => Reach::Possible,
            false => self.reach,
        };
        match found.target {
            Target::Item(id) if !self.keep_for(Piece::Item(id), reach) => return false,
            Target::Module(module) => self.keep_module(module),
            _ => {}
        }
        for &step in &found.via {
            self.keep(Piece::Item(step));
        }
        true
    }

    /// Keeps what the live `piece` needs.
    fn read(&mut self, piece: Piece, change: Change) -> Result<()> {
        let (program, id) = (self.program, piece.item());
        if let Some(refusal) = program.refused_if_live.get(&id) {
            return Err(refusal.clone().into());
        }
        if piece == Piece::Item(id) && change == Change::BecameLive {
            self.keep_generated_with(id);
        }
        let is_exposed = change == Change::BecameExposed;
        let runs = self.pruner.running.has(piece);
        let is_unknown =
            self.kept.by_name || self.kept.doubted.contains(&piece) || self.is_skipped(piece);
        self.reach = match (is_unknown || is_exposed, runs) {
            (true, _) => Reach::Possible,
            (false, true) => Reach::Called,
            (false, false) => Reach::Named,
        };
        let is_bodiless = change == Change::BecameLive
            && !is_unknown
            && !self.exposed.contains(&piece)
            && self.may_be_empty(piece);
        if is_bodiless {
            self.bodiless.insert(piece);
        } else {
            self.bodiless.remove(&piece);
        }
        // An exposed function that runs has its body read anyway; its caller may use its types.
        let is_signature_enough = is_bodiless || (is_exposed && runs);
        let site = &program[id].origin;
        let mut mentions = Mentions::default();
        match (&program[id].kind, piece) {
            (_, Piece::Derive(..)) => {}
            (Kind::Plain(item), _)
                if is_signature_enough && let Some(function) = piece.function(program) =>
            {
                if let Piece::Member(..) = piece {
                    mentions = blocks::header_mentions(item);
                }
                mentions.visit_signature(function.signature);
            }
            (Kind::Plain(item), Piece::Member(_, at)) => {
                mentions = blocks::member_mentions(item, at)
            }
            (Kind::Plain(item), _) => {
                mentions = blocks::header_mentions(item);
                let role = self.pruner.blocks.get(&id).map(|block| &block.role);
                if let Some(Role::Implements(traits)) = role {
                    // That one impl is exposed says nothing about the trait's others.
                    let reach = std::mem::replace(&mut self.reach, Reach::Named);
                    traits.iter().for_each(|found| self.keep_use(site, found));
                    self.reach = reach;
                }
            }
            (Kind::Call(_, Some(expansion)), _) => {
                for found in &expansion.macros {
                    self.keep_macro(site, found);
                }
            }
            (Kind::Call(call, None), _) => mentions.visit_item_macro(call),
            (Kind::Module(declaration, _), _) => mentions.visit_item_mod(declaration),
            (Kind::Import(_, leaf), _) if program.enclosing_call(id).is_some() => {
                mentions.imports.push(leaf.clone())
            }
            // What it names may be unknown, but the modules on the way there must stay.
            (Kind::Import(_, leaf), _) if let Some(outer) = leaf.path.parent() => {
                for found in self.pruner.resolver.path(site, &outer, Namespace::Type) {
                    if found.item().is_none() {
                        self.keep_found(&found);
                    }
                }
            }
            _ => {}
        }
        self.keep_mentioned(site, mentions)
    }
}
