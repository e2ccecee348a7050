//! The effects of skills and items, each a small step.

use yusha_data::Id;
use yusha_data::battle::Enemy;
use yusha_data::formula::floor;
use yusha_data::party::{Deed, Effect, Gauge, Nature, Percent, Rate, Slot, State};

use super::blow::Blow;
use super::{Act, Battle, BattleEvent, Context, FighterId, Log};
use crate::party::{Body, Cause, Change, FieldEffect, Who};
use crate::{Event, Roll};

impl Battle {
    /// Applies one effect to a target. This hit's events begin at `reported`.
    #[inline(always)]
    pub(super) fn take_effect(
        &mut self,
        cx: &mut Context,
        blow: &Blow,
        effect: &Effect,
        target: FighterId,
        reported: usize,
    ) {
        // Nearly every plain attack has this effect, and nearly none has states to go with it.
        let idle = matches!(effect.deed, Deed::AttackStates)
            && !self.body(blow.user).sheet.has_attack_states;
        if !idle && self.standing.contains(target) {
            self.do_deed(cx, blow, effect, target, reported);
        }
    }

    #[inline(never)]
    fn do_deed(
        &mut self,
        cx: &mut Context,
        blow: &Blow,
        effect: &Effect,
        target: FighterId,
        reported: usize,
    ) {
        let game = cx.game;
        let chance = blow.power.of(effect.chance.points());
        let happens = |cx: &mut Context| cx.rng.chance(Roll::Effect, chance);
        match effect.deed {
            Deed::Inflict(state) if blow.action.nature == Nature::Certain => {
                self.inflict(cx, target, state, chance, reported);
            }
            Deed::Inflict(state) => {
                let chance = self.state_chance(cx, blow.user, target, state, chance);
                self.inflict(cx, target, state, chance, reported);
            }
            Deed::AttackStates => {
                for (state, own) in self.attack_states(cx, blow.user) {
                    let chance = self.state_chance(cx, blow.user, target, state, own.of(chance));
                    self.inflict(cx, target, state, chance, reported);
                }
            }
            Deed::Debuff { stat, rounds } => {
                let rate = self.body(target).rate_for(game, stat, |traits| &traits.debuffs);
                let chance = rate.of(chance) * self.luck(cx, blow.user, target);
                if cx.rng.chance(Roll::Effect, chance) {
                    self.alter(cx, target, |body, log| {
                        body.shift_buff(game, stat, -1, rounds, log)
                    });
                }
            }
            Deed::Revive(_) => {}
            Deed::Cure(state) if !self.body(target).has_state(state) => {}
            _ if !happens(cx) => {}
            Deed::Restore { gauge, amount, share } => {
                self.restore(cx, blow, target, gauge, amount, share)
            }
            Deed::Cure(state) => self.alter(cx, target, |body, log| body.cure(game, state, log)),
            Deed::Buff { stat, rounds } => {
                self.alter(cx, target, |body, log| body.shift_buff(game, stat, 1, rounds, log));
            }
            Deed::RemoveBuff(stat) | Deed::RemoveDebuff(stat) => {
                let sign = if matches!(effect.deed, Deed::RemoveBuff(_)) { 1 } else { -1 };
                self.alter(cx, target, |body, log| {
                    body.remove_buffs(
                        game,
                        |buff| buff.stat == stat && buff.level.signum() == sign,
                        log,
                    );
                });
            }
            Deed::Grow { stat, amount } => {
                self.alter(cx, target, |body, log| body.grow(game, stat, amount, log))
            }
            Deed::Learn(skill) => {
                if let Some(member) = self.fighter(target).member() {
                    self.touch_party(cx);
                    let log = &mut Log { fighter: target, events: cx.events, reshaped: false };
                    cx.party.member_mut(member).learn(skill, log);
                }
            }
            Deed::Flee => {
                self.fled.set(target, true);
                self.remove(cx, target);
            }
            Deed::Transform(enemy) => self.transform(cx, target, enemy),
            Deed::Call(_)
            | Deed::Sacrifice
            | Deed::Run(_)
            | Deed::Return
            | Deed::Leave
            | Deed::Repel(_) => {}
        }
    }

    /// Applies an effect that happens once for the whole action.
    #[inline(never)]
    pub(super) fn close_with(&mut self, cx: &mut Context, user: FighterId, effect: &Effect) {
        let (game, happens) = (cx.game, cx.rng.chance(Roll::Effect, effect.chance.points()));
        match effect.deed {
            Deed::Call(enemy) => {
                if !(happens && self.enemies.contains(user) && self.call(cx, enemy)) {
                    cx.tell(BattleEvent::NobodyCame);
                }
            }
            _ if !happens => {}
            Deed::Sacrifice => {
                self.alter(cx, user, |body, log| body.impose_state(game, State::FALLEN, log))
            }
            deed => self.effects.extend(FieldEffect::of(deed)),
        }
    }

