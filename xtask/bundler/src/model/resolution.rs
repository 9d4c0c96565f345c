//! What a name was found to mean.

use itertools::Itertools;

use super::program::{ItemId, ModuleId};

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum Namespace {
    Type,
    Value,
    Macro,
}

impl Namespace {
    pub const ALL: [Self; 3] = [Self::Type, Self::Value, Self::Macro];
}

#[derive(Clone, Copy, PartialEq)]
pub enum Target {
    Module(ModuleId),
    Item(ItemId),
    /// Something in the standard library.
    Standard,
    /// Something that an unexpanded macro or a glob of the standard library may provide.
    Unknown,
}

#[derive(Clone, PartialEq)]
pub struct Resolution {
    pub target: Target,
    /// The imports and modules that lead there.
    pub via: Vec<ItemId>,
    /// How many segments at the path's end are left over, as the `new` of `Grid::new` is.
    pub members: usize,
    /// The crate-wide name that the path starts from, which no longer exists in a bundle.
    pub prelude: Option<PreludeName>,
}

#[derive(Clone, PartialEq, Eq, PartialOrd, Ord)]
pub enum PreludeName {
    Crate(String),
    /// A `#[macro_use]` name, and the `Export` behind it.
    Macro(String, ItemId),
}

impl Resolution {
    pub fn to(target: Target) -> Self {
        Self {
            target,
            via: Vec::new(),
            members: 0,
            prelude: None,
        }
    }

    /// This resolution, reached by way of `earlier`.
    pub fn after(mut self, earlier: &Self) -> Self {
        self.via.extend(&earlier.via);
        self.prelude.clone_from(&earlier.prelude);
        self
    }

    /// One resolution for each answer among `all`, with every way to it that is not a detour.
    pub fn merged(mut all: Vec<Self>) -> Vec<Self> {
        for found in &mut all {
            found.via.sort();
            found.via.dedup();
        }
        if all.len() < 2 {
            return all;
        }
        let mut merged: Vec<Self> = Vec::new();
        for found in &all {
            let is_detour = all.iter().any(|other| {
                other.has_answer_of(found)
                    && other.via.len() < found.via.len()
                    && other.via.iter().all(|step| found.via.contains(step))
            });
            match merged.iter_mut().find(|other| other.has_answer_of(found)) {
                _ if is_detour => {}
                Some(other) => {
                    let ways = other.via.iter().merge(&found.via);
                    other.via = ways.dedup().copied().collect();
                }
                None => merged.push(found.clone()),
            }
        }
        merged
    }

    fn has_answer_of(&self, other: &Self) -> bool {
        (self.target, self.members, &self.prelude) == (other.target, other.members, &other.prelude)
    }

    pub fn item(&self) -> Option<ItemId> {
        match self.target {
            Target::Item(item) => Some(item),
            _ => None,
        }
    }

    pub fn is_bundled(&self) -> bool {
        matches!(self.target, Target::Module(_) | Target::Item(_))
    }
}
