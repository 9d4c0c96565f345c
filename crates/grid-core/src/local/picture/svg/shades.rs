//! The shade of a cell: light if it was reached early, darker if late.

const MOST_BANDS: usize = 8;
/// Lightness falls steadily along these colours.
const RAMP: [[f64; 3]; 4] = [
    [252.0, 240.0, 178.0],
    [178.0, 223.0, 183.0],
    [109.0, 188.0, 203.0],
    [88.0, 136.0, 203.0],
];

/// Steps, sorted into a few bands of equal width.
#[derive(Clone, Copy)]
pub struct Shades {
    steps: usize,
    band_width: usize,
}

impl Shades {
    pub fn new(steps: usize) -> Self {
        Self {
            steps,
            band_width: steps.div_ceil(MOST_BANDS).max(1),
        }
    }

    pub fn bands(self) -> usize {
        self.steps.div_ceil(self.band_width)
    }

    pub fn band(self, step: usize) -> usize {
        step / self.band_width
    }

    pub fn colour(self, band: usize) -> String {
        let along = (band * (RAMP.len() - 1)) as f64 / (self.bands().max(2) - 1) as f64;
        let stop = (along as usize).min(RAMP.len() - 2);
        let [red, green, blue] = [0, 1, 2].map(|channel| {
            let (from, to) = (RAMP[stop][channel], RAMP[stop + 1][channel]);
            (from + (to - from) * (along - stop as f64)).round() as u8
        });
        format!("#{red:02x}{green:02x}{blue:02x}")
    }

    /// The steps of a band, such as "4" or "4–7".
    pub fn label(self, band: usize) -> String {
        let first = band * self.band_width;
        match self.steps.min(first + self.band_width) - 1 {
            last if last == first => first.to_string(),
            last => format!("{first}–{last}"),
        }
    }
}
