//! Expanding macros.
//!
//! Procedural macros are replaced by their output, since a judge cannot run them. Calls of
//! `macro_rules!` macros are shorter than their output and stay as written, unless they would
//! mean something else in a bundle. Those that stand for items are always expanded on the side,
//! so that pruning knows what they define.

mod anonymous;
mod bodies;
mod callees;
mod calls;
mod fragments;
mod inlining;
mod macro_names;
mod procedural;
mod rules;
mod standard;

use std::collections::{BTreeSet, HashSet};

use anyhow::Result;
use itertools::Itertools;
use quote::ToTokens;
use syn::parse::Parser;
use syn::visit::Visit;

use self::callees::{Call, ExportedRules, Site};
use self::inlining::{calls_around, inline, is_expanded, is_printed, unseal};
use self::macro_names::MacroNames;
pub use self::procedural::entries::with_entries_written_out;
pub use self::rules::Match;
use self::rules::Surroundings;
use crate::model::graph::{CrateId, Owner};
use crate::model::program::{Expansion, ItemId, Kind, Origin, Program};
use crate::model::tokens::name;
use crate::model::traverse::{Nodes, each_word};
use crate::read::collect::{self, Collector};
use crate::read::configure::strip::is_off;
use crate::read::names::attributes::under;

/// Deeper calls count as not understood, which only costs room in the bundle.
const MAX_NESTING: usize = 512;

/// Expands one crate, as far as the crates loaded so far allow.
pub struct Expander {
    krate: CrateId,
    exported: ExportedRules,
    names: MacroNames,
    searched_macros: HashSet<ItemId>,
    tried_calls: HashSet<ItemId>,
    /// With whether the item was printed at the time.
    tried_bodies: HashSet<(ItemId, bool)>,
    tried_constants: HashSet<ItemId>,
    tried_procedural: HashSet<ItemId>,
    /// The dependencies that the crate or its expansions name.
    pub named_crates: BTreeSet<CrateId>,
}

impl Expander {
    pub fn new(krate: CrateId, named_crates: BTreeSet<CrateId>) -> Self {
        Self {
            krate,
            exported: ExportedRules::default(),
            names: MacroNames::default(),
            searched_macros: HashSet::new(),
            tried_calls: HashSet::new(),
            tried_bodies: HashSet::new(),
            tried_constants: HashSet::new(),
            tried_procedural: HashSet::new(),
            named_crates,
        }
    }

    /// Expands what can be, and tells whether that was anything. One expansion may define or
    /// import the macro that another call is waiting for, or name a crate that is not loaded yet.
    pub fn advance(&mut self, program: &mut Program) -> Result<bool> {
        if self.note_crates_named_by_macros(program) {
            return Ok(true);
        }
        let own = |&id: &ItemId| program.crate_of(id) == self.krate;
        let items = program.item_ids().filter(own).collect_vec();
        let mut has_changed = false;
        for &id in &items {
            if !self.tried_calls.contains(&id) && self.expand_call(program, id)? {
                has_changed = self.tried_calls.insert(id);
            }
        }
        if has_changed {
            return Ok(true);
        }
        if anonymous::is_worth_it(program, self.krate) {
            for &id in &items {
                has_changed |=
                    self.tried_constants.insert(id) && self.unwrap_constant(program, id)?;
            }
        }
        if has_changed {
            return Ok(true);
        }
        self.names.update(program, self.krate);
        for &id in &items {
            if self.tried_bodies.insert((id, is_printed(program, id)))
                && self.write_out(program, id)?
            {
                self.tried_procedural.remove(&id);
                has_changed = true;
            }
        }
        for &id in items.iter().filter(|_| !has_changed).collect_vec() {
            has_changed |=
                self.tried_procedural.insert(id) && self.expand_procedural(program, id)?;
        }
        if !has_changed {
            items.into_iter().for_each(|id| unseal(program, id));
        }
        Ok(has_changed)
    }

    /// Expands `id` if it is a call and its macro is known by now, and tells whether it was.
    fn expand_call(&mut self, program: &mut Program, id: ItemId) -> Result<bool> {
        let Kind::Call(syntax, None) = &program[id].kind else {
            return Ok(false);
        };
        let (site, call) = (Site::of(program, id, &self.exported), Call::of(&syntax.mac));
        let callees = site.callees(&call.path);
        let (mut items, mut needs_inlining) = (Vec::new(), false);
        if callees.is_empty() {
            let defined = match call.path.last() {
                "cfg_select" => standard::cfg_select(call.arguments.clone()),
                "thread_local" => Some(standard::thread_local(call.arguments.clone())),
                _ => return Ok(false),
            };
            let Some(Ok(parsed)) = defined.map(|it| collect::parse(site.configure(it).tokens))
            else {
                return Ok(true);
            };
            items = parsed.items;
        }
        if calls_around(program, id).count() > MAX_NESTING {
            return Ok(true);
        }
        for callee in &callees {
            let Some(matched) = Match::first(callee.rules.clone(), call.arguments.clone()) else {
                return Ok(true);
            };
            let Some((configured, cfg)) = site.expand(callee, &matched, &Surroundings::default())
            else {
                return Ok(true);
            };
            // Such as the samples that it was given for its tests.
            let drops_data = program.graph[self.krate].owner != Owner::ThirdParty
                && site.origin.call.is_none()
                && matched.drops_data();
            needs_inlining |= drops_data || site.is_settled_here(callee, &configured);
            let Ok(parsed) = collect::parse(configured.tokens) else {
                return Ok(true);
            };
            let cfg = syn::Attribute::parse_outer.parse2(cfg)?;
            if !is_off(&cfg) {
                items.extend(under(&cfg, parsed.items));
            }
        }
        let (macros, attributes) = (site.resolve(&call.path), syntax.attrs.clone());
        let (expansion, has_met_more) = self.enter(program, id, items, &attributes)?;
        // Its arms may hold modules in files, and few judges have it yet.
        if callees.is_empty() && call.path.last() == "cfg_select" {
            program[id].kind = Kind::Inlined(expansion);
            needs_inlining = true;
        } else if let Kind::Call(_, slot) = &mut program[id].kind {
            *slot = Some(Expansion {
                macros,
                ..expansion
            });
        }
        if needs_inlining || has_met_more {
            inline(program, id);
        }
        Ok(true)
    }

