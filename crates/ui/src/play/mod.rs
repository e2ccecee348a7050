//! A game being played: the one object that a window, a web page or a terminal drives.

mod devices;
mod frames;
mod pace;
mod pointing;
mod replay;

use std::sync::Arc;

use yusha_audio::Cue;
use yusha_data::field::Privilege;
use yusha_data::map::Location;
use yusha_data::minigame::Minigame;
use yusha_data::{Button, GameData, Id, Pos};
use yusha_gfx::{Canvas, Image};
use yusha_rules::{Buttons, Command, Origin, Prompt, Recording, World};

use self::frames::Monitor;
pub use self::pace::TICK;
use crate::controls::{Controls, Gesture};
use crate::held::Held;
use crate::hud;
use crate::layer::Action;
use crate::saves::Saves;
use crate::screens::{self, Menu};
use crate::stack::Stack;
use crate::tape::{Replay, Tape};
use crate::{Context, Look, Model, Next, Pen, Preferences, Storage};

/// Ticks after which any screen has finished opening.
const SETTLING: u32 = 600;

/// How play starts.
#[derive(Clone, Debug, Default)]
pub struct Options {
    pub seed: u64,
    /// The language to play in, whatever the player's settings say.
    pub language: Option<String>,
    /// The languages of the player's system, best first. They decide until the player does.
    pub system_languages: Vec<String>,
    /// Skips the title screen and starts a new game here.
    pub at: Option<Location>,
    /// Plays this mini-game alone, in place of the story.
    pub minigame: Option<Id<Minigame>>,
    /// Whether to keep a [`Play::recording`].
    pub record: bool,
    /// Plays this, with its own seed, language and saves, and then hands over to the player.
    pub replay: Option<Recording>,
}

/// A game being played, from its title screen on.
pub struct Play {
    pub(crate) cx: Context,
    pub(crate) stack: Stack,
    /// Whether the player asked for the menu in the middle of a step.
    wants_menu: bool,
    controls: Controls,
    monitor: Option<Box<Monitor>>,
    /// The cell of the map that was last clicked, and when.
    clicked: Option<(Pos, u64)>,
}

impl Play {
    pub fn new(game: Arc<GameData>, storage: Box<dyn Storage>, mut options: Options) -> Self {
        let mut preferences = Preferences::load(&*storage, &game);
        let mut saves = Saves::new(storage, &game.settings.id);
        let replay = options.replay.take();
        if let Some(recording) = &replay {
            saves = Saves::recorded_in(&recording.setup, &game.settings.id);
            replay::restore_setup(recording, &game, &mut preferences, &mut options);
        }
        let of_system = Some(game.first_language(&options.system_languages))
            .filter(|language| *language != game.settings.language);
        preferences.language =
            options.language.or(preferences.language).or(of_system.map(str::to_owned));
        let look = Look::preferred(game.clone(), &preferences);
        let recording = options.record.then(|| {
            let mut recording = Recording::new(&game, options.seed);
            replay::note_setup(&mut recording, &look, &preferences, options.at.is_some());
            saves.record_in(&mut recording.setup);
            recording
        });
        let replay = replay.map(|recording| Replay::new(recording, game));
        let mut cx =
            Context::new(look, preferences, saves, Tape::new(recording, replay), options.seed);
        let first = match (options.minigame, options.at) {
            (Some(minigame), _) => cx.play_alone(minigame),
            (None, Some(at)) => cx.new_game(Some(at)),
            (None, None) => cx.back_to_title(),
        };
        let mut play = Self {
            cx,
            stack: Stack::default(),
            wants_menu: false,
            controls: Controls::default(),
            monitor: None,
            clicked: None,
        };
        play.follow(first);
        play
    }

    /// A world on the screen, once its windows have opened and its words are written out.
    pub fn showing(world: World) -> Self {
        let storage = Box::new(crate::Memory::default());
        let mut play = Self::new(world.game().clone(), storage, Options::default());
        let events = world.battle_so_far();
        let next = play.cx.enter(world, Origin::New { at: None }, events);
        play.follow(next);
        for _ in 0..SETTLING {
            if !play.stack.is_empty() {
                play.tick(Buttons::NONE);
            }
        }
        play
    }

    /// A sixtieth of a second passes with these buttons held. A shell calls [`Play::frame`] instead.
    pub fn tick(&mut self, buttons: Buttons) {
        self.tick_with(buttons, None);
    }

    fn tick_with(&mut self, buttons: Buttons, gesture: Option<Gesture>) {
        self.cx.ticks += 1;
        let (buttons, gesture) = self.replayed_input().unwrap_or((buttons, gesture));
        self.cx.tape.note_input(buttons, gesture.as_ref());
        self.cx.input.scroll(0);
        let worked = gesture.map_or(Buttons::NONE, |gesture| self.obey(gesture));
        self.cx.input.update(buttons | worked);
        self.cx.play_ticks += u64::from(!matches!(self.world().prompt(), Prompt::Ending(_)));
        if self.stack.is_empty() {
            self.tick_map();
        } else {
            self.stack.tick(&mut self.cx);
            self.cx.input.spend();
            if self.stack.lets_time_pass() && !self.cx.is_in_battle() {
                let _ = self.cx.apply(Command::Tick(Buttons::NONE));
            }
        }
        self.replay_command();
        self.cx.update_view();
        self.cx.autosave();
        self.follow(Next::Stay);
    }

