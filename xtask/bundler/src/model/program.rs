//! Every crate of a bundle as modules and items: what the stages hand to each other.

use std::cell::RefCell;
use std::collections::{BTreeMap, BTreeSet, HashMap, HashSet};
use std::path::Path;
use std::rc::Rc;

use proc_macro2::{Span, TokenStream};

use crate::model::edition::{Edition, Migration};
use crate::model::folder::Folder;
use crate::model::graph::{Crate, CrateGraph, CrateId};
use crate::model::path::UseLeaf;
use crate::model::platforms::Platforms;
use crate::model::progress::Report;
use crate::model::refusal::Refusal;
use crate::model::resolution::Resolution;
use crate::model::sources::{Place, Sources};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct ModuleId(usize);

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct ItemId(usize);

pub struct Program<'a> {
    pub graph: &'a CrateGraph,
    pub sources: &'a Sources,
    pub edition: Edition,
    pub platforms: Platforms,
    pub report: Report<'a>,
    /// The names of the macros whose calls are all replaced by their expansions.
    pub written_out: BTreeSet<String>,
    /// The crates that code names; rustc ignores the other dependencies too.
    pub crates: BTreeMap<CrateId, LoadedCrate>,
    /// The judge's crates that code names. They are not loaded.
    pub named_supplied: BTreeSet<CrateId>,
    /// The items whose procedural macros cannot be expanded.
    pub refused_if_live: HashMap<ItemId, Refusal>,
    /// The rules of each exported macro, with the `cfg`s and `env!`s of the first crate to call it.
    pub first_callers_rules: RefCell<HashMap<ItemId, String>>,
    /// The built-in macros, such as `env`, in place of which a crate defines its own.
    pub hidden_builtins: RefCell<HashSet<(CrateId, String)>>,
    /// The environment variables whose `option_env!` is left to the judge's compiler.
    pub open_variables: RefCell<BTreeSet<String>>,
    modules: Vec<Module>,
    items: Vec<Item>,
}

pub struct LoadedCrate {
    pub root: ModuleId,
    /// The edits that bring its text to the bundle's edition.
    pub migration: Migration,
    /// The crate names that every module can use.
    pub prelude: HashMap<String, Extern>,
    /// Each `#[macro_use] extern crate`, with the names it lists, if it lists any.
    pub macro_uses: Vec<(CrateId, Option<Vec<String>>)>,
}

#[derive(Clone, PartialEq)]
pub enum Extern {
    Bundled(CrateId),
    /// A crate that comes with the compiler, or that the judge supplies.
    Standard(String),
}

impl Extern {
    pub fn of(graph: &CrateGraph, krate: CrateId) -> Self {
        match graph[krate].is_supplied {
            true => Self::Standard(graph[krate].name.clone()),
            false => Self::Bundled(krate),
        }
    }
}

#[derive(Default)]
pub struct Module {
    pub krate: CrateId,
    /// The `mod` item; a crate's root has none.
    pub declaration: Option<ItemId>,
    pub folder: Folder,
    pub inner_attributes: Vec<syn::Attribute>,
    /// A token of the module's own file, if it has one.
    pub file: Option<Span>,
    pub items: Vec<ItemId>,
    pub bindings: HashMap<String, Vec<ItemId>>,
    pub globs: Vec<ItemId>,
}

pub struct Item {
    pub kind: Kind,
    pub origin: Origin,
    /// The module outside which it is private.
    pub private_to: Option<ModuleId>,
}

/// The surroundings of an item.
#[derive(Clone)]
pub struct Origin {
    pub module: ModuleId,
    pub file: Rc<Path>,
    /// The last `macro_rules!` or macro call before it: the head of its textual scope.
    pub last_macro: Option<ItemId>,
    /// The macro call that generated it.
    pub call: Option<ItemId>,
    /// Whether a cfg left to the judge may remove it.
    pub is_conditional: bool,
}

pub enum Kind {
    /// A function, type, trait, impl, constant or `extern` block.
    Plain(Box<syn::Item>),
    Module(Box<syn::ItemMod>, ModuleId),
    /// One name or glob of a `use` or `extern crate`.
    Import(Rc<UseStatement>, UseLeaf),
    MacroRules(MacroRules),
    /// The name at a crate's root that `#[macro_export]` gives to this macro.
    Export(ItemId),
    ProcMacro(ProcMacro),
    /// A macro call that stays as written. Its expansion only tells what it defines and needs.
    Call(Box<syn::ItemMacro>, Option<Expansion>),
    /// Something that the bundle holds in expanded form.
    Inlined(Expansion),
}

/// What the imports of one `use` have in common.
pub struct UseStatement {
    pub attributes: Vec<syn::Attribute>,
    pub visibility: syn::Visibility,
    pub keyword: Span,
}

pub struct MacroRules {
    pub name: String,
    pub syntax: Box<syn::ItemMacro>,
    pub is_exported: bool,
}

impl MacroRules {
    pub fn tokens(&self) -> TokenStream {
        self.syntax.mac.tokens.clone()
    }

    /// From the brace before its rules to the one after them.
    pub fn span(&self) -> Span {
        self.syntax.mac.delimiter.span().join()
    }
}

pub struct ProcMacro {
    pub name: String,
    pub form: Form,
}

