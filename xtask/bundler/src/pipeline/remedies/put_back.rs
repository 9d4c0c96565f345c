//! Keeping the functions and impls that never run, but that rustc says it misses.

use super::{Draft, Next, Objection};

pub fn apply(draft: &Draft, objection: &Objection) -> Next {
    let Objection::Rejected(errors) = objection else {
        return Ok(None);
    };
    let kept = (draft.basis.pruner).restore(&draft.attempt.kept, &draft.code.live, errors);
    Ok(kept.map(|kept| draft.attempt.keeping(kept)))
}

#[cfg(test)]
mod tests {
    use crate::pipeline::sample::Sample;

    #[test]
    fn an_impl_that_only_a_bound_needs_comes_back() {
        let app = "struct A;
            impl Default for A { fn default() -> A { A } }
            fn wants<T: Default>(_: T) {}
            fn main() { wants(A) }";
        Sample::app(2021, app)
            .bundle()
            .needs(&["putting back"])
            .has("impl Default");
    }
}
