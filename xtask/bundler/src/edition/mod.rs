//! Code of one edition in a bundle of another.
//!
//! A file has one edition, and its crates may have several. Most code reads the same in all of
//! them. This is what does not:
//!
//! | Since | What changed | Who finds it | Who deals with it |
//! | --- | --- | --- | --- |
//! | Any | Syntax and names that rustc can fix, such as a missing `dyn` | rustc's lints | [`lints`] |
//! | Any | The same in a macro that only other crates call | An error in the bundle | [`suggestions`] |
//! | 2018 | Paths no longer start at the crate's root | Always | [`before_2021::tokens`] |
//! | 2021 | `panic!` formats a lone message; `pat` takes alternatives | Always | [`before_2021::tokens`] |
//! | 2021 | A closure captures fields, not variables | Always | [`before_2021::closures`], else [`before_2021::guard`] refuses |
//! | 2021, 2024 | `.into_iter()` yields values for arrays, then for boxed slices | A probe | [`into_iter`] |
//! | 2021, 2024 | A larger prelude; `use<…>`, `unsafe extern`, the keyword `gen` | Always | [`respell`] |
//! | 2024 | `if let` drops its temporaries before `else`; let chains | An objection | [`if_let`] |
//! | 2024 | A block drops the temporaries of its last expression | An objection | [`tails`] |
//! | 2024 | A returned `impl Trait` holds every lifetime | An objection | [`impl_trait`] |
//! | 2024 | `expr` matches `_` and `const { … }` | An objection | [`functions`] |
//!
//! All but [`respell`] edit a crate's text in a way that keeps its meaning in its own edition.
//! The edited crate is what the bundle is compared with, so [`stringified`] sees to it that no
//! edit shows in the program's output.

mod before_2021;
mod bundled;
mod edits;
mod functions;
mod if_let;
mod impl_trait;
mod into_iter;
mod lints;
mod respell;
mod rewrites;
mod stringified;
mod suggestions;
mod syntax;
mod tails;
mod temporaries;
#[cfg(test)]
mod tests;

pub use self::bundled::Bundled;
pub use self::functions::Functions;
pub use self::respell::respell;
pub use self::rewrites::Rewrites;
use crate::model::edition::Edition::E2024;
use crate::model::graph::Crate;
use crate::model::program::Program;

/// Whether edition 2024's changes lie between one of the crates and the bundle.
pub fn crosses_2024(program: &Program) -> bool {
    crates_across_2024(program).next().is_some()
}

fn crates_across_2024<'p>(program: &'p Program) -> impl Iterator<Item = &'p Crate> {
    let crates = program.crates.keys().map(|&id| &program.graph[id]);
    crates.filter(|it| !it.is_proc_macro && (it.edition < E2024) != (program.edition < E2024))
}
