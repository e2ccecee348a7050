//! One hit on one target: countered, reflected, covered, dodged or landed.

use yusha_data::formula::{floor, round};
use yusha_data::limits;
use yusha_data::party::{Ability, Action, Damage, Flow, Gauge, Nature, Percent, Rate, Target};

use super::damage::accuracy;
use super::{Act, Battle, BattleEvent, Context, FighterId};
use crate::Roll;
use crate::party::{Cause, Change};

/// An action on its way to a target.
#[derive(Clone, Copy)]
pub(super) struct Blow<'a> {
    pub user: FighterId,
    pub act: Act,
    pub action: &'a Action,
    /// What is left of it after bouncing.
    pub power: Percent,
    /// Who gains what it drains.
    pub drinker: FighterId,
}

/// A bounce weaker than this lands instead.
const FAINTEST_BOUNCE: Percent = Percent::whole(1);

impl Battle {
    /// Sends one hit at a target. If the target reflects it, gives the target and does no more.
    #[inline]
    pub(super) fn deliver(
        &mut self,
        cx: &mut Context,
        blow: &Blow,
        target: FighterId,
    ) -> Option<FighterId> {
        let nature = blow.action.nature;
        if !self.standing.contains(target) {
            if self.present.contains(target) {
                self.land_on_fallen(cx, blow, target);
            }
        } else if nature == Nature::Physical && self.counters(cx, target, blow.user) {
            self.counter(cx, target, blow.user);
        } else if nature == Nature::Magical && target != blow.user && self.reflects(cx, target) {
            return Some(target);
        } else {
            let target = self.cover(cx, blow, target);
            self.land(cx, blow, target);
        }
        None
    }

    #[inline]
    fn counters(&self, cx: &mut Context, fighter: FighterId, attacker: FighterId) -> bool {
        let (body, chance) = (self.body(fighter), self.body(fighter).sheet.rate(Rate::Counter));
        chance > Percent::NONE
            && body.can_act()
            && (self.foes(fighter) & self.standing).contains(attacker)
            && cx.rng.chance(Roll::Counter, chance.points())
    }

    #[inline]
    fn reflects(&self, cx: &mut Context, fighter: FighterId) -> bool {
        let chance = self.body(fighter).sheet.rate(Rate::Reflect);
        chance > Percent::NONE && cx.rng.chance(Roll::Reflect, chance.points())
    }

    /// The power after one more bounce, if the game allows another.
    fn weakened(cx: &Context, power: Percent, bounces: u32) -> Option<Percent> {
        let weaker = power.times(cx.game.battle.bounce);
        (weaker >= FAINTEST_BOUNCE && bounces < limits::BOUNCES).then_some(weaker)
    }

    #[cold]
    fn counter(&mut self, cx: &mut Context, mut by: FighterId, mut onto: FighterId) {
        let mut power = Percent::ALL;
        for bounces in 1.. {
            cx.tell(BattleEvent::Countered { by, onto });
            match Self::weakened(cx, power, bounces) {
                Some(weaker) if self.counters(cx, onto, by) => {
                    (power, by, onto) = (weaker, onto, by)
                }
                _ => break,
            }
        }
        let act = Act::Skill(self.body(by).attack_skill());
        self.land(
            cx,
            &Blow { user: by, act, action: act.action(cx.game), power, drinker: by },
            onto,
        );
    }

    /// Turns a spell back on its caster or, given the hits that it makes, on the caster's side.
    #[cold]
    pub(super) fn reflect(
        &mut self,
        cx: &mut Context,
        blow: &Blow,
        mut by: FighterId,
        spread: Option<u8>,
    ) {
        let (mut onto, mut power) = (blow.user, Percent::ALL);
        for bounces in 1.. {
            cx.tell(BattleEvent::Reflected { by, onto });
            let targets = match spread {
                None => onto.into(),
                Some(_) if blow.action.target == Target::EnemyGroup => self.kin(onto),
                Some(_) => self.allies(onto),
            };
            let (weaker, mut mirror) = (Self::weakened(cx, power, bounces), None);
            for target in targets & self.standing {
                if weaker.is_some() && self.reflects(cx, target) {
                    mirror = mirror.or(Some(target));
                    continue;
                }
                for _ in 0..spread.unwrap_or(1) {
                    if self.standing.contains(target) {
                        self.land(cx, &Blow { power, drinker: by, ..*blow }, target);
                    }
                }
            }
            let Some((weaker, mirror)) = weaker.zip(mirror) else { return };
            (power, by, onto) = (weaker, mirror, by);
        }
    }

    /// Whoever takes a hit that was meant for `target`.
    #[inline]
    fn cover(&self, cx: &mut Context, blow: &Blow, target: FighterId) -> FighterId {
        let body = self.body(target);
        let in_danger = i64::from(body.hp()) * i64::from(Percent::ALL.0)
            < i64::from(body.maximum(Gauge::Hp)) * i64::from(cx.game.battle.cover_below.0);
        if !in_danger
            || blow.action.nature == Nature::Certain
            || self.allies(target).contains(blow.user)
        {
            return target;
        }
        let covers = |&ally: &FighterId| {
            self.body(ally).sheet.has(Ability::Cover) && self.body(ally).can_act()
        };
        let by = self.allies(target).find(covers).unwrap_or(target);
        if by != target {
            cx.tell(BattleEvent::Covered { by, target });
        }
        by
    }

