//! Vector instructions, chosen at run time because judges pass no `target-cpu` flag.

/// The vector instructions that a hot loop may use: AVX2 where the processor has it, or none.
///
/// Both choices give the same results.
///
/// ```
/// use grid_core::input::scan::Simd;
///
/// let row = b"#..#............................";
/// for simd in [Simd::detect(), Simd::PORTABLE] {
///     assert_eq!(simd.run(|simd| simd.matches(row, b'#')), 0b1001);
/// }
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Simd {
    /// Set only once the processor is known to have AVX2: the `unsafe` below relies on that.
    avx2: bool,
}

impl Simd {
    /// Plain code that runs on every processor.
    pub const PORTABLE: Self = Self { avx2: false };

    /// The best choice for this processor.
    pub fn detect() -> Self {
        #[cfg(target_arch = "x86_64")]
        if std::arch::is_x86_feature_detected!("avx2") {
            return Self { avx2: true };
        }
        Self::PORTABLE
    }

    /// Calls `work` from a function compiled for these instructions.
    ///
    /// Only code inlined into that function gains from them, so mark `work` and the loops it
    /// calls `#[inline(always)]`. The compiler then vectorises plain loops over slices by itself.
    #[inline(always)]
    pub fn run<T>(self, work: impl FnOnce(Self) -> T) -> T {
        #[cfg(target_arch = "x86_64")]
        if self.avx2 {
            #[target_feature(enable = "avx2")]
            unsafe fn with_avx2<T>(work: impl FnOnce(Simd) -> T) -> T {
                work(Simd { avx2: true })
            }
            // SAFETY: `avx2` says that the processor has the feature.
            return unsafe { with_avx2(work) };
        }
        work(Self::PORTABLE)
    }

    /// A mask with bit `i` set where `bytes[i] == wanted`. Call it inside [`run`](Self::run).
    ///
    /// Without AVX2, a multiplication gathers the lowest bits of eight bytes into its top byte.
    #[inline(always)]
    pub fn matches(self, bytes: &[u8; 32], wanted: u8) -> u32 {
        #[cfg(target_arch = "x86_64")]
        if self.avx2 {
            use std::arch::x86_64 as x86;
            // SAFETY: the processor has AVX2, and the unaligned load covers exactly `bytes`.
            return unsafe {
                let bytes = x86::_mm256_loadu_si256(bytes.as_ptr().cast());
                let equal = x86::_mm256_cmpeq_epi8(bytes, x86::_mm256_set1_epi8(wanted as i8));
                x86::_mm256_movemask_epi8(equal) as u32
            };
        }
        let equal = bytes.map(|byte| u8::from(byte == wanted));
        u32::from_le_bytes(std::array::from_fn(|group| {
            let eight = u64::from_le_bytes(std::array::from_fn(|i| equal[8 * group + i]));
            (eight.wrapping_mul(0x0102_0408_1020_4080) >> 56) as u8
        }))
    }
}
