//! Every command, run on throwaway workspaces.

mod bench;
mod bundle;
mod checkers;
mod debugging;
mod interactive;
mod layouts;
mod new;
mod sandbox;
mod stress;
mod test;
