//! Which names a new crate may have.

use cargo_metadata::Package;

use super::crate_files::LIBRARIES;
use crate::misuse::Misuse;

/// Rust's own crates, the folders that Cargo keeps beside executables, and the newest keyword.
const RESERVED: &str = "alloc core proc_macro std test build deps examples incremental gen";

/// Names that no file may have on Windows, alone or with a digit after them.
const DEVICES: &str = "aux con nul prn";
const NUMBERED_DEVICES: &str = "com lpt";

/// The name as Rust code spells it.
pub fn identifier(name: &str) -> String {
    name.replace('-', "_").to_ascii_lowercase()
}

pub fn check(name: &str, packages: &[Package]) -> Result<(), Misuse> {
    let lib = identifier(name);
    let is_among = |list: &str, word: &str| list.split(' ').any(|entry| entry == word);
    let is_numbered_device = lib
        .strip_suffix(|last: char| last.is_ascii_digit())
        .is_some_and(|stem| is_among(NUMBERED_DEVICES, stem));
    let mut packages = packages.iter().map(|package| package.name.as_str());

    let fault = if !lib.bytes().all(|b| b.is_ascii_alphanumeric() || b == b'_') {
        "it may hold only ASCII letters, digits, `-` and `_`; any other text fits --title".into()
    } else if name.starts_with(|first: char| first.is_ascii_digit()) {
        format!("it starts with a digit; try `cargo xtask new p{name} --id {name}`")
    } else if !name.starts_with(|first: char| first.is_ascii_alphabetic()) {
        "it must start with a letter".into()
    } else if name.len() > 64 {
        "it is longer than 64 characters".into()
    } else if syn::parse_str::<syn::Ident>(&lib).is_err() || is_among(RESERVED, &lib) {
        "Rust or Cargo reserves it".into()
    } else if is_among(DEVICES, &lib) || is_numbered_device {
        "Windows reserves it".into()
    } else if let Some(other) = packages.find(|other| identifier(other) == lib) {
        format!("the package {other} already exists")
    } else if LIBRARIES.iter().any(|library| identifier(library) == lib) {
        "it is the name of a library that problems use".into()
    } else {
        return Ok(());
    };
    Err(Misuse(format!(
        "a new crate cannot be called {name:?}: {fault}"
    )))
}
