//! Finding what a bundle needs.
//!
//! rustc tells which functions are [`running`]. A [`search`] adds what those name: types,
//! constants, imports and macros. A function or an impl that never runs is left out even if its
//! name comes up, and put back if the bundle then fails to compile; see [`restore`].
//!
//! That a bundle still compiles proves nothing, since a missing method lets another take its
//! place. So the caller compares generated code, and can fall back on names alone. Code that these
//! [`builds`] do not compile, such as another target's, always keeps everything that it could name.

mod blocks;
mod builds;
mod derives;
mod empty;
mod generated;
mod header;
mod impls;
mod members;
mod piece;
mod prerequisites;
mod references;
mod restore;
mod roots;
mod running;
mod search;
mod standard;
mod supplied;
mod templates;

use std::collections::{BTreeMap, BTreeSet, HashMap, HashSet};
use std::path::Path;
use std::rc::Rc;

use anyhow::Result;
use proc_macro2::TokenStream;
use quote::ToTokens;

use self::blocks::Block;
use self::builds::Builds;
use self::impls::Implementation;
use self::piece::{Piece, Position};
pub use self::running::Instance;
use self::running::Running;
use self::search::Search;
use self::supplied::Supplied;
use self::templates::Extent;
pub use self::templates::without_templates;
use crate::model::graph::CrateId;
use crate::model::program::{ItemId, ModuleId, Program};
use crate::model::resolution::PreludeName;
use crate::read::names::Resolver;

/// What to keep besides the least. It holds only for the `Program` that it was found in.
#[derive(Clone, Default, PartialEq)]
pub struct Kept {
    /// Everything that is named, whether it runs or not.
    pub by_name: bool,
    /// What does not run, but is needed for the rest to compile.
    needed: HashSet<Piece>,
    /// What went wrong in a smaller bundle, and so keeps everything that it names.
    doubted: HashSet<Piece>,
}

impl Kept {
    pub fn by_name() -> Self {
        Self {
            by_name: true,
            ..Self::default()
        }
    }
}

/// What stays.
#[derive(Default)]
pub struct Live {
    pub crates: BTreeSet<CrateId>,
    pub items: HashSet<ItemId>,
    /// What can go from the rules of each macro.
    pub cuts: HashMap<ItemId, Vec<Extent>>,
    /// The crate-wide names that each module uses.
    pub prelude_names: HashMap<ModuleId, BTreeSet<PreludeName>>,
    /// The modules and files in which each macro is expanded.
    pub callers: HashMap<ItemId, BTreeSet<(ModuleId, Rc<Path>)>>,
    pieces: HashSet<Piece>,
    /// The braces of the functions that lose their bodies.
    emptied: HashSet<Position>,
    /// What names alone would have kept.
    withheld: BTreeSet<Piece>,
}

impl Live {
    /// The item `id`, whose syntax is `item`, with only its live members and derives.
    pub fn part_of(&self, id: ItemId, item: &syn::Item) -> TokenStream {
        let mut item = item.clone();
        let has = |piece| self.pieces.contains(&piece);
        blocks::retain_members(&mut item, |at| has(Piece::Member(id, at)));
        derives::retain(&mut item, |name| has(Piece::Derive(id, name)));
        item.into_token_stream()
    }
}

/// Prunes one program, as often as it takes.
pub struct Pruner<'p, 'a> {
    program: &'p Program<'a>,
    resolver: Resolver<'p, 'a>,
    blocks: BTreeMap<ItemId, Block>,
    implementations: Vec<Implementation>,
    /// What the macro calls in impls may define.
    generated: HashMap<Piece, generated::Names>,
    roots: Vec<roots::Root>,
    builds: Builds,
    running: Running,
    /// The constants by which rustc skips branches.
    switches: HashSet<ItemId>,
    may_empty: bool,
    supplied: Supplied,
}

impl<'p, 'a> Pruner<'p, 'a> {
    /// `instances` are those of some builds, and `cfgs` what `rustc --print cfg` says of each.
    /// If it `may_empty` them, the functions that do not run can lose their bodies.
    pub fn new(
        program: &'p Program<'a>,
        instances: &[Instance],
        cfgs: Vec<HashSet<String>>,
        may_empty: bool,
    ) -> Self {
        let resolver = Resolver::new(program);
        let blocks = Block::all(&resolver);
        let builds = Builds::new(program, cfgs);
        Self {
            implementations: Implementation::all(program, &blocks),
            generated: generated::all(&resolver, &blocks),
            roots: roots::all(program),
            running: Running::find(program, &blocks, &builds, instances),
            switches: builds::switches(program),
            supplied: Supplied::read(program),
            program,
            resolver,
            blocks,
            builds,
            may_empty,
        }
    }

    pub fn find_live(&self, kept: &Kept) -> Result<Live> {
        Search::new(self, kept).run()
    }
}
