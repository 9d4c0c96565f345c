//! Reading by type alone.

use super::{Reader, Result};
use crate::memory::room_for;

/// What [`Reader::value`] can read.
///
/// | type | reads |
/// | --- | --- |
/// | any integer type, `f32`, `f64` | a number that the type can hold |
/// | [`OneBased`] | an index counted from 1 |
/// | `char` | the next character that is not a space |
/// | [`Byte`](super::Byte), [`Digit`](super::Digit), [`Heading`](crate::Heading) | that character, if it is one of the type's |
/// | `String`, `Vec<u8>`, `Vec<char>` | a word: everything up to the next space |
/// | tuples of up to six, arrays | each part in turn |
///
/// For a type that has `FromStr`, there is [`readable!`](crate::readable). Implement it to read a struct of your own:
///
/// ```
/// use grid_core::input::{InputError, Reader, Value};
///
/// struct Job {
///     name: String,
///     hours: u32,
/// }
///
/// impl Value for Job {
///     fn read(reader: &mut Reader) -> Result<Self, InputError> {
///         let (name, hours) = reader.value()?;
///         Ok(Self { name, hours })
///     }
/// }
///
/// let jobs: Vec<Job> = Reader::new("dig 3\nfill 2\n".as_bytes()).values(2)?;
/// assert_eq!((&*jobs[1].name, jobs[1].hours), ("fill", 2));
/// # Ok::<(), InputError>(())
/// ```
pub trait Value: Sized {
    /// Reads one value.
    fn read(reader: &mut Reader) -> Result<Self>;

    /// Whether a row of these never starts with `//`, so that a grid skips such a line.
    fn skips_comments() -> bool {
        false
    }

    /// Adds the next cell of a grid's row. To be faster, it may add more from the same line, up to
    /// `most` in all.
    #[inline]
    fn read_cells(reader: &mut Reader, cells: &mut Vec<Self>, _most: usize) -> Result<()> {
        cells.push(Self::read(reader)?);
        Ok(())
    }
}

/// Makes a type that has `FromStr` a [`Value`], which is read as one word.
///
/// Generic parameters follow the type: `readable!(Mint<M>, const M: u32)`.
///
/// ```
/// use grid_core::prelude::*;
///
/// struct Mint(u64);
///
/// impl std::str::FromStr for Mint {
///     type Err = std::num::ParseIntError;
///
///     fn from_str(word: &str) -> Result<Self, Self::Err> {
///         Ok(Self(word.parse::<u64>()? % 7))
///     }
/// }
///
/// readable!(Mint);
///
/// let residues: Vec<Mint> = Reader::new("9 20".as_bytes()).values(2)?;
/// assert_eq!(residues[1].0, 6);
/// # Ok::<(), InputError>(())
/// ```
#[macro_export]
macro_rules! readable {
    ($type:ty $(, $($generics:tt)*)?) => {
        impl<$($($generics)*)?> $crate::input::Value for $type {
            fn read(
                reader: &mut $crate::input::Reader,
            ) -> ::std::result::Result<Self, $crate::input::InputError> {
                reader.parsed()
            }
        }
    };
}

impl Reader<'_> {
    /// Reads a [`Value`] of the type that is asked for. Spaces and line ends before it are skipped.
    ///
    /// ```
    /// # use grid_core::input::Reader;
    /// let mut reader = Reader::new("3 -0.5 left\n4 5\n256".as_bytes());
    /// let (count, slope, turn): (usize, f64, String) = reader.value()?;
    /// assert_eq!((count, slope, &*turn), (3, -0.5, "left"));
    /// assert_eq!(reader.value::<[i64; 2]>()?, [4, 5]);
    /// assert_eq!(
    ///     reader.value::<u8>().unwrap_err().to_string(),
    ///     "line 3, column 1: expected a number of type u8, found `256`",
    /// );
    /// # Ok::<(), grid_core::input::InputError>(())
    /// ```
    #[inline(always)]
    pub fn value<T: Value>(&mut self) -> Result<T> {
        T::read(self)
    }

    /// Reads `count` values, on any number of lines.
    ///
    /// ```
    /// # use grid_core::input::Reader;
    /// let mut reader = Reader::new("3\n10 20 30\n".as_bytes());
    /// let count = reader.value()?;
    /// let prices: Vec<u32> = reader.values(count)?;
    /// assert_eq!(prices, [10, 20, 30]);
    /// # Ok::<(), grid_core::input::InputError>(())
    /// ```
    pub fn values<T: Value>(&mut self, count: usize) -> Result<Vec<T>> {
        let mut values = room_for(count);
        for _ in 0..count {
            values.push(self.value()?);
        }
        Ok(values)
    }
}

