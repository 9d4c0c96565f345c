use std::fmt;
use std::ops::{Deref, Index, IndexMut};

pub struct Owned;

pub trait Writable {
    fn unshare(&self) {}
}
impl Writable for Owned {}

pub trait Contiguous {
    fn stride(&self) {}
}
impl Contiguous for Owned {}

pub struct Row<S>(pub S, Vec<u8>);

impl<S> Row<S> {
    pub fn new(storage: S, len: usize) -> Self {
        Self(storage, vec![0; len])
    }
}

impl<S> Index<usize> for Row<S> {
    type Output = u8;
    fn index(&self, at: usize) -> &u8 {
        &self.1[at]
    }
}

impl<S: Writable> IndexMut<usize> for Row<S> {
    fn index_mut(&mut self, at: usize) -> &mut u8 {
        &mut self.1[at]
    }
}

impl<S: Contiguous> Deref for Row<S> {
    type Target = [u8];
    fn deref(&self) -> &[u8] {
        &self.1
    }
}

impl<S> fmt::Display for Row<S> {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str("UNUSED_MARKER")
    }
}
