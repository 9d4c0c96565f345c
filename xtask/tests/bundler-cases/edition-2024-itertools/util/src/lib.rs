struct Loud(&'static str);

impl Drop for Loud {
    fn drop(&mut self) {
        println!("drop {}", self.0);
    }
}

pub fn by_match() -> usize {
    let _local = Loud("local");
    match (Loud("moved"), Loud("left behind")) {
        (moved, _) => moved.0.len(),
    }
}

pub fn by_if_let(is_some: bool) -> usize {
    let _local = Loud("local");
    if let (Some(moved), _) = (is_some.then(|| Loud("moved")), Loud("left behind")) {
        moved.0.len()
    } else {
        println!("else");
        0
    }
}

pub fn by_while_let() {
    let mut queue = vec![Loud("second"), Loud("first")];
    while let Some(next) = queue.pop() {
        println!("got {}", next.0);
    }
}

pub fn kept(values: &[u8], keep: impl Fn(u8) -> bool) -> impl Iterator<Item = usize> {
    0..values.iter().filter(|&&n| keep(n)).count()
}
