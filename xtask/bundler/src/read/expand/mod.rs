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
mod items;
mod macro_names;
mod procedural;
mod rules;

use std::collections::{BTreeSet, HashSet};

use anyhow::Result;
use itertools::Itertools;
use quote::ToTokens;
use syn::visit::Visit;

use self::callees::{Call, ExportedRules, Site};
use self::inlining::{calls_around, inline, is_expanded, is_printed, unseal};
use self::macro_names::MacroNames;
pub use self::procedural::entries::with_entries_written_out;
use crate::model::graph::{CrateId, Owner};
use crate::model::program::{Expansion, ItemId, Kind, Program};
use crate::model::tokens::name;
use crate::model::traverse::{Nodes, each_word};
use crate::read::collect::{self, Collector};

/// Deeper calls count as not understood, which only costs room in the bundle.
const MAX_NESTING: usize = 512;

/// What is done to an item once.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Step {
    NoteCrates,
    ExpandCall,
    UnwrapConstant,
    WriteOut { is_printed: bool },
    ExpandProcedural,
}

/// Expands one crate, as far as the crates loaded so far allow.
pub struct Expander {
    krate: CrateId,
    exported: ExportedRules,
    names: MacroNames,
    done: HashSet<(Step, ItemId)>,
    /// The dependencies that the crate or its expansions name.
    pub named_crates: BTreeSet<CrateId>,
}

impl Expander {
    pub fn new(krate: CrateId, named_crates: BTreeSet<CrateId>) -> Self {
        Self {
            krate,
            exported: ExportedRules::default(),
            names: MacroNames::default(),
            done: HashSet::new(),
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
            let is_call = matches!(program[id].kind, Kind::Call(_, None));
            let step = (Step::ExpandCall, id);
            if is_call && !self.done.contains(&step) && self.expand_call(program, id)? {
                has_changed = self.done.insert(step);
            }
        }
        if !has_changed && anonymous::is_worth_it(program, self.krate) {
            for &id in &items {
                has_changed |= self.done.insert((Step::UnwrapConstant, id))
                    && self.unwrap_constant(program, id)?;
            }
        }
        if has_changed {
            return Ok(true);
        }
        self.names.update(program, self.krate);
        for &id in &items {
            let is_printed = is_printed(program, id);
            if self.done.insert((Step::WriteOut { is_printed }, id))
                && self.write_out(program, id)?
            {
                self.done.remove(&(Step::ExpandProcedural, id));
                has_changed = true;
            }
        }
        if !has_changed && !self.names.procedural.is_empty() {
            for &id in &items {
                has_changed |= self.done.insert((Step::ExpandProcedural, id))
                    && self.expand_procedural(program, id)?;
            }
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
        if callees.is_empty() && !items::STANDARD.contains(&call.path.last()) {
            return Ok(false);
        }
        let is_shallow = calls_around(program, id).count() <= MAX_NESTING;
        let Some(Some((items, has_to_go))) = is_shallow.then(|| items::of(&site, &call, &callees))
        else {
            return Ok(true);
        };
        let (macros, attributes) = (site.resolve(&call.path), syntax.attrs.clone());
        let (mut expansion, has_met_more) = self.enter(program, id, items, &attributes)?;
        if callees.is_empty() && has_to_go {
            program[id].kind = Kind::Inlined(expansion);
        } else if let Kind::Call(_, slot) = &mut program[id].kind {
            expansion.macros = macros;
            *slot = Some(expansion);
        }
        if has_to_go || has_met_more {
            inline(program, id);
        }
        Ok(true)
    }

    /// Replaces `id` by the items in it if it is a `const _`, and tells whether it did.
    fn unwrap_constant(&mut self, program: &mut Program, id: ItemId) -> Result<bool> {
        if let Some(syn::Item::Const(constant)) = program.plain(id)
            && let Some(items) = anonymous::unwrap(Site::of(program, id, &self.exported), constant)
        {
            return self.replace(program, id, items).map(|()| true);
        }
        Ok(false)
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
        let site = Site::of(program, id, &self.exported);
        match procedural::expand(site, code.to_token_stream()) {
            Ok(Some(items)) => return self.replace(program, id, items).map(|()| true),
            Ok(None) => {}
            Err(error) => program.refused_if_live.extend([(id, error.downcast()?)]),
        }
        Ok(false)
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
        let mut origin = program[id].origin.clone();
        origin.call = Some(id);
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
            if let Some(rules) = program.macro_rules(id)
                && rules.is_exported
                && self.done.insert((Step::NoteCrates, id))
                && program.graph.reaches(self.krate, program.crate_of(id))
            {
                self.note_named_crates(program, |it| it.visit_macro(&rules.syntax.mac));
            }
        }
        self.named_crates.len() > known
    }
}
