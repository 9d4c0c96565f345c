//! Fast output of numbers and lists.
//!
//! [`Output`] adds two methods to every writer. `writeln!` works beside them, and is the way to
//! print anything that needs a format, such as `{:.6}`.

use std::collections::{BTreeSet, HashSet, VecDeque};
use std::fmt::{self, Display, Formatter};
use std::io::{Result, Write};

use crate::input::{Byte, Digit, OneBased};
use crate::{Grid, Heading};

/// Lines of [`Printable`] values, on any writer.
pub trait Output: Write {
    /// Writes `value` and a line end.
    ///
    /// ```
    /// use grid_core::output::Output;
    ///
    /// let mut out = Vec::new();
    /// out.line(-42)?;
    /// out.line(("YES", 3, 'x'))?;
    /// out.line(0.25)?;
    /// out.line(vec![3, 1, 2])?;
    /// assert_eq!(out, b"-42\nYES 3 x\n0.25\n3 1 2\n");
    /// # Ok::<(), std::io::Error>(())
    /// ```
    #[inline]
    fn line(&mut self, value: impl Printable) -> Result<()> {
        value.print(self)?;
        self.write_all(b"\n")
    }

    /// Writes `values` with `separator` between them, and a line end, even if there are none.
    ///
    /// ```
    /// use grid_core::output::Output;
    ///
    /// let mut out = Vec::new();
    /// out.list([3, 1, 2], " ")?;
    /// out.list([(1, 2), (3, 4)], "\n")?;
    /// assert_eq!(out, b"3 1 2\n1 2\n3 4\n");
    /// # Ok::<(), std::io::Error>(())
    /// ```
    fn list<T: Printable>(
        &mut self,
        values: impl IntoIterator<Item = T>,
        separator: &str,
    ) -> Result<()> {
        print_each(values, separator, self)?;
        self.write_all(b"\n")
    }
}

impl<W: Write + ?Sized> Output for W {}

#[inline]
fn print_each(
    values: impl IntoIterator<Item = impl Printable>,
    separator: &str,
    out: &mut (impl Write + ?Sized),
) -> Result<()> {
    for (index, value) in values.into_iter().enumerate() {
        if index > 0 && !separator.is_empty() {
            out.write_all(separator.as_bytes())?;
        }
        value.print(out)?;
    }
    Ok(())
}

/// What [`Output`] can write.
///
/// | type | prints |
/// | --- | --- |
/// | integers, characters, strings | as `{}` does |
/// | `f32`, `f64` | as `{}` does: enough digits to read it back exactly, and no exponent |
/// | [`Byte`], [`Digit`], [`Heading`] | as `{}` does: one character |
/// | [`OneBased`] | the index counted from 1 |
/// | tuples of up to six, arrays, slices, `Vec`, `VecDeque`, sets | the parts, with a blank between them |
/// | [`Grid`] | a line for each row, with blanks between numbers and none between characters |
/// | `format_args!(..)` | that text |
///
/// For a type that has `Display`, there is [`printable!`](crate::printable). Or implement it:
///
/// ```
/// use std::io::{Result, Write};
///
/// use grid_core::output::{Output, Printable};
///
/// struct Residue(u32);
///
/// impl Printable for Residue {
///     fn print(&self, out: &mut (impl Write + ?Sized)) -> Result<()> {
///         self.0.print(out)
///     }
/// }
///
/// let mut out = Vec::new();
/// out.line(Residue(7))?;
/// assert_eq!(out, b"7\n");
/// # Ok::<(), std::io::Error>(())
/// ```
pub trait Printable {
    /// Writes the value and nothing after it.
    fn print(&self, out: &mut (impl Write + ?Sized)) -> Result<()>;

    /// What stands between two of these in a grid's row.
    fn gap() -> &'static str {
        " "
    }
}

/// Makes a type that has `Display` [`Printable`], so that `out.line` takes it.
///
/// Generic parameters follow the type: `printable!(Mint<M>, const M: u32)`.
///
/// ```
/// use std::fmt;
///
/// use grid_core::prelude::*;
///
/// struct Fraction(u32, u32);
///
/// impl fmt::Display for Fraction {
///     fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
///         write!(out, "{}/{}", self.0, self.1)
///     }
/// }
///
/// printable!(Fraction);
///
/// let mut out = Vec::new();
/// out.line([Fraction(1, 2), Fraction(2, 3)])?;
/// assert_eq!(out, b"1/2 2/3\n");
/// # Ok::<(), std::io::Error>(())
/// ```
#[macro_export]
macro_rules! printable {
    ($type:ty $(, $($generics:tt)*)?) => {
        impl<$($($generics)*)?> $crate::output::Printable for $type {
            fn print(&self, out: &mut (impl ::std::io::Write + ?Sized)) -> ::std::io::Result<()> {
                ::std::write!(out, "{self}")
            }
        }
    };
}

macro_rules! integers {
    ($($integer:ty)*) => {$(
        impl Printable for $integer {
            #[inline]
            fn print(&self, out: &mut (impl Write + ?Sized)) -> Result<()> {
                out.write_all(decimal(*self as i128, &mut [0; 24]))
            }
        }
    )*};
}
integers!(u8 u16 u32 u64 usize i8 i16 i32 i64 isize);

