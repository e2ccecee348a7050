//! All that a world is, as plain data.

use serde::{Deserialize, Serialize};
use yusha_data::field::Privilege;
use yusha_data::map::Location;
use yusha_data::script::Script;
use yusha_data::{GameData, Id, limits};

use crate::dungeon::{Charts, Floor};
use crate::field::Field;
use crate::party::PartyCommand;
use crate::script::Scripts;
use crate::town::Visit;
use crate::world::Fight;
use crate::{Asking, Ending, Event, Fault, Rng, Roll, Stage, Story};

/// Whatever can change an outcome. Its serialised bytes are what the state hash is taken over.
#[derive(Clone, Debug, Serialize)]
pub(crate) struct State {
    pub story: Story,
    pub field: Field,
    pub scripts: Scripts,
    pub stage: Stage,
    pub scene: Scene,
    /// What a script, or the engine, has put to the player.
    pub asking: Option<Asking>,
    /// The use of a skill or an item that waits for a town to be chosen.
    pub returning: Option<PartyCommand>,
    pub clock: Clock,
    pub dice: Dice,
    pub charts: Charts,
    /// Whether the story has changed since the events' variants were last chosen.
    #[serde(skip)]
    pub stale: bool,
    /// Whether a tool has it hold still; see [`crate::survey`].
    #[serde(skip)]
    pub is_still: bool,
    #[serde(skip)]
    pub liberties: crate::Liberties,
}

/// What is going on, under any message.
#[derive(Clone, Debug, Serialize)]
pub(crate) enum Scene {
    Field,
    Battle(Box<Fight>),
    /// Between the battles of [`crate::World::arena`].
    Arena,
    Visit(Visit),
    Minigame(Box<crate::minigame::Bout>),
    Ending(Ending),
    /// With the battle to fight again, if the game allows that.
    GameOver(Option<Box<Fight>>),
    Fault(Fault),
}

/// Time on the field. None of it passes in menus, shops or battles.
#[derive(Clone, Debug, Default, Serialize)]
pub(crate) struct Clock {
    pub ticks: u64,
    pub steps: u32,
    /// Saves that the player has made by hand.
    pub saves: u32,
    /// Battles fought, won and fled.
    pub battles: [u32; 3],
    pub timer: Option<Timer>,
}

/// The scripts' countdown. `S` names its script.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Timer<S = Id<Script>> {
    pub ticks_left: u32,
    pub then: Option<S>,
    pub shown: bool,
}

/// Separate streams, so that a villager's stroll cannot change a battle.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Dice {
    pub battle: Rng,
    pub encounters: Rng,
    pub wandering: Rng,
    pub scripts: Rng,
    pub minigames: Rng,
    pub floors: Rng,
}

impl Dice {
    pub fn new(seed: u64) -> Self {
        let [battle, encounters, wandering, scripts] =
            [0, 1, 2, 3].map(|stream| Rng::new(seed, stream));
        Self {
            battle,
            encounters,
            wandering,
            scripts,
            minigames: Rng::new(seed, 7),
            floors: Rng::new(seed, 8),
        }
    }

    /// The stream that a kind of roll draws from.
    pub fn stream(&mut self, roll: Roll) -> &mut Rng {
        match roll {
            Roll::Encounter | Roll::Troop => &mut self.encounters,
            Roll::Wander => &mut self.wandering,
            Roll::Minigame => &mut self.minigames,
            Roll::Script | Roll::Unconverted => &mut self.scripts,
            Roll::Floor => &mut self.floors,
            _ => &mut self.battle,
        }
    }
}

/// What one command works with, beside the state.
pub(crate) struct Cx<'a> {
    pub game: &'a GameData,
    pub events: &'a mut Vec<Event>,
    /// The commands that scripts may still run in this tick.
    pub budget: u32,
    /// The walkers whose `on auto` has been started in this tick; sorted.
    pub started: Vec<usize>,
    pub observer: Option<&'a mut dyn crate::survey::Observer>,
}

impl<'a> Cx<'a> {
    pub fn new(game: &'a GameData, events: &'a mut Vec<Event>) -> Self {
        Self { game, events, budget: limits::SCRIPT_STEPS, started: Vec::new(), observer: None }
    }

    pub fn next_tick(&mut self) {
        self.budget = limits::SCRIPT_STEPS;
        self.started.clear();
    }
}

impl State {
    /// A new game, before the hero has arrived on the first map.
    pub fn new(game: &GameData, seed: u64, at: Location) -> Self {
        let mut state = Self::on_arrival(game, Story::new(game), Dice::new(seed), at);
        state.choose_every_variant(game);
        state
    }

    /// A story put down on a cell. No event has a variant yet.
    pub fn on_arrival(game: &GameData, mut story: Story, mut dice: Dice, at: Location) -> Self {
        let floor = Floor::visit(game, at.map, &mut story, &mut dice);
        let mut state = Self::with(Field::new(game, &story, at, floor), story, dice);
        let at = state.admit(game, at, true);
        state.field.put_party(at);
        state
    }

    /// A state in which nothing is going on.
    pub fn with(field: Field, story: Story, dice: Dice) -> Self {
        let (scripts, stage, clock) = Default::default();
        Self {
            story,
            field,
            scripts,
            stage,
            scene: Scene::Field,
            asking: None,
            returning: None,
            clock,
            dice,
            charts: Charts::default(),
            stale: false,
            is_still: false,
            liberties: Default::default(),
        }
    }

    #[inline]
    pub fn is_on_field(&self) -> bool {
        matches!(self.scene, Scene::Field)
    }

    /// Whether the player steers the hero.
    #[inline]
    pub fn has_control(&self) -> bool {
        self.is_on_field()
            && self.asking.is_none()
            && !self.scripts.hold_hero()
            && self.field.hero().task.is_none()
    }

    /// A script's `forbid` has the last word, then the map, then the game.
    pub fn allows(&self, game: &GameData, privilege: Privilege) -> bool {
        let (index, map) = (privilege as usize, &game.maps[self.field.map].settings);
        !self.story.forbidden[index]
            && map.privileges[index].or(game.field.privileges[index]).unwrap_or(true)
    }

    /// Where the hero is.
    pub fn location(&self) -> Location {
        Location {
            map: self.field.map,
            pos: self.field.hero().pos,
            facing: Some(self.field.hero().facing),
        }
    }

    /// Puts something to the player.
    pub fn ask(&mut self, cx: &mut Cx, asking: Asking) {
        self.asking = Some(asking);
        cx.events.push(Event::Asked);
    }
}
