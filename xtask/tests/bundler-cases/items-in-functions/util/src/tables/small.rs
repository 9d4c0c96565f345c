pub const FIRST: u32 = 2;
