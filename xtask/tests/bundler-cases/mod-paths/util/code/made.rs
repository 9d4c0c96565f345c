pub const NAME: &str = "made";
