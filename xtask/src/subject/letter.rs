//! A problem's letter in its contest.

use std::time::SystemTime;

use cargo_metadata::Package;

use crate::metadata::Metadata;
use crate::{sites, workspace};

/// The title knows best: a problem that two contests share has the id of only one.
pub fn of(package: &Package) -> Option<String> {
    let title = Metadata::title(package).unwrap_or_default();
    let id = Metadata::id(package).unwrap_or_default();
    let letter = sites::letter_in(&title).or(at_end(&id));
    letter.or(at_end(&package.name)).map(Into::into)
}

/// Whether `name` is no more than the letter in the package's title. Where a judge has no ids, that
/// letter is the id, and the next contest has it too.
pub fn is_the_only_claim(package: &Package, name: &str) -> bool {
    let fits = |other: &str| other.eq_ignore_ascii_case(name);
    let title = Metadata::title(package).unwrap_or_default();
    !fits(&package.name) && sites::letter_in(&title).is_some_and(fits)
}

/// The letter that ends a name such as `954G`, `1B2`, `abc300_a` or `abc300Ex`, or is all of it.
pub fn at_end(name: &str) -> Option<&str> {
    let start = match name.as_bytes() {
        [before @ .., b'E' | b'e', b'x'] => before,
        [before @ .., letter, b'1'..=b'9'] | [before @ .., letter]
            if letter.is_ascii_alphabetic() =>
        {
            before
        }
        _ => return None,
    };
    let stands_apart = matches!(start, [] | [.., b'0'..=b'9' | b'-' | b'_']);
    stands_apart.then(|| &name[start.len()..])
}

/// When the package's folder was made. Edits to its files do not change that.
pub fn made_at(package: &Package) -> Option<SystemTime> {
    let folder = workspace::folder_of(package).metadata().ok()?;
    // Some file systems keep no such time, and some give 1970 for it.
    let created = folder.created().ok();
    let created = created.filter(|&time| time > SystemTime::UNIX_EPOCH);
    created.or(folder.modified().ok())
}

#[cfg(test)]
mod tests {
    #[test]
    fn a_letter_stands_apart_from_the_rest_of_a_name() {
        let table = [
            ("954G", Some("G")),
            ("1B2", Some("B2")),
            ("abc300_a", Some("a")),
            ("abc300Ex", Some("Ex")),
            ("C", Some("C")),
            ("death-rain", None),
            ("index", None),
            ("1068", None),
            ("길a", None),
            ("", None),
        ];
        for (name, letter) in table {
            assert_eq!(super::at_end(name), letter, "{name}");
        }
    }
}
