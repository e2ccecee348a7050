//! Plays a battle's events one at a time, each for as long as it takes to see and to read.

use std::fmt::Display;

use yusha_data::{Art, Id};
use yusha_rules::Event;
use yusha_rules::battle::{Act, BattleEvent, FighterId, Fighters};

use super::actor::{Actor, Motion};
use super::scene::Scene;
use super::winnings::Winnings;
use super::wipe;
use crate::Context;

/// Ticks that any message stays at the usual speed, and the pixels of text that add one more.
const READING: (u32, i32) = (20, 5);

/// How far a battle has been told.
#[derive(Default)]
pub struct Playback {
    /// Ticks until the next event.
    pub wait: u32,
    /// The action being played, and its user.
    pub acting: Option<(FighterId, Act)>,
    /// Those on whom its effect is about to play.
    pub aimed_at: Option<Fighters>,
    /// Messages since it began. A long list of much the same results speeds up.
    pub told: u32,
    pub winnings: Winnings,
}

/// The playback with all that it works on.
pub struct Teller<'a> {
    pub scene: &'a mut Scene,
    pub cx: &'a mut Context,
    pub playback: &'a mut Playback,
}

impl Playback {
    /// Sets the scene with those who are there from the start, and announces them.
    pub fn open(scene: &mut Scene, cx: &mut Context) -> Self {
        let mut playback = Self::default();
        let mut teller = Teller { scene, cx, playback: &mut playback };
        while let Some(&Event::Battle(event)) = teller.cx.peek_battle_event() {
            match event {
                BattleEvent::Entered { .. } => teller.enter(event),
                BattleEvent::Changed { fighter, change } => {
                    teller.with(fighter, |actor| actor.change(change))
                }
                _ => break,
            }
            teller.cx.next_battle_event();
        }
        teller.scene.arrange(teller.cx);
        teller.watch(wipe::OPENING);
        playback
    }

    pub fn is_ready(&self) -> bool {
        self.wait == 0
    }

    pub fn tick(&mut self) {
        self.wait = self.wait.saturating_sub(1);
    }

    /// Cuts the present message short.
    pub fn skip(&mut self) {
        self.wait = 0;
    }

    pub fn take_spoils(&mut self) -> Winnings {
        std::mem::take(&mut self.winnings)
    }

    /// Plays whatever comes next, short of the battle's end, and gives whether anything did.
    pub fn play_next(&mut self, scene: &mut Scene, cx: &mut Context) -> bool {
        let mut teller = Teller { scene, cx, playback: self };
        if teller.show_more() {
            return true;
        }
        if let Some(targets) = teller.playback.aimed_at.take() {
            teller.land_on(targets);
            return true;
        }
        if matches!(teller.cx.peek_battle_event(), None | Some(Event::BattleEnded)) {
            return false;
        }
        match teller.cx.next_battle_event() {
            Some(Event::Battle(event)) => teller.tell(event),
            Some(Event::FighterEffect { fighter, art }) => {
                teller.scene.play(art, fighter, &teller.cx.look);
            }
            Some(event) => teller.cx.show(event),
            None => {}
        }
        true
    }
}

impl Teller<'_> {
    /// Waits for something to be seen.
    pub fn watch(&mut self, ticks: u32) {
        if !self.cx.is_text_mode() {
            self.playback.wait = self.playback.wait.max(ticks);
        }
    }

    /// Says one of the interface's messages.
    pub fn say(&mut self, key: &str, values: &[(&str, &dyn Display)]) {
        self.say_text(self.cx.look.phrase(&format!("battle.{key}"), values));
    }

    /// Says a message about one fighter.
    pub fn say_of(&mut self, key: &str, fighter: FighterId, values: &[(&str, &dyn Display)]) {
        let name = self.scene.name(fighter).to_owned();
        self.say(key, &[&[("name", &name as &dyn Display)], values].concat());
    }

    /// Says what the game has a state say of a fighter, or else the interface's message.
    pub fn say_of_state(
        &mut self,
        own: &Option<String>,
        key: &str,
        fighter: FighterId,
        state: &str,
    ) {
        match own {
            Some(text) => self.say_text(text.replace("{target}", self.scene.name(fighter))),
            None => self.say_of(key, fighter, &[("state", &state)]),
        }
    }

    pub fn say_text(&mut self, text: String) {
        if !text.is_empty() {
            self.scene.log.add(&text, self.scene.plan.banner, &self.cx.look);
            self.cx.narrate(text);
            self.show_more();
        }
    }

    fn show_more(&mut self) -> bool {
        let look = &self.cx.look;
        let Some(width) = self.scene.log.show_more(self.scene.plan.banner, look) else {
            return false;
        };
        let usual = READING.0 + (width * 12 / look.font().height() / READING.1) as u32;
        self.playback.told += 1;
        let ticks = usual * 4 / self.playback.told.clamp(4, 10);
        self.watch(ticks * 100 / self.cx.preferences().battle_speed.min(100));
        true
    }

    pub fn turn_page(&mut self) {
        self.scene.log.turn_page();
        self.playback.told = 0;
    }

    pub fn with(&mut self, fighter: FighterId, change: impl FnOnce(&mut Actor)) {
        self.scene.actors.get_mut(&fighter).map(change);
    }

    pub fn begin(&mut self, fighter: FighterId, motion: Motion) {
        self.with(fighter, |actor| actor.begin(motion));
    }

    pub fn is_hero(&self, fighter: FighterId) -> bool {
        self.scene.actors.get(&fighter).is_some_and(Actor::is_hero)
    }

    pub fn stock_effect(&self, name: &str) -> Option<Id<Art>> {
        let game = self.cx.game();
        let is_kept = || crate::EFFECTS.contains(&name) || game.states.find(name).is_some();
        debug_assert!(is_kept(), "exports would leave out the effect `{name}`");
        game.assets.find_art("art/effects", name)
    }

    /// Plays one of the stock effects on a fighter, unless it has an effect on it already.
    pub fn sparkle(&mut self, name: &str, fighter: FighterId) {
        if let Some(art) = self.stock_effect(name).filter(|_| !self.scene.is_playing_on(fighter)) {
            self.scene.play(art, fighter, &self.cx.look);
        }
    }
}
