//! How each thing that can happen to a fighter is shown, heard and told.

use yusha_data::Id;
use yusha_data::party::{Gauge, Stat, State};
use yusha_rules::battle::FighterId;
use yusha_rules::party::{Cause, Change};

use super::actor::{Figure, Motion};
use super::figures::FALL;
use super::playback::Teller;
use super::popup::{Kind, Popup};
use crate::screens::party::gauge_name;

/// Ticks that a number needs to be seen, however fast the messages go.
const GLANCE: u32 = 12;
/// Ticks for which a critical hit shakes the ground.
const QUAKE: u32 = 16;

impl Teller<'_> {
    pub fn change(&mut self, fighter: FighterId, change: Change) {
        let game = self.cx.game().clone();
        self.with(fighter, |actor| actor.change(change));
        match change {
            Change::Gauge { cause: Cause::Upkeep, .. } | Change::Maximums(_) => {}
            Change::Gauge { gauge: Gauge::Tp, .. } if !game.battle.shows_tp => {}
            Change::Gauge { by: 0, cause: Cause::Drain | Cause::Regeneration, .. } => {}
            Change::Gauge { by: 0, .. } | Change::Unaffected => {
                self.say_of("unaffected", fighter, &[])
            }
            Change::Gauge { gauge: Gauge::Hp, by: by @ ..0, cause, .. } => {
                self.wound(fighter, by, cause)
            }
            Change::Gauge { gauge, by, .. } => self.move_gauge(fighter, gauge, by),
            Change::Fell => self.fall(fighter),
            Change::Revived { hp } => {
                self.begin(
                    fighter,
                    if self.is_hero(fighter) { Motion::Rest } else { Motion::Arrive },
                );
                self.scene.arrange(self.cx);
                self.sparkle("sparkle", fighter);
                self.cx.sound("revive");
                self.pop_up(fighter, Kind::Healing, &format!("{hp:+}"));
                self.say_of("revives", fighter, &[]);
            }
            Change::StateAdded(state) | Change::StateRemoved(state) if game.states[state].quiet => {
            }
            Change::StateAdded(state) => self.afflict(fighter, state),
            Change::StateRemoved(state) => {
                let state = &game.states[state];
                self.say_of_state(&state.end_message, "state_ends", fighter, &state.name);
            }
            Change::Buff { stat, by, .. } => self.buff(fighter, stat, by),
            Change::BuffEnded(stat) => {
                self.say_of("buff_ends", fighter, &[("stat", &game.stats[stat].name)])
            }
            Change::Grew { stat, by } => {
                self.say_of(
                    "grows",
                    fighter,
                    &[("stat", &game.stats[stat].name), ("amount", &format!("{by:+}"))],
                );
            }
            Change::Learned(skill) => {
                self.say_of("learns", fighter, &[("skill", &game.skills[skill].name)])
            }
            Change::Missed | Change::Evaded => {
                self.begin(fighter, Motion::Dodge);
                self.cx.sound("miss");
                self.pop_up(fighter, Kind::Remark, &self.cx.look.word("battle.miss"));
                self.say_of(
                    if change == Change::Missed { "missed" } else { "evades" },
                    fighter,
                    &[],
                );
            }
        }
    }

    fn pop_up(&mut self, fighter: FighterId, kind: Kind, text: &str) {
        if !self.cx.is_text_mode() {
            self.scene.pop_up(Popup::new(fighter, kind, text, &self.cx.look));
            self.watch(GLANCE);
        }
    }

    fn wound(&mut self, fighter: FighterId, by: i32, cause: Cause) {
        let usual = if self.is_hero(fighter) { "hurt" } else { "hit" };
        let (key, kind, mark, sound) = match cause {
            Cause::Critical => ("critical", Kind::Critical, "!", "critical"),
            Cause::Weakness => ("weakness", Kind::Weakness, "!", usual),
            Cause::Resisted => ("resisted", Kind::Damage, "", "guard"),
            Cause::Regeneration => ("suffers", Kind::Damage, "", "poison"),
            _ => ("damage", Kind::Damage, "", usual),
        };
        self.begin(fighter, Motion::Flinch);
        if cause == Cause::Critical {
            self.scene.quake = QUAKE;
        }
        self.sparkle(if cause == Cause::Regeneration { "poison" } else { "hit" }, fighter);
        self.cx.sound(sound);
        self.pop_up(fighter, kind, &format!("{by}{mark}"));
        self.say_of(key, fighter, &[("count", &by.unsigned_abs())]);
    }

    /// Healing, or any change of MP or TP.
    fn move_gauge(&mut self, fighter: FighterId, gauge: Gauge, by: i32) {
        let caption = gauge_name(gauge, &self.cx.look);
        let (key, kind, effect) = match (gauge, by > 0) {
            (Gauge::Hp, _) => ("recovers", Kind::Healing, "heal"),
            (_, true) => ("recovers", Kind::Restored, "heal"),
            (_, false) => ("loses", Kind::Sapped, "debuff"),
        };
        self.sparkle(effect, fighter);
        self.cx.sound(effect);
        let unit = if gauge == Gauge::Hp { "" } else { &caption };
        self.pop_up(fighter, kind, &format!("{by:+}{unit}"));
        self.say_of(key, fighter, &[("count", &by.unsigned_abs()), ("gauge", &caption)]);
    }

    fn fall(&mut self, fighter: FighterId) {
        let (key, sound, ticks) = match self.scene.actors.get(&fighter).map(|actor| &actor.figure) {
            Some(Figure::Enemy { is_boss: true, .. }) => ("defeated", "boss_down", FALL.1),
            Some(Figure::Enemy { .. }) => ("defeated", "enemy_down", FALL.0 / 2),
            _ => ("falls", "hero_down", FALL.0),
        };
        self.begin(fighter, Motion::Fall);
        self.cx.sound(sound);
        self.say_of(key, fighter, &[]);
        self.watch(ticks);
    }

    fn afflict(&mut self, fighter: FighterId, id: Id<State>) {
        let game = self.cx.game().clone();
        let state = &game.states[id];
        // A state called `poison` or `sleep` has the stock effect and sound of that name.
        self.sparkle(game.states.key(id), fighter);
        match state.sound {
            Some(sound) => self.cx.speaker.effect(sound),
            None => self.cx.sound(game.states.key(id)),
        }
        self.pop_up(fighter, Kind::Remark, &state.name);
        self.say_of_state(&state.message, "state", fighter, &state.name);
    }

    fn buff(&mut self, fighter: FighterId, stat: Id<Stat>, by: i8) {
        let game = self.cx.game().clone();
        let stat = &game.stats[stat];
        let (key, kind, effect) = match by {
            0 => return self.say_of("buff_holds", fighter, &[("stat", &stat.name)]),
            1.. => ("raised", Kind::Raised, "buff"),
            ..0 => ("lowered", Kind::Lowered, "debuff"),
        };
        self.sparkle(effect, fighter);
        self.cx.sound(effect);
        self.pop_up(fighter, kind, &stat.short);
        self.say_of(key, fighter, &[("stat", &stat.name)]);
    }
}
