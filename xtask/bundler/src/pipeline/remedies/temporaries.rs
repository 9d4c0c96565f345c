//! Keeping the temporaries of a block's last expression as long as edition 2021 does.

use super::{Draft, Next, Objection, edited, is_about_meaning};

pub fn apply(draft: &Draft, objection: &Objection) -> Next {
    let bundled = draft.bundled();
    let texts = match objection {
        Objection::Rejected(errors) => bundled.keep_borrowed(errors)?,
        _ if is_about_meaning(objection) => {
            bundled.keep_temporaries(draft.functions(objection)?)?
        }
        _ => return Ok(None),
    };
    edited(draft, texts)
}

#[cfg(test)]
mod tests {
    use crate::pipeline::sample::Sample;

    #[test]
    fn a_guard_outlives_the_locals_of_its_block() {
        let app = "fn both(cell: &std::cell::RefCell<u8>) -> u8 { let one = cell.borrow(); *one + *cell.borrow() }
            fn main() { both(&1.into()); }";
        let bundle = Sample::app(2021, app).edition(2024).bundle();
        bundle
            .needs(&["keeping temporaries"])
            .has("Option::insert(kept1, cell.borrow())");
    }
}
