pub const NAME: &str = r"raw
text";