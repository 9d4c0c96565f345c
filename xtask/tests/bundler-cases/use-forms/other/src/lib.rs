pub fn who() -> &'static str {
    "other"
}
