//! Taking calls out of a function, along with the flags and branches that only served them.
//!
//! Every rule here keeps what the function does, so two functions that come out alike are alike.

use std::collections::{HashMap, HashSet};

use itertools::Itertools;

use super::DEBUGGER_SCRIPTS;
use super::body::Block;
use super::lexer::{Instruction, Token};

/// Instructions that do nothing but give a value.
const PURE: &[&str] = &[
    "add",
    "alloca",
    "and",
    "extractvalue",
    "getelementptr",
    "icmp",
    "load",
    "or",
    "ptrtoint",
    "select",
    "sext",
    "sub",
    "trunc",
    "xor",
    "zext",
];

pub fn without_calls<'l>(
    mut blocks: Vec<Block<'l>>,
    ignored: impl Fn(&'l str) -> bool,
) -> Vec<Block<'l>> {
    for block in &mut blocks {
        block.instructions.retain(|it| match it.tokens[..] {
            [
                Token::Word("call"),
                Token::Word("void"),
                Token::Symbol(callee),
                ..,
            ] => !ignored(callee),
            _ => !it.tokens.contains(&Token::Symbol(DEBUGGER_SCRIPTS)),
        });
    }
    let size = |blocks: &[Block]| {
        blocks
            .iter()
            .flat_map(|it| &it.instructions)
            .map(|it| it.tokens.len())
            .sum::<usize>()
    };
    loop {
        let before = size(&blocks);
        drop_unused_values(&mut blocks);
        shorten_jumps(&mut blocks);
        blocks = in_order_of_flow(blocks);
        if size(&blocks) == before {
            break;
        }
    }
    unshare_exits(&mut blocks);
    merge_twins(&mut blocks);
    blocks = in_order_of_flow(blocks);
    declare_at_first_use(&mut blocks);
    blocks
}

impl<'l> Instruction<'l> {
    /// The value that it defines, and its operation.
    fn result(&self) -> Option<(&'l str, &'l str)> {
        match self.tokens[..] {
            [
                Token::Local(name),
                Token::Word("="),
                Token::Word(operation),
                ..,
            ] => Some((name, operation)),
            _ => None,
        }
    }

    fn is(&self, operation: &str) -> bool {
        self.tokens.first() == Some(&Token::Word(operation))
    }

    /// The variable that it plainly stores a constant in, as is done with a drop flag.
    fn flag(&self) -> Option<&'l str> {
        match self.tokens[..] {
            [
                Token::Word("store"),
                _,
                Token::Literal(_),
                Token::Word("ptr"),
                Token::Local(flag),
                ..,
            ] => Some(flag),
            _ => None,
        }
    }

    fn operands(&self) -> impl Iterator<Item = &'l str> {
        let tokens = self
            .tokens
            .iter()
            .skip(usize::from(self.result().is_some()));
        tokens.filter_map(|token| token.local())
    }

    fn targets(&self) -> impl Iterator<Item = &'l str> {
        let pairs = self.tokens.iter().tuple_windows();
        pairs.filter_map(|(word, target)| target.local().filter(|_| *word == Token::Word("label")))
    }

    /// Where it goes, if it is a jump without a condition.
    fn destination(&self) -> Option<&'l str> {
        match self.tokens[..] {
            [
                Token::Word("br"),
                Token::Word("label"),
                Token::Local(target),
            ] => Some(target),
            _ => None,
        }
    }
}

fn drop_unused_values(blocks: &mut [Block]) {
    let all = || blocks.iter().flat_map(|block| &block.instructions);
    let used: HashSet<_> = all()
        .filter(|it| it.flag().is_none())
        .flat_map(Instruction::operands)
        .collect();
    let variables = all()
        .filter_map(Instruction::result)
        .filter(|(_, operation)| *operation == "alloca");
    let unread: HashSet<_> = variables
        .map(|(name, _)| name)
        .filter(|name| !used.contains(name))
        .collect();
    let stored_in: HashSet<_> = all().filter_map(Instruction::flag).collect();
    let is_idle = |it: &Instruction| match it.result() {
        Some((name, operation)) => {
            let is_watched = ["volatile", "atomic"]
                .iter()
                .any(|word| it.tokens.contains(&Token::Word(word)));
            PURE.contains(&operation)
                && !is_watched
                && !used.contains(name)
                && !stored_in.contains(name)
        }
        None => it.flag().is_some_and(|flag| unread.contains(flag)),
    };
    for block in blocks {
        block.instructions.retain(|it| !is_idle(it));
    }
}

/// The blocks that a `phi` stands in or names, whose edges have to stay as they are.
fn pinned<'l>(blocks: &[Block<'l>]) -> HashSet<&'l str> {
    let mut pinned = HashSet::new();
    for block in blocks {
        let is_phi =
            |it: &&Instruction| it.result().is_some_and(|(_, operation)| operation == "phi");
        for phi in block.instructions.iter().filter(is_phi) {
            pinned.extend(phi.operands().chain([block.label]));
        }
    }
    pinned
}