    fn tick_map(&mut self) {
        let cx = &mut self.cx;
        self.wants_menu |= cx.input.pressed(Button::Cancel);
        self.wants_menu &= cx.is_roaming() && cx.world().allows(Privilege::Menu);
        let mut buttons = cx.input.take_for_map();
        if cx.preferences().always_dash && cx.is_roaming() {
            buttons = Buttons::from_bits(buttons.bits() ^ Buttons::from(Button::Dash).bits());
        }
        if self.wants_menu && cx.world().can_open_menu() {
            self.wants_menu = false;
            cx.sound("confirm");
            return self.stack.follow(Next::open(Menu::for_player()), cx);
        }
        let buttons = if self.wants_menu { Buttons::NONE } else { buttons };
        let _ = cx.apply(Command::Tick(buttons));
    }

    /// Opens and closes screens, and gives whatever the world then waits for its screen.
    pub(crate) fn follow(&mut self, next: Next) {
        self.stack.follow(next, &self.cx);
        if self.stack.is_empty() {
            let next = screens::for_world(&mut self.cx);
            self.stack.follow(next, &self.cx);
        }
    }

    /// Draws a frame, unguarded against flashing. `between` is how far the next tick is, from 0 to 1.
    pub fn draw(&self, canvas: &mut Canvas, between: f32) {
        let cx = &self.cx;
        let mut pen = Pen::new(canvas, &cx.look, cx.ticks, between);
        if !self.stack.hides_map() {
            self.draw_map(&mut pen);
        }
        self.stack.draw(&mut pen, cx);
        self.draw_pointing(&mut pen);
        if let Some(debugger) = &cx.debugger {
            debugger.draw_over(canvas, self.controls.pointer.at, &self.stack, cx);
        }
    }

    /// The screen as it is now, unguarded against flashing.
    pub fn screenshot(&self) -> Image {
        let (width, height) = self.screen_size();
        let mut canvas = Canvas::new(width, height);
        self.draw(&mut canvas, 1.0);
        canvas.into_image()
    }

    fn draw_map(&self, pen: &mut Pen) {
        self.cx.view.draw(self.world(), pen);
        if let Some(debugger) = &self.cx.debugger {
            debugger.draw_on_map(pen, &self.cx);
        }
        hud::draw(self.stack.is_empty(), pen, &self.cx);
    }

    /// Forgets what was drawn from a picture that had not been downloaded yet.
    pub fn pictures_changed(&mut self) {
        self.cx.view.forget_pictures();
        self.cx.look.held = Held::new(&self.cx.look.game.assets);
    }

    /// The width and height of the canvas to draw on.
    pub fn screen_size(&self) -> (i32, i32) {
        let settings = &self.cx.game().settings;
        (settings.screen_width, settings.screen_height)
    }

    /// The game's title, for the window.
    pub fn title(&self) -> String {
        self.cx.game().settings.title.clone()
    }

    /// What should be heard since this was last asked.
    pub fn take_cues(&mut self) -> Vec<Cue> {
        self.cx.speaker.take_cues()
    }

    /// What has happened, in words, since this was last asked.
    pub fn take_narration(&mut self) -> Vec<String> {
        self.cx.narration.drain(..).collect()
    }

    /// Takes Quit off the title screen, for a shell that cannot close itself.
    pub fn hide_quit(&mut self) {
        self.cx.offers_quit = false;
        self.follow(Next::Stay);
    }

    /// Whether the player has chosen to quit.
    pub fn has_quit(&self) -> bool {
        self.cx.has_quit
    }

    /// Puts the game by at this very moment, for a shell that is about to close. It does nothing
    /// on the title screen, or in a game that began at [`Options::at`].
    pub fn suspend(&mut self) -> std::io::Result<()> {
        let cx = &mut self.cx;
        match cx.can_suspend() {
            _ if cx.keeping.is_trial => Ok(()),
            true => cx.suspend(),
            false => {
                cx.give_up_playing();
                Ok(())
            }
        }
    }

    /// The world being played.
    pub fn world(&self) -> &World {
        self.cx.world()
    }

    /// What the top screen says and offers, and which row has the focus. `None` on the bare map.
    pub fn model(&self) -> Option<(Model<()>, usize)> {
        self.stack.top()?.outline()
    }

    /// What kind of screen is on top, for a programmer's eyes. `None` on the bare map.
    pub fn screen_name(&self) -> Option<&'static str> {
        self.stack.top()?.name.split('<').next()?.rsplit("::").next()
    }

    /// Chooses a row of the top screen outright.
    pub fn choose(&mut self, row: usize) {
        self.act(Action::Choose(row));
    }

    /// The row of the top screen at a pixel of the canvas.
    pub fn row_at(&self, x: i32, y: i32) -> Option<usize> {
        self.stack.top()?.hit(x / self.cx.look.scale, y / self.cx.look.scale)
    }

    /// Does something to the top screen without buttons.
    pub(crate) fn act(&mut self, action: Action) {
        self.stack.act(action, &mut self.cx);
        self.follow(Next::Stay);
    }

    /// Whether time must pass in the world before the player has anything to decide.
    pub(crate) fn is_waiting(&self) -> bool {
        self.stack.is_empty() && matches!(self.world().prompt(), Prompt::Busy)
    }
}
