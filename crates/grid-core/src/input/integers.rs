//! Integers, eight digits at a time.

use super::{Fault, InputError, Reader, Result, Value};

macro_rules! integers {
    ($($integer:ty)*) => {$(
        impl Value for $integer {
            #[inline(always)]
            fn read(reader: &mut Reader) -> Result<Self> {
                reader.skip_filler(true)?;
                let wanted = concat!("a number of type ", stringify!($integer));
                let plain = reader.plain_integer();
                plain.map_or_else(|| reader.any_number(wanted, |word| word.parse().ok()), Ok)
            }

            fn is_number() -> bool {
                true
            }

            #[inline]
            fn read_some(reader: &mut Reader, cells: &mut Vec<Self>, _: usize) -> Result<()> {
                cells.push(Self::read(reader).map_err(suggest_symbols)?);
                Ok(())
            }
        }
    )*};
}
integers!(u8 u16 u32 u64 usize i8 i16 i32 i64 isize);

/// A row such as `2413` or `#..#` is taken for one number, so name the types that read it.
#[cold]
fn suggest_symbols(mut error: InputError) -> InputError {
    if let Fault::Unexpected { found, .. } = &mut error.fault {
        *found += " (for cells with no blank between them, use `Digit` or `Byte`)";
    }
    error
}

impl Reader<'_> {
    /// Reads a number of at most 64 bits that starts here and ends well within the buffer, at an
    /// ASCII space. On meeting anything else, errors too, it consumes nothing. That includes `-0`,
    /// which is a number only for some types.
    #[inline(always)]
    fn plain_integer<T: TryFrom<i128>>(&mut self) -> Option<T> {
        let text = self.unread().get(..25)?;
        let sign = usize::from(text[0] == b'-');
        let (value, digits) = leading_digits(&text[sign..][..24])?;
        if !text[sign + digits].is_ascii_whitespace() || value < sign as u64 {
            return None;
        }
        let number = T::try_from(i128::from(value) * (1 - 2 * sign as i128)).ok()?;
        self.consume_ascii(sign + digits);
        Some(number)
    }
}

/// The value and the number of the digits that 24 bytes start with, unless there are too many.
#[inline(always)]
fn leading_digits(text: &[u8]) -> Option<(u64, usize)> {
    const ONES: u64 = u64::MAX / 255;
    const POWERS: [u64; 8] = [1, 10, 100, 1000, 10_000, 100_000, 1_000_000, 10_000_000];
    let mut value = 0_u64;
    for passed in [0, 8, 16] {
        let digits = u64::from_le_bytes(text[passed..][..8].try_into().ok()?) ^ (48 * ONES);
        let others = (digits | digits.wrapping_add(6 * ONES)) & (0xf0 * ONES);
        if others != 0 {
            let count = others.trailing_zeros() as usize / 8;
            let last = join(digits << 8 << (56 - 8 * count));
            let value = value.checked_mul(POWERS[count])?.checked_add(last)?;
            return Some((value, passed + count));
        }
        value = value.wrapping_mul(100_000_000).wrapping_add(join(digits));
    }
    None
}

/// The value of eight digits, a byte each and the first lowest.
#[inline]
fn join(digits: u64) -> u64 {
    let pairs = (digits.wrapping_mul(10 << 8 | 1) >> 8) & 0x00ff_00ff_00ff_00ff;
    let fours = (pairs.wrapping_mul(100 << 16 | 1) >> 16) & 0x0000_ffff_0000_ffff;
    fours.wrapping_mul(10_000 << 32 | 1) >> 32
}
