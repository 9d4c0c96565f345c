//! The data that the stages hand to each other.

pub mod edition;
pub mod folder;
pub mod graph;

pub mod invocation;
pub mod path;
pub mod platforms;
pub mod program;
pub mod progress;
pub mod refusal;
pub mod request;
pub mod resolution;
pub mod size;
pub mod sources;
pub mod tokens;
pub mod traverse;
