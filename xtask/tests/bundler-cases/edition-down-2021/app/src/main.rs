use std::cell::RefCell;
use std::collections::HashMap;
use std::sync::Mutex;

use util::Loud;

fn fib(n: u64, memo: &RefCell<HashMap<u64, u64>>) -> u64 {
    util::cached!(memo, n, { if n < 2 { n } else { fib(n - 1, memo) + fib(n - 2, memo) } })
}

fn chain_in_a_loop() {
    for n in 0..5 {
        let _local = Loud("loop local");
        if n == 4 {
            break;
        } else if let Some(1) = Loud("first test").some(n) {
            continue;
        } else if let Some(2) = Loud("second test").some(n) {
            let _inner = Loud("inner");
            println!("two {:?}", Loud("shown").some(n))
        } else if n == 3 {
            println!("three");
        }
    }
}

fn let_chains(mut stack: Vec<u8>) -> u8 {
    while let Some(n) = stack.pop() && let Some(m) = Loud("while").some(n) && m > 1 {
        if m == 3 {
            continue;
        }
        println!("popped {m}");
    }
    if stack.len() < 9 && let Some(n) = Loud("no else").some(1) && n == 1 {
        println!("one");
    }
    if let Some(a) = Loud("a").some(1) && let Some(b) = Loud("b").some(0) { a + b } else {
        println!("else");
        Loud("else tail").some(7).unwrap()
    }
}

fn borrowed_local() -> usize {
    let cell = RefCell::new(vec![1, 2]);
    cell.borrow().len()
}

fn boxed(n: u8) -> Result<Box<dyn std::fmt::Debug>, String> {
    let lock = Mutex::new(n);
    match *lock.lock().map_err(|error| error.to_string())? {
        0 => Ok(Box::new("zero")),
        n => Ok(Box::new(n)),
    }
}

fn operands() {
    println!("{:?} {:?}", { Loud("operand").some(1) }, util::last!(2));
    let moved = String::from("once");
    let pick = |n| if let Some(_) = Loud("closure").some(n) { moved } else { moved + "!" };
    println!("{}", pick(0));
}

fn main() {
    println!("{}", fib(40, &RefCell::default()));
    chain_in_a_loop();
    println!("{}", let_chains(vec![9, 1, 2, 3]));
    println!("{} {:?}", borrowed_local(), boxed(0));
    operands();

    let lists = [vec![1], vec![0, 1]];
    let nodes = util::Graph(&lists).nodes();
    let graph = util::Graph(&lists);
    println!("{}", nodes.flat_map(|u| graph.neighbours(u)).sum::<usize>());
    let lengths = util::lengths(&["ab"], &lists[0].len().try_into().unwrap());
    println!("{} {}", util::common(&[1, 2], &[1, 3]).filter(|&same| same).count(), lengths.count());
    let owned: Box<[u8]> = Box::new([1]);
    println!("{}", std::mem::size_of_val(&owned.into_iter().next().unwrap()));
    // SAFETY: it takes any number but the least.
    println!("{}", unsafe { util::abs(-2) });
}
