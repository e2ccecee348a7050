//! Walking to a goal by the shortest way, for text mode, tests and the solver.

use serde::{Deserialize, Serialize};
use yusha_data::map::{Craft, Role, Trigger};
use yusha_data::{Area, Dir, GameData, Pos};

use super::passage::{Minding, Stepper, Way};
use super::{Goal, HERO};
use crate::state::{Cx, State};
use crate::{Event, World};

/// Ticks that the hero waits, in all, for people to move aside.
const PATIENCE: u16 = 1200;
/// Ticks between two looks for a way round.
const GLANCE: u16 = 8;

/// A walk in progress.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Errand<G = Goal> {
    pub goal: G,
    /// Last step first. `None` lands the airship.
    pub path: Vec<Option<Dir>>,
    /// Ticks spent waiting, and times that the goal had moved.
    pub delay: u16,
}

/// Where the hero could be, and whether still in the vehicle that they are in now.
pub(super) type Node = (Pos, bool);

/// What the hero does at the end of the way.
#[derive(Clone, Copy)]
pub(super) enum Finish {
    Nothing,
    Walk(Dir),
    Confirm(Option<Dir>),
}

impl State {
    fn start_node(&self) -> Node {
        (self.field.hero().pos, self.story.riding.is_some())
    }

    /// Each move from a node, with its cost. The way never leads through a door.
    fn moves(
        &self,
        game: &GameData,
        (from, aboard): Node,
        minding: Minding,
    ) -> impl Iterator<Item = (Node, Option<Dir>, i32)> {
        let craft = self.stepper(game, HERO).craft.filter(|_| aboard);
        let flies = craft == Some(Craft::Airship);
        let step = move |dir: Dir| {
            let (to, aboard) =
                match self.field.way(game, Stepper { walker: HERO, craft, minding }, from, dir) {
                    Way::Open(to) | Way::Ledge(to) => (to, aboard),
                    Way::Someone(door) if self.field.is_plain_door(game, door) => {
                        (self.field.walkers[door].pos, aboard)
                    }
                    _ => {
                        (self.shore(game, from, dir, minding).filter(|_| aboard && !flies)?, false)
                    }
                };
            let (x, y) = self.field.terrain(game).offset(from, to);
            let mut cost = x.abs() + y.abs();
            if !flies {
                cost += 8 * i32::from(self.field.ground(game, to).damage > 0);
                for walker in self.field.covering(game, to) {
                    let meets =
                        self.field.variant(game, walker).is_some_and(|v| v.on_contact().is_some());
                    if meets && !self.field.is_plain_door(game, walker) {
                        cost += self.exit(game, walker).is_none().then_some(50)?;
                    }
                }
            }
            Some(((to, aboard), Some(dir), cost.max(1)))
        };
        let landing = (flies && self.can_land(game, from)).then_some(((from, false), None, 1));
        Dir::STRAIGHT.into_iter().filter_map(step).chain(landing)
    }

    /// What finishes the errand from a node, if it can be finished there.
    pub(super) fn finish(
        &self,
        game: &GameData,
        goal: Goal,
        area: Area,
        (from, aboard): Node,
    ) -> Option<Finish> {
        let craft = self.stepper(game, HERO).craft.filter(|_| aboard);
        let talks = self
            .goal_walker(game, goal)
            .and_then(|walker| self.field.variant(game, walker))
            .is_some_and(|v| v.on(Trigger::Talk).is_some());
        let enters = |&dir: &Dir| match self.field.way(
            game,
            Stepper { walker: HERO, craft, minding: Minding::Everyone },
            from,
            dir,
        ) {
            Way::Open(to) | Way::Ledge(to) => area.contains(to),
            _ => {
                !matches!(goal, Goal::Cell(_))
                    && self.field.bump(game, from, dir).is_some_and(|to| area.contains(to))
            }
        };
        let mut dirs = Dir::STRAIGHT.into_iter();
        match goal {
            Goal::Cell(pos) if pos == from => Some(Finish::Nothing),
            Goal::Cell(_) => dirs.find(enters).map(Finish::Walk),
            _ if craft == Some(Craft::Airship) => None,
            Goal::Vehicle(_) if aboard => None,
            Goal::Vehicle(vehicle) if game.vehicles[vehicle].craft == Craft::Airship => {
                area.contains(from).then_some(Finish::Confirm(None))
            }
            Goal::Event(_) if talks => dirs
                .find(|&dir| self.earshot(game, from, dir).any(|pos| area.contains(pos)))
                .map(|dir| Finish::Confirm(Some(dir))),
            _ => dirs.find(enters).map(Finish::Walk),
        }
    }

