//! The symbols that stand on a scene's cells.

use itertools::Itertools;

use super::scene::{Panels, Point, Scene};

/// What stands on a cell. Where several meet, the later hides the earlier.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Mark {
    Item,
    Arrival,
    ToNextLevel,
    ToPreviousLevel,
    /// Counted from 1 along the route.
    TakenItem(usize),
    Start,
    Goal,
    Walker,
}

impl Scene {
    /// The items, the start and the goal. Among moments, the goal is in every panel.
    pub(super) fn landmarks(&self) -> Vec<(Mark, Point)> {
        let [level, row, column] = self.goal;
        let goal_panels = match self.panels {
            Panels::Levels => level..level + 1,
            Panels::Moments => 0..self.panel_count(),
        };
        let items = self.items.places.iter().map(|&at| (Mark::Item, at));
        let goals = goal_panels.map(|panel| (Mark::Goal, [panel, row, column]));
        items
            .chain([(Mark::Start, self.start)])
            .chain(goals)
            .collect()
    }

    /// The steps at which the route takes an item.
    pub(super) fn pickups(&self) -> Vec<usize> {
        let mut left = self.items.places.clone();
        self.route.iter().positions(|at| left.remove(at)).collect()
    }

    /// The landmarks and what the route adds to them, in the order to draw them in.
    pub(super) fn marks(&self) -> Vec<(Mark, Point)> {
        let mut marks = self.landmarks();
        let taken = self
            .pickups()
            .into_iter()
            .map(|step| self.route[step])
            .collect_vec();
        marks.retain(|(mark, at)| *mark != Mark::Item || !taken.contains(at));
        marks.extend((1..).map(Mark::TakenItem).zip(taken));
        if self.panels == Panels::Moments {
            let under_way = self.route.iter().skip(1).dropping_back(1);
            marks.extend(under_way.map(|&at| (Mark::Walker, at)));
        } else {
            for (step, (&from, &to)) in self.route.iter().tuple_windows().enumerate() {
                if from[0] == to[0] {
                    continue;
                }
                marks.push((
                    if from[0] < to[0] {
                        Mark::ToNextLevel
                    } else {
                        Mark::ToPreviousLevel
                    },
                    from,
                ));
                if self
                    .route
                    .get(step + 2)
                    .is_some_and(|next| next[0] == to[0])
                {
                    marks.push((Mark::Arrival, to));
                }
            }
        }
        marks.sort();
        marks
    }

    /// What a mark stands for, in a legend.
    pub(super) fn mark_name(&self, mark: Mark) -> String {
        match mark {
            Mark::Start => "start".into(),
            Mark::Goal => self.goal_name.into(),
            Mark::Item => self.items.name.into(),
            Mark::TakenItem(_) => format!("{} taken", self.items.name),
            Mark::ToNextLevel => "to the next level".into(),
            Mark::ToPreviousLevel => "to the previous level".into(),
            Mark::Arrival => "from another level".into(),
            Mark::Walker => "walker on the route".into(),
        }
    }
}
