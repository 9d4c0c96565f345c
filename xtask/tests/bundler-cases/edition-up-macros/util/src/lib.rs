pub struct Loud(pub &'static str);

impl Loud {
    pub fn some(&self, n: u8) -> Option<u8> {
        (n > 0).then_some(n)
    }
}

impl Drop for Loud {
    fn drop(&mut self) {
        println!("drop {}", self.0);
    }
}

#[macro_export]
macro_rules! either {
    ($test:expr, $then:block, $other:block) => {
        if let Some(_) = $test $then else $other
    };
}

#[macro_export]
macro_rules! firsts {
    ($pairs:expr) => {{
        let mut all = Vec::new();
        for (mut first, _) in $pairs.iter() {
            first += 1;
            all.push(first);
        }
        let (ref head, _) = &$pairs[0];
        (all, *head)
    }};
}

#[macro_export]
macro_rules! boxed_item_size {
    ($boxed:expr) => { std::mem::size_of_val(&$boxed.into_iter().next().unwrap()) };
}

#[macro_export]
macro_rules! last {
    ($name:expr) => {{
        let name = $name;
        $crate::Loud(name).some(1).or($crate::Loud("made later").some(2))
    }};
}

pub fn operand_with_a_local() {
    println!("{:?}", {
        let _local = Loud("local of an operand");
        Loud("its tail").some(1)
    });
}

#[macro_export]
macro_rules! declare_abs {
    () => {
        extern "C" {
            fn abs(n: i32) -> i32;
        }
    };
}

pub fn borrowed_past_the_block() -> usize {
    // SAFETY: the bytes are ASCII.
    1 + unsafe { std::str::from_utf8_unchecked(&vec![b'a']) }.len()
}

pub fn written(out: &mut String) -> std::fmt::Result {
    use std::fmt::Write;
    let _shared = std::rc::Rc::new(Loud("shared"));
    write!(out, "{:?}", Loud("written").some(1))
}

pub fn chain(n: u8) -> u8 {
    let _local = Loud("local");
    if n == 9 {
        9
    } else if let Some(n) = Loud("first").some(n) {
        n
    } else if let Some(n) = Loud("second").some(n) {
        n
    } else {
        println!("else");
        0
    }
}

pub fn tail_test(n: u8) {
    let _local = Loud("outlived");
    if let Some(_) = Loud("tail test").some(n) {
        println!("then");
    }
}

pub fn operand() {
    println!("{:?}", { Loud("operand").some(1) });
}

pub fn question(n: u8) -> Option<u8> {
    let _local = Loud("before the question");
    Some(Some(Loud("asked"))?.some(n)? + 1)
}
