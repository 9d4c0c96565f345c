//! `new`, `test` and `stress`, run on throwaway workspaces.

mod new;
mod sandbox;
mod stress;
mod test;
