//! Why a program cannot be bundled.

use crate::bundle::sources::Place;

/// Something that one file cannot express faithfully, and the way around it.
#[derive(Clone, Debug, thiserror::Error)]
#[error("{problem}\n  --> {place} (crate `{krate}`)\n  help: {advice}")]
pub struct Refusal {
    pub krate: String,
    pub place: Place,
    pub problem: String,
    pub advice: String,
}
