//! Packages made by cargo-compete, whose files are only ever read.

mod cases;
mod place;
mod suite;

use cargo_metadata::Package;
use itertools::Itertools;
use serde_json::Value;

pub use self::place::SuiteFile;
pub use self::suite::Kind;
use crate::sites::{Address, Site};
use crate::subject::Subject;

const TABLE: &str = "cargo-compete";

/// What `[package.metadata.cargo-compete]` says of one binary or example.
pub struct Entry<'p> {
    pub alias: &'p str,
    address: Address,
}

impl<'p> Entry<'p> {
    pub fn of(Subject { package, target }: Subject<'p>) -> Option<Self> {
        let kind = if target.is_bin() { "bin" } else { "example" };
        let mut entries = package.metadata[TABLE][kind].as_object()?.iter();
        entries.find_map(|(key, fields)| {
            // Older versions wrote the alias as the key, and the address in a table.
            let [name, alias] = ["name", "alias"].map(|it| fields[it].as_str().unwrap_or(key));
            let url = [&fields["problem"], &fields["problem"]["url"]];
            let url = url.into_iter().find_map(Value::as_str);
            (name == target.name).then(|| Self {
                alias,
                address: Address::parse(url.unwrap_or_default()),
            })
        })
    }
}

pub fn is_in(package: &Package) -> bool {
    package.metadata.get(TABLE).is_some()
}

/// The judge that all of the package's problems are on, if it is a known one.
pub fn site(package: &Package) -> Option<&'static Site> {
    let entries = Subject::all_of(package).filter_map(Entry::of);
    let sites = entries.map(|entry| entry.address.site());
    let sites = sites.unique_by(|site| site.map(|it| it.name));
    sites.exactly_one().ok()?
}

/// cargo-compete keeps no memory limit, and AtCoder's is far above our default.
pub fn usual_memory_limit_mb(site: &Site) -> Option<u32> {
    (site.name == "atcoder").then_some(1024)
}
