//! How each of a battle's events is shown, heard and told.

use yusha_data::party::{Flow, GearSlot, Nature, Skill};
use yusha_rules::battle::{Act, BattleEvent, FighterId, Fighters, Opening, Outcome};
use yusha_rules::party::{PartyEvent, Who};

use super::actor::{Actor, Motion};
use super::figures::PASSAGE;
use super::playback::Teller;

/// Ticks from the start of an action to its effect.
const WIND_UP: u32 = 16;

impl Teller<'_> {
    pub fn enter(&mut self, event: BattleEvent) {
        if let BattleEvent::Entered { fighter, who, origin, letter, vitals } = event {
            let mut actor = Actor::new(who, origin, letter, vitals, &self.scene.plan, self.cx);
            actor.begin(Motion::Arrive);
            self.scene.actors.insert(fighter, actor);
        }
    }

    pub fn tell(&mut self, event: BattleEvent) {
        let game = self.cx.game().clone();
        match event {
            BattleEvent::Entered { fighter, .. } => {
                self.enter(event);
                self.scene.arrange(self.cx);
                self.say_of(if self.is_hero(fighter) { "joins" } else { "appears" }, fighter, &[]);
                self.watch(PASSAGE);
            }
            BattleEvent::Opened(opening) => self.announce(opening),
            BattleEvent::Lettered { fighter, letter } => {
                if let Some(actor) = self.scene.actors.get_mut(&fighter) {
                    actor.give_letter(letter, &self.cx.look);
                }
            }
            BattleEvent::RoundBegan(round) => {
                self.scene.forward = None;
                self.cx.narrate(self.cx.look.phrase("battle.round", &[("count", &round)]));
            }
            BattleEvent::Order(order) => self.scene.order = order.to_vec(),
            BattleEvent::Acted { user, act, targets } => self.act(user, act, targets),
            BattleEvent::Failed { user, act, reason } => {
                self.take_turn(user);
                let why = self.cx.reason(reason.into());
                self.say_of("failed", user, &[("action", &act.name(&game)), ("reason", &why)]);
            }
            BattleEvent::Idled { fighter, state } => {
                self.take_turn(fighter);
                self.scene.forward = None;
                match state.map(|state| &game.states[state]) {
                    Some(state) => {
                        self.say_of_state(&state.turn_message, "cannot_act", fighter, &state.name)
                    }
                    None => self.say_of("waits", fighter, &[]),
                }
            }
            BattleEvent::Confused { fighter, state } => {
                self.take_turn(fighter);
                let state = &game.states[state];
                self.say_of_state(&state.turn_message, "confused", fighter, &state.name);
            }
            BattleEvent::Changed { fighter, change } => self.change(fighter, change),
            BattleEvent::Covered { by, target } => {
                self.begin(by, Motion::Strike);
                self.cx.sound("guard");
                self.say_of("covers", by, &[("target", &self.scene.name(target).to_owned())]);
            }
            BattleEvent::Reflected { by, onto } => {
                self.stock_effect("shield").map(|art| self.scene.play(art, by, &self.cx.look));
                self.cx.sound("reflect");
                self.say_of("reflects", by, &[]);
                self.playback.aimed_at = Some(onto.into());
            }
            BattleEvent::Countered { by, .. } => {
                self.begin(by, Motion::Strike);
                self.cx.sound("attack");
                self.say_of("counters", by, &[]);
            }
            BattleEvent::Left(fighter) => self.leave(fighter),
            BattleEvent::Transformed { fighter, into, letter, vitals } => {
                let Some(old) = self.scene.actors.remove(&fighter) else { return };
                let new = Actor::new(
                    Who::Enemy(into),
                    old.origin,
                    letter,
                    vitals,
                    &self.scene.plan,
                    self.cx,
                );
                self.say("transforms", &[("name", &old.name), ("into", &new.name)]);
                let Actor { states, buffs, feet, .. } = old;
                self.scene
                    .actors
                    .insert(fighter, Actor { states, buffs, feet, motion: Motion::Arrive, ..new });
                self.scene.arrange(self.cx);
                self.sparkle("smoke", fighter);
                self.cx.sound("warp");
            }
            BattleEvent::NobodyCame => self.say("nobody_came", &[]),
            BattleEvent::Done(_) => {
                (self.playback.acting, self.scene.forward, self.scene.is_dim) = (None, None, false);
                self.watch(4);
            }
            BattleEvent::RoundEnded => {
                (self.scene.forward, self.playback.told) = (None, 0);
                self.scene.order.clear();
            }
            BattleEvent::FleeFailed => {
                self.scene.forward = None;
                self.turn_page();
                self.cx.sound("flee");
                self.say("flee_failed", &[]);
            }
            BattleEvent::Ended(outcome) => self.end(outcome),
            BattleEvent::Party(PartyEvent::Changed { member, change }) => {
                let origin = yusha_rules::battle::Origin::Party(member);
                self.scene
                    .actors
                    .values_mut()
                    .filter(|actor| actor.origin == origin)
                    .for_each(|hero| hero.change(change));
                self.playback.winnings.note(event);
            }
            BattleEvent::Experience(_)
            | BattleEvent::Gold(_)
            | BattleEvent::Loot { .. }
            | BattleEvent::Party(_) => {
                self.playback.winnings.note(event);
            }
        }
    }

    fn announce(&mut self, opening: Opening) {
        let (look, game) = (&self.cx.look, self.cx.game());
        let mut kinds: Vec<(Who, usize)> = Vec::new();
        for enemy in self.scene.enemies() {
            match kinds.iter_mut().find(|kind| kind.0 == enemy.who) {
                Some(kind) => kind.1 += 1,
                None => kinds.push((enemy.who, 1)),
            }
        }
        let kind = |&(who, count): &(Who, usize)| match who {
            Who::Enemy(enemy) if count == 1 => game.enemies[enemy].name.clone(),
            Who::Enemy(enemy) => look.phrase(
                "battle.several",
                &[("name", &game.enemies[enemy].name), ("count", &count)],
            ),
            Who::Hero(_) => String::new(),
        };
        let mut names: Vec<_> = kinds.iter().map(kind).collect();
        let last = names.pop().unwrap_or_default();
        let names = match look.list(names) {
            others if others.is_empty() => last,
            others => look.phrase("battle.and", &[("others", &others), ("last", &last)]),
        };
        let mut lines = vec![look.phrase(
            "battle.opens",
            &[("names", &names), ("count", &self.scene.enemies().count())],
        )];
        lines.retain(|_| !kinds.is_empty());
        lines.extend(match opening {
            Opening::Even => None,
            Opening::FirstStrike => Some(look.word("battle.first_strike")),
            Opening::Ambush => Some(look.word("battle.ambush")),
        });
        self.say_text(lines.join("\n"));
        self.watch(self.playback.wait * 3 / 2);
    }

    /// Gives a fighter the floor, and takes those before it out of the turn order.
    fn take_turn(&mut self, fighter: FighterId) {
        if self.scene.forward != Some(fighter) {
            self.turn_page();
        }
        let place = self.scene.order.iter().position(|&next| next == fighter);
        self.scene.order.drain(..place.unwrap_or(0));
        self.scene.forward = Some(fighter);
    }

    fn act(&mut self, user: FighterId, act: Act, targets: Fighters) {
        let game = self.cx.game().clone();
        let (action, name) = (act.action(&game), act.name(&game));
        let (key, motion, sound) = match act {
            Act::Skill(skill) if skill == Skill::ATTACK => ("attacks", Motion::Strike, "attack"),
            Act::Skill(skill) if skill == Skill::GUARD => ("guards", Motion::Rest, "guard"),
            Act::Item(_) => ("uses_item", Motion::Use, "item"),
            Act::Skill(_) if action.nature == Nature::Physical => {
                ("uses", Motion::Strike, "attack")
            }
            Act::Skill(skill) if game.skills[skill].mp > 0 => ("casts", Motion::Cast, "spell"),
            Act::Skill(_) => ("uses", Motion::Cast, "spell"),
        };
        self.take_turn(user);
        self.begin(user, motion);
        self.scene.is_dim = key == "casts";
        self.cx.sound(sound);
        match &action.message {
            Some(text) => {
                self.say_text(text.replace("{user}", self.scene.name(user)).replace("{name}", name))
            }
            None => self.say_of(key, user, &[("action", &name)]),
        }
        // The line stays up while the effect plays, so the effect need not wait for all of it.
        if !action.is_idle() && act != Act::GUARD {
            self.playback.wait /= 2;
        }
        self.watch(WIND_UP);
        (self.playback.acting, self.playback.aimed_at) = (Some((user, act)), Some(targets));
    }

    /// Plays the effect of the present action on some fighters.
    pub fn land_on(&mut self, targets: Fighters) {
        let Some((user, act)) = self.playback.acting else { return };
        let game = self.cx.game().clone();
        let action = act.action(&game);
        let usual = match action.damage.as_ref().map(|damage| damage.flow) {
            _ if act == Act::GUARD => Some("shield"),
            Some(Flow::Heal) | None => None,
            Some(_) if action.nature != Nature::Physical => Some("hit"),
            Some(_) => Some(if self.is_hero(user) { "slash" } else { "claw" }),
        };
        // A blow that has no effect of its own takes its weapon's.
        let weapon = || {
            let body = self.cx.world().battle()?.fighter(user).body();
            let weapon = body.gear(GearSlot::WEAPON).filter(|_| usual == Some("slash"))?;
            game.items[weapon].action.animation
        };
        if let Some(art) = action.animation.or_else(weapon).or_else(|| self.stock_effect(usual?)) {
            let ticks = targets.map(|target| self.scene.play(art, target, &self.cx.look)).max();
            self.cx.speaker.play_along(art);
            self.watch(ticks.unwrap_or(0) * 2 / 3);
        }
        // An effect with no sound of its own has the stock sound of its name, if there is one.
        let namesake = || {
            let file = game.assets.art.key(action.animation?).rsplit('/').next()?;
            game.assets.find_audio("audio/sounds", file.split('.').next()?)
        };
        if let Some(sound) = action.sound.or_else(namesake) {
            self.cx.speaker.effect(sound);
        }
    }

    fn leave(&mut self, fighter: FighterId) {
        self.with(fighter, |actor| actor.gone = true);
        self.begin(fighter, Motion::Flee);
        if self.is_hero(fighter) {
            self.scene.arrange(self.cx);
        }
        self.cx.sound("flee");
        self.say_of("leaves", fighter, &[]);
        self.watch(PASSAGE);
    }

    fn end(&mut self, outcome: Outcome) {
        (self.scene.forward, self.scene.is_auto) = (None, false);
        self.scene.order.clear();
        let (key, motion) = match outcome {
            Outcome::Won => ("won", Motion::Cheer),
            Outcome::Fled => ("fled", Motion::Flee),
            Outcome::Lost => ("lost", Motion::Rest),
            Outcome::Undecided => ("undecided", Motion::Rest),
            Outcome::Stopped => return,
        };
        let heroes =
            self.scene.actors.values_mut().filter(|actor| actor.is_hero() && actor.is_standing());
        heroes.for_each(|hero| hero.begin(motion));
        match outcome {
            Outcome::Won => self.cx.speaker.end_battle_music(self.cx.look.game.battle.victory),
            Outcome::Lost => self.cx.speaker.end_battle_music(None),
            Outcome::Fled => self.cx.sound("flee"),
            _ => {}
        }
        self.turn_page();
        self.say(key, &[]);
        self.watch(if outcome == Outcome::Lost { 100 } else { 50 });
    }
}
