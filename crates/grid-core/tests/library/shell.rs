use std::fs::{self, File};
use std::hint::black_box;
use std::io::Write;
use std::process::ExitCode;

use grid_core::input::Reader;
use grid_core::output::Output;
use grid_core::shell::{self, Failure};

fn double_each(reader: &mut Reader, out: &mut dyn Write) -> Result<(), Failure> {
    while !reader.at_end()? {
        out.line(2 * reader.value::<i32>()?)?;
    }
    Ok(())
}

#[test]
fn named_files_are_read_and_written_and_never_lost() {
    let folder = tempfile::tempdir().unwrap();
    let path = |name: &str| folder.path().join(name).display().to_string();
    let run = |input, output| shell::run_files(&path(input), &path(output), double_each);
    let read = |name| fs::read_to_string(path(name)).unwrap();
    fs::write(path("good"), "1 2").unwrap();
    fs::write(path("bad"), "3 x").unwrap();

    assert_eq!(
        (run("good", "out"), &*read("out")),
        (ExitCode::SUCCESS, "2\n4\n")
    );
    assert_eq!((run("bad", "out"), &*read("out")), (2.into(), "6\n"));
    assert_eq!((run("missing", "out"), &*read("out")), (2.into(), "6\n"));
    assert_eq!((run("good", "good"), &*read("good")), (2.into(), "1 2"));
    assert_eq!(run("good", "missing/out"), 1.into());
}

#[test]
fn the_output_is_flushed_before_the_reader_waits() {
    let folder = tempfile::tempdir().unwrap();
    let [input, output] = ["in", "out"].map(|name| folder.path().join(name).display().to_string());
    fs::write(&input, "").unwrap();
    let status = shell::run_files(&input, &output, |reader, out| {
        write!(out, "? 1")?;
        assert_eq!(fs::read_to_string(&output)?, "");
        reader.at_end()?;
        assert_eq!(fs::read_to_string(&output)?, "? 1");
        Ok(())
    });
    assert_eq!(status, ExitCode::SUCCESS);
}

#[test]
fn a_file_that_cannot_be_opened_is_not_blamed_on_the_output() {
    let open = || File::open("no/such/file");
    let failure = shell::answer("", |_, _| Ok(open().map(drop)?)).unwrap_err();
    assert_eq!(failure.to_string(), open().unwrap_err().to_string());
}

#[test]
fn a_large_stack_holds_a_deep_recursion() {
    fn descend(levels: u32) -> u8 {
        let frame = black_box([1; 1024]);
        match levels {
            0 => 7,
            _ => descend(levels - 1) * black_box(&frame)[0],
        }
    }
    assert_eq!(shell::with_stack(128, || descend(20_000).into()), 7.into());
}

#[test]
#[should_panic(expected = "the cause")]
fn a_panic_on_the_large_stack_stays_a_panic() {
    shell::with_stack(1, || panic!("the cause"));
}

#[test]
fn a_failed_parse_is_bad_input_and_names_its_call() {
    const CALL: u32 = line!() + 2;
    fn halve(reader: &mut Reader, out: &mut dyn Write) -> Result<(), Failure> {
        Ok(out.line(reader.line()?.parse::<f64>()? / 2.0)?)
    }
    assert_eq!(shell::answer("3", halve).unwrap(), "1.5\n");
    let message = shell::answer("three", halve).unwrap_err().to_string();
    assert!(message.contains(&format!("shell.rs:{CALL}:")), "{message}");
    assert!(message.ends_with("invalid float literal"), "{message}");

    let file = tempfile::NamedTempFile::new().unwrap();
    fs::write(&file, "three").unwrap();
    assert_eq!(
        shell::run_files(file.path().to_str().unwrap(), "-", halve),
        2.into()
    );
}
