//! All that is relevant about a world besides its variables: the map, who stands where, the running
//! scripts and what the world waits for.

use yusha_data::battle::Troop;
use yusha_data::map::{Event, Look, Map, Vehicle};
use yusha_data::script::Script;
use yusha_data::{Dir, Id, Pos};
use yusha_rules::field::Field;
use yusha_rules::survey::{LONG_WAIT, Scope, Site, Strand};
use yusha_rules::town::Visit;
use yusha_rules::{Prompt, Question, Value, World};

use crate::solve::relevance::{Relevance, events_of};

/// What decides which way a script goes at a fork.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Odds {
    Dice,
    Buttons,
    Unconverted,
    Unknown(&'static str),
}

/// An op that can come out as any value from `low` to `high`. For a branch, 1 is that it holds.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Fork {
    pub site: Site,
    pub low: i32,
    pub high: i32,
    pub odds: Odds,
}

/// What a world waits for.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Stage {
    Unstarted,
    /// The player steers the hero, and can save.
    Rest,
    /// A script holds the hero, and will not let go by itself.
    Held,
    Fork(Fork),
    /// A message, or a question that has no list of answers.
    Asking,
    /// The options that are open, by their place in the script.
    Choice(Vec<usize>),
    Number(i32, i32),
    Battle {
        troop: Id<Troop>,
        can_flee: bool,
        can_lose: bool,
    },
    /// With an inn's price.
    Visit(u32),
    Minigame,
    Ending,
    GameOver,
    /// A script has stopped the game, with this message.
    Fault(String),
}

impl Stage {
    /// The stage of a world that waits for the player. `None` if time must pass first.
    pub fn of(world: &World) -> Option<Self> {
        Some(match world.prompt() {
            Prompt::Field => Self::Rest,
            Prompt::Asking(asking) => match &asking.question {
                Question::Choice(choice) => Self::Choice(
                    choice.answers.iter().filter(|it| it.open).map(|it| it.index).collect(),
                ),
                &Question::Number { low, high, .. } => Self::Number(low, high),
                _ => Self::Asking,
            },
            Prompt::Visit(Visit::Inn(inn)) => Self::Visit(inn.price),
            Prompt::Visit(_) => Self::Visit(0),
            Prompt::Ending(_) => Self::Ending,
            Prompt::GameOver { .. } => Self::GameOver,
            Prompt::Fault(fault) => Self::Fault(fault.to_string()),
            _ if world.minigame().is_some() => Self::Minigame,
            Prompt::Busy | Prompt::Buttons | Prompt::Battle(_) | Prompt::Minigame(_) => {
                let battle = world
                    .battle()
                    .filter(|it| it.outcome().is_none() && !world.has_troop_script())?;
                let (troop, terms) = (battle.troop(), battle.terms());
                let can_flee = terms.can_flee && world.game().troops[troop].can_flee;
                Self::Battle { troop, can_flee, can_lose: terms.can_lose }
            }
        })
    }

    pub fn is_over(&self) -> bool {
        matches!(self, Self::Ending | Self::GameOver | Self::Fault(_))
    }
}

/// Someone who is not as the map's files have them.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
struct Stray {
    walker: usize,
    pos: Pos,
    facing: Option<Dir>,
    /// If a script has changed whom it lets pass: how, and in which variant.
    passage: Option<([bool; 3], usize)>,
}

/// All that decides where the hero can walk, besides the variants of events.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Ground {
    pub map: Id<Map>,
    drawn_as: Id<Map>,
    floor: Option<u64>,
    pub riding: Option<Id<Vehicle>>,
    is_ghost: bool,
    strays: Vec<Stray>,
}

fn passage(look: &Look) -> [bool; 3] {
    [look.blocks(), look.bridge, look.ghost]
}

/// Whether a script has changed whom an event lets pass.
pub fn is_restyled(scope: Scope, event: Id<Event>) -> bool {
    let field = scope.field();
    field.event_walker(scope.game, event).is_some_and(|walker| {
        let own = field.variant(scope.game, walker).map(|variant| passage(&variant.look));
        own.is_some_and(|own| own != passage(&field.walkers()[walker].look))
    })
}

