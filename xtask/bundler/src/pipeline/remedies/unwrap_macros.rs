//! Taking the block out of macros such as `max!`, where edition 2024 would drop a caller's guard.
//!
//! It comes late because it cannot be undone, and rustc does not say which macro needs it.

use super::{Draft, Next, Objection, edited, is_about_meaning};

pub fn apply(draft: &Draft, objection: &Objection) -> Next {
    if !is_about_meaning(objection) {
        return Ok(None);
    }
    let functions = draft.functions(objection)?;
    edited(draft, draft.bundled().unwrap_macros(functions)?)
}

#[cfg(test)]
mod tests {
    use crate::pipeline::sample::Sample;

    #[test]
    fn a_guard_in_an_argument_lasts_to_the_end_of_the_statement() {
        let app = "macro_rules! twice { ($a:expr) => {{ 2 * $a }} }
            fn main() { drop(twice!(*std::cell::RefCell::new(1).borrow())); }";
        let bundle = Sample::app(2021, app).edition(2024).bundle();
        assert!(bundle.remedies.last().unwrap().starts_with("unwrapping"));
        assert!(bundle.has("{ 2 * $a }").notes.is_empty());
    }
}
