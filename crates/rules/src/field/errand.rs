//! Walking to a goal by the shortest way, for text mode, tests and the solver.

use serde::{Deserialize, Serialize};
use yusha_data::map::{Craft, Event as MapEvent, Map, Role, Trigger, Vehicle};
use yusha_data::script::{FieldOp, Op};
use yusha_data::{Area, Dir, GameData, Id, Pos};

use super::passage::{Minding, Stepper, Way};
use super::{FOLLOWERS, Field, HERO};
use crate::state::{Cx, State};
use crate::{Event, World};

/// Ticks that the hero waits, in all, for people to move aside.
const PATIENCE: u16 = 1200;
/// Ticks between two looks for a way round.
const GLANCE: u16 = 8;

/// Somewhere that the hero can be sent. `E` names an event and `V` a vehicle.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Goal<E = Id<MapEvent>, V = Id<Vehicle>> {
    Cell(Pos),
    /// The hero talks to it or, if it has no `on talk`, steps onto it.
    Event(E),
    /// The hero boards it.
    Vehicle(V),
}

/// What going to a goal comes to, for putting it into words.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Deed {
    Talk,
    Open,
    Read,
    Examine,
    Fight,
    Board,
    /// With the map that it leads to, if that is known.
    Enter(Option<Id<Map>>),
    WalkTo,
}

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
type Node = (Pos, bool);

/// What the hero does at the end of the way.
#[derive(Clone, Copy)]
enum Finish {
    Nothing,
    Walk(Dir),
    Confirm(Option<Dir>),
}

impl State {
    fn start_node(&self) -> Node {
        (self.field.hero().pos, self.story.riding.is_some())
    }

    /// The walker that a goal is, if it is here.
    fn goal_walker(&self, game: &GameData, goal: Goal) -> Option<usize> {
        let walker = match goal {
            Goal::Cell(_) => None,
            Goal::Event(event) => self.field.event_walker(game, event),
            Goal::Vehicle(vehicle) => {
                game.vehicles.get(vehicle).map(|_| Field::vehicle_walker(vehicle))
            }
        };
        walker.filter(|&walker| self.field.walkers[walker].present)
    }

    fn goal_area(&self, game: &GameData, goal: Goal) -> Option<Area> {
        match goal {
            Goal::Cell(pos) => {
                (self.field.terrain(game).wrap(pos) == Some(pos)).then_some(Area::cell(pos))
            }
            _ => self.goal_walker(game, goal).map(|walker| self.field.area(game, walker)),
        }
    }

