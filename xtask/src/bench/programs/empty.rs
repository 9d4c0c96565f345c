//! What every Rust program costs.

fn main() {}
