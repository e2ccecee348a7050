//! Choosing how to hurt the enemy.

use yusha_data::party::{
    Action, Damage, Deed, Flow, Gauge, Nature, Percent, Rate, Restriction, Target,
};

use super::{Forecast, Mind};
use crate::battle::{Act, FIGHTERS, FighterId, Fighters, Order};

/// A fight is long if the enemy would outlast this many of the best blow from every hero.
const LONG_FIGHT: f64 = 3.0;

/// One way to attack, and what it would do.
struct Strike {
    act: Act,
    target: FighterId,
    worth: f64,
    /// Which of the forecast's lists has its damage.
    list: bool,
}

/// What it is worth to deal so much to an enemy with `left` HP.
#[inline(always)]
fn gain(dealt: f64, left: f64) -> f64 {
    let useful = if dealt < left { dealt } else { left };
    // An enemy that falls sooner strikes less, so finishing one counts for more.
    if useful > 0.0 { useful * (1.0 + useful / (2.0 * left)) } else { useful }
}

impl Mind<'_> {
    /// The order that does the enemy most harm for its price, if any does harm.
    pub(super) fn offence(&self, forecast: &mut Forecast) -> Option<Order> {
        let (battle, game) = (self.battle, self.view.game);
        let foes = battle.foes(self.hero) & battle.standing;
        // Once all are expected to fall, it is worth making sure.
        if foes.map(|foe| forecast.hp[foe.index()]).all(|hp| hp <= 0.0) {
            foes.for_each(|foe| forecast.hp[foe.index()] = f64::from(battle.body(foe).hp()) / 4.0);
        }
        let attack = Act::Skill(battle.body(self.hero).attack_skill());
        let mut best = Strike { act: attack, target: self.hero, worth: 0.0, list: false };
        let reserve = if self.careful { self.healing_reserve() } else { 0 };
        self.consider(forecast, attack, foes, &mut best);
        for &skill in self.skills {
            let act = Act::Skill(skill);
            if reserve == 0 || self.mp_cost(act) <= (battle.body(self.hero).mp() - reserve).max(0) {
                self.consider(forecast, act, foes, &mut best);
            }
        }
        if self.careful && self.is_long_fight(forecast, foes, &best) {
            if let Some(order) = self.refill(reserve).or_else(|| self.setup(forecast, reserve)) {
                return Some(order);
            }
            for &(item, _) in self.view.party.bag().items() {
                self.consider(forecast, Act::Item(item), foes, &mut best);
            }
        }
        (best.worth > 0.0).then_some(())?;
        let aim = best.act.action(game).target;
        for foe in battle.reach(self.hero, aim, best.target) {
            forecast.hp[foe.index()] -= forecast.dealt[usize::from(best.list)][foe.index()];
        }
        Some(Order { act: best.act, target: aim.is_chosen().then_some(best.target) })
    }

    /// Makes `act` the best strike, if it is.
    #[inline(always)]
    fn consider(&self, forecast: &mut Forecast, act: Act, foes: Fighters, best: &mut Strike) {
        let action = act.action(self.view.game);
        if let Some(harm @ Damage { gauge: Gauge::Hp, flow: Flow::Harm | Flow::Drain, .. }) =
            &action.damage
            && action.target.is_hostile()
            && action.closing_effects.is_empty()
            && self.can(act)
        {
            self.weigh(forecast, (act, action, harm), foes, best);
        }
    }

    fn weigh(
        &self,
        forecast: &mut Forecast,
        (act, action, harm): (Act, &Action, &Damage),
        foes: Fighters,
        best: &mut Strike,
    ) {
        let battle = self.battle;
        let mut hits = f64::from(battle.hits(self.hero, act, action.hits));
        if let Target::RandomEnemies(picks) = action.target {
            hits *= f64::from(picks) / foes.len() as f64;
        }
        let (list, Forecast { hp, dealt, .. }) = (!best.list, forecast);
        let damage = &mut dealt[usize::from(list)];
        // The foe that it is worth most on, and what it is worth on all of them.
        let (mut pick, mut total) = ((self.hero, 0.0), 0.0);
        for foe in foes {
            let (left, dealt) = (hp[foe.index()], &mut damage[foe.index()]);
            *dealt = 0.0;
            if left > 0.0 {
                *dealt = hits * self.likely_damage(action, harm, foe);
                let gain = gain(*dealt, left);
                total += gain;
                if gain > pick.1 {
                    pick = (foe, gain);
                }
            }
        }
        let (target, gain) = match action.target {
            Target::Enemy => pick,
            Target::EnemyGroup => self.best_group(hp, foes, damage),
            _ => (self.hero, total),
        };
        let worth = gain / self.dearness(act);
        if worth > best.worth {
            *best = Strike { act, target, worth, list };
        }
    }

    /// One of the kind of enemy whose worths add up to most, and that sum.
    fn best_group(
        &self,
        hp: &[f64; FIGHTERS],
        foes: Fighters,
        damage: &[f64; FIGHTERS],
    ) -> (FighterId, f64) {
        let worth = |foe: FighterId| gain(damage[foe.index()], hp[foe.index()].max(0.0));
        let sum = |foe| (self.battle.kin(foe) & foes).map(worth).sum();
        let groups = foes.map(|foe| (foe, sum(foe)));
        groups.fold((self.hero, 0.0), |best, group| if group.1 > best.1 { group } else { best })
    }

    /// What a hit is likely to do. What would be turned back counts against it.
    #[inline(always)]
    fn likely_damage(&self, action: &Action, harm: &Damage, foe: FighterId) -> f64 {
        let clash = self.battle.clash(self.hero, foe);
        let sheet = &clash.other.sheet;
        let turned = match action.nature {
            Nature::Physical => sheet.rate(Rate::Counter),
            Nature::Magical => sheet.rate(Rate::Reflect),
            Nature::Certain => Percent::NONE,
        };
        let damage = clash.expected_damage(&self.view, action, harm);
        if turned > Percent::NONE {
            damage - 1.5 * turned.min(Percent::ALL).of(damage.abs())
        } else {
            damage
        }
    }

    fn is_long_fight(&self, forecast: &Forecast, foes: Fighters, best: &Strike) -> bool {
        let left: f64 = foes.map(|foe| forecast.hp[foe.index()].max(0.0)).sum();
        let (aim, dealt) =
            (best.act.action(self.view.game).target, &forecast.dealt[usize::from(best.list)]);
        let reach = self.battle.reach(self.hero, aim, best.target).filter(|_| best.worth > 0.0);
        let dealt: f64 = reach.map(|foe| dealt[foe.index()]).sum();
        let heroes = (self.battle.heroes & self.battle.standing).len() as f64;
        left > dealt * heroes * LONG_FIGHT
    }

    /// An item that restores MP, for a hero who can no longer pay for any skill that harms.
    fn refill(&self, reserve: i32) -> Option<Order> {
        let (game, body) = (self.view.game, self.battle.body(self.hero));
        let skills = self.skills.iter().map(|&skill| Act::Skill(skill));
        let harmful = skills.filter(|act| {
            act.action(game).damage.is_some() && act.action(game).target.is_hostile()
        });
        let cheapest = harmful.map(|act| self.mp_cost(act)).filter(|&cost| cost > 0).min()?;
        let is_dry =
            body.mp() - reserve < cheapest && cheapest * 3 <= body.maximum(Gauge::Mp) - reserve;
        let refills = |act: &Act| {
            let (action, mut effects) = (act.action(game), act.action(game).effects.iter());
            self.battle.candidates(self.hero, action.target).contains(self.hero)
                && action.closing_effects.is_empty()
                && effects.any(|effect| {
                    matches!(effect.deed, Deed::Restore { gauge: Gauge::Mp, amount, share } if amount > 0 || share > Percent::NONE)
                })
        };
        let items = self.view.party.bag().items().iter().map(|&(item, _)| Act::Item(item));
        let act = items.filter(|_| is_dry).filter(refills).find(|&act| self.can(act))?;
        Some(self.order(act, self.hero))
    }

    /// A buff, a debuff or a disabling state that is not yet in place. One hero a round sees to it.
    fn setup(&self, forecast: &mut Forecast, reserve: i32) -> Option<Order> {
        let (battle, game) = (self.battle, self.view.game);
        if forecast.has_setup {
            return None;
        }
        let spare = battle.body(self.hero).mp() - reserve;
        let skills = self.skills.iter().map(|&skill| Act::Skill(skill));
        let order =
            skills.filter(|&act| self.can(act) && self.mp_cost(act) <= spare).find_map(|act| {
                let action = act.action(game);
                let wants = |&target: &FighterId| {
                    let body = battle.body(target);
                    let hostile = action.target.is_hostile();
                    let turned = action.nature == Nature::Magical
                        && body.sheet.rate(Rate::Reflect) > Percent::NONE;
                    !turned
                        && action.effects.iter().any(|effect| match effect.deed {
                            Deed::Buff { stat, .. } => !hostile && body.buff(stat) <= 0,
                            Deed::Debuff { stat, .. } => {
                                let rate = body.rate_for(game, stat, |traits| &traits.debuffs);
                                hostile
                                    && body.buff(stat) >= 0
                                    && rate.of(effect.chance.points()) >= 50.0
                            }
                            Deed::Inflict(state) => {
                                let rate = body.rate_for(game, state, |traits| &traits.states);
                                hostile
                                    && game.states[state].restriction != Restriction::None
                                    && body.restriction == Restriction::None
                                    && body.admits(game, state)
                                    && rate.of(effect.chance.points()) >= 50.0
                            }
                            _ => false,
                        })
                };
                let candidates = battle.candidates(self.hero, action.target) & battle.standing;
                let target =
                    candidates.filter(wants).max_by_key(|&target| battle.body(target).hp())?;
                // A boss's underling is not worth the turn.
                let hp =
                    |some: Fighters| some.map(|one| i64::from(battle.body(one).hp())).sum::<i64>();
                let reach = battle.reach(self.hero, action.target, target);
                (!action.target.is_hostile() || 4 * hp(reach) >= hp(candidates))
                    .then(|| self.order(act, target))
            });
        forecast.has_setup = order.is_some();
        order
    }
}
