//! What a screen can see and do: the world, the look, the buttons, sounds and the player's files.

mod events;

use std::collections::VecDeque;
use std::sync::Arc;

use yusha_audio::Channel;
use yusha_data::map::Location;
use yusha_data::minigame::Minigame;
use yusha_data::motion::SECOND;
use yusha_data::{GameData, Id};
use yusha_rules::minigame::{MinigameCommand, MinigameEvent};
use yusha_rules::party::PartyEvent;
use yusha_rules::{Command, Event, Origin, Prompt, Refusal, World};

use crate::debug::Debugger;
use crate::field::FieldView;
use crate::saves::{Keeping, Saves};
use crate::screens::{self, Backlog, Title};
use crate::speaker::Speaker;
use crate::tape::Tape;
use crate::{Input, Look, Next, Preferences};

/// Lines of narration that are kept when nobody takes them.
const NARRATION_KEPT: usize = 500;

/// Everything around a screen.
pub struct Context {
    pub look: Look,
    pub input: Input,
    pub speaker: Speaker,
    pub saves: Saves,
    /// Ticks since the program began. Unlike the world's, they never stop.
    pub ticks: u64,
    /// Ticks spent on this play-through, menus and battles included.
    pub play_ticks: u64,
    pub(crate) keeping: Keeping,
    pub(crate) view: FieldView,
    pub(crate) tape: Tape,
    pub(crate) narration: VecDeque<String>,
    pub(crate) backlog: Backlog,
    /// Present only while an author plays a folder.
    pub(crate) debugger: Option<Debugger>,
    pub(crate) text_mode: bool,
    pub(crate) has_quit: bool,
    pub(crate) offers_quit: bool,
    /// Why the last change to the settings could not be written, if it could not.
    pub(crate) unkept_settings: Option<String>,
    /// When the hero last came to another map; `None` on the title screen.
    pub(crate) arrived_at: Option<u64>,
    /// What has happened in a mini-game, until its screen takes it.
    pub(crate) minigame_events: Vec<MinigameEvent>,
    /// How many mini-games have been left or skipped.
    pub(crate) bouts_left: u32,
    preferences: Preferences,
    world: World,
    seed: u64,
    questions_asked: u64,
    answered_at: Option<u64>,
    /// From the start of a battle until its end has been shown, events wait here to be played back.
    battle_events: Option<VecDeque<Event>>,
    party_events: Vec<PartyEvent>,
    /// What the last action did, until the player does anything else.
    pub(crate) news: Option<String>,
}

impl Context {
    pub(crate) fn new(
        look: Look,
        preferences: Preferences,
        saves: Saves,
        tape: Tape,
        seed: u64,
    ) -> Self {
        let game = look.game.clone();
        // Behind the title screen stands a world that never runs, so that there always is one.
        let world = World::begin(game.clone(), seed, game.start, &mut Vec::new());
        let mut cx = Self {
            look,
            preferences,
            backlog: Backlog::default(),
            input: Input::default(),
            speaker: Speaker::new(game),
            saves,
            keeping: Keeping::default(),
            ticks: 0,
            play_ticks: 0,
            view: FieldView::new(&world),
            tape,
            narration: VecDeque::new(),
            debugger: None,
            text_mode: false,
            has_quit: false,
            offers_quit: true,
            unkept_settings: None,
            arrived_at: None,
            minigame_events: Vec::new(),
            bouts_left: 0,
            world,
            seed,
            questions_asked: 0,
            answered_at: None,
            battle_events: None,
            party_events: Vec::new(),
            news: None,
        };
        cx.change_volumes(&Preferences::default());
        cx
    }

    pub fn game(&self) -> &Arc<GameData> {
        &self.look.game
    }

    pub fn world(&self) -> &World {
        &self.world
    }

    /// The player's settings.
    pub fn preferences(&self) -> &Preferences {
        &self.preferences
    }

    /// Changes the player's settings, which take effect at once and are remembered.
    pub fn prefer(&mut self, change: impl FnOnce(&mut Preferences)) {
        let before = self.preferences.clone();
        change(&mut self.preferences);
        self.change_volumes(&before);
        self.look = Look::with_window(self.game().clone(), &self.preferences, self.look.window);
        let stored = self.preferences.store(self.saves.storage());
        self.unkept_settings =
            stored.err().map(|error| self.look.phrase("settings.not_kept", &[("cause", &error)]));
    }

    fn change_volumes(&mut self, before: &Preferences) {
        for channel in Channel::ALL {
            let percent = self.preferences.volumes[channel as usize];
            if percent != before.volumes[channel as usize] {
                self.speaker.set_volume(channel, percent);
            }
        }
    }

    /// Whether the game is being played in a terminal, where nothing need be waited for.
    pub fn is_text_mode(&self) -> bool {
        self.text_mode
    }

    /// Plays a sound from `audio/sounds`.
    pub fn sound(&mut self, name: &str) {
        self.speaker.sound(name);
    }

    /// Tells text mode and screen readers of something that has happened. The log keeps what
    /// happens in a battle.
    pub fn narrate(&mut self, line: String) {
        if self.is_in_battle() && !matches!(self.world.prompt(), Prompt::Asking(_)) {
            self.backlog.note(None, &line);
        }
        if self.narration.len() >= NARRATION_KEPT && !self.text_mode {
            self.narration.pop_front();
        }
        self.narration.extend(Some(line).filter(|line| !line.is_empty()));
    }

    /// Tells what an action did: to text mode at once, and in the help window until the next action.
    pub fn announce(&mut self, news: String) {
        self.narrate(news.clone());
        self.news = Some(news);
    }

