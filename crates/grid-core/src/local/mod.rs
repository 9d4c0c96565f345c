//! What only helps on your own machine: the command line and the pictures. A bundle has none of it.

pub mod cli;
pub mod picture;
