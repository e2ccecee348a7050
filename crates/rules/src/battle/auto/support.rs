//! Choosing how to keep the party standing.

use yusha_data::party::{Action, Deed, Flow, Gauge, Restriction};

use super::{Forecast, Mind};
use crate::battle::{Act, Battle, FighterId, Order};

/// The share of their HP below which a hero is healed, by auto-battle and by a careful player.
const EMERGENCY: f64 = 0.3;
const CAUTION: f64 = 0.45;
/// What reviving and curing are worth, where a full gauge of HP is 1.
const REVIVAL: f64 = 1.0;
const CURE: f64 = 0.4;

impl Forecast {
    #[inline]
    pub(super) fn find_needy(&mut self, battle: &Battle, careful: bool) {
        let is_in_need = |&hero: &FighterId| {
            let (body, line) = (battle.body(hero), if careful { CAUTION } else { EMERGENCY });
            self.hp[hero.index()] < line * f64::from(body.maximum(Gauge::Hp))
                || careful && body.restriction != Restriction::None
        };
        self.needy = battle.heroes().without(self.tended).filter(is_in_need).collect();
    }
}

impl Mind<'_> {
    /// The order that best helps those in need, if any are and it can.
    #[inline]
    pub(super) fn support(&self, forecast: &mut Forecast) -> Option<Order> {
        if forecast.needy.is_empty() { None } else { self.help(forecast) }
    }

    #[inline(never)]
    fn help(&self, forecast: &mut Forecast) -> Option<Order> {
        let (battle, game) = (self.battle, self.view.game);
        let mut best: Option<(f64, Act, FighterId)> = None;
        for act in self.acts().filter(|&act| is_helpful(act.action(game)) && self.can(act)) {
            let aim = act.action(game).target;
            for target in battle.candidates(self.hero, aim) & forecast.needy {
                if self.benefit(forecast, act, target).0 <= 0.0 {
                    continue;
                }
                let reach = battle.reach(self.hero, aim, target);
                let total: f64 = reach.map(|ally| self.benefit(forecast, act, ally).0).sum();
                let worth = total / self.dearness(act);
                if best.is_none_or(|(most, ..)| worth > most) {
                    best = Some((worth, act, target));
                }
            }
        }
        let (_, act, target) = best?;
        for ally in battle.reach(self.hero, act.action(game).target, target) {
            let (worth, healing) = self.benefit(forecast, act, ally);
            forecast.hp[ally.index()] += healing;
            let body = battle.body(ally);
            if worth > 0.0 && (body.fallen || healing == 0.0) {
                forecast.tended.set(ally, true);
            }
        }
        forecast.find_needy(battle, self.careful);
        Some(self.order(act, target))
    }

    /// What an act is worth to one ally, and the HP that it would give.
    fn benefit(&self, forecast: &Forecast, act: Act, ally: FighterId) -> (f64, f64) {
        let (battle, game) = (self.battle, self.view.game);
        let (action, body) = (act.action(game), battle.body(ally));
        if body.fallen {
            return (action.revival().map_or(0.0, |(chance, _)| chance.of(REVIVAL)), 0.0);
        }
        let mut healing = match &action.damage {
            Some(damage) if damage.gauge == Gauge::Hp => {
                -battle.clash(self.hero, ally).expected_damage(&self.view, action, damage)
            }
            _ => 0.0,
        };
        let mut worth = 0.0;
        for effect in &action.effects {
            match effect.deed {
                Deed::Restore { gauge: Gauge::Hp, amount, share } => {
                    healing += battle.restoration((self.hero, act), body, Gauge::Hp, amount, share);
                }
                Deed::Cure(state) if game.states[state].restriction != Restriction::None => {
                    worth += if body.has_state(state) { effect.chance.of(CURE) } else { 0.0 };
                }
                _ => {}
            }
        }
        let most = f64::from(body.maximum(Gauge::Hp));
        let missing = most - forecast.hp[ally.index()];
        let healing = (healing * f64::from(action.hits)).min(missing);
        // The same healing matters more to whoever is nearer to falling. A sip is not worth a turn.
        let helps = healing >= most / 8.0 && missing > most / 4.0;
        (worth + if helps { healing / most * (0.5 + missing / most) } else { 0.0 }, healing)
    }

    /// The MP that a healer keeps back: enough for their cheapest healing twice.
    pub(super) fn healing_reserve(&self) -> i32 {
        let skills = self.skills.iter().map(|&skill| Act::Skill(skill));
        let healing = skills.filter(|act| {
            let action = act.action(self.view.game);
            is_helpful(action) && action.damage.as_ref().is_some_and(|d| d.gauge == Gauge::Hp)
        });
        healing.map(|act| self.mp_cost(act)).min().unwrap_or(0).saturating_mul(2)
    }
}

fn is_helpful(action: &Action) -> bool {
    !action.target.is_hostile()
        && action.closing_effects.is_empty()
        && action.damage.as_ref().is_none_or(|damage| damage.flow == Flow::Heal)
}
