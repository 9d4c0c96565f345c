pub const NAME: &str = "type";
