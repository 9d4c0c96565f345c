//! Comparing two functions that rustc has laid out differently.
//!
//! Each is reduced to what it does, and then both are followed side by side along every path.
//! No rule here asks why they differ, and each keeps what a function does, but for the
//! differences that a bundle is allowed. So two functions that come out alike are alike.

mod calls;
mod flags;
mod graph;
#[cfg(test)]
mod tests;
mod values;

use std::collections::HashSet;

use self::graph::Graph;
use super::body::{Numbering, Step};
use super::{DEBUGGER_SCRIPTS, Definition, Token};

pub use self::calls::may_panic;
pub use self::values::SLOT;

/// The steps of two functions, in an order in which each has to match its partner. They end at
/// the first that does not. The calls that `are_ignored` on a side are left out.
pub fn side_by_side<'l>(
    pair: [Definition<'l>; 2],
    are_ignored: impl Fn(usize, &'l str) -> bool,
) -> [Vec<Step<'l>>; 2] {
    let mut sides = [0, 1].map(|side| Side::of(pair[side], |callee| are_ignored(side, callee)));
    let (mut waiting, mut seen) = (vec![[(0, 0); 2]], HashSet::new());
    while let Some(points) = waiting.pop() {
        let points = [0, 1].map(|side| sides[side].graph.after_jumps(points[side]));
        if !seen.insert(points) {
            continue;
        }
        let start = sides[0].steps.len();
        let [next, other_next] = [0, 1].map(|side| sides[side].take(points[side]));
        let [one, other] = sides.each_ref().map(|side| &side.steps[start..]);
        if !(one.iter().map(|it| &it.shape)).eq(other.iter().map(|it| &it.shape)) {
            break;
        }
        waiting.extend(next.into_iter().zip(other_next).map(<[_; 2]>::from));
    }
    sides.map(|side| side.steps)
}

struct Side<'l> {
    graph: Graph<'l>,
    numbering: Numbering<'l>,
    steps: Vec<Step<'l>>,
}

impl<'l> Side<'l> {
    fn of(function: Definition<'l>, is_ignored: impl Fn(&'l str) -> bool) -> Self {
        let (header, blocks) = function.parse();
        let mut graph = Graph::new(blocks);
        for block in &mut graph.blocks {
            block.code.retain(|it| {
                !it.callee().is_some_and(&is_ignored)
                    && !it.tokens.contains(&Token::Symbol(DEBUGGER_SCRIPTS))
            });
        }
        graph.tidy();
        calls::normalise(&mut graph);
        values::fill_slots_in_place(&mut graph);
        reduce(&mut graph);
        flags::resolve(&mut graph);
        reduce(&mut graph);
        let mut numbering = Numbering::by_first_use(function);
        let steps = vec![numbering.step(&header)];
        Self {
            graph,
            numbering,
            steps,
        }
    }

    /// Adds the step at this point, and returns the points that may follow it.
    fn take(&mut self, (block, at): (usize, usize)) -> Vec<(usize, usize)> {
        let Graph { blocks, variables } = &mut self.graph;
        let Some(instruction) = blocks[block].code.get(at) else {
            return Vec::new();
        };
        // The order of a function's variables says nothing, so each is declared where it is needed.
        let declarations = instruction.operands().filter_map(|it| variables.remove(it));
        self.steps
            .extend(declarations.map(|it| self.numbering.step(&it)));
        self.steps.push(self.numbering.step(instruction));
        match at + 1 < blocks[block].code.len() {
            true => vec![(block, at + 1)],
            false => blocks[block].targets.iter().map(|&it| (it, 0)).collect(),
        }
    }
}

/// A value that goes may leave a branch without a purpose, and the other way round.
fn reduce(graph: &mut Graph) {
    loop {
        let before = graph.size();
        values::drop_unused(graph);
        graph.tidy();
        if graph.size() == before {
            return;
        }
    }
}