/// An index that the text counts from 1. The field counts from 0.
///
/// ```
/// # use grid_core::input::{OneBased, Reader};
/// let mut reader = Reader::new("1 3\n2 3\n".as_bytes());
/// let mut roads = vec![Vec::new(); 3];
/// for (OneBased(from), OneBased(to)) in reader.values(2)? {
///     roads[to].push(from);
/// }
/// assert_eq!(roads[2], [0, 1]);
/// # Ok::<(), grid_core::input::InputError>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct OneBased(pub usize);

impl Value for OneBased {
    #[inline(always)]
    fn read(reader: &mut Reader) -> Result<Self> {
        match reader.value::<usize>()?.checked_sub(1) {
            Some(index) => Ok(Self(index)),
            None => Err(reader.item.expected("an index counted from 1", "`0`")),
        }
    }

    fn skips_comments() -> bool {
        true
    }
}

/// The numbers that the standard library parses, and which of them are `$valid`.
macro_rules! parsed {
    ($valid:expr, $($number:ty)*) => {$(
        impl Value for $number {
            fn read(reader: &mut Reader) -> Result<Self> {
                reader.skip_filler(true)?;
                let wanted = concat!("a number of type ", stringify!($number));
                let parse = |word: &str| word.parse().ok().filter($valid);
                reader.plain_word(parse).map_or_else(|| reader.any_number(wanted, parse), Ok)
            }

            fn skips_comments() -> bool {
                true
            }
        }
    )*};
}
parsed!(|it: &Self| it.is_finite(), f32 f64);
parsed!(|_| true, u128 i128);

impl Value for char {
    #[inline]
    fn read(reader: &mut Reader) -> Result<Self> {
        let Some(next) = reader.skip_filler(false)? else {
            return Err(reader.here.expected("a character", "the end of the input"));
        };
        reader.item = reader.here;
        reader.consume(next);
        Ok(next)
    }

    #[inline]
    fn read_cells(reader: &mut Reader, cells: &mut Vec<Self>, most: usize) -> Result<()> {
        reader.symbols(cells, most, b'!'..=b'~', Self::from)
    }
}

impl Value for String {
    fn read(reader: &mut Reader) -> Result<Self> {
        reader.word()
    }
}

impl Value for Vec<u8> {
    fn read(reader: &mut Reader) -> Result<Self> {
        Ok(String::read(reader)?.into_bytes())
    }
}

impl Value for Vec<char> {
    fn read(reader: &mut Reader) -> Result<Self> {
        Ok(String::read(reader)?.chars().collect())
    }
}

impl<T: Value, const N: usize> Value for [T; N] {
    #[inline]
    fn read(reader: &mut Reader) -> Result<Self> {
        let mut parts = [(); N].map(|()| None);
        for part in &mut parts {
            *part = Some(reader.value()?);
        }
        Ok(parts.map(Option::unwrap))
    }

    fn skips_comments() -> bool {
        T::skips_comments()
    }
}

macro_rules! tuple {
    ($first:ident $($part:ident)*) => {
        impl<$first: Value, $($part: Value),*> Value for ($first, $($part),*) {
            #[inline(always)]
            fn read(reader: &mut Reader) -> Result<Self> {
                Ok(($first::read(reader)?, $($part::read(reader)?),*))
            }

            fn skips_comments() -> bool {
                $first::skips_comments()
            }
        }
    };
}
tuple!(A B);
tuple!(A B C);
tuple!(A B C D);
tuple!(A B C D E);
tuple!(A B C D E F);
