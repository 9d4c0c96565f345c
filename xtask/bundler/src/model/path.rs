//! Paths and `use` trees, reduced to their names.

use itertools::Itertools;
use proc_macro2::{Ident, Span};
use syn::UseTree;

use crate::model::graph::CrateId;
use crate::model::tokens::name;

/// Stands for `$crate` until the crate has its place in the bundle.
pub fn crate_marker(krate: CrateId, span: Span) -> Ident {
    Ident::new(&format!("__crate_{}", krate.0), span)
}

pub fn marked_crate(name: &str) -> Option<CrateId> {
    name.strip_prefix("__crate_")?.parse().ok().map(CrateId)
}

#[derive(Clone, Default, PartialEq, Eq, Hash)]
pub struct Path {
    /// Whether it starts with `::`.
    pub is_global: bool,
    pub segments: Vec<String>,
}

impl Path {
    pub fn single(name: impl Into<String>) -> Self {
        Self::default().join(name)
    }

    pub fn global(name: impl Into<String>) -> Self {
        let mut path = Self::single(name);
        path.is_global = true;
        path
    }

    pub fn first(&self) -> &str {
        self.segments.first().map_or("", String::as_str)
    }

    pub fn last(&self) -> &str {
        self.segments.last().map_or("", String::as_str)
    }

    /// The path without its last segment, if that leaves any.
    pub fn parent(&self) -> Option<Self> {
        let mut parent = self.clone();
        parent.segments.pop();
        (!parent.segments.is_empty()).then_some(parent)
    }

    pub fn join(&self, name: impl Into<String>) -> Self {
        let mut longer = self.clone();
        longer.segments.push(name.into());
        longer
    }
}

impl From<&syn::Path> for Path {
    fn from(path: &syn::Path) -> Self {
        Self {
            is_global: path.leading_colon.is_some(),
            segments: path.segments.iter().map(|s| name(&s.ident)).collect(),
        }
    }
}

/// One end of a `use` tree.
#[derive(Clone, PartialEq)]
pub struct UseLeaf {
    pub path: Path,
    /// The name that it binds; a glob has none.
    pub name: Option<String>,
    /// Whether it is written `{self}`, which imports no function or macro of that name.
    pub is_self: bool,
}

impl UseLeaf {
    pub fn named(path: Path, name: impl Into<String>) -> Self {
        Self {
            path,
            name: Some(name.into()),
            is_self: false,
        }
    }

    pub fn all_of(statement: &syn::ItemUse) -> Vec<Self> {
        let root = Path {
            is_global: statement.leading_colon.is_some(),
            segments: Vec::new(),
        };
        Self::below(&root, &statement.tree)
    }

    fn below(prefix: &Path, tree: &UseTree) -> Vec<Self> {
        let named = |ident: &Ident, alias: Option<&Ident>| {
            let is_self = ident == "self" && !prefix.segments.is_empty();
            let path = match is_self {
                true => prefix.clone(),
                false => prefix.join(name(ident)),
            };
            let mut leaf = Self::named(path.clone(), alias.map_or(path.last().into(), name));
            leaf.is_self = is_self;
            vec![leaf]
        };
        match tree {
            UseTree::Path(step) => Self::below(&prefix.join(name(&step.ident)), &step.tree),
            UseTree::Name(leaf) => named(&leaf.ident, None),
            UseTree::Rename(leaf) => named(&leaf.ident, Some(&leaf.rename)),
            UseTree::Glob(_) => vec![Self {
                path: prefix.clone(),
                name: None,
                is_self: false,
            }],
            UseTree::Group(group) => {
                let trees = group.items.iter();
                trees.flat_map(|tree| Self::below(prefix, tree)).collect()
            }
        }
    }

    /// The `use` tree that imports exactly `leaves`, with shared prefixes written once.
    pub fn tree(leaves: &[Self]) -> String {
        braced(leaves.iter().map(Self::steps).collect())
    }

    fn steps(&self) -> Vec<String> {
        let mut steps = self.path.segments.iter().map(|s| spelled(s)).collect_vec();
        if self.path.is_global {
            steps[0].insert_str(0, "::");
        }
        if self.is_self {
            steps.push("self".into());
        }
        match &self.name {
            None => steps.push("*".into()),
            Some(name) if name == self.path.last() => {}
            Some(name) => *steps.last_mut().expect("a path") += &format!(" as {}", spelled(name)),
        }
        steps
    }
}

fn braced(paths: Vec<Vec<String>>) -> String {
    let (ends, longer): (Vec<_>, Vec<_>) = paths.into_iter().partition(|path| path.len() == 1);
    let prefixes = longer.iter().map(|path| &path[0]).unique();
    let subtrees = prefixes.map(|prefix| {
        let below = longer.iter().filter(|path| path[0] == *prefix);
        let below = braced(below.map(|path| path[1..].to_vec()).collect());
        format!("{prefix}::{below}")
    });
    let branches = ends.into_iter().flatten().chain(subtrees).collect_vec();
    match &branches[..] {
        [only] if only != "self" && !only.starts_with("self as ") => only.clone(),
        _ => format!("{{{}}}", branches.join(", ")),
    }
}

/// `name` as source text, raw if it is a keyword in any edition.
pub fn spelled(name: &str) -> String {
    let is_special = ["_", "crate", "self", "super", "Self"].contains(&name);
    let is_keyword = name == "gen" || syn::parse_str::<Ident>(name).is_err();
    let prefix = if is_keyword && !is_special { "r#" } else { "" };
    format!("{prefix}{name}")
}
