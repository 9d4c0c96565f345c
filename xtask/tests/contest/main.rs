//! `new`, `test`, `stress` and `bench`, run on throwaway workspaces.

mod bench;
mod new;
mod sandbox;
mod stress;
mod test;
