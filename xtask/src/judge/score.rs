//! Scores, as scorers print them.

use super::{Ruling, Verdict};

/// The number on the last line that starts with `Score =`, or with testlib's `points`.
pub fn stated_in(text: &str) -> Option<f64> {
    text.lines().rev().find_map(|line| {
        let line = line.trim_start();
        let rest = line
            .strip_prefix("Score =")
            .or(line.strip_prefix("points "))?;
        let number: f64 = rest.split_whitespace().next()?.parse().ok()?;
        number.is_finite().then_some(number)
    })
}

/// In a scored problem, an output without a score is an illegal one.
pub fn required(mut ruling: Ruling) -> Ruling {
    let lack = match ruling.score.take() {
        _ if !ruling.is_accepted() => return ruling,
        None => "there is no score",
        Some(0.0) => "the score is 0",
        score => {
            return Ruling {
                score,
                ..Ruling::default()
            };
        }
    };
    let why = format!("{lack}\n{}", ruling.explanation);
    Ruling::new(Verdict::WrongAnswer, why.trim_end())
}

#[cfg(test)]
mod tests {
    #[test]
    fn only_a_line_of_its_own_states_a_score() {
        let table = [
            ("Score = 12\nTurns = 3\n", Some(12.0)),
            ("points 0.5 nearly", Some(0.5)),
            ("Score = 7\r\nScore = 0\r\n", Some(0.0)),
            ("Parse error: Score = 99", None),
            ("Score = NaN", None),
        ];
        for (text, score) in table {
            assert_eq!(super::stated_in(text), score, "{text}");
        }
    }
}