    /// The shortest way to a goal, last step first.
    fn plan(&self, game: &GameData, goal: Goal, minding: Minding) -> Option<Vec<Option<Dir>>> {
        let (area, terrain) = (self.goal_area(game, goal)?, self.field.terrain(game));
        let (nodes, _) = pathfinding::directed::astar::astar(
            &self.start_node(),
            |&node| self.moves(game, node, minding).map(|(to, _, cost)| (to, cost)),
            |&(pos, _)| {
                let (x, y) = terrain.offset(pos, area.corner);
                (x.abs() + y.abs() - area.width - area.height).max(0)
            },
            |&node| self.finish(game, goal, area, node).is_some(),
        )?;
        let between = |pair: &[Node]| {
            self.moves(game, pair[0], minding)
                .find(|&(to, ..)| to == pair[1])
                .map(|(_, dir, _)| dir)
        };
        nodes.windows(2).rev().map(between).collect()
    }

    /// The errand to a goal, if there is a way once the wanderers have moved aside.
    pub(crate) fn errand_to(&self, game: &GameData, goal: Goal) -> Option<Errand> {
        let goal = if let Goal::Cell(pos) = goal {
            Goal::Cell(self.field.locate(game, pos)?)
        } else {
            goal
        };
        let is_met = |walker| self.meeting(game, walker).is_some();
        (matches!(goal, Goal::Cell(_)) || self.goal_walker(game, goal).is_some_and(is_met))
            .then_some(())?;
        Some(Errand { goal, path: self.plan(game, goal, Minding::Standers)?, delay: 0 })
    }

    /// The next move of the hero's errand, if they have one.
    pub(super) fn run_errand(&mut self, cx: &mut Cx) {
        let (game, node) = (cx.game, self.start_node());
        let Some(mut errand) = self.field.errand.take() else { return };
        let Some(area) = self.goal_area(game, errand.goal).filter(|_| errand.delay < PATIENCE)
        else {
            return cx.events.push(Event::GaveUp);
        };
        self.field.steering.pushing = None;
        let finish = self.finish(game, errand.goal, area, node);
        cx.events.extend(finish.map(|_| Event::Reached));
        match finish {
            Some(Finish::Nothing) => return,
            Some(Finish::Walk(dir)) => return self.walk(cx, dir),
            Some(Finish::Confirm(dir)) => {
                self.field.walkers[HERO].facing = dir.unwrap_or(self.field.hero().facing);
                return self.interact(cx);
            }
            None => {}
        }
        let is_open = |path: &[Option<Dir>]| {
            path.last().is_some_and(|next| {
                self.moves(game, node, Minding::Everyone).any(|(_, dir, _)| dir == *next)
            })
        };
        if !is_open(&errand.path) {
            if errand.delay % GLANCE == 0 || errand.path.is_empty() {
                let plan = |minding| self.plan(game, errand.goal, minding);
                let Some(path) = plan(Minding::Everyone).or_else(|| plan(Minding::Standers)) else {
                    return cx.events.push(Event::GaveUp);
                };
                errand.path = path;
            }
            errand.delay += 1;
        }
        let next = if is_open(&errand.path) { errand.path.pop() } else { None };
        self.field.errand = Some(errand);
        match next {
            Some(Some(dir)) => {
                self.walk(cx, dir);
                // A door has had to be opened first.
                if let Some(errand) =
                    self.field.errand.as_mut().filter(|_| self.field.walkers[HERO].pos == node.0)
                {
                    errand.path.push(Some(dir));
                    errand.delay += GLANCE;
                }
            }
            Some(None) => self.land(cx),
            None => {}
        }
    }

    /// Whether the script that holds the hero only opens a door, which does not end an errand.
    pub(crate) fn is_opening_door(&self, game: &GameData) -> bool {
        let event = self.scripts.main.as_ref().and_then(|main| main.event);
        self.asking.is_none() && event.is_some_and(|event| game.events[event].role == Role::Gate)
    }

    /// The cells that the hero can walk to, nearest first.
    pub(crate) fn walkable(&self, game: &GameData) -> impl Iterator<Item = Pos> {
        self.nodes_in_reach(game).map(|(pos, _)| pos)
    }

    pub(super) fn nodes_in_reach(&self, game: &GameData) -> impl Iterator<Item = Node> {
        pathfinding::directed::bfs::bfs_reach(self.start_node(), move |&node| {
            self.moves(game, node, Minding::Standers).map(|(to, ..)| to)
        })
    }
}

impl World {
    /// Whether the hero is on the way to a goal.
    pub fn is_on_errand(&self) -> bool {
        self.state.field.errand.is_some()
    }
}
