//! Fast output of numbers and lists.
//!
//! [`Output`] adds two methods to every writer. `writeln!` works beside them, and is the way to
//! print anything that needs a format, such as `{:.6}`.

use std::fmt::{self, Display, Formatter};
use std::io::{Result, Write};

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

fn print_each(
    values: impl IntoIterator<Item = impl Printable>,
    separator: &str,
    out: &mut (impl Write + ?Sized),
) -> Result<()> {
    let mut before = "";
    for value in values {
        out.write_all(before.as_bytes())?;
        value.print(out)?;
        before = separator;
    }
    Ok(())
}

/// What [`Output`] can write.
///
/// | type | prints |
/// | --- | --- |
/// | integers, characters, strings | as `{}` does |
/// | `f32`, `f64` | as `{}` does: enough digits to read it back exactly, and no exponent |
/// | [`Byte`](crate::input::Byte), [`Digit`](crate::input::Digit), [`Heading`](crate::Heading) | as `{}` does: one character |
/// | tuples of up to six, arrays, slices, `Vec` | the parts, with a blank between them |
///
/// Implement it to print a type of your own:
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
}

macro_rules! integers {
    ($($integer:ty)*) => {$(
        impl Printable for $integer {
            fn print(&self, out: &mut (impl Write + ?Sized)) -> Result<()> {
                out.write_all(decimal(*self as i128, &mut [0; 24]))
            }
        }
    )*};
}
integers!(u8 u16 u32 u64 usize i8 i16 i32 i64 isize);

/// Each number below 10,000 as four digits.
static FOURS: [[u8; 4]; 10_000] = {
    let (mut fours, mut n) = ([[b'0'; 4]; 10_000], 1);
    while n < 10_000 {
        let [_, a, b, c] = fours[n / 10];
        fours[n] = [a, b, c, b'0' + (n % 10) as u8];
        n += 1;
    }
    fours
};

/// Writes a number of at most 64 bits at the end of `room`, and returns that part.
#[inline]
fn decimal(number: i128, room: &mut [u8; 24]) -> &[u8] {
    let (mut rest, mut start) = (number.unsigned_abs() as u64, 20);
    while rest >= 10_000 {
        room[start..][..4].copy_from_slice(&FOURS[(rest % 10_000) as usize]);
        (rest, start) = (rest / 10_000, start - 4);
    }
    room[start..][..4].copy_from_slice(&FOURS[rest as usize]);
    start += usize::from(rest < 10) + usize::from(rest < 100) + usize::from(rest < 1000);
    room[start - 1] = b'-';
    &room[start - usize::from(number < 0)..]
}

macro_rules! as_displayed {
    ($($type:ty)*) => {$(
        impl Printable for $type {
            fn print(&self, out: &mut (impl Write + ?Sized)) -> Result<()> {
                write!(out, "{self}")
            }
        }
    )*};
}
as_displayed!(u128 i128);
as_displayed!(f32 f64);
as_displayed!(crate::input::Byte);
as_displayed!(crate::input::Digit);
as_displayed!(crate::Heading);

impl Printable for char {
    fn print(&self, out: &mut (impl Write + ?Sized)) -> Result<()> {
        out.write_all(self.encode_utf8(&mut [0; 4]).as_bytes())
    }
}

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
}

impl<T: Printable> Printable for [T] {
    fn print(&self, out: &mut (impl Write + ?Sized)) -> Result<()> {
        print_each(self, " ", out)
    }
}

impl<T: Printable, const N: usize> Printable for [T; N] {
    fn print(&self, out: &mut (impl Write + ?Sized)) -> Result<()> {
        print_each(self, " ", out)
    }
}

impl<T: Printable> Printable for Vec<T> {
    fn print(&self, out: &mut (impl Write + ?Sized)) -> Result<()> {
        print_each(self, " ", out)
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
}

impl<T: Display, U: Display> Display for OrElse<T, U> {
    fn fmt(&self, out: &mut Formatter) -> fmt::Result {
        match &self.0 {
            Some(value) => value.fmt(out),
            None => self.1.fmt(out),
        }
    }
}
