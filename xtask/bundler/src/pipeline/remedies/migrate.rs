//! Taking the fixes of rustc's edition lints, for the older crates that the bundle has code of.

use super::{Draft, Next, Objection, is_about_meaning};

pub fn apply(draft: &Draft, objection: &Objection) -> Next {
    if !is_about_meaning(objection) && !matches!(objection, Objection::Unmigrated) {
        return Ok(None);
    }
    let (old, announce) = (&draft.attempt, || draft.job.announce_migration());
    let rewrites = old.rewrites.migrating(draft.bundled(), &announce)?;
    Ok(rewrites.map(|it| old.rewritten(it)))
}

#[cfg(test)]
mod tests {
    use crate::pipeline::sample::Sample;

    const BOXED: &str = "pub fn used() { Box::<[u8]>::from([1]).into_iter().next(); }";

    #[test]
    fn a_crate_of_2021_is_migrated_only_on_an_objection() {
        let with = |util| {
            Sample::app(2024, "fn main() { util::used() }")
                .util(2021, util)
                .bundle()
        };
        with(BOXED).needs(&["migrating"]).has(".iter()");
        assert!(!with("pub fn used() {}").needs(&[]).has_migrated);
    }

    #[test]
    fn a_crate_of_2018_is_migrated_only_if_the_bundle_has_code_of_it() {
        let util = "pub fn used() { [1].into_iter().next(); }";
        let with = |app| Sample::app(2021, app).util(2018, util).bundle();
        with("fn main() { util::used() }")
            .needs(&["migrating"])
            .has("[1].iter()");
        assert!(
            !with("fn unused() { util::used() } fn main() {}")
                .needs(&[])
                .has_migrated
        );
    }
}
