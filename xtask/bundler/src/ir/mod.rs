//! Reading the LLVM IR that rustc generates, as far as comparing two programs needs.

mod body;
mod debug;
mod drops;
mod flow;
mod lexer;
mod module;
mod names;

use std::collections::{BTreeMap, HashSet};
use std::rc::Rc;

pub use self::body::Step;
pub use self::drops::Drops;
pub use self::flow::{SLOT, may_panic, side_by_side};
use self::lexer::Token;
pub use self::lexer::unescape;
pub use self::module::Module;
pub use self::names::StdNames;

/// With line tables, `main` reads this so that the linker keeps it for a debugger.
const DEBUGGER_SCRIPTS: &str = "__rustc_debug_gdb_scripts_section__";

/// The code of a whole program: one module for each crate, the binary's first.
pub struct Listing(pub Vec<Rc<Module>>);

/// A function or a piece of data, as some module names it.
#[derive(Clone, Copy)]
pub struct Symbol<'l> {
    pub name: &'l str,
    /// Where it is defined, unless that is in the standard library or the system.
    pub definition: Option<Definition<'l>>,
}

#[derive(Clone, Copy)]
pub struct Definition<'l> {
    module: &'l Module,
    text: &'l str,
}

impl Listing {
    /// What `name` means in the code of `user`.
    pub fn resolve<'l>(&'l self, user: Definition<'l>, name: &'l str) -> Symbol<'l> {
        let exported = || {
            let mut definitions = self.0.iter().filter_map(|module| module.definition(name));
            definitions.find(|it| it.is_exported())
        };
        let definition = user.module.definition(name).or_else(exported);
        let behind_shim = |shim: Definition<'l>| Some(self.resolve(shim, shim.mentions().last()?));
        let shim = definition.filter(|_| is_thread_local_shim(name));
        shim.and_then(behind_shim)
            .unwrap_or(Symbol { name, definition })
    }

    /// What runs though no code names it: `main`, an allocator, and what else the linker looks
    /// for. Each stands under a name that does not depend on its crate or module.
    pub fn roots(&self) -> BTreeMap<String, Vec<Symbol<'_>>> {
        let mut roots: BTreeMap<_, Vec<_>> = BTreeMap::new();
        for symbol in self.0.iter().flat_map(|module| module.symbols()) {
            if let Some(name) = symbol.root_name() {
                roots.entry(name).or_default().push(symbol);
            }
        }
        roots
    }

    /// Everything that `starts` lead to, except by way of the symbols that `is_followed` rejects.
    pub fn reach<'l>(
        &'l self,
        starts: impl IntoIterator<Item = Symbol<'l>>,
        is_followed: impl Fn(Symbol) -> bool,
    ) -> Vec<Symbol<'l>> {
        let (mut reached, mut seen) = (Vec::new(), HashSet::new());
        let mut waiting = Vec::from_iter(starts);
        while let Some(symbol) = waiting.pop() {
            if !seen.insert(symbol.identity()) {
                continue;
            }
            reached.push(symbol);
            if let Some(user) = symbol.definition.filter(|_| is_followed(symbol)) {
                waiting.extend(user.mentions().map(|name| self.resolve(user, name)));
            }
        }
        reached
    }

    /// The `global_asm!` of every crate, line by line.
    pub fn assembly(&self) -> HashSet<&str> {
        self.0.iter().flat_map(|module| module.assembly()).collect()
    }
}

/// Tells symbols apart, although every module has private ones of the same names.
pub type Identity<'l> = (&'l str, Option<usize>);

impl<'l> Symbol<'l> {
    pub fn identity(self) -> Identity<'l> {
        (self.name, self.definition.map(Definition::address))
    }

    /// Its name as Rust would write it, whichever crate instantiated it.
    pub fn path(self) -> String {
        demangle(self.name)
    }

    /// Whether both are one function of the standard library, which a crate may borrow from there
    /// or else instantiate itself.
    pub fn is_same_function(self, other: Self) -> bool {
        let is_old = |it: Self| it.definition.is_none() && it.name.starts_with("_ZN");
        match (is_old(self), is_old(other)) {
            _ if self.name == other.name => true,
            (true, false) => is_instance_of(&other.path(), &self.path()),
            (false, true) => is_instance_of(&self.path(), &other.path()),
            _ => self.path() == other.path(),
        }
    }

    fn root_name(self) -> Option<String> {
        let definition = self.definition?;
        let is_mangled = self.name.starts_with("_R") || self.name.starts_with("_ZN");
        let is_root = match is_mangled {
            true => self.name.contains("___rustc") || definition.section().is_some(),
            false => definition.is_exported() && !self.name.starts_with("llvm."),
        };
        // On Windows, each static of a library has such a pointer for the linker.
        if !is_root || self.name == DEBUGGER_SCRIPTS || self.name.starts_with(r"\01__imp_") {
            return None;
        }
        let path = self.path();
        let name = path.rsplit("::").next()?;
        Some(format!(
            "{name}{}",
            definition.section().unwrap_or_default()
        ))
    }
}