/// Writes a number of at most 64 bits at the end of `room`, and returns that part.
///
/// Eight digits share a word. Each step halves all its parts at once, dividing by a multiplication.
#[inline]
fn decimal(number: i128, room: &mut [u8; 24]) -> &[u8] {
    let (mut rest, mut start) = (number.unsigned_abs() as u64, 16);
    loop {
        let fours = (rest % 100_000_000 / 10_000) | (rest % 10_000) << 32;
        let hundreds = ((fours * 10_486) >> 20) & 0x7f_0000_007f;
        let pairs = hundreds | (fours - 100 * hundreds) << 16;
        let tens = ((pairs * 103) >> 10) & 0xf_000f_000f_000f;
        let digits = tens | (pairs - 10 * tens) << 8;
        room[start..][..8].copy_from_slice(&(digits | 0x3030_3030_3030_3030).to_le_bytes());
        rest /= 100_000_000;
        if rest == 0 {
            start += (digits | 1 << 56).trailing_zeros() as usize / 8;
            room[start - 1] = b'-';
            return &room[start - usize::from(number < 0)..];
        }
        start -= 8;
    }
}

printable!(u128);
printable!(i128);
printable!(f32);
printable!(f64);
printable!(fmt::Arguments<'_>);

impl Printable for OneBased {
    fn print(&self, out: &mut (impl Write + ?Sized)) -> Result<()> {
        (self.0 + 1).print(out)
    }
}

impl Printable for char {
    #[inline]
    fn print(&self, out: &mut (impl Write + ?Sized)) -> Result<()> {
        match self.is_ascii() {
            true => out.write_all(&[*self as u8]),
            false => out.write_all(self.encode_utf8(&mut [0; 4]).as_bytes()),
        }
    }

    fn gap() -> &'static str {
        ""
    }
}

/// A type that is written as one character, which `$shown` gives for `$it`.
macro_rules! symbol {
    ($type:ty, $it:ident => $shown:expr) => {
        impl Printable for $type {
            #[inline]
            fn print(&self, out: &mut (impl Write + ?Sized)) -> Result<()> {
                let $it = self;
                $shown.print(out)
            }

            fn gap() -> &'static str {
                ""
            }
        }
    };
}
symbol!(Byte, byte => char::from(byte.0));
symbol!(Digit, digit => digit.0);
symbol!(Heading, heading => heading.arrow());

impl Printable for str {
    fn print(&self, out: &mut (impl Write + ?Sized)) -> Result<()> {
        out.write_all(self.as_bytes())
    }
}

impl Printable for String {
    fn print(&self, out: &mut (impl Write + ?Sized)) -> Result<()> {
        out.write_all(self.as_bytes())
    }
}

impl<T: Printable + ?Sized> Printable for &T {
    fn print(&self, out: &mut (impl Write + ?Sized)) -> Result<()> {
        T::print(self, out)
    }

    fn gap() -> &'static str {
        T::gap()
    }
}

macro_rules! sequence {
    ($type:ty, $($generics:tt)*) => {
        impl<T: Printable, $($generics)*> Printable for $type {
            fn print(&self, out: &mut (impl Write + ?Sized)) -> Result<()> {
                print_each(self, " ", out)
            }
        }
    };
}
sequence!([T],);
sequence!([T; N], const N: usize);
sequence!(Vec<T>,);
sequence!(VecDeque<T>,);
sequence!(BTreeSet<T>,);
sequence!(HashSet<T, S>, S);

/// A blank line stands between levels.
impl<T: Printable, const N: usize> Printable for Grid<T, N> {
    fn print(&self, out: &mut (impl Write + ?Sized)) -> Result<()> {
        // Each write to `out` may be a call, so make one for the whole row.
        let mut text = Vec::new();
        for (before, row) in self.lines() {
            text.clear();
            text.extend(before.as_bytes());
            print_each(row, T::gap(), &mut text)?;
            out.write_all(&text)?;
        }
        Ok(())
    }
}

macro_rules! tuple {
    ($($part:ident $index:tt),*) => {
        impl<A: Printable, $($part: Printable),*> Printable for (A, $($part),*) {
            fn print(&self, out: &mut (impl Write + ?Sized)) -> Result<()> {
                self.0.print(out)?;
                $(
                    out.write_all(b" ")?;
                    self.$index.print(out)?;
                )*
                Ok(())
            }
        }
    };
}
tuple!(B 1);
tuple!(B 1, C 2);
tuple!(B 1, C 2, D 3);
tuple!(B 1, C 2, D 3, E 4);
tuple!(B 1, C 2, D 3, E 4, F 5);

/// Gives an [`Option`] something to write in place of `None`.
pub trait Otherwise<T> {
    /// The value if there is one, and `fallback` if not. Their types may differ.
    ///
    /// ```
    /// use grid_core::prelude::*;
    ///
    /// let mut out = Vec::new();
    /// out.line(Some(7_u64).otherwise(-1))?;
    /// out.line(None::<u64>.otherwise("IMPOSSIBLE"))?;
    /// assert_eq!(out, b"7\nIMPOSSIBLE\n");
    /// # Ok::<(), std::io::Error>(())
    /// ```
    fn otherwise<U>(self, fallback: U) -> OrElse<T, U>;
}

impl<T> Otherwise<T> for Option<T> {
    fn otherwise<U>(self, fallback: U) -> OrElse<T, U> {
        OrElse(self, fallback)
    }
}

/// A value or its fallback, from [`Otherwise::otherwise`]. It suits `out.line` and `{}`.
#[derive(Clone, Copy, Debug)]
pub struct OrElse<T, U>(Option<T>, U);

impl<T: Printable, U: Printable> Printable for OrElse<T, U> {
    fn print(&self, out: &mut (impl Write + ?Sized)) -> Result<()> {
        match &self.0 {
            Some(value) => value.print(out),
            None => self.1.print(out),
        }
    }

    fn gap() -> &'static str {
        T::gap()
    }
}

impl<T: Display, U: Display> Display for OrElse<T, U> {
    fn fmt(&self, out: &mut Formatter) -> fmt::Result {
        match &self.0 {
            Some(value) => value.fmt(out),
            None => self.1.fmt(out),
        }
    }
}
