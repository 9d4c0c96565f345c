//! Sets of cells as bits.

pub const WORD: usize = 64;

/// A bit for each cell, in reading order. A word of zeros follows, for windows to reach into.
#[derive(Clone, Debug)]
pub struct Bits(pub Vec<u64>);

impl Bits {
    /// The bits for which `test` holds, given a cell of each of two slices.
    pub fn from_pairs<T>(left: &[T], right: &[T], test: impl Fn(&T, &T) -> bool) -> Self {
        let pack = |(left, right): (&[T], &[T])| {
            let mut bytes = [0; WORD];
            for (byte, (left, right)) in bytes.iter_mut().zip(left.iter().zip(right)) {
                *byte = test(left, right).into();
            }
            // The multiplication gathers the lowest bits of eight bytes into its top byte.
            u64::from_le_bytes(std::array::from_fn(|group| {
                let eight = u64::from_le_bytes(std::array::from_fn(|i| bytes[8 * group + i]));
                (eight.wrapping_mul(0x0102_0408_1020_4080) >> 56) as u8
            }))
        };
        let words = left.chunks(WORD).zip(right.chunks(WORD)).map(pack);
        let mut words: Vec<_> = words.collect();
        words.resize(left.len() / WORD + 2, 0);
        Self(words)
    }

    /// The 64 bits from `index` on, the first lowest.
    #[inline]
    pub fn window(&self, index: usize) -> u64 {
        let [low, high] = [0, 1].map(|next| u128::from(self.0[index / WORD + next]));
        ((high << WORD | low) >> (index % WORD)) as u64
    }
}

/// The places of the set bits, the lowest first.
#[inline]
pub fn ones(mut word: u64) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let place = (word != 0).then(|| word.trailing_zeros() as usize)?;
        word &= word - 1;
        Some(place)
    })
}