/// Skips the blocks that only jump on, and drops a choice whose every way leads to one place.
fn shorten_jumps(blocks: &mut [Block]) {
    let pinned = pinned(blocks);
    let alone = || {
        blocks
            .iter()
            .filter_map(|block| Some((block.label, block.instructions.iter().exactly_one().ok()?)))
    };
    let onward: HashMap<_, _> = alone()
        .filter(|(label, _)| !pinned.contains(label))
        .filter_map(|(label, only)| Some((label, only.destination()?)))
        .collect();
    let impossible: HashSet<_> = alone()
        .filter(|(_, only)| only.is("unreachable"))
        .map(|(label, _)| label)
        .collect();
    for last in blocks
        .iter_mut()
        .filter_map(|block| block.instructions.last_mut())
    {
        if !last.is("br") && !last.is("switch") {
            continue;
        }
        for token in &mut last.tokens {
            // An empty loop leads on for ever.
            let way = std::iter::successors(token.local(), |label| onward.get(label).copied());
            *token = way
                .take(onward.len() + 1)
                .last()
                .map_or(*token, Token::Local);
        }
        let possible = last
            .targets()
            .filter(|target| !impossible.contains(target))
            .all_equal_value();
        if let Ok(target) = possible {
            last.tokens = vec![
                Token::Word("br"),
                Token::Word("label"),
                Token::Local(target),
            ];
        }
    }
}

/// Whether `block` makes no value, as a series of drops does, so that a copy of it does as well.
fn is_copyable(block: &Block, pinned: &HashSet<&str>) -> bool {
    !pinned.contains(block.label) && block.instructions.iter().all(|it| it.result().is_none())
}

/// Gives each way out of a scope its own drops. rustc shares them only where all are the same.
fn unshare_exits(blocks: &mut [Block]) {
    let pinned = pinned(blocks);
    let copyable = blocks.iter().filter(|block| is_copyable(block, &pinned));
    let copyable: HashMap<_, _> = copyable
        .map(|block| (block.label, block.instructions.clone()))
        .collect();
    for block in blocks {
        let mut seen = HashSet::from([block.label]);
        while let Some(next) = block.instructions.last().and_then(Instruction::destination)
            && let Some(copy) = copyable.get(next).filter(|_| seen.insert(next))
        {
            block.instructions.pop();
            block.instructions.extend_from_slice(copy);
        }
    }
}

/// Leads every jump to the first of the blocks that are alike.
fn merge_twins(blocks: &mut [Block]) {
    let pinned = pinned(blocks);
    let (mut firsts, mut twins) = (HashMap::new(), HashMap::new());
    for block in blocks.iter().skip(1).filter(|it| is_copyable(it, &pinned)) {
        let code = block.instructions.iter().map(|it| it.tokens.clone());
        let first = *firsts.entry(code.collect_vec()).or_insert(block.label);
        twins.insert(block.label, first);
    }
    let jumps = blocks.iter_mut().flat_map(|it| it.instructions.last_mut());
    for token in jumps.flat_map(|jump| &mut jump.tokens) {
        let first = token.local().and_then(|label| twins.get(label));
        *token = first.map_or(*token, |first| Token::Local(first));
    }
}

/// The blocks that can be reached, depth first, each joined to the only one that jumps to it.
fn in_order_of_flow(blocks: Vec<Block>) -> Vec<Block> {
    let pinned = pinned(&blocks);
    let entries = blocks
        .iter()
        .flat_map(|block| block.instructions.last())
        .flat_map(Instruction::targets)
        .counts();
    let mut waiting = Vec::from_iter(blocks.first().map(|block| block.label));
    let mut unplaced: HashMap<_, _> = blocks
        .into_iter()
        .map(|block| (block.label, block))
        .collect();
    let mut ordered = Vec::new();
    while let Some(label) = waiting.pop() {
        let Some(mut block) = unplaced.remove(label) else {
            continue;
        };
        while let Some(next) = block.instructions.last().and_then(Instruction::destination)
            && entries[next] == 1
            && !pinned.contains(next)
            && let Some(next) = unplaced.remove(next)
        {
            block.instructions.pop();
            block.instructions.extend(next.instructions);
        }
        waiting.extend(
            block
                .instructions
                .last()
                .into_iter()
                .flat_map(Instruction::targets),
        );
        ordered.push(block);
    }
    ordered
}

/// The order of a function's variables says nothing, so each goes where it is first needed.
fn declare_at_first_use(blocks: &mut [Block]) {
    let Some(entry) = blocks.first_mut() else {
        return;
    };
    let is_variable = |it: &mut Instruction| {
        it.result()
            .is_some_and(|(_, operation)| operation == "alloca")
    };
    let variables = entry.instructions.extract_if(.., is_variable);
    let mut variables: HashMap<_, _> = variables
        .filter_map(|it| Some((it.result()?.0, it)))
        .collect();
    for block in blocks {
        for instruction in std::mem::take(&mut block.instructions) {
            block.instructions.extend(
                instruction
                    .operands()
                    .filter_map(|name| variables.remove(name)),
            );
            block.instructions.push(instruction);
        }
    }
}

#[cfg(test)]
mod tests {
    use crate::ir::Module;

    /// Whether two functions, with `;` for line ends, are alike without their calls of `@free`.
    fn are_alike(one: &str, other: &str) -> bool {
        let [one, other] = [one, other].map(|body| {
            let lines = body.split("; ").map(|line| match line.ends_with(':') {
                true => format!("{line}\n"),
                false => format!("  {line}\n"),
            });
            let lines: String = lines.collect();
            let module = Module::new(format!("define void @f(i1 %c) {{\nstart:\n{lines}}}\n"));
            let function = module.definition("f").unwrap();
            let steps = function.steps_without(|callee| callee == "free");
            let steps = steps
                .iter()
                .map(|it| (&it.shape, &it.literals, &it.symbols));
            format!("{:?}", Vec::from_iter(steps))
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
                "%flag = alloca i8; store i8 1, ptr %flag; %byte = load i8, ptr %flag; \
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
}
