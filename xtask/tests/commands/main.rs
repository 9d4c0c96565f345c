//! Every command, run on throwaway workspaces.

mod bench;
mod bundle;
mod checkers;
mod companion;
mod compete;
mod debugging;
mod editor;
mod heuristic;
mod init;
mod interactive;
mod layouts;
mod library;
mod listen;
mod naming;
mod neighbours;
mod new;
mod prepare;
mod programs;
mod sandbox;
mod stale;
mod stress;
mod template;
mod test;
