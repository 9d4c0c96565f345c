//! The reader asks its source for nothing beyond the item that is wanted.

use std::io::{self, Read};

use grid_core::input::{Digit, InputError, Reader};

/// A judge that waits for the solution, so that reading from it would never end.
struct Waiting;

impl Read for Waiting {
    fn read(&mut self, _: &mut [u8]) -> io::Result<usize> {
        Err(io::Error::other("deadlock"))
    }
}

#[test]
fn no_read_waits_beyond_the_line_end() {
    type Ask = fn(&mut Reader) -> Result<String, InputError>;
    let table: [(&str, Ask); 13] = [
        ("-12345678", |it| Ok(it.value::<i64>()?.to_string())),
        ("7", |it| Ok(it.number("it", 0..=9)?.to_string())),
        ("0.5", |it| Ok(it.value::<f64>()?.to_string())),
        ("-1", |it| Ok(it.grid::<i8, 1>([1])?.to_string())),
        ("true", |it| Ok(it.parsed::<bool>()?.to_string())),
        ("/", |it| it.value()),
        ("가", |it| Ok(it.value::<char>()?.to_string())),
        ("a b", |it| it.line()),
        ("", |it| it.line()),
        ("#.", |it| Ok(it.grid::<char, 1>([2])?.to_string())),
        ("01", |it| Ok(it.grid::<Digit, 2>([1, 2])?.to_string())),
        (" #", |it| Ok(it.verbatim_grid([1, 2])?.to_string())),
        ("false", |it| Ok(it.at_end()?.to_string())),
    ];
    for ((reply, ask), end) in itertools::iproduct!(table, ["\n", "\r\n", "\r"]) {
        let text = format!("{reply}{end}").repeat(2);
        let mut reader = Reader::new(text.as_bytes().chain(Waiting));
        let replies = [(); 2].map(|()| ask(&mut reader).map_err(|error| error.to_string()));
        assert_eq!(replies, [Ok(reply.into()), Ok(reply.into())]);
    }
}

#[test]
fn a_block_is_complete_with_its_blank_line() {
    let reader = || Reader::new(b"#.\n\n".chain(Waiting));
    assert_eq!(reader().block::<char>().unwrap().shape(), [1, 2]);
    assert_eq!(reader().verbatim_block().unwrap().shape(), [1, 2]);
}
