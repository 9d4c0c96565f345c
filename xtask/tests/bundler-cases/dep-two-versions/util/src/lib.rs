use itertools::{iproduct, Itertools};

pub fn runs(text: &str) -> String {
    let groups = text.chars().group_by(|&c| c);
    let counts = groups.into_iter().map(|(_, run)| run.count()).join(",");
    format!("{counts} {}", iproduct!(0..2, 0..3).count())
}
