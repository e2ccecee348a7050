//! Finding a walker's way to a cell, and round whoever blocks its route.

use yusha_data::{Dir, GameData, Pos};

use super::Field;
use super::passage::{Minding, Stepper, Way};
use super::route::Temper;
use crate::state::State;

/// Cells that a search for a way round may look at.
const DETOUR: usize = 4_000;

impl State {
    /// The way to a cell: round people if it can be, else through them, else straight through walls.
    pub(super) fn path_to(
        &self,
        game: &GameData,
        walker: usize,
        goal: Pos,
        temper: Temper,
    ) -> Vec<Dir> {
        let (terrain, stepper) = (self.field.terrain(game), self.stepper(game, walker));
        if terrain.wrap(goal) != Some(goal) {
            return Vec::new();
        }
        let (x, y) = terrain.offset(self.field.walkers[walker].pos, goal);
        let budget = DETOUR + 50 * (x.unsigned_abs() + y.unsigned_abs()) as usize;
        let search =
            |minding| self.field.search(game, Stepper { minding, ..stepper }, goal, budget);
        let run = |dir: Option<Dir>, cells: i32| {
            dir.into_iter().cycle().take(cells.unsigned_abs() as usize)
        };
        let straight =
            || run(Dir::from_delta(0, y), y).chain(run(Dir::from_delta(x, 0), x)).collect();
        match temper {
            Temper::Skips => search(stepper.minding).unwrap_or_default(),
            _ => {
                search(stepper.minding).or_else(|| search(Minding::Nobody)).unwrap_or_else(straight)
            }
        }
    }
}

impl Field {
    /// A way round to where a blocked walk would have ended, last step first.
    pub(super) fn detour(&self, game: &GameData, stepper: Stepper, end: Pos) -> Option<Vec<Dir>> {
        let end = self.terrain(game).wrap(end)?;
        self.search(game, stepper, end, DETOUR).filter(|path| !path.is_empty())
    }

    /// A shortest way to a cell, last step first, if one is found within `budget` cells.
    fn search(
        &self,
        game: &GameData,
        stepper: Stepper,
        goal: Pos,
        mut budget: usize,
    ) -> Option<Vec<Dir>> {
        let terrain = self.terrain(game);
        if self.blocker(game, stepper, goal).is_some() {
            return None;
        }
        let steps = |from: Pos| {
            Dir::STRAIGHT.into_iter().filter_map(move |dir| {
                match self.way(game, stepper, from, dir) {
                    Way::Open(to) => Some((to, dir)),
                    _ => None,
                }
            })
        };
        let (cells, _) = pathfinding::directed::astar::astar(
            &self.walkers[stepper.walker].pos,
            |&from| {
                budget = budget.saturating_sub(1);
                steps(from).take(if budget > 0 { 4 } else { 0 }).map(|(to, _)| (to, 1))
            },
            |&from| {
                let (x, y) = terrain.offset(from, goal);
                x.abs() + y.abs()
            },
            |&pos| pos == goal,
        )?;
        cells
            .windows(2)
            .rev()
            .map(|pair| steps(pair[0]).find(|&(to, _)| to == pair[1]).map(|(_, dir)| dir))
            .collect()
    }
}
