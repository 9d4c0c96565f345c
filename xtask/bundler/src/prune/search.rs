//! Following names from what runs to everything that it needs.

use std::collections::{HashMap, HashSet};

use anyhow::Result;
use syn::visit::Visit;

use super::blocks::{self, Role};
use super::header::Wanted;
use super::members::Uses;
use super::templates::Templates;
use super::{Live, Piece, Pruner, roots};
use crate::model::graph::BINARY;
use crate::model::program::{ItemId, Kind, ModuleId, Program};
use crate::model::resolution::{Namespace, Resolution, Target};
use crate::read::names::Mentions;

/// How much rustc has seen of a piece of code, and so how far the names in it count.
#[derive(Clone, Copy, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub enum Sight {
    /// It runs, so what it calls is known to run too.
    Traced,
    /// It is only compiled. It keeps the functions that it names; rustc will miss an impl.
    Checked,
    /// Another build may compile it differently. It keeps everything that it could mean.
    Unseen,
}

/// Why a piece is read.
#[derive(Clone, Copy, PartialEq)]
pub enum Reading {
    /// It has just become live.
    First,
    /// Its body stays after all.
    Whole,
    /// Unseen code may use it.
    Exposed,
}

pub struct Search<'s, 'p, 'a> {
    pub pruner: &'s Pruner<'p, 'a>,
    pub program: &'p Program<'a>,
    pub live: Live,
    /// That of the code whose needs are being kept.
    pub sight: Sight,
    /// The live pieces that unseen code may use.
    pub exposed: HashSet<Piece>,
    /// The live functions whose bodies nothing needs so far.
    pub bodiless: HashSet<Piece>,
    /// Live pieces whose own needs have not been looked at.
    pub unread: Vec<(Piece, Reading)>,
    pub uses: Uses,
    /// The impls that live ones rely on.
    pub implied: Wanted,
    /// What each macro's rules mention.
    pub bodies: HashMap<ItemId, Mentions>,
    pub templates: Templates,
}

impl<'s, 'p, 'a> Search<'s, 'p, 'a> {
    pub fn new(pruner: &'s Pruner<'p, 'a>) -> Self {
        Self {
            pruner,
            program: pruner.program,
            live: Live::default(),
            sight: Sight::Checked,
            exposed: HashSet::new(),
            bodiless: HashSet::new(),
            unread: Vec::new(),
            uses: Uses::default(),
            implied: Wanted::default(),
            bodies: HashMap::new(),
            templates: Templates::default(),
        }
    }

