//! Turns a Cargo binary and every crate that it uses into one source file.
//!
//! [`bundle`] is the way in. Each module below uses only those listed before it:
//!
//! | Module | Job |
//! | --- | --- |
//! | `model` | The data that the stages hand to each other |
//! | `text` | Tokens as text |
//! | `cargo` | What Cargo really builds |
//! | `ir` | The code that rustc generates |
//! | `read` | Source files to one configured, expanded program |
//! | `prune` | What of it the binary needs |
//! | `emit` | That code as one crate, printed |
//! | `check` | Whether the result is still the same program |
//! | `edition` | Code of one edition in a bundle of another |
//! | `supply` | Which crates the judge has itself |
//! | `pipeline` | The order of all this |

mod cargo;
mod check;
mod edition;
mod emit;
mod ir;
mod model;
mod pipeline;
mod prune;
mod read;
mod supply;
mod text;

pub use self::cargo::act_as_rustc_wrapper;
pub use self::cargo::build::Build;
pub use self::cargo::cache::{digest, write_whole};
pub use self::cargo::command::{answer, ensure_supported, program as cargo};
pub use self::cargo::fresh;
pub use self::check::compile::Compiler;
pub use self::model::edition::Edition;
pub use self::model::progress::Progress;
pub use self::model::refusal::{Error, Refusal};
pub use self::model::request::{JudgeCrate, Offer, Options, Target, TargetKind};
pub use self::model::size::Size;
pub use self::model::sources::Place;
pub use self::pipeline::{Bundle, Comparison, bundle, verify};
