//! Slow and plainly right versions, which take only the offsets of moves from grid-core.

use std::collections::BTreeMap;

use grid_core::Moves;

/// Relaxes every move of every known state, over and over, until nothing changes.
pub fn distances<State: Ord + Clone>(
    starts: impl IntoIterator<Item = State>,
    moves: impl Fn(&State) -> Vec<(State, u64)>,
) -> BTreeMap<State, u64> {
    let mut known: BTreeMap<_, _> = starts.into_iter().map(|start| (start, 0)).collect();
    loop {
        let before = known.clone();
        for (from, distance) in &before {
            for (to, cost) in moves(from) {
                let best = known.entry(to).or_insert(u64::MAX);
                *best = (distance + cost).min(*best);
            }
        }
        if known == before {
            return known;
        }
    }
}

/// Every position of a shape, in reading order.
pub fn positions<const N: usize>(shape: [usize; N]) -> Vec<[usize; N]> {
    let mut all = vec![[0; N]];
    for axis in 0..N {
        let along_axis = |mut at: [usize; N]| {
            (0..shape[axis]).map(move |index| {
                at[axis] = index;
                at
            })
        };
        all = all.into_iter().flat_map(along_axis).collect();
    }
    all
}

/// The positions whose squared straight-line distance from `from` is `wanted`.
/// That is 1 for faces and 5 for a knight.
pub fn around<const N: usize>(
    shape: [usize; N],
    from: [usize; N],
    wanted: usize,
) -> Vec<[usize; N]> {
    let squared = |to: &[usize; N]| {
        (0..N)
            .map(|axis| from[axis].abs_diff(to[axis]).pow(2))
            .sum::<usize>()
    };
    positions(shape)
        .into_iter()
        .filter(|to| squared(to) == wanted)
        .collect()
}

/// Where each direction leads from `from`, if that is inside `shape`.
pub fn targets<const N: usize>(
    shape: [usize; N],
    from: [usize; N],
    moves: impl Moves<N>,
) -> Vec<Option<[usize; N]>> {
    let target = |direction| {
        let (mut to, offset) = (from, moves.offset(direction));
        for axis in 0..N {
            let length = shape[axis] as i128;
            let moved = from[axis] as i128 + offset[axis] as i128;
            if !moves.wraps()[axis] && !(0..length).contains(&moved) {
                return None;
            }
            to[axis] = moved.rem_euclid(length) as usize;
        }
        Some(to)
    };
    (0..moves.directions()).map(target).collect()
}