    pub fn run(mut self) -> Result<Live> {
        let program = self.program;
        let root = program.root(BINARY);
        self.live.crates.insert(BINARY);
        for main in self
            .pruner
            .resolver
            .in_module(root, "main", Namespace::Value, Some(root))
        {
            self.keep_found(&main);
        }
        self.pruner
            .evidence
            .running
            .iter()
            .for_each(|&piece| self.keep(piece));
        for (&id, block) in &self.pruner.blocks {
            if self.pruner.supplied.transforms(program, id) {
                (0..block.members.len()).for_each(|at| self.keep(Piece::Member(id, at)));
            }
        }
        let mut roots = roots::all(program);
        loop {
            // An impl has to involve something of its own crate, so it waits until that is needed.
            let is_due = |root: &mut roots::Root| {
                root.is_for_linker || self.live.crates.contains(&program.crate_of(root.id))
            };
            for root in Vec::from_iter(roots.extract_if(.., is_due)) {
                self.keep(Piece::Item(root.id));
            }
            if self.unread.is_empty() {
                return Ok(self.live);
            }
            while let Some((piece, why)) = self.unread.pop() {
                self.read(piece, why)?;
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

    /// Keeps `piece`, and what it stands in.
    pub fn keep(&mut self, piece: Piece) {
        if !self.live.pieces.insert(piece) {
            return;
        }
        self.unread.push((piece, Reading::First));
        let Piece::Item(id) = piece else {
            return self.keep(Piece::Item(piece.item()));
        };
        self.live.items.insert(id);
        self.keep_module(self.program[id].origin.module);
        if let Some(call) = self.program.enclosing_call(id) {
            self.keep(Piece::Item(call));
        }
    }

    /// Keeps `piece` for code of `sight`, unless that is known not to call it. Tells whether it did.
    pub fn keep_for(&mut self, piece: Piece, sight: Sight) -> bool {
        let evidence = &self.pruner.evidence;
        // A `const fn` may run in the compiler, which leaves no trace.
        let is_traceable = piece
            .signature(self.program)
            .is_some_and(|it| it.constness.is_none());
        let is_uncalled = sight == Sight::Traced
            && is_traceable
            && !evidence.running.contains(&piece)
            && !evidence.needed.contains(&piece)
            && !evidence.is_off(self.program, piece);
        if is_uncalled {
            self.live.withheld.insert(piece);
            return false;
        }
        self.keep(piece);
        if sight == Sight::Unseen && self.exposed.insert(piece) {
            self.unread.push((piece, Reading::Exposed));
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
        let is_off = |&step: &ItemId| self.pruner.evidence.is_off(self.program, Piece::Item(step));
        let sight = if found.via.iter().any(is_off) {
            Sight::Unseen
        } else {
            self.sight
        };
        match found.target {
            Target::Item(id) if !self.keep_for(Piece::Item(id), sight) => return false,
            Target::Module(module) => self.keep_module(module),
            _ => {}
        }
        found
            .via
            .iter()
            .for_each(|&step| self.keep(Piece::Item(step)));
        true
    }

    /// Keeps what the live `piece` needs.
    fn read(&mut self, piece: Piece, why: Reading) -> Result<()> {
        let (program, evidence, id) = (self.program, &self.pruner.evidence, piece.item());
        if let Some(refusal) = program.refused_if_live.get(&id) {
            return Err(refusal.clone().into());
        }
        if piece == Piece::Item(id) && why == Reading::First {
            self.keep_generated_with(id);
        }
        let is_exposed = why == Reading::Exposed;
        let runs = evidence.running.contains(&piece);
        let is_unseen = !evidence.is_trusted
            || evidence.doubted.contains(&piece)
            || evidence.is_off(program, piece);
        self.sight = match (is_unseen || is_exposed, runs) {
            (true, _) => Sight::Unseen,
            (false, true) => Sight::Traced,
            (false, false) => Sight::Checked,
        };
        let is_bodiless = why == Reading::First
            && !is_unseen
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
                if let Some(signature) =
                    piece.signature(program).filter(|_| is_signature_enough) =>
            {
                if let Piece::Member(..) = piece {
                    mentions = blocks::header_mentions(item);
                }
                mentions.visit_signature(signature);
            }
            (Kind::Plain(item), Piece::Member(_, at)) => {
                mentions = blocks::member_mentions(item, at)
            }
            (Kind::Plain(item), _) => {
                mentions = blocks::header_mentions(item);
                if let Some(Role::Implements(traits)) =
                    self.pruner.blocks.get(&id).map(|block| &block.role)
                {
                    // That one impl is exposed says nothing about the trait's others.
                    let sight = std::mem::replace(&mut self.sight, Sight::Checked);
                    traits.iter().for_each(|found| self.keep_use(site, found));
                    self.sight = sight;
                }
            }
            (Kind::Call(_, Some(expansion)), _) => {
                for found in &expansion.macros {
                    self.keep_use(site, found);
                    self.note_caller(found, site);
                }
            }
            (Kind::Call(call, None), _) => mentions.visit_item_macro(call),
            (Kind::Module(declaration, _), _) => declaration
                .attrs
                .iter()
                .for_each(|it| mentions.visit_attribute(it)),
            (Kind::Import(_, leaf), _) if program.enclosing_call(id).is_some() => {
                mentions.imports.push(leaf.clone())
            }
            (Kind::Import(_, leaf), _) => {
                // What it names may be unknown, but the modules on the way there must stay.
                let outer = leaf
                    .path
                    .parent()
                    .map(|path| self.pruner.resolver.path(site, &path, Namespace::Type));
                for module in outer
                    .iter()
                    .flatten()
                    .filter(|found| found.item().is_none())
                {
                    self.keep_found(module);
                }
            }
            _ => {}
        }
        self.keep_mentioned(site, mentions)
    }
}