    /// The map that stepping onto an event leads to, if its script has a `go`.
    fn exit(&self, game: &GameData, walker: usize) -> Option<Option<Id<Map>>> {
        let variant = self.field.variant(game, walker)?;
        let script = variant.on(Trigger::Step).or(variant.on(Trigger::Touch))?;
        game.scripts[script]
            .ops
            .iter()
            .find_map(|op| if let Op::Field(FieldOp::Go(to)) = op { Some(to.map) } else { None })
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
                    let meets = self
                        .field
                        .variant(game, walker)
                        .is_some_and(|v| v.on(Trigger::Step).or(v.on(Trigger::Touch)).is_some());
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
    fn finish(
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
        let is_met = |walker| self.deed(game, walker).is_some();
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

    fn nodes_in_reach(&self, game: &GameData) -> impl Iterator<Item = Node> {
        pathfinding::directed::bfs::bfs_reach(self.start_node(), move |&node| {
            self.moves(game, node, Minding::Standers).map(|(to, ..)| to)
        })
    }

    /// What meeting a walker comes to; `None` if nothing would happen.
    fn deed(&self, game: &GameData, walker: usize) -> Option<Deed> {
        let Some(event) = self.field.event_of(game, walker) else { return Some(Deed::Board) };
        let (variant, look) = (self.field.variant(game, walker)?, &self.field.walkers[walker].look);
        let is_person = look.sprite.is_some() && !look.fixed && look.blocks();
        Some(match game.events[event].role {
            Role::Chest => Deed::Open,
            Role::Gate | Role::Lock if look.blocks() => Deed::Open,
            Role::Sign => Deed::Read,
            Role::Enemy => Deed::Fight,
            _ if variant.on(Trigger::Talk).is_some() => {
                if is_person {
                    Deed::Talk
                } else {
                    Deed::Examine
                }
            }
            _ => {
                variant.on(Trigger::Step).or(variant.on(Trigger::Touch))?;
                self.exit(game, walker).map_or(Deed::WalkTo, Deed::Enter)
            }
        })
    }

    /// Whether a player who looked at the screen would know to go there. Traps and secrets are not.
    fn is_apparent(&self, game: &GameData, walker: usize, deed: Deed) -> bool {
        let one = &self.field.walkers[walker];
        let is_named = self
            .field
            .event_of(game, walker)
            .is_some_and(|event| game.events[event].name.is_some());
        let is_furniture = deed == Deed::Examine && self.field.ground(game, one.pos).is_solid();
        is_named
            || is_furniture
            || one.look.sprite.is_some() && !one.look.hidden
            || matches!(deed, Deed::Enter(_) | Deed::Read)
    }

    /// Every goal that the player can see on this map, nearest first, and whether it can be reached.
    pub(crate) fn goals(&self, game: &GameData) -> Vec<(Goal, bool)> {
        let terrain = self.field.terrain(game);
        let slot = |(pos, aboard): Node| terrain.index(pos) * 2 + usize::from(aboard);
        let mut order = vec![u32::MAX; terrain.cells.len() * 2];
        self.nodes_in_reach(game).zip(0..).for_each(|(node, nth)| order[slot(node)] = nth);
        let mut goals = Vec::new();
        for walker in (FOLLOWERS.end..self.field.walkers.len())
            .filter(|&walker| self.field.walkers[walker].present)
        {
            if !self.deed(game, walker).is_some_and(|deed| self.is_apparent(game, walker, deed)) {
                continue;
            }
            let Some(goal) = self
                .field
                .event_of(game, walker)
                .map(Goal::Event)
                .or(self.field.vehicle_of(walker).map(Goal::Vehicle))
            else {
                continue;
            };
            let area = self.field.area(game, walker);
            // Nothing is done from farther off than the deepest ledge, and little from past a counter.
            let lines = area.cells().flat_map(|cell| {
                Dir::STRAIGHT.map(|dir| {
                    std::iter::successors(Some(cell), move |pos| terrain.wrap(pos.step(dir)))
                        .take(10)
                })
            });
            let nodes = lines
                .flatten()
                .filter_map(|pos| terrain.wrap(pos))
                .flat_map(|pos| [(pos, false), (pos, true)]);
            let nearest = nodes
                .filter(|&node| {
                    order[slot(node)] != u32::MAX && self.finish(game, goal, area, node).is_some()
                })
                .map(|node| order[slot(node)])
                .min();
            goals.push((nearest.unwrap_or(u32::MAX), goal));
        }
        goals.sort_by_key(|&(nearest, _)| nearest);
        goals.into_iter().map(|(nearest, goal)| (goal, nearest != u32::MAX)).collect()
    }
}

impl World {
    /// Whether the hero is on the way to a goal.
    pub fn is_on_errand(&self) -> bool {
        self.state.field.errand.is_some()
    }

    /// What going to a goal comes to, and where it is.
    pub fn describe(&self, goal: Goal) -> Option<(Deed, Pos)> {
        let (game, state) = (&*self.game, &self.state);
        let deed = if let Goal::Cell(_) = goal {
            Deed::WalkTo
        } else {
            state.deed(game, state.goal_walker(game, goal)?)?
        };
        Some((deed, state.goal_area(game, goal)?.corner))
    }
}
