util::solution!(answer => 6 * 7, samples: [first: "UNUSED_MARKER"]);

util::items! {
    fn passed() -> u32 {
        1
    }

    #[test]
    fn passed_test() {
        panic!("UNUSED_MARKER");
    }

    #[cfg(test)]
    mod passed_tests {
        const NAME: &str = "UNUSED_MARKER";
    }
}

cfg_if::cfg_if! {
    if #[cfg(not(test))] {
        const MODE: u32 = 2;
    } else {
        const MODE: &str = "UNUSED_MARKER";
    }
}

#[cfg_attr(not(miri), test)]
fn mode() {
    panic!("UNUSED_MARKER");
}

fn main() {
    #[allow(unnameable_test_items)]
    #[core::prelude::v1::test]
    fn nested() {
        panic!("UNUSED_MARKER");
    }
    cfg_if::cfg_if! {
        if #[cfg(test)] {
            let mode = "UNUSED_MARKER";
        } else {
            let mode = MODE;
        }
    }
    let sum = |a: u32, #[cfg(test)] b: Marker<"UNUSED_MARKER">| a + mode;
    let all = [#[cfg(test)] "UNUSED_MARKER", sum(passed(), #[cfg(test)] "UNUSED_MARKER")];
    println!("{} {all:?} {}", answer(), util::twice!(<u16 as util::Width>::BITS));
}