    /// Replaces `id` by the items in it if it is a `const _`, and tells whether it did.
    fn unwrap_constant(&mut self, program: &mut Program, id: ItemId) -> Result<bool> {
        let items = match &program[id].kind {
            Kind::Plain(item) if let syn::Item::Const(constant) = &**item => {
                anonymous::unwrap(Site::of(program, id, &self.exported), constant)
            }
            _ => None,
        };
        let Some(items) = items else {
            return Ok(false);
        };
        self.replace(program, id, items).map(|()| true)
    }

    /// Writes out `id`, or the calls inside it, where they cannot stay; tells whether it did.
    fn write_out(&mut self, program: &mut Program, id: ItemId) -> Result<bool> {
        let site = Site::of(program, id, &self.exported);
        let is_printed = is_printed(program, id);
        let changed = match &program[id].kind {
            Kind::Plain(item) => bodies::write_out_calls(site, &mut self.names, item, is_printed),
            Kind::Call(call, _) if !is_expanded(&program[id].kind) => {
                let item = (**call).clone().into();
                bodies::write_out_calls(site, &mut self.names, &item, is_printed)
            }
            Kind::Call(call, _) if is_printed => {
                let (call, is_generated) = (Call::of(&call.mac), site.origin.call.is_some());
                let is_for_reading = program.graph[self.krate].owner != Owner::ThirdParty;
                if !(site.inspects_arguments(&call)
                    || (is_generated && is_for_reading && call.is_internal()))
                {
                    return Ok(false);
                }
                inline(program, id);
                return Ok(true);
            }
            _ => None,
        };
        let Some(changed) = changed else {
            return Ok(false);
        };
        self.note_named_crates(program, |it| it.visit_item(&changed));
        match (&mut program[id].kind, changed) {
            (Kind::Call(call, _), syn::Item::Macro(changed)) => **call = changed,
            (_, block @ syn::Item::ForeignMod(_)) => self.replace(program, id, vec![block])?,
            (kind, changed) => *kind = Kind::Plain(changed.into()),
        }
        inline(program, id);
        Ok(true)
    }

    /// Replaces `id` by what the procedural macros in it make of it, and tells whether it had any.
    fn expand_procedural(&mut self, program: &mut Program, id: ItemId) -> Result<bool> {
        let (names, mut is_named) = (&self.names.procedural, false);
        let see = &mut |word: &syn::Ident| is_named |= names.contains(&name(word));
        let code: &dyn ToTokens = match &program[id].kind {
            _ if names.is_empty() => return Ok(false),
            Kind::Plain(item) => {
                each_word(|it| it.visit_item(item), see);
                item
            }
            kind @ Kind::Call(call, _) if !is_expanded(kind) => {
                each_word(|it| it.visit_item_macro(call), see);
                call
            }
            _ => return Ok(false),
        };
        if !is_named {
            return Ok(false);
        }
        let items = match procedural::expand(program, id, code.to_token_stream()) {
            Ok(Some(items)) => items,
            Ok(None) => return Ok(false),
            Err(error) => {
                program.refused_if_live.insert(id, error.downcast()?);
                return Ok(false);
            }
        };
        self.replace(program, id, items).map(|()| true)
    }

    fn replace(&mut self, program: &mut Program, id: ItemId, items: Vec<syn::Item>) -> Result<()> {
        let (expansion, _) = self.enter(program, id, items, &[])?;
        program[id].kind = Kind::Inlined(expansion);
        inline(program, id);
        Ok(())
    }

    /// Enters `items` as the expansion of `id`, and tells whether they cannot stay inside a call.
    fn enter(
        &mut self,
        program: &mut Program,
        id: ItemId,
        items: Vec<syn::Item>,
        attributes: &[syn::Attribute],
    ) -> Result<(Expansion, bool)> {
        for item in &items {
            self.note_named_crates(program, |it| it.visit_item(item));
        }
        let origin = Origin {
            call: Some(id),
            ..program[id].origin.clone()
        };
        let mut collector = Collector::new(program, origin);
        let expansion = Expansion {
            items: collector.items(items, attributes)?,
            last_macro: collector.origin.last_macro,
            macros: Vec::new(),
        };
        self.named_crates.append(&mut collector.named_crates);
        Ok((expansion, collector.needs_inlining))
    }

    fn note_named_crates(&mut self, program: &Program, visit: impl FnOnce(&mut Nodes)) {
        collect::note_named_crates(&program.graph[self.krate], &mut self.named_crates, visit);
    }

    /// Notes the dependencies that only other crates' macros name, since those expand here, and
    /// tells whether there are new ones.
    fn note_crates_named_by_macros(&mut self, program: &Program) -> bool {
        let known = self.named_crates.len();
        for id in program.item_ids() {
            if let Kind::MacroRules(rules) = &program[id].kind
                && rules.is_exported
                && self.searched_macros.insert(id)
                && program.graph.reaches(self.krate, program.crate_of(id))
            {
                self.note_named_crates(program, |it| it.visit_macro(&rules.syntax.mac));
            }
        }
        self.named_crates.len() > known
    }
}
