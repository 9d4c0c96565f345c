//! Spelling out `if let`, let chains and the like in the functions that were objected to.

use super::{Draft, Next, Objection, is_about_meaning};

pub fn apply(draft: &Draft, objection: &Objection) -> Next {
    if !is_about_meaning(objection) {
        return Ok(None);
    }
    let (old, functions) = (&draft.attempt, draft.functions(objection)?);
    let rewrites = old.rewrites.rewriting(draft.bundled(), functions)?;
    Ok(rewrites.map(|it| old.rewritten(it)))
}

#[cfg(test)]
mod tests {
    use crate::pipeline::sample::Sample;

    const APP: &str = "fn main() { guarded(); plain(); }
        fn plain() { if let Some(1) = Some(2) {} else {} }
        fn guarded() {
            let cell = std::cell::RefCell::new(None::<u8>);
            if let Some(_) = *cell.borrow() {} else { cell.take(); };
        }";

    #[test]
    fn only_the_function_that_differs_is_rewritten() {
        let bundle = Sample::app(2024, APP).edition(2021).bundle();
        bundle
            .needs(&["rewriting"])
            .has("break 'choice")
            .has("if let Some(1) = Some(2) {} else {}");
    }

    #[test]
    fn without_a_comparison_all_are() {
        let bundle = Sample::app(2024, APP).edition(2021).uncompared().bundle();
        bundle
            .needs(&["rewriting"])
            .has("*cell.borrow() { break 'choice");
    }
}
