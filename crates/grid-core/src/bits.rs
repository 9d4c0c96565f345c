//! Sets of cells as bits.

pub const WORD: usize = 64;

/// A bit for each cell, in reading order. Words of zeros follow, for windows to reach into.
#[derive(Clone, Debug)]
pub struct Bits(pub Vec<u64>);

impl Bits {
    /// The cells for which `test` holds.
    pub fn new<T>(cells: &[T], mut test: impl FnMut(&T) -> bool) -> Self {
        let words = cells.chunks(WORD).map(|it| pack(it.iter().map(&mut test)));
        Self(words.chain([0, 0]).collect())
    }

    /// The cells for which `test` holds, given each and the one after it.
    pub fn from_pairs<T>(cells: &[T], test: impl Fn(&T, &T) -> bool) -> Self {
        let word = |first: usize| {
            let pairs = cells[first..].iter().zip(&cells[first + 1..]);
            pack(pairs.map(|(cell, next)| test(cell, next)))
        };
        Self(
            (0..cells.len())
                .step_by(WORD)
                .map(word)
                .chain([0, 0])
                .collect(),
        )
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

/// Up to 64 flags as a word, the first lowest.
#[inline(always)]
pub fn pack(flags: impl Iterator<Item = bool>) -> u64 {
    let mut bytes = [0; WORD];
    for (byte, flag) in bytes.iter_mut().zip(flags) {
        *byte = flag.into();
    }
    // The multiplication gathers the lowest bits of eight bytes into its top byte.
    u64::from_le_bytes(std::array::from_fn(|group| {
        let eight = u64::from_le_bytes(std::array::from_fn(|i| bytes[8 * group + i]));
        (eight.wrapping_mul(0x0102_0408_1020_4080) >> 56) as u8
    }))
}

/// A word with `ones` set bits at the start of each `period`.
#[inline]
pub fn stripes(ones: usize, mut period: usize) -> u64 {
    let mut word = ((1_u128 << ones) - 1) as u64;
    while period < WORD {
        word |= word << period;
        period *= 2;
    }
    word
}
