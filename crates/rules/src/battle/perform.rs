//! One action from start to finish: checking it, paying for it, and sending it to its targets.

use yusha_data::battle::Reflection;
use yusha_data::party::{Gauge, Nature, Percent, Restriction, State, Target};
use yusha_data::{GameData, Id, limits};

use super::blow::Blow;
use super::{Act, Battle, BattleEvent, Context, FighterId, Fighters, Order};
use crate::Roll;
use crate::party::{Cause, Reason};

// One list holds either the random picks of an action or all of its targets.
const _: () = assert!(limits::HITS as usize >= super::FIGHTERS);

impl Battle {
    /// Carries out a fighter's order, if it still can and still will.
    #[inline(always)]
    pub(super) fn act(&mut self, cx: &mut Context, user: FighterId, order: Order) {
        let order = match self.body(user).restriction {
            Restriction::None => order,
            restriction => self.confuse(cx, user, restriction),
        };
        let done = self
            .check_means(cx.game, user, order.act, |item| cx.party.count(item))
            .and_then(|()| self.perform(cx, user, order, true));
        if let Err(reason) = done {
            cx.tell(BattleEvent::Failed { user, act: order.act, reason });
        }
    }

    /// The state that has taken a fighter out of its own control.
    pub(super) fn restraint(&self, game: &GameData, fighter: FighterId) -> Option<Id<State>> {
        let body = self.body(fighter);
        body.states().find(|&state| game.states[state].restriction == body.restriction)
    }

    #[cold]
    fn confuse(&self, cx: &mut Context, fighter: FighterId, restriction: Restriction) -> Order {
        let at_foes = match restriction {
            Restriction::AttacksAnyone => cx.rng.chance(Roll::Side, 50.0),
            _ => restriction == Restriction::AttacksEnemies,
        };
        let side = if at_foes { self.foes(fighter) } else { self.allies(fighter) };
        let state = self.restraint(cx.game, fighter);
        if let Some(state) = state {
            cx.tell(BattleEvent::Confused { fighter, state });
        }
        let act = Act::Skill(self.body(fighter).attack_skill());
        Order { act, target: self.pick(cx.game, cx.rng, side & self.standing) }
    }

    /// Does an action, whether or not the user could. With nobody to aim at, nothing happens.
    pub(super) fn perform(
        &mut self,
        cx: &mut Context,
        user: FighterId,
        order: Order,
        pays: bool,
    ) -> Result<(), Reason> {
        let (game, act) = (cx.game, order.act);
        let action = act.action(game);
        let mut picks = [FighterId::default(); limits::HITS as usize];
        let (targets, picked) = self.find_targets(cx, user, order, &mut picks);
        if targets.is_empty()
            && action.closing_effects.is_empty()
            && action.target != Target::Nobody
        {
            return Err(Reason::NoTarget);
        }
        cx.tell(BattleEvent::Acted { user, act, targets });
        if pays {
            self.pay(cx, user, act);
        }

        let blow = Blow { user, act, action, power: Percent::ALL, drinker: user };
        let hits = self.hits(user, act, action.hits);
        let reflects_once = action.target.is_spread() && game.battle.reflection == Reflection::Side;
        let (mut mirror, was_standing) = (None, self.standing.contains(user));
        for &target in &picks[..picked] {
            for _ in 0..hits {
                // Whoever is cut down by a counter swings no more.
                if action.nature == Nature::Physical
                    && was_standing
                    && !self.standing.contains(user)
                {
                    break;
                }
                match self.deliver(cx, &blow, target) {
                    Some(by) if reflects_once => mirror = mirror.or(Some(by)),
                    Some(by) => self.reflect(cx, &blow, by, None),
                    None => {}
                }
            }
        }
        if let Some(by) = mirror {
            self.reflect(cx, &blow, by, Some(hits));
        }
        for effect in &action.own_effects {
            self.take_effect(cx, &blow, effect, user, cx.events.len());
        }
        for effect in &action.closing_effects {
            self.close_with(cx, user, effect);
        }
        cx.tell(BattleEvent::Done(user));
        Ok(())
    }

    /// Whom an order lands on. They are also written to `picks`, in turn, and counted.
    #[inline]
    fn find_targets(
        &self,
        cx: &mut Context,
        user: FighterId,
        order: Order,
        picks: &mut [FighterId],
    ) -> (Fighters, usize) {
        let aim = order.act.action(cx.game).target;
        let mut candidates = self.candidates(user, aim);
        if self.body(user).restriction != Restriction::None && aim.is_hostile() {
            // The confused may have turned on their own side.
            candidates =
                order.target.map_or(candidates, |target| self.allies(target) & self.standing);
        }
        let targets = match aim {
            Target::RandomEnemies(count) => {
                let drawn = (0..count).map_while(|_| self.pick(cx.game, cx.rng, candidates));
                let picked = drawn.zip(picks.iter_mut()).map(|(pick, slot)| *slot = pick).count();
                return (picks[..picked].iter().copied().collect(), picked);
            }
            _ if aim.is_chosen() => {
                let chosen = self.settle_on(cx.game, cx.rng, candidates, order.target);
                chosen.map_or(Fighters::NONE, |chosen| self.reach(user, aim, chosen))
            }
            _ => candidates,
        };
        let mut picked = 0;
        for target in targets {
            picks[picked] = target;
            picked += 1;
        }
        (targets, picked)
    }

    /// How many times an act hits each target.
    #[inline]
    pub(super) fn hits(&self, user: FighterId, act: Act, own: u8) -> u8 {
        let body = self.body(user);
        match body.sheet.extra_hits > 0 && act == Act::Skill(body.attack_skill()) {
            true => {
                (body.sheet.extra_hits.clamp(0, limits::HITS.into()) as u8 + own).min(limits::HITS)
            }
            false => own,
        }
    }

    #[inline]
    fn pay(&mut self, cx: &mut Context, user: FighterId, act: Act) {
        let game = cx.game;
        if let Act::Skill(skill) = act {
            let skill = &game.skills[skill];
            if skill.mp > 0 || skill.tp > 0 {
                self.alter(cx, user, |body, log| {
                    body.adjust(game, Gauge::Mp, -body.mp_cost(skill), Cause::Upkeep, log);
                    body.adjust(game, Gauge::Tp, -skill.tp, Cause::Upkeep, log);
                });
            }
        }
        if let Some(item) = act.consumes(game)
            && self.heroes.contains(user)
        {
            self.touch_party(cx).take(item, 1);
        }
    }
}