impl<'l> Definition<'l> {
    pub fn is_function(self) -> bool {
        self.text.starts_with("define")
    }

    /// Whether the program can tell it from a copy, by writing to it or by its address.
    pub fn is_static(self) -> bool {
        let is_anonymous = || {
            let mut words = self.text.split(' ').take_while(|&word| word != "global");
            words.any(|word| word == "unnamed_addr") && words.next() == Some("constant")
        };
        !self.is_function() && !is_anonymous()
    }

    /// The text that the first pointer in this constant points to.
    pub fn pointed_text(self) -> Option<String> {
        let holder = self.module.definition(self.mentions().next()?)?;
        let (_, quoted) = holder
            .text
            .split_once(" c\"")
            .filter(|_| !holder.is_function())?;
        Some(lexer::unescape_text(quoted.split('"').next()?))
    }

    fn is_exported(self) -> bool {
        let mut words = self.text.splitn(4, ' ').take(3);
        !words.any(|word| matches!(word, "private" | "internal"))
    }

    fn section(self) -> Option<&'l str> {
        let (_, rest) = self.text.lines().next()?.split_once(" section \"")?;
        rest.split('"').next()
    }

    /// The symbols that it names, itself apart.
    fn mentions(self) -> impl Iterator<Item = &'l str> {
        let lines = self.text.lines().filter(|line| line.contains('@'));
        let tokens = lines.flat_map(|line| lexer::lex(line).tokens);
        tokens.filter_map(Token::symbol).skip(1)
    }

    fn address(self) -> usize {
        self.text.as_ptr().addr()
    }
}

/// On Windows, other crates reach a library's thread-local through such a function.
fn is_thread_local_shim(name: &str) -> bool {
    name.starts_with("_RNS") && demangle(name).ends_with("{shim:tls#0}")
}

/// Whether the function at `path` is an instance of `generic` for the standard library's own
/// types. Before rustc 1.95, that library's symbols show type parameters and no arguments.
fn is_instance_of(path: &str, generic: &str) -> bool {
    const STANDARD: &[&str] = &["", "alloc", "core", "hashbrown", "std"];
    let is_left_out = |word: &str| {
        let is_parameter = word.starts_with(char::is_uppercase);
        is_parameter || word.ends_with("::") || ["impl", "for"].contains(&word)
    };
    let bare = path.replace('>', "");
    crates_in(path).all(|name| STANDARD.contains(&name))
        && words(generic).all(|word| is_left_out(word) || bare.contains(word))
}

/// The crates that a demangled `path` names.
pub fn crates_in(path: &str) -> impl Iterator<Item = &str> {
    words(path).filter_map(|word| Some(word.split_once("::")?.0))
}

/// The names and paths in a demangled `path`.
fn words(path: &str) -> impl Iterator<Item = &str> {
    path.split(|it: char| !it.is_alphanumeric() && it != '_' && it != ':')
}

fn demangle(name: &str) -> String {
    format!("{:#}", rustc_demangle::demangle(name))
}

#[cfg(test)]
mod tests {
    use super::is_instance_of;

    #[test]
    fn an_old_symbol_stands_only_for_its_own_function() {
        let display = "<&T as core::fmt::Display>::fmt";
        let grow = "alloc::raw_vec::RawVec<T,A>::grow_one";
        let join = "alloc::str::<impl alloc::slice::Join<&str> for [S]>::join";
        let drop_bytes = "core::ptr::drop_in_place<alloc::vec::Vec<u8>>";
        for (path, generic, expected) in [
            ("<&str as core::fmt::Display>::fmt", display, true),
            ("<&str as core::fmt::Debug>::fmt", display, false),
            ("<&util::Id as core::fmt::Display>::fmt", display, false),
            ("<alloc::raw_vec::RawVec<u8>>::grow_one", grow, true),
            ("<alloc::raw_vec::RawVec<u8>>::shrink", grow, false),
            ("<[&str] as alloc::slice::Join<&str>>::join", join, true),
            (
                "core::ptr::drop_in_place::<alloc::vec::Vec<u8>>",
                drop_bytes,
                true,
            ),
            (
                "core::ptr::drop_in_place::<alloc::vec::Vec<i8>>",
                drop_bytes,
                false,
            ),
        ] {
            assert_eq!(is_instance_of(path, generic), expected, "{path}");
        }
    }
}
