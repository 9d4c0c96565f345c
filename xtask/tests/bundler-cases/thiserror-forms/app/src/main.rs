use std::fmt::{self, Debug, Display};
use std::path::PathBuf;
use thiserror::Error as Fault;

const LIMIT: u32 = 9;

#[derive(Debug, Fault)]
enum Generic<'a, T: Debug, E>
where
    E: Display,
{
    /// Docs stay out of the message.
    #[error("{0:?} in {1:>6}")]
    Value(T, &'a str),
    #[error("{inner} over {LIMIT} by {}, {{{name}}}", .amount - LIMIT, name = .inner.to_string().len())]
    Over { inner: E, amount: u32 },
    #[error("cannot open {0}")]
    Open(PathBuf),
    #[error(fmt = spell)]
    Custom(u8),
    #[cfg(windows)]
    #[error("on this system")]
    System,
    #[cfg(not(windows))]
    #[error("on this system")]
    System,
    #[cfg(feature = "never")]
    #[error("UNUSED_MARKER")]
    Gone,
}

fn spell(n: &u8, f: &mut fmt::Formatter) -> fmt::Result {
    write!(f, "custom {n:#04x}")
}

#[cfg_attr(not(test), derive(Debug, thiserror::Error), error("{type:width$}|"))]
struct Raw {
    r#type: u8,
    width: usize,
}

#[derive(Debug, Fault)]
#[error("UNUSED_MARKER")]
struct Unused;

macro_rules! simple_error {
    ($name:ident, $text:literal) => {
        #[derive(Debug, thiserror::Error)]
        #[error($text)]
        struct $name;
    };
}
simple_error!(Made, "made by a macro");

fn main() {
    use thiserror::Error;
    #[derive(Debug, Error)]
    #[error("local {0}")]
    struct Local(#[from] Made);

    let errors: [Generic<u8, char>; 5] = [
        Generic::Value(1, "row"),
        Generic::Over { inner: 'x', amount: 12 },
        Generic::Open("a/b".into()),
        Generic::Custom(10),
        Generic::System,
    ];
    errors.iter().for_each(|error| println!("{error}"));
    println!("{} {}", Raw { r#type: 7, width: 3 }, Local::from(Made));
}
