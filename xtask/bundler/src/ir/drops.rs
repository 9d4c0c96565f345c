//! Telling the drops that only free memory from those that a program can notice.
//!
//! Editions drop temporaries at different points. For a `String` or a `Vec` nobody can tell.

use std::cell::RefCell;
use std::collections::HashMap;

use super::{Identity, Listing, StdNames, Symbol, words};

pub struct Drops<'l> {
    listing: &'l Listing,
    names: &'l StdNames,
    known: RefCell<HashMap<Identity<'l>, bool>>,
}

impl<'l> Drops<'l> {
    pub fn of(listing: &'l Listing, names: &'l StdNames) -> Self {
        Self {
            listing,
            names,
            known: RefCell::default(),
        }
    }

    /// Whether `function` drops a value, and that does nothing but free memory.
    pub fn only_frees(&self, function: Symbol<'l>) -> bool {
        let names = self.names;
        let is_followed = |it: Symbol| names.dropped_by(&it.path()) != Some(&names.io_error);
        let mut known = self.known.borrow_mut();
        *known.entry(function.identity()).or_insert_with(|| {
            let reached = || self.listing.reach([function], is_followed).into_iter();
            function.path().starts_with(&names.drop_glue) && reached().all(|it| self.is_plain(it))
        })
    }

    /// Whether `symbol`, which a drop leads to, does nothing noticeable of its own.
    fn is_plain(&self, symbol: Symbol) -> bool {
        let (names, path) = (self.names, symbol.path());
        let Some(dropped) = names.dropped_by(&path) else {
            return true;
        };
        let is_listed = |ty: &str| ty == names.io_error || names.plain_types.contains(ty);
        match symbol.definition {
            // What the value holds is dropped through a table, or where it cannot be seen.
            _ if dropped.contains("dyn ") => false,
            None => type_paths(dropped).all(is_listed),
            Some(_) => path.starts_with(&names.drop_glue) || is_listed(constructor(dropped)),
        }
    }
}

/// Every path in the type `ty`.
pub(super) fn type_paths(ty: &str) -> impl Iterator<Item = &str> {
    words(ty).filter(|word| word.contains("::"))
}

/// The type `ty` without its own generic arguments.
pub(super) fn constructor(ty: &str) -> &str {
    let mut depth = 0;
    for (at, character) in ty.char_indices().rev() {
        depth += i32::from(character == '>' && !ty[..at].ends_with('-'));
        depth -= i32::from(character == '<');
        if depth == 0 {
            return if character == '<' { &ty[..at] } else { ty };
        }
    }
    ty
}
