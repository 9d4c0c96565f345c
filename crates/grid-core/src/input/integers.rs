//! Integers, eight digits at a time.

use std::str::FromStr;

use super::{Reader, Result, Value};

macro_rules! integers {
    ($($integer:ty)*) => {$(
        impl Value for $integer {
            #[inline(always)]
            fn read(reader: &mut Reader) -> Result<Self> {
                read_one(reader, concat!("a number of type ", stringify!($integer)))
            }

            fn skips_comments() -> bool {
                true
            }

            #[inline(always)]
            fn read_cells(reader: &mut Reader, cells: &mut Vec<Self>, most: usize) -> Result<()> {
                read_run(reader, cells, most)
            }
        }
    )*};
}
integers!(u8 u16 u32 u64 usize i8 i16 i32 i64 isize);

#[inline(always)]
fn read_one<T: TryFrom<i128> + FromStr>(reader: &mut Reader, wanted: &str) -> Result<T> {
    reader.skip_plain_spaces();
    let Some((number, length)) = leading_integer(reader.unread()) else {
        return reader.any_number(wanted, |word| word.parse().ok());
    };
    reader.consume_ascii(length);
    Ok(number)
}

/// Adds up to `most` numbers with one blank between them, or else one in any spelling.
///
/// A row such as `2413` or `#..#` is taken for one number, so an error names the types for those.
#[inline(always)]
fn read_run<T>(reader: &mut Reader, cells: &mut Vec<T>, most: usize) -> Result<()>
where
    T: TryFrom<i128> + Value,
{
    let (text, mut next, mut is_short) = (reader.unread(), 0, true);
    for _ in 0..most {
        let rest = &text[next..];
        let digit = if is_short { leading_digit(rest) } else { None };
        is_short = digit.is_some();
        let Some((number, length)) = digit.or_else(|| leading_integer(rest)) else {
            break;
        };
        cells.push(number);
        next += length + 1;
        if rest[length] != b' ' {
            break;
        }
    }
    match next {
        0 => cells.push(reader.value().map_err(|mut error| {
            error.cause += " (for cells with no blank between them, use `Digit` or `Byte`)";
            error
        })?),
        _ => reader.consume_ascii(next - 1),
    }
    Ok(())
}

/// Like [`leading_integer`] for numbers of one digit, which fill many a grid, in half the time.
///
/// A run stops trying it at its first longer number, since a mix would be hard to predict.
#[inline(always)]
fn leading_digit<T: TryFrom<i128>>(text: &[u8]) -> Option<(T, usize)> {
    let sign = usize::from(text.get(..3)?[0] == b'-');
    let digit = i64::from(text[sign]) - 48;
    let is_whole = matches!(text[sign + 1], b' ' | b'\n') && (sign as i64..10).contains(&digit);
    let number = T::try_from((digit * (1 - 2 * sign as i64)).into()).ok();
    Some((number.filter(|_| is_whole)?, sign + 1))
}

/// The number that `text` starts with, and its length, if it has at most 64 bits and ends at an ASCII
/// space well within the text. Anything else is left to the standard library. That includes `-0`,
/// which is a number only for some types.
///
/// `zeros` turns digits into their values, and a sign into a leading 0.
#[inline(always)]
fn leading_integer<T: TryFrom<i128>>(text: &[u8]) -> Option<(T, usize)> {
    const ONES: u64 = u64::MAX / 255;
    const POWERS: [u64; 8] = [1, 10, 100, 1000, 10_000, 100_000, 1_000_000, 10_000_000];
    let text = text.get(..24)?;
    let sign = u64::from(T::try_from(-1).is_ok() && text[0] == b'-');
    let (mut value, mut zeros) = (0_u64, (48 * ONES) ^ (29 * sign));
    for passed in [0, 8, 16] {
        let digits = u64::from_le_bytes(text[passed..][..8].try_into().ok()?) ^ zeros;
        let others = (digits | digits.wrapping_add(6 * ONES)) & (0xf0 * ONES);
        if others != 0 {
            let count = others.trailing_zeros() as usize / 8;
            let last = join(digits << 8 << (56 - 8 * count));
            value = value.checked_mul(POWERS[count])?.checked_add(last)?;
            let length = passed + count;
            let number = T::try_from(i128::from(value) * (1 - 2 * i128::from(sign))).ok()?;
            let is_whole = length > 0 && value >= sign && text[length].is_ascii_whitespace();
            return is_whole.then_some((number, length));
        }
        value = value.checked_mul(100_000_000)?.checked_add(join(digits))?;
        zeros = 48 * ONES;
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
