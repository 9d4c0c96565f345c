mod small;

pub(crate) fn sum() -> u32 {
    crate::BASE + small::FIRST + leaf::five()
}
