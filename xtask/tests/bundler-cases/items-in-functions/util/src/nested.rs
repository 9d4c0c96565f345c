pub fn value() -> u32 {
    #[path = "tables/primes.rs"]
    mod primes;
    primes::sum()
}
