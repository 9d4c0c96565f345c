pub const NAME: &str = "os";