pub enum Form {
    Function,
    Attribute,
    Derive { helper_attributes: Vec<String> },
}

pub struct Expansion {
    pub items: Vec<ItemId>,
    /// The head of the textual scope after it.
    pub last_macro: Option<ItemId>,
    /// How the call found its macro.
    pub macros: Vec<Resolution>,
}

impl<'a> Program<'a> {
    pub fn new(
        graph: &'a CrateGraph,
        sources: &'a Sources,
        edition: Edition,
        platforms: &Platforms,
        report: Report<'a>,
    ) -> Self {
        Self {
            graph,
            sources,
            edition,
            platforms: platforms.clone(),
            report,
            written_out: BTreeSet::new(),
            crates: BTreeMap::new(),
            named_supplied: BTreeSet::new(),
            refused_if_live: HashMap::new(),
            first_callers_rules: RefCell::default(),
            hidden_builtins: RefCell::default(),
            open_variables: RefCell::default(),
            modules: Vec::new(),
            items: Vec::new(),
        }
    }

    pub fn add_module(&mut self, krate: CrateId, folder: Folder) -> ModuleId {
        self.modules.push(Module {
            krate,
            folder,
            ..Module::default()
        });
        ModuleId(self.modules.len() - 1)
    }

    pub fn add_item(&mut self, item: Item) -> ItemId {
        self.items.push(item);
        ItemId(self.items.len() - 1)
    }

    pub fn item_ids(&self) -> impl Iterator<Item = ItemId> + use<> {
        (0..self.items.len()).map(ItemId)
    }

    pub fn module_ids(&self) -> impl Iterator<Item = ModuleId> + use<> {
        (0..self.modules.len()).map(ModuleId)
    }

    /// Whether `krate` is the judge's and code may name it, as a procedural macro's output may any.
    pub fn may_name_supplied(&self, krate: CrateId) -> bool {
        let mut named = self.named_supplied.iter();
        self.graph[krate].is_supplied
            && named.any(|&it| it == krate || self.graph[it].is_proc_macro)
    }

    pub fn root(&self, krate: CrateId) -> ModuleId {
        self.crates[&krate].root
    }

    pub fn crate_of(&self, item: ItemId) -> CrateId {
        self[self[item].origin.module].krate
    }

    /// The syntax of `id`, if it is a function, type, trait, impl, constant or `extern` block.
    pub fn plain(&self, id: ItemId) -> Option<&syn::Item> {
        match &self[id].kind {
            Kind::Plain(item) => Some(item),
            _ => None,
        }
    }

    pub fn macro_rules(&self, id: ItemId) -> Option<&MacroRules> {
        match &self[id].kind {
            Kind::MacroRules(rules) => Some(rules),
            _ => None,
        }
    }

    pub fn import(&self, id: ItemId) -> Option<&UseLeaf> {
        match &self[id].kind {
            Kind::Import(_, leaf) => Some(leaf),
            _ => None,
        }
    }

    /// The crate whose package holds `place`, the innermost if packages nest.
    pub fn crate_at(&self, place: &Place) -> Option<&'a Crate> {
        let crates = self.crates.keys().map(|&id| &self.graph[id]);
        let holders = crates.filter(|krate| place.file.starts_with(krate.package_folder()));
        holders.max_by_key(|krate| krate.package_folder().components().count())
    }

    /// The crate in whose source `token` stands.
    pub fn writer_of(&self, token: Span) -> Option<&'a Crate> {
        self.crate_at(&self.sources.place(token)?)
    }

    /// Those of the crates whose code a bundle may hold.
    pub fn editions(&self) -> impl Iterator<Item = Edition> {
        let crates = self.crates.keys().map(|&id| &self.graph[id]);
        crates.filter(|it| !it.is_proc_macro).map(|it| it.edition)
    }

    /// Whether edition 2024's changes lie between one of the crates and the bundle.
    pub fn crosses_2024(&self) -> bool {
        let is_new = self.edition >= Edition::E2024;
        self.editions().any(|own| (own >= Edition::E2024) != is_new)
    }

    pub fn parent(&self, module: ModuleId) -> Option<ModuleId> {
        Some(self[self[module].declaration?].origin.module)
    }

    /// `module`, its parent, and so on up to its crate's root.
    pub fn ancestors(&self, module: ModuleId) -> impl Iterator<Item = ModuleId> {
        std::iter::successors(Some(module), |&module| self.parent(module))
    }

    /// The call that holds `item` unexpanded, so that the two stay or go together.
    pub fn enclosing_call(&self, item: ItemId) -> Option<ItemId> {
        let call = self[item].origin.call?;
        matches!(self[call].kind, Kind::Call(..)).then_some(call)
    }

    /// Refuses the code at `span`, which is part of something that stands at `origin`.
    pub fn refuse(&self, origin: &Origin, span: Span, problem: String, advice: &str) -> Refusal {
        let whole_file = || Place::new(&*origin.file, 1);
        let place = self.sources.place(span).unwrap_or_else(whole_file);
        self.graph[self[origin.module].krate].refuse(Some(place), problem, advice)
    }
}

index_by!(ModuleId => Program<'_>, modules: Module);
index_by!(ItemId => Program<'_>, items: Item);
