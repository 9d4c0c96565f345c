//! Runs of cells along the last axis, kept as bits.

const WORD: usize = 64;

/// A bit for each cell, in reading order. A word of zeros follows, for windows to reach into.
#[derive(Clone, Debug)]
pub struct Bits(Vec<u64>);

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

/// The open cells, cut into runs that are known to be connected and numbered in reading order.
#[derive(Clone, Debug)]
pub struct Runs {
    pub open: Bits,
    /// The first cell of each run.
    pub firsts: Bits,
    /// For each word of `firsts`, how many runs start before it.
    earlier: Vec<u32>,
    pub count: u32,
}

impl Runs {
    /// `joins_next` has the cells that continue into the next one, if that is open and in their row.
    pub fn new(open: Bits, mut joins_next: Bits, [cells, columns]: [usize; 2]) -> Self {
        for last in (0..cells)
            .skip(columns.saturating_sub(1))
            .step_by(columns.max(1))
        {
            joins_next.0[last / WORD] &= !(1 << (last % WORD));
        }
        let (mut firsts, mut earlier) = (joins_next, Vec::with_capacity(open.0.len()));
        let (mut carry, mut count) = (0, 0_u32);
        for (word, &open) in firsts.0.iter_mut().zip(&open.0) {
            let joins_next = *word & open;
            *word = open & !(joins_next << 1 | carry);
            carry = joins_next >> (WORD - 1);
            earlier.push(count);
            count = count
                .checked_add(word.count_ones())
                .expect("at most 2^32 - 1 runs of cells");
        }
        Self {
            open,
            firsts,
            earlier,
            count,
        }
    }

    /// The number of the run that holds an open cell.
    #[inline]
    pub fn number(&self, index: usize) -> u32 {
        let up_to_here = self.firsts.0[index / WORD] << (WORD - 1 - index % WORD);
        self.earlier[index / WORD] + up_to_here.count_ones() - 1
    }

    /// Hands each run's number and some of its cells to `add`, until all cells are counted.
    #[inline]
    pub fn count_cells(&self, mut add: impl FnMut(u32, usize)) {
        for ((&open, &firsts), &earlier) in
            self.open.0.iter().zip(&self.firsts.0).zip(&self.earlier)
        {
            let later_cells = open & !firsts;
            if later_cells & 1 == 1 {
                add(earlier - 1, later_cells.trailing_ones() as usize);
            }
            for (run, first) in (earlier..).zip(ones(firsts)) {
                add(
                    run,
                    1 + (later_cells >> first >> 1).trailing_ones() as usize,
                );
            }
        }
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
