//! Reading the LLVM IR that rustc generates, as far as comparing two programs needs.

mod body;
mod debug;
mod drops;
mod lexer;
mod module;
mod simplify;

use std::collections::{BTreeMap, HashSet};
use std::rc::Rc;

pub use self::body::Step;
pub use self::drops::Drops;
use self::lexer::Token;
pub use self::module::Module;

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
        Symbol { name, definition }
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

    fn root_name(self) -> Option<String> {
        let definition = self.definition?;
        let is_mangled = self.name.starts_with("_R") || self.name.starts_with("_ZN");
        let is_root = match is_mangled {
            true => self.name.contains("___rustc") || definition.section().is_some(),
            false => definition.is_exported() && !self.name.starts_with("llvm."),
        };
        // Only a debugger reads this one.
        if !is_root || self.name == "__rustc_debug_gdb_scripts_section__" {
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

    /// Whether the program can write to it, so that two of them are not as good as one.
    pub fn is_variable(self) -> bool {
        !self.is_function() && self.header().contains(&Token::Word("global"))
    }

    /// The text that the first pointer in this constant points to.
    pub fn pointed_text(self) -> Option<String> {
        let holder = self.module.definition(self.mentions().next()?)?;
        let (_, quoted) = holder
            .text
            .split_once(" c\"")
            .filter(|_| !holder.is_function())?;
        Some(lexer::unescape(quoted.split('"').next()?))
    }

    fn is_exported(self) -> bool {
        let mut words = self.text.splitn(4, ' ').take(3);
        !words.any(|word| matches!(word, "private" | "internal"))
    }

    fn section(self) -> Option<&'l str> {
        let (_, rest) = self.text.lines().next()?.split_once(" section \"")?;
        rest.split('"').next()
    }

    fn header(self) -> Vec<Token<'l>> {
        lexer::lex(self.text.lines().next().unwrap_or_default()).tokens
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

fn demangle(name: &str) -> String {
    format!("{:#}", rustc_demangle::demangle(name))
}