impl Ground {
    pub fn of(scope: Scope, relevance: &Relevance) -> Self {
        let (game, field) = (scope.game, scope.field());
        let vehicles = game
            .vehicles
            .ids()
            .map(Field::vehicle_walker)
            .filter(|&it| field.walkers()[it].present);
        let moored = |walker: usize| Stray {
            walker,
            pos: field.walkers()[walker].pos,
            facing: None,
            passage: None,
        };
        let stray = |event: Id<Event>| {
            let (standing, row) = (relevance.event(event), &game.events[event]);
            let walker = field.event_walker(game, event).filter(|_| standing.is_placed)?;
            let (one, variant) = (&field.walkers()[walker], field.variant(game, walker));
            let nth = || {
                row.variants.iter().position(|it| variant.is_some_and(|own| std::ptr::eq(it, own)))
            };
            let stray = Stray {
                facing: Some(one.facing).filter(|_| standing.is_faced && variant.is_some()),
                passage: is_restyled(scope, event)
                    .then(|| (passage(&one.look), nth().unwrap_or(0))),
                ..moored(walker)
            };
            let home = row.area.and_then(|area| field.locate(game, area.corner));
            (home.is_some_and(|home| home != one.pos) || stray != moored(walker)).then_some(stray)
        };
        Self {
            map: field.map,
            drawn_as: field.drawn_as,
            floor: field.floor().map(|floor| floor.digest),
            riding: scope.story().riding,
            is_ghost: field.hero().look.ghost,
            strays: vehicles
                .map(moored)
                .chain(events_of(game, field.map).filter_map(stray))
                .collect(),
        }
    }
}

/// A situation, less where the hero is.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Setting {
    /// The number of its [`Ground`].
    pub ground: usize,
    pub stage: Stage,
    pub strands: Vec<Strand>,
    pub timer: Option<(u32, Option<Id<Script>>)>,
    /// Forks and troop scripts that must not be come to again.
    pub passed: Vec<Site>,
}

/// How closely something that runs by itself is watching the hero.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub enum Watch {
    #[default]
    Nothing,
    Cell,
    Facing,
}

/// Where the hero is.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Spot {
    /// Anywhere among cells that can all be walked between without anything happening.
    Zone(u32),
    Cell(Pos, Option<Dir>),
}

/// The relevant scripts that are running, less what is irrelevant about them.
pub fn strands(world: &World, relevance: &Relevance) -> Vec<Strand> {
    let is_relevant = |strand: &Strand| {
        let root = strand.calls.first().map(|call| relevance.slice(call.next.script));
        root.is_some_and(|root| strand.parallel.is_none() || root.acts)
    };
    let mut strands: Vec<Strand> = world.strands().filter(is_relevant).collect();
    for strand in &mut strands {
        if !strand.calls.iter().any(|call| relevance.slice(call.next.script).reads_result) {
            strand.result = (None, None);
        }
        for call in &mut strand.calls {
            let wanted = &relevance.slice(call.next.script).locals;
            let unwanted = call.locals.iter_mut().zip(wanted).filter(|(_, wanted)| !**wanted);
            unwanted.for_each(|(local, _)| *local = Value::Number(0));
        }
    }
    strands
}

impl Setting {
    pub fn new(
        world: &World,
        relevance: &Relevance,
        ground: usize,
        stage: Stage,
        passed: Vec<Site>,
    ) -> Self {
        let mut strands = strands(world, relevance);
        for strand in &mut strands {
            strand.ticks = if strand.is_asleep() { LONG_WAIT } else { 0 };
        }
        let timer = world.scope().timer().filter(|_| relevance.has_timer);
        Self {
            ground,
            passed: if stage == Stage::Rest { Vec::new() } else { passed },
            stage,
            strands,
            timer,
        }
    }
}
