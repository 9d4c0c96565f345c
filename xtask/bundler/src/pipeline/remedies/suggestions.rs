//! Spelling out what an older edition implied, where rustc's errors say how.

use super::{Draft, Next, Objection, edited};

pub fn apply(draft: &Draft, objection: &Objection) -> Next {
    match objection {
        Objection::Rejected(errors) => edited(draft, draft.bundled().take_suggestions(errors)?),
        _ => Ok(None),
    }
}

#[cfg(test)]
mod tests {
    use crate::pipeline::sample::Sample;

    #[test]
    fn an_extern_block_becomes_unsafe() {
        let app = "extern \"C\" { fn abs(n: i32) -> i32; } fn main() { unsafe { abs(1); } }";
        let bundle = Sample::app(2021, app).edition(2024).bundle();
        bundle.needs(&["taking rustc's"]).has("unsafe extern");
    }
}
