//! Every command, run on throwaway workspaces.

mod bench;
mod bundle;
mod checkers;
mod companion;
mod debugging;
mod interactive;
mod layouts;
mod listen;
mod new;
mod sandbox;
mod stress;
mod template;
mod test;
