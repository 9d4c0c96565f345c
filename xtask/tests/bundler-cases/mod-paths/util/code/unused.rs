pub const NAME: &str = "UNUSED_MARKER";
