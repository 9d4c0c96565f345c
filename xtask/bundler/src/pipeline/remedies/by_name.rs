//! Falling back on names alone: whatever the live code names stays, whether it runs or not.

use super::{Draft, Next, Objection, is_about_meaning};
use crate::prune::Kept;

pub fn apply(draft: &Draft, objection: &Objection) -> Next {
    let applies = is_about_meaning(objection) && !draft.attempt.kept.by_name;
    Ok(applies.then(|| draft.attempt.keeping(Kept::by_name())))
}

#[cfg(test)]
mod tests {
    use crate::pipeline::sample::Sample;

    #[test]
    fn what_cannot_be_compared_is_not_pruned_by_what_runs_and_the_user_is_told() {
        let app = "std::arch::global_asm!(\"/* {} */\", sym main); fn main() {}";
        let bundle = Sample::app(2021, app).bundle().needs(&["keeping whatever"]);
        assert!(bundle.notes.concat().contains("keeps whatever is named"));
    }
}
