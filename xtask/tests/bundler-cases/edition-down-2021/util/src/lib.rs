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
macro_rules! cached {
    ($memo:expr, $key:expr, $compute:block) => {
        if let Some(&known) = $memo.borrow().get(&$key) {
            known
        } else {
            let value = $compute;
            $memo.borrow_mut().insert($key, value);
            value
        }
    };
}

#[macro_export]
macro_rules! last {
    ($n:expr_2021) => {{
        let _local = $crate::Loud("macro local");
        $crate::Loud("macro tail").some($n)
    }};
}

pub struct Graph<'g>(pub &'g [Vec<usize>]);

impl Graph<'_> {
    pub fn neighbours(&self, u: usize) -> impl Iterator<Item = usize> {
        self.0[u].iter().copied()
    }

    pub fn nodes(&self) -> impl Iterator<Item = usize> + use<> {
        0..self.0.len()
    }
}

pub fn common<T: PartialEq>(a: &[T], b: &[T]) -> impl Iterator<Item = bool> {
    a.iter().zip(b).map(|(a, b)| a == b)
}

pub fn lengths<'a>(words: &'a [&'static str], _: &u8) -> impl Iterator<Item = usize> + use<'a> {
    words.iter().map(|word| word.len())
}

unsafe extern "C" {
    pub unsafe fn abs(n: i32) -> i32;
}

pub fn unused(n: Option<u8>) -> &'static str {
    if let Some(n) = n && n > 0 { "UNUSED_MARKER" } else { "" }
}
