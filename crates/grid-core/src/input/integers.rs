//! Integers, eight digits at a time.

use std::str::FromStr;

use super::words::LONGEST_NUMBER;
use super::{InputError, Reader, Result, Value};

macro_rules! integers {
    ($($integer:ty)*) => {$(
        impl Value for $integer {
            #[inline]
            fn read(reader: &mut Reader) -> Result<Self> {
                reader.integer()
            }

            fn is_number() -> bool {
                true
            }
        }
    )*};
}
integers!(u8 u16 u32 u64 u128 usize i8 i16 i32 i64 i128 isize);

impl Reader<'_> {
    /// Whatever [`plain_integer`] leaves, errors too, goes to the standard library's parser.
    fn integer<T: TryFrom<i128> + FromStr>(&mut self) -> Result<T> {
        self.skip_filler()?;
        if let Some((number, length)) = plain_integer(self.unread()) {
            self.busy_line = self.here.line;
            self.consume_ascii(length);
            return Ok(number);
        }
        self.read_word(LONGEST_NUMBER)?;
        self.word.parse().map_err(|_| self.reject_number::<T>())
    }

    #[cold]
    pub(super) fn reject_number<T>(&self) -> InputError {
        self.reject_word(&format!("a number of type {}", std::any::type_name::<T>()))
    }
}

/// The number that `text` starts with and its length, if its digits fit 64 bits and a space
/// follows them well before the end of `text`.
///
/// Each byte of a word holds a digit. Three multiplications join them into pairs, fours and eight.
#[inline(always)]
fn plain_integer<T: TryFrom<i128>>(text: &[u8]) -> Option<(T, usize)> {
    const ONES: u64 = u64::from_le_bytes([1; 8]);
    const POWERS: [u32; 9] = [
        1, 10, 100, 1000, 10000, 100000, 1000000, 10000000, 100000000,
    ];
    let sign = usize::from(*text.first()? == b'-');
    let (mut magnitude, mut length) = (0_u64, sign);
    loop {
        let eight = u64::from_le_bytes(text.get(length..length + 8)?.try_into().ok()?);
        let digits = eight ^ (0x30 * ONES);
        let others = (digits | digits.wrapping_add(6 * ONES)) & (0xf0 * ONES);
        let count = others.trailing_zeros() / 8;
        let digits = digits.checked_shl(64 - 8 * count).unwrap_or(0);
        let pairs = (digits.wrapping_mul(10 << 8 | 1) >> 8) & 0x00ff_00ff_00ff_00ff;
        let fours = (pairs.wrapping_mul(100 << 16 | 1) >> 16) & 0x0000_ffff_0000_ffff;
        let value = fours.wrapping_mul(10000 << 32 | 1) >> 32;
        magnitude = magnitude
            .checked_mul(POWERS[count as usize].into())?
            .checked_add(value)?;
        if others != 0 {
            length += count as usize;
            break;
        }
        length += 8;
    }
    // A lone `-` is no number, and `-0` is one only for some types.
    if !text[length].is_ascii_whitespace() || magnitude < sign as u64 {
        return None;
    }
    let number = i128::from(magnitude) * (1 - 2 * sign as i128);
    Some((number.try_into().ok()?, length))
}
