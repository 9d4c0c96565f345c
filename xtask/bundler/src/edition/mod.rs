//! Code of one edition in a bundle of another.
//!
//! A file has one edition, and its crates may have several. Most code reads the same in all of
//! them. This is what does not:
//!
//! | Since | What changed | When it is dealt with | Where |
//! | --- | --- | --- | --- |
//! | Any | Syntax and names that rustc can fix, such as a missing `dyn` | As its lints and errors say | [`migration`], [`rewrite`] |
//! | 2018 | Paths no longer start at the crate's root | Always | [`migration`] |
//! | 2021 | `pat` takes alternatives | Always | [`migration`] |
//! | 2021 | A closure captures fields; `panic!` formats a lone message | Always | [`rewrite`] |
//! | 2021, 2024 | `.into_iter()` yields values for arrays, then for boxed slices | On an objection | [`rewrite`] |
//! | 2024 | `if let` drops its temporaries before `else`; let chains | On an objection | [`rewrite`] |
//! | 2024 | A block drops the temporaries of its last expression | On an objection | [`rewrite`] |
//! | 2024 | A returned `impl Trait` holds every lifetime; `use<…>` | On an objection | [`rewrite`] |
//! | 2024 | `unsafe extern`, the keyword `gen` | Always | [`respell`] |
//! | Any | One of these inside a macro; `expr` matches `_` | On an objection | [`write_out`] |
//!
//! Nothing here is trusted. The bundle is compared with the crates as they were written, each in
//! its own edition, so an edit has to leave the generated code as it was.

mod bundled;
mod edits;
mod functions;
mod migration;
mod respell;
mod rewrite;
mod write_out;

pub use self::bundled::Bundled;
pub use self::functions::Functions;
pub use self::migration::Migrations;
pub use self::respell::respell;
pub use self::rewrite::{Rewrite, Rewrites, fixes};
pub use self::write_out::Macros;
