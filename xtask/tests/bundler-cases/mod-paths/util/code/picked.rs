pub const NAME: &str = "picked";
