fn main() {
    util::if_let();
    println!("{}", util::tail());
    println!("{}", util::several_temporaries());
    println!("{} {}", util::boxed_item_is_reference(), util::kind!(_));
    let numbers = util::count(&vec![1, 2]);
    println!("{} {} {}", numbers.sum::<usize>(), util::tick(), util::first(&[(4, 5)]));
    println!("{} {}", older::side!(1 | 2), older::own_try_into());
}
