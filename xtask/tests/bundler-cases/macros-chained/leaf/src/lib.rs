pub fn eight() -> u32 {
    8
}
