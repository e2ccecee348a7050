//! The battle as the player meets it.
//!
//! The world resolves an action at once. [`Playback`] then tells its events one by one and moves
//! the [`Scene`], which so lags behind the world until orders are wanted again.

mod actor;
mod cards;
mod changes;
mod events;
mod figures;
mod formation;
mod log;
mod orders;
mod pictures;
mod plan;
mod playback;
mod popup;
mod scene;
mod spoils;
mod strip;
mod targets;
mod winnings;
mod wipe;

use std::cell::RefCell;
use std::rc::Rc;

use yusha_data::{Art, Button, Id};
use yusha_rules::battle::{BattleCommand, Tactic};
use yusha_rules::{Buttons, Command, Event, Prompt};

pub(crate) use self::cards::room_for_name;
pub(crate) use self::pictures::shadow;
use self::playback::Playback;
use self::scene::Scene;
pub(crate) use self::winnings::Winnings;
pub(crate) use self::wipe::Encounter;
use crate::{Context, Manner, Model, Next, Page, Pen, Screen};

/// How many times as fast a battle plays while the player hurries it.
const HURRY: u32 = 3;

/// The scene, which the battle moves and the screens on top of it read.
type Shared = Rc<RefCell<Scene>>;

/// The battle itself, which lies under its command windows from the first frame to the last.
struct Battle {
    scene: Shared,
    playback: Playback,
    /// Ticks since it was first seen, and since it began to fade.
    age: u32,
    leaving: Option<u32>,
    /// Hundredths of a tick that the playback is owed.
    credit: u32,
    /// Whether the player is keeping a message up.
    held: bool,
    /// Whether the world takes no command from this screen, as under a replay.
    stalled: bool,
}

impl Battle {
    fn new(backdrop: Option<Id<Art>>, cx: &mut Context) -> Self {
        let mut scene = Scene::new(backdrop, cx);
        let playback = Playback::open(&mut scene, cx);
        Self {
            scene: Rc::new(scene.into()),
            playback,
            age: 0,
            leaving: None,
            credit: 0,
            held: false,
            stalled: false,
        }
    }

    /// Plays events until one needs time, and asks the world for more when they run out.
    fn play_on(&mut self, cx: &mut Context) -> Next {
        let mut has_asked = false;
        while self.playback.is_ready() {
            if self.playback.play_next(&mut self.scene.borrow_mut(), cx) {
                self.stalled = false;
                continue;
            }
            if matches!(cx.peek_battle_event(), Some(Event::BattleEnded)) {
                return self.finish(cx);
            }
            let command = match cx.world().prompt() {
                Prompt::Battle(_) if self.scene.borrow().is_auto => {
                    Command::Battle(BattleCommand::Auto(Tactic::Auto))
                }
                Prompt::Battle(_) => return orders::open(&self.scene, cx),
                Prompt::Busy | Prompt::Buttons if has_asked => break,
                Prompt::Busy => Command::Tick(Buttons::NONE),
                Prompt::Buttons => Command::Tick(cx.input.take_for_map()),
                _ => {
                    self.scene.borrow_mut().log.clear();
                    return cx.open_prompt();
                }
            };
            has_asked = true;
            self.stalled = cx.apply(command).is_err();
            if self.stalled || pictures::send_for_enemies(cx) {
                break;
            }
        }
        Next::Stay
    }

    /// Shows what was won, if that is still to be shown, and then starts to fade.
    fn finish(&mut self, cx: &mut Context) -> Next {
        let mut scene = self.scene.borrow_mut();
        match self.playback.take_spoils().into_screen(&scene, cx) {
            Some(spoils) => {
                scene.log.clear();
                Next::open(spoils)
            }
            None => {
                self.leaving = Some(0);
                Next::Stay
            }
        }
    }
}

impl Screen for Battle {
    type Choice = ();
    const MANNER: Manner = Manner { clicks: false, ..Manner::SCENE };

    fn model(&self, _cx: &Context) -> Model<()> {
        Model { busy: !self.stalled, ..Model::busy() }
    }

    fn proceed(&mut self, _cx: &mut Context) -> Next {
        self.playback.skip();
        Next::Stay
    }

    fn tick(&mut self, cx: &mut Context) -> Next {
        self.age = self.age.saturating_add(1);
        if let Some(ticks) = &mut self.leaving {
            *ticks += 1;
            if *ticks < wipe::FADE && !cx.is_text_mode() {
                return Next::Stay;
            }
            cx.next_battle_event();
            return wipe::back_to_field(cx);
        }
        if cx.input.pressed(Button::Cancel) && std::mem::take(&mut self.scene.borrow_mut().is_auto)
        {
            cx.sound("cancel");
        }
        self.held = cx.input.held(Button::Cancel);
        let hurried = cx.input.held(Button::Confirm) || cx.input.held(Button::Dash);
        // Above the usual speed all of it runs faster. Below, only the messages stay longer.
        self.credit += cx.preferences().battle_speed.max(100) * if hurried { HURRY } else { 1 };
        while let Some(left) = self.credit.checked_sub(100) {
            self.credit = left;
            self.scene.borrow_mut().tick();
            if !self.held {
                self.playback.tick();
            }
        }
        if self.held { Next::Stay } else { self.play_on(cx) }
    }

    fn tick_beneath(&mut self, _cx: &mut Context) {
        self.age = self.age.saturating_add(1);
        self.scene.borrow_mut().tick();
    }

    fn draw(&self, _page: &Page<()>, pen: &mut Pen, cx: &Context) {
        let scene = self.scene.borrow();
        scene.draw(pen, cx);
        scene.log.draw(scene.plan.banner, self.held, pen);
        wipe::draw_opening(self.age, pen);
        if let Some(ticks) = self.leaving {
            wipe::draw_fade(ticks, pen);
        }
    }
}
