//! The data that the stages hand to each other.

/// Lets the `$owner` be indexed by the ids of the values in one of its fields.
macro_rules! index_by {
    ($id:ty => $owner:ty, $field:tt: $value:ty) => {
        impl std::ops::Index<$id> for $owner {
            type Output = $value;

            fn index(&self, id: $id) -> &$value {
                &self.$field[id.0]
            }
        }

        impl std::ops::IndexMut<$id> for $owner {
            fn index_mut(&mut self, id: $id) -> &mut $value {
                &mut self.$field[id.0]
            }
        }
    };
}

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
