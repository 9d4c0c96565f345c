//! Reading by type alone.

use super::{Reader, Result};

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
/// Implement it to read a struct of your own:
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

    /// Whether, as with numbers, a row of these cannot start with `//`.
    #[doc(hidden)]
    fn is_number() -> bool {
        false
    }

    /// Adds the next cell of a row, and any that come cheaply with it, up to `most`.
    #[doc(hidden)]
    #[inline]
    fn read_some(reader: &mut Reader, cells: &mut Vec<Self>, _most: usize) -> Result<()> {
        cells.push(Self::read(reader)?);
        Ok(())
    }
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
        (0..count).map(|_| self.value()).collect()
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
    #[inline]
    fn read(reader: &mut Reader) -> Result<Self> {
        match reader.value::<usize>()?.checked_sub(1) {
            Some(index) => Ok(Self(index)),
            None => Err(reader.item.expected("an index counted from 1", "`0`")),
        }
    }

    fn is_number() -> bool {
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

            fn is_number() -> bool {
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
        (reader.reads_text, reader.busy_line) = (true, reader.here.line);
        reader.consume(next);
        Ok(next)
    }

    fn read_some(reader: &mut Reader, cells: &mut Vec<Self>, most: usize) -> Result<()> {
        cells.push(Self::read(reader)?);
        let run = reader.visible(most - 1);
        cells.extend(run.iter().map(|&byte| Self::from(byte)));
        reader.consume_ascii(run.len());
        Ok(())
    }
}

impl Value for String {
    fn read(reader: &mut Reader) -> Result<Self> {
        reader.word("a word")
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
    fn read(reader: &mut Reader) -> Result<Self> {
        let mut parts = [(); N].map(|()| None);
        for part in &mut parts {
            *part = Some(reader.value()?);
        }
        Ok(parts.map(Option::unwrap))
    }

    fn is_number() -> bool {
        T::is_number()
    }
}

macro_rules! tuple {
    ($first:ident $($part:ident)*) => {
        impl<$first: Value, $($part: Value),*> Value for ($first, $($part),*) {
            fn read(reader: &mut Reader) -> Result<Self> {
                Ok(($first::read(reader)?, $($part::read(reader)?),*))
            }

            fn is_number() -> bool {
                $first::is_number()
            }
        }
    };
}
tuple!(A B);
tuple!(A B C);
tuple!(A B C D);
tuple!(A B C D E);
tuple!(A B C D E F);
