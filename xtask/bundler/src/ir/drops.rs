//! Telling the drops that only free memory from those that a program can notice.
//!
//! Editions drop temporaries at different points. For a `String` or a `Vec` nobody can tell.

use std::cell::RefCell;
use std::collections::HashMap;

use super::{Identity, Listing, Symbol};

const GLUE: &str = "core::ptr::drop_in_place";

/// The paths of the standard types whose own `Drop` does no more than free what they hold.
const PLAIN: &[&str] = &[
    "alloc::alloc::",
    "alloc::borrow::",
    "alloc::boxed::",
    "alloc::collections::",
    "alloc::raw_vec::",
    "alloc::string::",
    "alloc::vec::",
    "core::array::",
    "core::iter::",
    "core::option::",
    "core::result::",
    "hashbrown::",
    "std::collections::",
    INPUT_ERROR,
];

/// It may hold a `dyn Error`, but rustc too counts its drop as one that nobody notices.
const INPUT_ERROR: &str = "std::io::error::";

pub struct Drops<'l> {
    listing: &'l Listing,
    known: RefCell<HashMap<Identity<'l>, bool>>,
}

impl<'l> Drops<'l> {
    pub fn of(listing: &'l Listing) -> Self {
        Self {
            listing,
            known: RefCell::default(),
        }
    }

    /// Whether `function` drops a value, and that does nothing but free memory.
    pub fn only_frees(&self, function: Symbol<'l>) -> bool {
        let find_out = || {
            let is_followed = |symbol: Symbol| {
                !dropped_by(&symbol.path()).is_some_and(|ty| ty.starts_with(INPUT_ERROR))
            };
            let mut reached = self.listing.reach([function], is_followed).into_iter();
            function.path().starts_with(GLUE) && reached.all(is_plain)
        };
        function.name.contains("drop_in_place")
            && *self
                .known
                .borrow_mut()
                .entry(function.identity())
                .or_insert_with(find_out)
    }
}

/// Whether `symbol`, which a drop leads to, does nothing noticeable of its own.
fn is_plain(symbol: Symbol) -> bool {
    let path = symbol.path();
    let Some(dropped) = dropped_by(&path) else {
        return true;
    };
    let is_listed = |path: &str| PLAIN.iter().any(|start| path.starts_with(start));
    match symbol.definition {
        _ if dropped.starts_with(INPUT_ERROR) => true,
        // What the value holds is dropped through a table, or where it cannot be seen.
        _ if dropped.contains("dyn ") => false,
        None => {
            let words = dropped.split(|c: char| !c.is_alphanumeric() && c != '_' && c != ':');
            words.filter(|word| word.contains("::")).all(is_listed)
        }
        Some(_) => path.starts_with(GLUE) || is_listed(dropped.trim_start_matches('<')),
    }
}

/// The type that the function at `path` drops, if that is what it is for.
fn dropped_by(path: &str) -> Option<&str> {
    let by_glue = path
        .strip_prefix(GLUE)
        .map(|rest| rest.trim_start_matches([':', '<']));
    by_glue.or_else(|| {
        path.strip_suffix(" as core::ops::drop::Drop>::drop")?
            .strip_prefix('<')
    })
}
