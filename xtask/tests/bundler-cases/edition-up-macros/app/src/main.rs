use util::Loud;

util::declare_abs!();

fn message(fail: fn()) -> String {
    let payload = std::panic::catch_unwind(fail).unwrap_err();
    let text = payload.downcast_ref::<&str>().map(|text| text.to_string());
    text.or(payload.downcast_ref::<String>().cloned()).unwrap()
}

fn main() {
    util::either!(Loud("test").some(0), { println!("then") }, { println!("else") });
    println!("{:?}", util::firsts!([(1, 'a'), (2, 'b')]));
    println!("{}", util::boxed_item_size!(vec![1u8].into_boxed_slice()) > 1);
    println!("{}", util::chain(0));
    util::tail_test(1);
    if let Some(n) = util::question(0) && n > 0 {
        println!("never");
    }
    util::operand();
    println!("{} {:?}", util::borrowed_past_the_block(), util::written(&mut String::new()));
    // SAFETY: it takes any number but the least.
    println!("{}", unsafe { abs(-1) });
    util::operand_with_a_local();
    println!("{:?}", util::last!("tail of a macro"));
    println!("{:?}", util::question(1));

    println!("{} {:?}", older::item_size!([1u8]) > 1, older::owned!(vec![1]));
    let pair = (Loud("first of pair"), Loud("second of pair"));
    older::consume_first!(pair)();
    let pair = (Loud("beside a number"), 2);
    println!("{}", older::second!(pair)());
    std::panic::set_hook(Box::new(|_| {}));
    println!("{}", message(|| older::fail!()));
    println!("{}", message(|| older::fail!(String::from("{owned}"))));
    println!("{} {}", message(|| older::fail!("{lone}")), message(|| older::fail!("{}", 2)));
    println!("{:?}", older::shown!(3));
}
