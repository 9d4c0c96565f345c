//! What the input costs to read, without looking at it.

use std::io::{self, Read};

fn main() -> io::Result<()> {
    let mut buffer = [0; 1 << 16];
    while io::stdin().read(&mut buffer)? > 0 {}
    Ok(())
}
