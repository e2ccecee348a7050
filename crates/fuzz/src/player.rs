//! Uses a game that has loaded, at random: through the screens, as text, and by commands.

use std::sync::Arc;

use yusha_data::map::{Location, locate};
use yusha_data::{Button, GameData};
use yusha_gfx::Canvas;
use yusha_rules::{Buttons, Command, Edit, Save, World};
use yusha_ui::{Memory, MouseButton, Options, Play, TICK, TextMode, TouchPhase};

use crate::case::Case;

/// The keys that are no [`Button`]: fast-forward, the log, suspending, and some to type or to bind.
const KEYS: [&str; 8] = ["KeyF", "KeyL", "KeyP", "KeyA", "KeyJ", "Digit7", "Backspace", "Enter"];

/// Where a new game begins, or the start of any map.
pub fn somewhere(case: &mut Case, game: &GameData) -> Location {
    let map = case.any(game.maps.keys()).filter(|_| !case.one_in(3));
    map.and_then(|map| locate(&game.maps, map).ok()).unwrap_or(game.start)
}

pub fn start(game: &Arc<GameData>, options: Options) -> Play {
    Play::new(game.clone(), Box::new(Memory::default()), options)
}

/// A little of everything that players and authors do with a game.
pub fn exercise(case: &mut Case, game: &Arc<GameData>, language: Option<&str>) {
    let at = somewhere(case, game);
    let language = language.map(str::to_owned);
    let options = Options { seed: case.number, at: Some(at), language, ..Options::default() };
    let mut play = start(game, options);
    match case.below(6) {
        0 => read(case, &mut play, 15),
        _ => mash(case, &mut play, 60, 8),
    }
    let mut world = World::begin(game.clone(), case.number, at, &mut Vec::new()).for_debugging();
    command(case, &mut world, 40);
    if case.one_in(4) {
        mash(case, &mut Play::showing(world), 30, 4);
    }
}

/// Presses buttons, and now and then works another device. One in `drawing` is followed by a frame.
pub fn mash(case: &mut Case, play: &mut Play, presses: usize, drawing: usize) {
    let (width, height) = play.screen_size();
    let mut canvas = Canvas::new(width, height);
    let mut held = Buttons::NONE;
    for _ in 0..presses {
        let buttons = match case.below(24) {
            0 => Buttons::from_bits(case.below(512) as u16),
            1..=9 => Button::Confirm.into(),
            _ => case.pick(&Button::WORDS[..6]).1.into(),
        };
        if std::mem::replace(&mut held, buttons) & buttons != Buttons::NONE {
            play.tick(Buttons::NONE);
        }
        let before = play.world().ticks();
        play.tick(buttons);
        // A menu needs only a tap, but walking takes a while.
        let is_walking = play.world().ticks() > before && buttons.directions().next().is_some();
        if is_walking || case.one_in(60) {
            (0..case.few(if is_walking { 16 } else { 60 })).for_each(|_| play.tick(buttons));
        }
        if case.one_in(drawing) {
            play.draw(&mut canvas, 0.5);
        }
        if case.one_in(drawing * 8) {
            fiddle(case, play);
        }
        drop((play.take_cues(), play.take_narration()));
    }
}

/// Works the mouse, a finger, a pad or the keyboard, through the frames that a window would show.
fn fiddle(case: &mut Case, play: &mut Play) {
    let (width, height) = play.screen_size();
    let [x, y] = [width, height].map(|side| case.below(side as usize + 9) as i32 - 4);
    let key = case.pick(&KEYS);
    play.mouse_moved(x, y);
    match case.below(8) {
        0 | 1 => play.mouse_pressed(MouseButton::Primary),
        2 => play.mouse_pressed(MouseButton::Secondary),
        3 => play.wheel(case.below(7) as f32 - 3.0),
        4 => {
            play.touch(0, TouchPhase::Began, x, y);
            let to = if case.one_in(2) { y } else { height - y };
            play.touch(0, TouchPhase::Moved, x, to);
            play.touch(0, TouchPhase::Ended, x, to);
        }
        5 => play.set_pads(1 << case.below(16), (x as f32 / width as f32, -0.5)),
        _ => _ = play.key_down(key, ""),
    }
    play.frame(TICK * 2);
    play.set_pads(0, (0.0, 0.0));
    play.release_all();
}

/// Answers in text mode.
pub fn read(case: &mut Case, play: &mut Play, answers: usize) {
    let mut text = TextMode::new(play);
    text.begin();
    for _ in 0..answers {
        text.answer(&case.few(9).to_string());
    }
}

/// Gives commands that the world offers, starts battles, and loads what it saves on the way.
pub fn command(case: &mut Case, world: &mut World, commands: usize) {
    let game = world.game().clone();
    for _ in 0..commands {
        let edit = match case.below(16) {
            0 => case.any(game.troops.ids()).map(Edit::Battle),
            1 => case.any(game.items.ids()).map(|item| Edit::Give(item, 2)),
            2 if case.one_in(4) => Some(Edit::Level(case.few(120) as i32)),
            _ => None,
        };
        let command = edit.map(Command::from).or_else(|| offered(case, world));
        let Some(command) = command else { return };
        let _ = world.apply(&command, &mut Vec::new());
        if let Some(save) = case.one_in(30).then(|| world.save(0)).flatten() {
            let loaded = Save::read(&save.to_bytes()).and_then(|save| save.load(game.clone()));
            loaded.expect("a save loads in the game that made it");
        }
    }
}

/// One of the legal commands, if the game is not over. Time passes a second at a time, as a script
/// that never lets go would make each `RunOn` take its full ten minutes.
pub fn offered(case: &mut Case, world: &World) -> Option<Command> {
    let legal = world.options().into_iter().filter(|offer| offer.refusal.is_none());
    case.any(legal).map(|offer| match offer.command {
        Command::RunOn => Command::Wait,
        command => command,
    })
}
