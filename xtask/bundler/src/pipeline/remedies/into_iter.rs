//! Replacing the calls of `.into_iter()` that would yield something else in this edition.

use super::{Draft, Next, Objection, edited};

pub fn apply(draft: &Draft, objection: &Objection) -> Next {
    match objection {
        Objection::Iteration(texts) => edited(draft, texts.clone()),
        _ => Ok(None),
    }
}

#[cfg(test)]
mod tests {
    use crate::pipeline::sample::Sample;

    #[test]
    fn a_boxed_slice_still_yields_values_in_2021() {
        let app = "fn main() { let _: Option<u8> = Box::<[u8]>::from([1]).into_iter().next(); }";
        let bundle = Sample::app(2024, app).edition(2021).bundle();
        bundle
            .needs(&["keeping what `.into_iter()`"])
            .has(".into_vec().into_iter()");
    }
}
