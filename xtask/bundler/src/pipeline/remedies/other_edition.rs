//! Starting over in the other of editions 2021 and 2024: what cannot go one way may go the other.

use super::{Attempt, Draft, Next, Objection};
use crate::edition::crosses_2024;
use crate::model::edition::Edition::{E2021, E2024};

pub fn apply(draft: &Draft, objection: &Objection) -> Next {
    let (old, job) = (&draft.attempt, draft.job);
    let is_refusal = matches!(
        objection,
        Objection::Rejected(_) | Objection::Differs(_) | Objection::Changed(_)
    );
    // Where both are allowed, crates of both start in 2024.
    let applies = is_refusal
        && old.edition == E2024
        && job.options.editions.contains(&E2021)
        && crosses_2024(draft.basis.program);
    Ok(applies.then(|| Attempt::smallest(E2021, old.shrinking)))
}

#[cfg(test)]
mod tests {
    use crate::pipeline::sample::Sample;

    #[test]
    fn a_guard_that_2024_cannot_keep_gives_a_bundle_of_2021() {
        let util = "macro_rules! sum { ($a:expr) => {{ let one = 1; one + $a }} }
            pub fn used() { drop(sum!(*std::cell::RefCell::new(1).borrow())); }";
        let bundle = Sample::app(2024, "fn main() { util::used() }")
            .util(2021, util)
            .bundle();
        assert!(
            bundle
                .remedies
                .last()
                .unwrap()
                .starts_with("trying the other")
        );
        bundle.has("for edition 2021");
    }
}
