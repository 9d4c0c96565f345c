//! The answers that `XTASK stress` trusts: slow is fine, as long as it is plainly right.

fn main() -> std::io::Result<()> {
    let _input = std::io::read_to_string(std::io::stdin())?;
    todo!("print the answer, found in the plainest way")
}
