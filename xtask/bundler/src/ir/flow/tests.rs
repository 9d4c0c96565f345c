//! What the comparison of two functions overlooks, and what it does not.

use super::side_by_side;
use crate::ir::Module;

/// Whether two functions, with `;` for line ends, are alike without their calls of `@free`.
fn are_alike(one: &str, other: &str) -> bool {
    let [one, other] = [one, other].map(|body| {
        let lines = body.split("; ").map(|line| match line.ends_with(':') {
            true => format!("{line}\n"),
            false => format!("  {line}\n"),
        });
        let lines: String = lines.collect();
        Module::new(format!("define void @f(i1 %c) {{\nstart:\n{lines}}}\n"))
    });
    let pair = [&one, &other].map(|module| module.definition("f").unwrap());
    let [one, other] = side_by_side(pair, |_, callee| callee == "free").map(|steps| {
        Vec::from_iter(
            steps
                .into_iter()
                .map(|it| (it.shape, it.literals, it.symbols)),
        )
    });
    one == other
}

#[test]
fn only_the_ignored_calls_may_move() {
    let with = |first, second| format!("call void @{first}(); call void @{second}(); ret void");
    assert!(are_alike(&with("free", "work"), &with("work", "free")));
    assert!(!are_alike(&with("unlock", "work"), &with("work", "unlock")));
}

#[test]
fn a_drop_flag_goes_with_the_call_that_it_guards() {
    let guarded = |callee| {
        format!(
            "%_flag = alloca i8; store i8 1, ptr %_flag, align 1; %byte = load i8, ptr %_flag; \
                 %set = trunc i8 %byte to i1; br i1 %set, label %drop, label %end; \
                 drop:; call void @{callee}(); br label %end; end:; ret void"
        )
    };
    assert!(are_alike(&guarded("free"), "ret void"));
    assert!(!are_alike(&guarded("unlock"), "ret void"));
    let other_way = guarded("unlock").replace("store i8 1", "store i8 0");
    assert!(!are_alike(&guarded("unlock"), &other_way));
}

#[test]
fn an_unused_value_stays_if_making_it_has_an_effect() {
    assert!(are_alike("%v = load i8, ptr @g; ret void", "ret void"));
    for effect in [
        "%v = load volatile i8, ptr @g",
        "%v = load atomic i8, ptr @g acquire",
        "%v = call i8 @work()",
        "store i8 1, ptr @g",
        "%p = load ptr, ptr @g; store i8 1, ptr %p",
    ] {
        let body = format!("{effect}; ret void");
        assert!(!are_alike(&body, "ret void"), "{effect}");
    }
}

#[test]
fn exits_may_be_shared_and_branches_may_not_be_swapped() {
    let choice = "br i1 %c, label %a, label %b";
    let (a, b) = ("a:; call void @a()", "b:; call void @b()");
    let exit = "call void @unlock(); ret void";
    let apart = format!("{choice}; {a}; {exit}; {b}; {exit}");
    let shared = format!("{choice}; {b}; br label %end; {a}; br label %end; end:; {exit}");
    assert!(are_alike(&apart, &shared));
    let swapped = apart.replace("%a, label %b", "%b, label %a");
    assert!(!are_alike(&apart, &swapped));
}

#[test]
fn an_empty_loop_is_no_way_out() {
    let endless = "br label %a; a:; call void @free(); br label %a";
    assert!(!are_alike(endless, "ret void"));
}

#[test]
fn a_drop_may_be_shared_behind_a_flag() {
    let shared = "%_flag = alloca i8; store i8 0, ptr %_flag, align 1; br i1 %c, label %a, label %end; \
        a:; call void @lock(); store i8 1, ptr %_flag, align 1; br label %end; \
        end:; call void @work(); %byte = load i8, ptr %_flag; %set = trunc i8 %byte to i1; \
        br i1 %set, label %drop, label %out; drop:; call void @unlock(); br label %out; out:; ret void";
    let apart = "br i1 %c, label %a, label %b; b:; call void @work(); ret void; \
        a:; call void @lock(); call void @work(); call void @unlock(); ret void";
    assert!(are_alike(shared, apart));
    assert!(!are_alike(&shared.replace("i8 0", "i8 1"), apart));
}

#[test]
fn a_jump_has_to_lead_to_the_same_loop() {
    let with = |target| {
        format!(
            "br label %outer; outer:; call void @a(); br label %inner; inner:; call void @b(); \
             br i1 %c, label %{target}, label %end; end:; ret void"
        )
    };
    assert!(are_alike(&with("inner"), &with("inner")));
    assert!(!are_alike(&with("inner"), &with("outer")));
}

#[test]
fn only_a_whole_and_immediate_copy_into_a_slot_is_overlooked() {
    let with = |made_in, between, size| {
        let copy = format!(
            "call void @llvm.memcpy(ptr align 8 %kept1, ptr align 8 %t, i64 {size}, i1 false); "
        );
        let copy = if made_in == "t" { &copy } else { "" };
        format!(
            "%kept1 = alloca [24 x i8]; %t = alloca [24 x i8]; call void @make(ptr %{made_in}); \
             call void @{between}; {copy}call void @use(ptr %kept1); ret void"
        )
    };
    assert!(are_alike(&with("t", "f()", 24), &with("kept1", "f()", 24)));
    assert!(!are_alike(&with("t", "f()", 16), &with("kept1", "f()", 16)));
    let looks = "f(ptr %kept1)";
    assert!(!are_alike(&with("t", looks, 24), &with("kept1", looks, 24)));
}