    /// Only reviving reaches the fallen, and the rest of the action only if that works.
    #[cold]
    fn land_on_fallen(&mut self, cx: &mut Context, blow: &Blow, target: FighterId) {
        let Some((chance, share)) = blow.action.revival() else { return };
        if cx.rng.chance(Roll::Effect, blow.action.success.of(chance.points())) {
            self.alter(cx, target, |body, log| body.revive(share, log));
            self.affect(cx, blow, target, true);
        } else {
            cx.tell(BattleEvent::Changed { fighter: target, change: Change::Unaffected });
        }
    }

    fn land(&mut self, cx: &mut Context, blow: &Blow, target: FighterId) {
        let (clash, (hit, evade)) = (self.clash(blow.user, target), accuracy(cx.game, blow.action));
        let hit = hit.map_or(100.0, |hit| clash.roll(cx, hit, 0.0));
        let change = if !cx.rng.chance(Roll::Hit, blow.action.success.of(hit)) {
            Change::Missed
        } else if let Some(evade) = evade
            && let chance = clash.roll(cx, evade, 0.0)
            && cx.rng.chance(Roll::Evade, chance)
        {
            Change::Evaded
        } else {
            return self.affect(cx, blow, target, false);
        };
        cx.tell(BattleEvent::Changed { fighter: target, change });
    }

    /// Does all that a hit that has landed does.
    #[inline(always)]
    fn affect(&mut self, cx: &mut Context, blow: &Blow, target: FighterId, has_revived: bool) {
        let (action, reported) = (blow.action, cx.events.len());
        if let Some(damage) = &action.damage {
            self.deal(cx, blow, damage, target);
        }
        for effect in &action.effects {
            self.take_effect(cx, blow, effect, target, reported);
        }
        if cx.events.len() == reported && !action.effects.is_empty() && !has_revived {
            cx.tell(BattleEvent::Changed { fighter: target, change: Change::Unaffected });
        }
        if self.counts_tp && action.tp_gain > 0 {
            self.charge(cx, blow.user, action.tp_gain.into());
        }
    }

    #[inline(always)]
    fn deal(&mut self, cx: &mut Context, blow: &Blow, damage: &Damage, target: FighterId) {
        let game = cx.game;
        let (amount, cause) = self.clash(blow.user, target).roll_damage(cx, blow, damage);
        let mut amount = round(amount).clamp(-limits::AMOUNT, limits::AMOUNT);
        if damage.flow == Flow::Drain {
            amount = amount.min(self.body(target).gauge(damage.gauge));
        }
        // HP is nearly always the gauge, and naming it spares a lookup at every step of `adjust`.
        self.alter(
            cx,
            target,
            #[inline(always)]
            |body, log| match damage.gauge {
                Gauge::Hp => body.adjust(game, Gauge::Hp, -amount, cause, log),
                gauge => body.adjust(game, gauge, -amount, cause, log),
            },
        );
        if damage.gauge == Gauge::Hp && amount > 0 {
            self.feel_wound(cx, target, amount);
        }
        if damage.flow == Flow::Drain {
            self.alter(cx, blow.drinker, |body, log| {
                body.adjust(game, damage.gauge, amount, Cause::Drain, log)
            });
        }
    }

    /// Damage wakes the sleeping and charges TP.
    #[inline(always)]
    fn feel_wound(&mut self, cx: &mut Context, target: FighterId, amount: i32) {
        let game = cx.game;
        if !self.body(target).states.is_empty() {
            self.shake_awake(cx, target);
        }
        if self.counts_tp && self.standing.contains(target) {
            let tp = self.clash(target, target).roll(cx, &game.battle.damage_tp, amount.into());
            self.charge(cx, target, tp);
        }
    }

    #[inline(never)]
    fn shake_awake(&mut self, cx: &mut Context, target: FighterId) {
        let game = cx.game;
        let held = self.body(target).states.iter().map(|held| held.state);
        let wakes =
            |&state: &_| cx.rng.chance(Roll::Wake, game.states[state].ends_on_damage.points());
        for state in held.filter(wakes).collect::<Vec<_>>() {
            self.alter(cx, target, |body, log| body.cure(game, state, log));
        }
    }

    #[inline]
    fn charge(&mut self, cx: &mut Context, fighter: FighterId, tp: f64) {
        if tp != 0.0 {
            let (game, tp) = (cx.game, floor(self.body(fighter).sheet.rate(Rate::TpCharge).of(tp)));
            self.alter(cx, fighter, |body, log| {
                body.adjust(game, Gauge::Tp, tp, Cause::Upkeep, log)
            });
        }
    }
}
