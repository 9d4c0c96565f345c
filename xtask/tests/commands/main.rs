//! Every command, run on throwaway workspaces.

mod bench;
mod bundle;
mod new;
mod sandbox;
mod stress;
mod test;
