#!/usr/bin/env run-rust
#[path = "../extra/helper.rs"]
mod helper;

fn main() {
    println!("{:?}", "two
lines");
    println!("{} {}", helper::inner::NAME, toolbox::outer::renamed::NAME);
    println!("{} {} {}", toolbox::os::NAME, toolbox::picked::NAME, toolbox::made::NAME);
    println!("{:?} {}", include_str!("../extra/note.txt"), toolbox::r#type::NAME);
} // no final newline