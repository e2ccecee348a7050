//! The one door to the rules: ask what is wanted, see what is allowed, apply a command.

mod arena;
mod battle;
mod debug;
mod edit;
mod minigame;
mod options;
mod party;
mod tick;
mod town;

use std::sync::Arc;

use yusha_data::field::Privilege;
use yusha_data::map::{Location, Map};
use yusha_data::tiles::Layout;
use yusha_data::{Cell, GameData, MenuEntry, Pos};

use crate::battle::Battle;
use crate::field::Field;

use crate::party::{Party, Surroundings, View};
use crate::save::Trail;
use crate::state::{Cx, Scene, State};
use crate::{Command, Event, Prompt, Refusal, Stage, Story};
pub(crate) use battle::Fight;
pub use debug::{Liberties, Running};

/// A game in play. The same game, seed and commands give the same world everywhere.
#[derive(Clone)]
pub struct World {
    pub(crate) game: Arc<GameData>,
    pub(crate) state: State,
    /// What a save needs beyond the state. A world for tools has none.
    pub(crate) trail: Option<Box<Trail>>,
}

impl World {
    /// A new game.
    pub fn new(game: Arc<GameData>, seed: u64, events: &mut Vec<Event>) -> Self {
        let start = game.start;
        Self::begin(game, seed, start, events)
    }

    /// A new game that starts on a cell that [`yusha_data::map::locate`] gave.
    pub fn begin(game: Arc<GameData>, seed: u64, at: Location, events: &mut Vec<Event>) -> Self {
        let game = game.original();
        let state = State::new(&game, seed, at);
        Self::arriving(game, state, events)
    }

    /// A world whose hero has yet to arrive on the first map.
    pub(crate) fn arriving(game: Arc<GameData>, mut state: State, events: &mut Vec<Event>) -> Self {
        let trail = Some(Box::new(Trail::from(&state, true)));
        let cx = &mut Cx::new(&game, events);
        state.arrive_first(cx);
        state.settle(cx);
        Self { game, state, trail }
    }

    /// The same world, made to take [`Command::Edit`] and to be cheaper to clone. It can be saved
    /// only while the player has control.
    pub fn for_tools(self) -> Self {
        Self { trail: None, ..self }
    }

    /// What the world is waiting for.
    #[inline]
    pub fn prompt(&self) -> Prompt<'_> {
        self.state.prompt(&self.game)
    }

    /// Carries out a command and appends what happened. A refused command changes nothing.
    pub fn apply(&mut self, command: &Command, events: &mut Vec<Event>) -> Result<(), Refusal> {
        self.check(command)?;
        if let Some(trail) = &mut self.trail {
            trail.note(&self.state, command);
        }
        self.state.carry_out(&mut Cx::new(&self.game, events), command);
        Ok(())
    }

    /// A hash of the whole state, which is the same on every platform.
    pub fn hash(&self) -> u64 {
        let bytes = postcard::to_extend(&self.state, Vec::with_capacity(4096))
            .expect("the state holds only sized collections");
        xxhash_rust::xxh3::xxh3_64(&bytes)
    }

    pub fn game(&self) -> &Arc<GameData> {
        &self.game
    }

    pub fn story(&self) -> &Story {
        &self.state.story
    }

    pub fn party(&self) -> &Party {
        &self.state.story.party
    }

    /// What questions about the party, a visit or a battle need.
    pub fn view(&self) -> View<'_> {
        self.state.view(&self.game)
    }

    /// Which of the party's field effects would work here.
    pub fn surroundings(&self) -> Surroundings {
        self.state.surroundings(&self.game)
    }

    pub fn field(&self) -> &Field {
        &self.state.field
    }

    /// The map that the hero is on.
    pub fn map(&self) -> &Map {
        &self.game.maps[self.state.field.map]
    }

    /// The ground and the picture of that map: of a generated one, as it is on this visit.
    #[inline]
    pub fn layout(&self) -> &Layout {
        self.state.field.layout(&self.game)
    }

    /// The ground of a cell of the map, made walkable if a bridge lies on it.
    #[inline]
    pub fn ground(&self, pos: Pos) -> Cell {
        self.state.field.ground(&self.game, pos)
    }

    pub fn stage(&self) -> &Stage {
        &self.state.stage
    }

    /// The battle being fought, whatever the prompt.
    pub fn battle(&self) -> Option<&Battle> {
        self.state.battle()
    }

    /// Ticks that have passed on the field, and while a troop's script waited.
    pub fn ticks(&self) -> u64 {
        self.state.clock.ticks
    }

    /// The ticks left on the countdown, if one is running and is to be shown.
    pub fn timer(&self) -> Option<u32> {
        self.state.clock.timer.as_ref().filter(|timer| timer.shown).map(|timer| timer.ticks_left)
    }

    pub fn allows(&self, privilege: Privilege) -> bool {
        self.state.allows(&self.game, privilege)
    }

    /// Whether the player may open the menu now: in control, on a cell, and not forbidden.
    pub fn can_open_menu(&self) -> bool {
        self.state.is_at_rest() && self.allows(Privilege::Menu)
    }

    /// The menu's entries as the story stands.
    pub fn menu(&self) -> impl Iterator<Item = &MenuEntry> {
        let is_hidden = |entry: &MenuEntry| match entry {
            MenuEntry::Script { flag: Some(flag), .. } => !self.state.story.flag(*flag),
            MenuEntry::Map => !self.map().is_charted(),
            _ => false,
        };
        self.game.menu.iter().filter(move |entry| !is_hidden(entry))
    }
}

impl State {
    pub(crate) fn arrive_first(&mut self, cx: &mut Cx) {
        cx.events.push(Event::Arrived { new_map: true });
        let arrivals = self.arrive(cx);
        self.run_first(arrivals);
    }

    #[inline]
    pub(crate) fn prompt(&self, game: &GameData) -> Prompt<'_> {
        let waiting = |thread: &Option<crate::script::Thread>| {
            let reads = thread
                .iter()
                .flat_map(|thread| &thread.frames)
                .any(|frame| game.scripts[frame.script].reads_buttons);
            if reads { Prompt::Buttons } else { Prompt::Busy }
        };
        match (&self.asking, &self.scene) {
            (Some(asking), _) => Prompt::Asking(asking),
            (_, Scene::Field) if self.has_control() => Prompt::Field,
            (_, Scene::Arena) => Prompt::Field,
            (_, Scene::Field) => waiting(&self.scripts.main),
            (_, Scene::Battle(fight)) if self.scripts.troop.is_none() && fight.wants_order() => {
                Prompt::Battle(&fight.battle)
            }
            (_, Scene::Battle(_)) => waiting(&self.scripts.troop),
            (_, Scene::Minigame(bout)) if bout.is_thinking() => Prompt::Busy,
            (_, Scene::Minigame(bout)) => Prompt::Minigame(bout),
            (_, Scene::Visit(visit)) => Prompt::Visit(visit),
            (_, Scene::Ending(ending)) => Prompt::Ending(ending),
            (_, Scene::GameOver(retry)) => Prompt::GameOver { can_retry: retry.is_some() },
            (_, Scene::Fault(fault)) => Prompt::Fault(fault),
        }
    }

    /// Whether the player has control and the hero stands on a cell.
    pub(crate) fn is_at_rest(&self) -> bool {
        self.has_control() && !self.field.hero().is_moving()
    }
}
