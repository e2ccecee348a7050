//! The places and people that the hero can be sent to, and what going to each comes to.

use serde::{Deserialize, Serialize};
use yusha_data::map::{Event as MapEvent, Map, Role, Trigger, Vehicle};
use yusha_data::script::{FieldOp, Op};
use yusha_data::{Area, Dir, GameData, Id, Pos};

use super::errand::Node;
use super::{FOLLOWERS, Field};
use crate::World;
use crate::state::State;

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
pub enum Meeting {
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

impl State {
    /// The walker that a goal is, if it is here.
    pub(super) fn goal_walker(&self, game: &GameData, goal: Goal) -> Option<usize> {
        let walker = match goal {
            Goal::Cell(_) => None,
            Goal::Event(event) => self.field.event_walker(game, event),
            Goal::Vehicle(vehicle) => {
                game.vehicles.get(vehicle).map(|_| Field::vehicle_walker(vehicle))
            }
        };
        walker.filter(|&walker| self.field.walkers[walker].present)
    }

    pub(super) fn goal_area(&self, game: &GameData, goal: Goal) -> Option<Area> {
        match goal {
            Goal::Cell(pos) => {
                (self.field.terrain(game).wrap(pos) == Some(pos)).then_some(Area::cell(pos))
            }
            _ => self.goal_walker(game, goal).map(|walker| self.field.area(game, walker)),
        }
    }

    /// The map that stepping onto an event leads to, if its script has a `go`.
    pub(super) fn exit(&self, game: &GameData, walker: usize) -> Option<Option<Id<Map>>> {
        let variant = self.field.variant(game, walker)?;
        let script = variant.on_contact()?;
        game.scripts[script]
            .ops
            .iter()
            .find_map(|op| if let Op::Field(FieldOp::Go(to)) = op { Some(to.map) } else { None })
    }

    /// What meeting a walker comes to; `None` if nothing would happen.
    pub(super) fn meeting(&self, game: &GameData, walker: usize) -> Option<Meeting> {
        let Some(event) = self.field.event_of(game, walker) else { return Some(Meeting::Board) };
        let (variant, look) = (self.field.variant(game, walker)?, &self.field.walkers[walker].look);
        let is_person = look.sprite.is_some() && !look.fixed && look.blocks();
        Some(match game.events[event].role {
            Role::Chest => Meeting::Open,
            Role::Gate | Role::Lock if look.blocks() => Meeting::Open,
            Role::Sign => Meeting::Read,
            Role::Enemy => Meeting::Fight,
            _ if variant.on(Trigger::Talk).is_some() => {
                if is_person {
                    Meeting::Talk
                } else {
                    Meeting::Examine
                }
            }
            _ => {
                variant.on_contact()?;
                self.exit(game, walker).map_or(Meeting::WalkTo, Meeting::Enter)
            }
        })
    }

    /// Whether a player who looked at the screen would know to go there. Traps and secrets are not.
    fn is_apparent(&self, game: &GameData, walker: usize, meeting: Meeting) -> bool {
        let one = &self.field.walkers[walker];
        let is_named = self
            .field
            .event_of(game, walker)
            .is_some_and(|event| game.events[event].name.is_some());
        let is_furniture =
            meeting == Meeting::Examine && self.field.ground(game, one.pos).is_solid();
        is_named
            || is_furniture
            || one.look.sprite.is_some() && !one.look.hidden
            || matches!(meeting, Meeting::Enter(_) | Meeting::Read)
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
            if !self
                .meeting(game, walker)
                .is_some_and(|meeting| self.is_apparent(game, walker, meeting))
            {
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
    /// What going to a goal comes to, and where it is.
    pub fn describe(&self, goal: Goal) -> Option<(Meeting, Pos)> {
        let (game, state) = (&*self.game, &self.state);
        let meeting = if let Goal::Cell(_) = goal {
            Meeting::WalkTo
        } else {
            state.meeting(game, state.goal_walker(game, goal)?)?
        };
        Some((meeting, state.goal_area(game, goal)?.corner))
    }
}
