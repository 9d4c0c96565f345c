//! Telling the drops that only free memory from those that a program can notice.
//!
//! Editions drop temporaries at different points. For a `String` or a `Vec` nobody can tell.

use std::cell::{OnceCell, RefCell};
use std::collections::HashMap;

use super::{Identity, Listing, StdNames, Symbol, words};

pub struct Drops<'l> {
    listing: &'l Listing,
    names: &'l StdNames,
    known: RefCell<HashMap<Identity<'l>, bool>>,
    are_errors_plain: OnceCell<bool>,
}

impl<'l> Drops<'l> {
    pub fn of(listing: &'l Listing, names: &'l StdNames) -> Self {
        Self {
            listing,
            names,
            known: RefCell::default(),
            are_errors_plain: OnceCell::new(),
        }
    }

    /// Whether `function` drops a value, and that does nothing but free memory.
    pub fn only_frees(&self, function: Symbol<'l>) -> bool {
        let mut known = self.known.borrow_mut();
        *known.entry(function.identity()).or_insert_with(|| {
            let is_plain =
                |it| self.is_plain(it) && (!self.drops_io_error(it) || self.are_errors_plain());
            function.path().starts_with(&self.names.drop_glue) && self.reach(function).all(is_plain)
        })
    }

    fn reach(&self, glue: Symbol<'l>) -> impl Iterator<Item = Symbol<'l>> {
        let is_followed = |it: Symbol| !self.drops_io_error(it);
        self.listing.reach([glue], is_followed).into_iter()
    }

    fn drops_io_error(&self, symbol: Symbol) -> bool {
        self.names.dropped_by(&symbol.path()) == Some(&self.names.io_error)
    }

    /// An `io::Error` may hold any value that has a table of the methods of `Error`.
    fn are_errors_plain(&self) -> bool {
        *self.are_errors_plain.get_or_init(|| {
            let symbols = self.listing.0.iter().flat_map(|module| module.symbols());
            let data = symbols.filter_map(|it| it.definition.filter(|it| !it.is_function()));
            let glues = data.filter_map(|table| {
                let mut entries = table.mentions().map(|it| self.listing.resolve(table, it));
                let first = entries.next()?;
                let is_for_error = entries.any(|it| it.path().contains("::error::Error>::"));
                (is_for_error && first.path().starts_with(&self.names.drop_glue)).then_some(first)
            });
            let mut reached = glues.flat_map(|glue| self.reach(glue));
            reached.all(|it| self.is_plain(it) || it.path().contains("dyn "))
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