    /// What was last announced, if the player has done nothing since.
    pub fn news(&self) -> Option<&str> {
        self.news.as_deref()
    }

    /// Gives the world a command. The error is why it was refused, in the player's language.
    pub fn apply(&mut self, command: Command) -> Result<(), String> {
        if !self.tape.allows(&command) {
            return Err(String::new());
        }
        let (mut events, before) = (Vec::new(), self.world.ticks());
        self.world.apply(&command, &mut events).map_err(|refusal| {
            self.tape.refused(refusal, &self.world);
            self.reason(refusal)
        })?;
        if self.text_mode {
            self.play_ticks += self.world.ticks().saturating_sub(before);
        }
        if matches!(command, Command::Minigame(MinigameCommand::Skip | MinigameCommand::Leave)) {
            self.bouts_left += 1;
        }
        self.tape.note(&command, &self.world);
        for event in events {
            self.receive(event);
        }
        Ok(())
    }

    /// Why the world would refuse a command, for [`Row::refused`](crate::Row::refused).
    pub fn refusal(&self, command: &Command) -> Option<String> {
        self.world.check(command).err().map(|refusal| self.reason(refusal))
    }

    /// A refusal in the player's language.
    pub fn reason(&self, refusal: Refusal) -> String {
        self.look.word(&format!("refusal.{}", refusal.key()))
    }

    /// Answers a script's question. Its screens then close by themselves, being stale.
    pub(crate) fn answer(&mut self, command: Command) -> Next {
        match self.apply(command) {
            Ok(()) => self.answered_at = Some(self.ticks),
            Err(why) if why.is_empty() => {}
            Err(why) => {
                self.sound("refuse");
                self.narrate(why);
            }
        }
        Next::Stay
    }

    /// Counts the world's questions, which tells one from the next.
    pub(crate) fn questions_asked(&self) -> u64 {
        self.questions_asked
    }

    pub(crate) fn has_just_answered(&self) -> bool {
        self.answered_at.is_some_and(|at| at + 2 >= self.ticks)
    }

    /// How far down the interface the hero stands, unless a battle is showing.
    pub(crate) fn hero_feet(&self) -> Option<i32> {
        (!self.is_in_battle()).then(|| self.view.hero_feet(&self.world) / self.look.scale)
    }

    /// The screen for what the world waits for, such as a message in the middle of a battle.
    pub fn open_prompt(&self) -> Next {
        screens::for_prompt(self)
    }

    /// Moves the map's own animations on by a tick.
    pub(crate) fn update_view(&mut self) {
        self.view.tick(&self.world);
        self.speaker.tick();
        if self.ticks.is_multiple_of(SECOND.into()) {
            self.look.held.sweep();
        }
        let window = self.arrived_at.and(self.world.stage().window);
        if window != self.look.window {
            self.look = Look::with_window(self.game().clone(), &self.preferences, window);
        }
    }

    /// Starts a new game, at its usual start or elsewhere.
    pub(crate) fn new_game(&mut self, at: Option<Location>) -> Next {
        let (game, mut events) = (self.game().clone(), Vec::new());
        let world = World::begin(game.clone(), self.seed, at.unwrap_or(game.start), &mut events);
        self.keeping.is_trial = at.is_some();
        self.enter(world, Origin::New { at }, events)
    }

    /// Starts a mini-game by itself, with no story round it.
    pub(crate) fn play_alone(&mut self, minigame: Id<Minigame>) -> Next {
        let origin = Origin::Minigame(self.game().minigames.key(minigame).to_owned());
        self.enter(World::of_minigame(self.game().clone(), self.seed, minigame), origin, Vec::new())
    }

    /// Leaves whatever was being played for another world.
    pub(crate) fn enter(&mut self, world: World, origin: Origin, events: Vec<Event>) -> Next {
        self.leave_world();
        self.tape.begin(self.seed, origin, &world);
        // A second new game in one sitting should not meet the same monsters on the same steps.
        self.seed = self.seed.wrapping_add(1);
        (self.view, self.arrived_at) = (FieldView::new(&world), Some(self.ticks));
        self.world = if self.debugger.is_some() { world.for_debugging() } else { world };
        self.play_ticks = 0;
        self.restore_sound();
        self.questions_asked += 1;
        for event in events {
            self.receive(event);
        }
        Next::CloseAll
    }

    pub(crate) fn allow_debugging(&mut self, debugger: Debugger) {
        (self.world, self.debugger) = (self.world.clone().for_debugging(), Some(debugger));
    }

    /// Drops all that came of the old version of the game. A world must then be entered, or the
    /// title screen opened.
    pub(crate) fn change_game(&mut self, game: Arc<GameData>) {
        self.world = World::begin(game.clone(), self.seed, game.start, &mut Vec::new());
        self.view = FieldView::new(&self.world);
        self.speaker.change_game(game.clone());
        self.look = Look::preferred(game, &self.preferences);
    }

    /// Goes back to the map's own music and ambience.
    pub(crate) fn restore_sound(&mut self) {
        self.speaker.restore(self.world.stage());
    }

    /// Gives up the game being played, unsaved.
    pub(crate) fn back_to_title(&mut self) -> Next {
        self.give_up_playing();
        self.leave_world();
        Next::open(Title::new(self)).after_closing(usize::MAX)
    }

    fn leave_world(&mut self) {
        self.tape.seal(&self.world);
        self.battle_events = None;
        self.backlog = Backlog::default();
        self.party_events.clear();
        self.minigame_events.clear();
        self.arrived_at = None;
    }

    /// Whether the player steers the hero.
    pub(crate) fn is_roaming(&self) -> bool {
        matches!(self.world.prompt(), Prompt::Field)
    }
}
