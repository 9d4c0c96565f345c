pub mod input {
    mod kinds {
        pub struct Index(pub u32);
    }
    pub use kinds::Index;
}

mod moves {
    pub struct Sides;
    impl Sides {
        pub fn count(self) -> u32 {
            4
        }
    }
}
pub use moves::Sides;

pub mod limits {
    pub use std::collections::VecDeque as Queue;
    pub const MOST: usize = 9;
    pub const UNUSED_MARKER: usize = 0;
}
