//! Making a bundle smaller, one step at a time.

use super::{Attempt, Draft, Next, Objection};
use crate::pipeline::attempt::Shrinking::{self, Emptied, Minified, Narrowed};

pub fn minify(draft: &Draft, objection: &Objection) -> Next {
    let attempt = step(Minified, draft, objection);
    Ok(attempt.map(|it| it.keeping(draft.attempt.kept.clone())))
}

pub fn empty(draft: &Draft, objection: &Objection) -> Next {
    Ok(step(Emptied, draft, objection))
}

pub fn narrow(draft: &Draft, objection: &Objection) -> Next {
    Ok(step(Narrowed, draft, objection))
}

/// What was kept starts over, since less code needs less.
fn step(shrinking: Shrinking, draft: &Draft, objection: &Objection) -> Option<Attempt> {
    let old = &draft.attempt;
    (matches!(objection, Objection::TooLarge) && old.shrinking < shrinking)
        .then(|| Attempt::smallest(old.edition, shrinking).rewritten(old.rewrites.clone()))
}

#[cfg(test)]
mod tests {
    use crate::pipeline::sample::{Made, Sample};

    /// The bundle of `util`, in which each `LONG` is a thousand bytes, for a limit of as many.
    fn shrunk(util: &str) -> Made {
        let util = util.replace("LONG", &"x".repeat(1000));
        Sample::app(2021, "fn main() { util::run() }")
            .util(2021, &util)
            .limit(1000)
            .bundle()
    }

    #[test]
    fn comments_go_first() {
        shrunk("pub fn run() {\n// LONG\n}").needs(&["minifying"]);
    }

    #[test]
    fn then_the_bodies_that_never_run() {
        let util = r#"struct A;
            impl Iterator for A { type Item = &'static str; fn next(&mut self) -> Option<Self::Item> { Some("LONG") } }
            pub fn run() { A.size_hint(); }"#;
        shrunk(util)
            .needs(&["minifying", "emptying"])
            .has("__cut()");
    }

    #[test]
    fn then_other_processors_and_a_step_that_saves_nothing_is_passed_over() {
        let util = r#"pub fn run() { #[cfg(target_arch = "x86")] let _ = "LONG"; }"#;
        shrunk(util).needs(&["minifying", "leaving out"]);
    }
}
