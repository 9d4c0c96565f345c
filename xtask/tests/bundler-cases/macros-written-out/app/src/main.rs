use util::Scale;

fn bonus() -> i32 {
    1000
}

mod own_env {
    macro_rules! env {
        ($name:literal) => {
            $name.len()
        };
    }

    pub fn length() -> usize {
        env!("CARGO_PKG_NAME")
    }
}

fn main() {
    println!("{}", util::report());
    println!("{:?} {}", util::package!(), own_env::length());
    println!("{} {:?}", ().scale(2), util::classify(&2));

    let (mut total, round, i, bonus) = (0, 5, 7, 9);
    'rounds: for turn in 0..2 {
        // The macro has a `round`, an `i` and a `'rounds` of its own.
        util::sum_up!("own", total, {
            total += i * round;
            if turn == 1 {
                break 'rounds;
            }
        });
    }
    println!("{total} {round} {bonus}");

    macro_rules! local {
        ($name:literal) => {
            if cfg!(feature = $name) { round } else { 0 }
        };
    }
    println!("{}", local!("own") * 2 + local!("other"));
}
