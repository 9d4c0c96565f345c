//! Having the functions that were objected to keep all that they name, whether it runs or not.

use super::{Draft, Next, Objection};

pub fn apply(draft: &Draft, objection: &Objection) -> Next {
    if !matches!(objection, Objection::Rejected(_) | Objection::Differs(_)) {
        return Ok(None);
    }
    let places = draft.places(objection);
    let kept = (draft.basis.pruner).doubt(&draft.attempt.kept, &draft.code.live, &places);
    Ok(kept.map(|kept| draft.attempt.keeping(kept)))
}

#[cfg(test)]
mod tests {
    use crate::pipeline::sample::Sample;

    #[test]
    fn an_impl_that_only_steers_inference_comes_back() {
        let app = "struct A;
            impl std::ops::Add<u8> for A { type Output = (); fn add(self, _: u8) {} }
            impl std::ops::Add<i32> for A { type Output = (); fn add(self, _: i32) {} }
            fn wants<T>(_: T) where A: std::ops::Add<T> {}
            fn main() { A + 1u8; wants(1) }";
        Sample::app(2021, app)
            .bundle()
            .needs(&["keeping what these"])
            .has("Add<i32>");
    }
}
