//! What reaches a solution's real standard output, and when. Each test starts this program again
//! as one of the solutions.

#[macro_use]
extern crate grid_core;

use std::io::{self, BufRead, BufReader, Read};
use std::process::{exit, Child, Command, Stdio};
use std::time::Duration;
use std::{env, fs, thread};

use grid_core::prelude::*;

mod elsewhere {
    pub fn say(number: usize) {
        println!("{number}");
    }
}

/// Prints the numbers below the one that it reads, in each way in turn.
fn count(reader: &mut Reader, out: &mut dyn Write) -> Outcome {
    for number in 0..reader.value()? {
        match number % 5 {
            _ if number % 1000 == 7 => thread::spawn(move || println!("{number}")).join().unwrap(),
            0 => out.line(number)?,
            1 => elsewhere::say(number),
            2 => writeln!(out, "{number}")?,
            3 => print!("{number}\n"),
            _ => out.list([number], "")?,
        }
    }
    Ok(())
}

fn on_a_thread(work: fn()) -> Outcome {
    thread::spawn(work).join().unwrap();
    Ok(())
}

fn solve(name: &str, reader: &mut Reader, out: &mut dyn Write) -> Outcome {
    match name {
        "count" => count(reader, out),
        "before-reading" => {
            out.line(5)?;
            println!("NO");
            Ok(out.line(6)?)
        }
        "long" => {
            write!(out, "a")?;
            out.line("b".repeat(reader.value()?))?;
            println!("c");
            Ok(())
        }
        "at-once" => thread::scope(|scope| {
            let lines = reader.value()?;
            scope.spawn(move || (0..lines).for_each(|_| print!("b")));
            Ok((0..lines).try_for_each(|_: u32| write!(out, "a"))?)
        }),
        "exit" => {
            out.line(reader.value::<i8>()?)?;
            println!("NO");
            exit(3)
        }
        "exit-after-printing-on-a-thread" => {
            out.line(reader.value::<i8>()?)?;
            on_a_thread(|| {
                println!("NO");
                exit(3)
            })
        }
        "exit-on-a-thread" => {
            out.line(reader.value::<i8>()?)?;
            on_a_thread(|| exit(3))
        }
        "panic" => {
            out.line(reader.value::<i8>()?)?;
            std::panic::resume_unwind(Box::new(()))
        }
        "dialogue" => {
            println!("? {}", reader.value::<u8>()?);
            out.line(("?", reader.value::<u8>()?))?;
            Ok(out.line(("?", reader.value::<u8>()?))?)
        }
        "own-dialogue" => io::stdin().lines().take(3).try_for_each(|line| {
            print!("? {}\n", line?);
            Ok(io::stdout().flush()?)
        }),
        "buffered" => {
            println!("{}", reader.value::<u8>()?);
            Ok(writeln!(io::stdout(), "ahead")?)
        }
        "endless" => loop {
            println!("{}", reader.at_end()?);
        },
        _ => unreachable!("{name}"),
    }
}

/// Starts the solution `name` through the `main` that is called `shell`.
fn start(shell: &str, name: &str) -> Child {
    let mut command = Command::new(env::current_exe().unwrap());
    command.env("SHELL_UNDER_TEST", shell).env("SOLUTION", name);
    let piped = command.stdin(Stdio::piped()).stdout(Stdio::piped());
    piped.spawn().unwrap()
}

/// The output and the exit status.
fn run(shell: &str, name: &str, input: &str) -> (String, i32) {
    let mut child = start(shell, name);
    let _ = child.stdin.take().unwrap().write_all(input.as_bytes());
    let ended = child.wait_with_output().unwrap();
    let output = String::from_utf8(ended.stdout).unwrap();
    (output, ended.status.code().unwrap())
}

fn numbers_below(end: usize) -> String {
    (0..end).map(|number| number.to_string() + "\n").collect()
}

fn output_is_in_program_order(shell: &str) {
    assert_eq!(run(shell, "before-reading", ""), ("5\nNO\n6\n".into(), 0));
    assert!(run(shell, "count", "50000") == (numbers_below(50_000), 0));
    assert!(run(shell, "long", "200000").0 == format!("a{}\nc\n", "b".repeat(200_000)));
}

fn threads_that_print_at_once_lose_nothing(shell: &str) {
    let (output, _) = run(shell, "at-once", "100000");
    let counts = ['a', 'b'].map(|letter| output.matches(letter).count());
    assert_eq!((counts, output.len()), ([100_000; 2], 200_000));
}

fn output_survives_an_early_end(shell: &str) {
    for name in ["exit", "exit-after-printing-on-a-thread"] {
        assert_eq!(run(shell, name, "-1"), ("-1\nNO\n".into(), 3));
    }
    assert_eq!(run(shell, "panic", "-1"), ("-1\n".into(), 101));
    if cfg!(unix) {
        assert_eq!(run(shell, "exit-on-a-thread", "-1"), ("-1\n".into(), 3));
    }
}

fn a_dialogue_never_waits_for_itself(shell: &str) {
    for name in ["dialogue", "own-dialogue"] {
        let mut child = start(shell, name);
        let mut questions = BufReader::new(child.stdout.take().unwrap()).lines();
        for number in 1..=3 {
            writeln!(child.stdin.as_ref().unwrap(), "{number}").unwrap();
            assert_eq!(questions.next().unwrap().unwrap(), format!("? {number}"));
        }
        assert!(child.wait().unwrap().success());
    }
}

fn println_is_buffered_once_the_reader_is_in_use(shell: &str) {
    assert_eq!(run(shell, "buffered", "1\n").0, "ahead\n1\n");
}

fn a_closed_pipe_ends_the_program_quietly(shell: &str) {
    let mut child = start(shell, "endless");
    drop(child.stdin.take());
    child.stdout.take().unwrap().read_exact(&mut [0]).unwrap();
    assert!(child.wait().unwrap().success());
}

fn println_goes_where_out_goes() {
    assert_eq!(shell::answer("7", count).unwrap(), numbers_below(7));

    let folder = tempfile::tempdir().unwrap();
    let file = folder.path().join("out").display().to_string();
    assert_eq!(run(&file, "exit", "-1"), (String::new(), 3));
    assert_eq!(fs::read_to_string(&file).unwrap(), "-1\nNO\n");
}

fn main() -> ExitCode {
    // A deadlock should fail the test, not hang it.
    thread::spawn(|| {
        thread::sleep(Duration::from_secs(120));
        std::process::abort()
    });
    if let (Ok(shell), Ok(name)) = (env::var("SHELL_UNDER_TEST"), env::var("SOLUTION")) {
        let solve = |reader: &mut Reader, out: &mut dyn Write| solve(&name, reader, out);
        return match &*shell {
            "bundled" => shell::run(solve),
            "local" => grid_core::cli::run("streams", "", solve),
            "large-stack" => shell::with_stack(16, || shell::run(solve)),
            file => shell::run_files("-", file, solve),
        };
    }
    for shell in ["bundled", "local", "large-stack"] {
        eprintln!("streams: {shell}");
        output_is_in_program_order(shell);
        threads_that_print_at_once_lose_nothing(shell);
        output_survives_an_early_end(shell);
        a_dialogue_never_waits_for_itself(shell);
        println_is_buffered_once_the_reader_is_in_use(shell);
        a_closed_pipe_ends_the_program_quietly(shell);
    }
    println_goes_where_out_goes();
    ExitCode::SUCCESS
}
