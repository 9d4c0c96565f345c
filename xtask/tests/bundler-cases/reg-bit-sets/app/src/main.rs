fn main() {
    let mut fixed = fixedbitset::FixedBitSet::with_capacity(100);
    fixed.insert(3);
    fixed.insert_range(70..73);
    println!("{:?} {}", fixed.ones().collect::<Vec<_>>(), fixed.count_ones(..));

    let set: bit_set::BitSet = [1, 5, 9].into_iter().collect();
    println!("{set:?} {}", set.contains(5));

    let mut sums = bitset_fixed::BitSet::new(20);
    sums.set(0, true);
    for weight in [3, 4] {
        sums |= &(&sums << weight);
    }
    println!("{}", sums.count_ones());
}