    fn luck(&self, cx: &mut Context, user: FighterId, target: FighterId) -> f64 {
        self.clash(user, target).roll(cx, &cx.game.battle.luck, 0.0).max(0.0) / 100.0
    }

    fn state_chance(
        &self,
        cx: &mut Context,
        user: FighterId,
        target: FighterId,
        state: Id<State>,
        chance: f64,
    ) -> f64 {
        let rate = self.body(target).rate_for(cx.game, state, |traits| &traits.states);
        rate.of(chance) * self.luck(cx, user, target)
    }

    /// The states that a fighter's attacks carry, each with the sum of its chances.
    fn attack_states(&self, cx: &Context, user: FighterId) -> Vec<(Id<State>, Percent)> {
        let mut states: Vec<(Id<State>, Percent)> = Vec::new();
        for &(state, chance) in
            self.body(user).traits(cx.game).flat_map(|traits| &traits.attack_states)
        {
            match states.iter_mut().find(|(known, _)| *known == state) {
                Some((_, sum)) => *sum = sum.plus(chance),
                None => states.push((state, chance)),
            }
        }
        states
    }

    fn inflict(
        &mut self,
        cx: &mut Context,
        target: FighterId,
        state: Id<State>,
        chance: f64,
        reported: usize,
    ) {
        let game = cx.game;
        // A blow that wakes a sleeper does not put it back to sleep.
        let just_ended =
            BattleEvent::Changed { fighter: target, change: Change::StateRemoved(state) };
        if self.body(target).admits(game, state)
            && !cx.events[reported..]
                .iter()
                .any(|it| matches!(it, Event::Battle(it) if *it == just_ended))
            && cx.rng.chance(Roll::Effect, chance)
        {
            let (least, most) = game.states[state].rounds.unwrap_or_default();
            let rounds = cx.rng.between(Roll::Duration, least.into(), most.into()) as u16;
            self.alter(cx, target, |body, log| body.add_state(game, state, rounds, log));
        }
    }

    /// What a restoring effect gives a target.
    pub(super) fn restoration(
        &self,
        (user, act): (FighterId, Act),
        target: &Body,
        gauge: Gauge,
        amount: i32,
        share: Percent,
    ) -> f64 {
        let size = share.of(target.maximum(gauge).into()) + f64::from(amount);
        if gauge == Gauge::Tp {
            return size;
        }
        let size = target.sheet.rate(Rate::Recovery).of(size);
        match act {
            Act::Item(_) => self.body(user).sheet.rate(Rate::ItemEffect).of(size),
            Act::Skill(_) => size,
        }
    }

    fn restore(
        &mut self,
        cx: &mut Context,
        blow: &Blow,
        target: FighterId,
        gauge: Gauge,
        amount: i32,
        share: Percent,
    ) {
        let size = self.restoration((blow.user, blow.act), self.body(target), gauge, amount, share);
        let (game, by) = (cx.game, floor(blow.power.of(size)));
        let body = self.body(target);
        if by < 0 || by > 0 && body.gauge(gauge) < body.maximum(gauge) {
            self.alter(cx, target, |body, log| body.adjust(game, gauge, by, Cause::Hit, log));
        }
    }

    /// Takes a fighter out of the battle.
    pub(super) fn remove(&mut self, cx: &mut Context, fighter: FighterId) {
        self.set_present(fighter, false);
        self.cancel_plans(fighter);
        cx.tell(BattleEvent::Left(fighter));
    }

    /// Turns an enemy into another, with the HP, MP and states that it has. A hero stays as is.
    pub fn transform(&mut self, cx: &mut Context, fighter: FighterId, into: Id<Enemy>) {
        if !self.enemies.contains(fighter) {
            return;
        }
        let game = cx.game;
        self.fighters[fighter.index()].letter = None;
        self.order_is_stale = true;
        self.alter(cx, fighter, |body, log| {
            body.who = Who::Enemy(into);
            body.sheet.values[Slot::LEVEL] = game.enemies[into].sheet.values[Slot::LEVEL];
            body.refresh(game, log);
        });
        if self.present.contains(fighter) {
            self.letter_late(cx, fighter);
            let (letter, vitals) = (self.fighter(fighter).letter, self.body(fighter).vitals());
            cx.tell(BattleEvent::Transformed { fighter, into, letter, vitals });
        }
    }
}
