//! The arithmetic of a battle. What is rolled and what auto-battle expects come from here alike.

use yusha_data::GameData;
use yusha_data::formula::{Formula, Input};
use yusha_data::party::{Ability, Action, Damage, Elemental, Flow, Nature, Percent, Rate, Values};

use super::blow::Blow;
use super::{Battle, Context, FighterId, Fighters};
use crate::Roll;
use crate::party::{Body, Cause, Dice, Figures, Rolled, View};

/// Two fighters of a battle, as the `a` and the `b` of its formulas.
#[derive(Clone, Copy)]
pub(super) struct Clash<'a> {
    battle: &'a Battle,
    pair: (FighterId, FighterId),
    own: &'a Body,
    pub other: &'a Body,
}

impl Battle {
    #[inline(always)]
    pub(super) fn clash(&self, user: FighterId, target: FighterId) -> Clash<'_> {
        Clash { battle: self, pair: (user, target), own: self.body(user), other: self.body(target) }
    }

    #[inline(never)]
    fn long_formula(
        &self,
        view: &View,
        formula: &Formula,
        (a, b): (FighterId, FighterId),
        dice: Dice,
        damage: f64,
    ) -> f64 {
        let mut rolled = Rolled { values: [self.body(a).values(), self.body(b).values()], dice };
        formula
            .plain(&mut rolled)
            .unwrap_or_else(|| self.any_formula(view, formula, (a, b), dice, damage))
    }

    #[inline(never)]
    fn any_formula(
        &self,
        view: &View,
        formula: &Formula,
        (a, b): (FighterId, FighterId),
        dice: Dice,
        damage: f64,
    ) -> f64 {
        let input =
            |input| if input == Input::Damage { damage } else { self.input(view, input, a) };
        formula.evaluate(&mut Figures::new(view.facts, [self.body(a), self.body(b)], dice, input))
    }

    #[inline(never)]
    fn input(&self, view: &View, input: Input, a: FighterId) -> f64 {
        match input {
            Input::PartyLevel => f64::from(view.party.level()),
            Input::Allies => (self.allies(a) & self.standing).len() as f64,
            _ => f64::from(self.round),
        }
    }

    /// Works out a formula whose `a` is the mean of the party and `b` that of the troop.
    pub(super) fn compare_sides(&self, view: View, formula: &Formula) -> f64 {
        let mean =
            |side: Fighters| Values::mean((side & self.standing).map(|f| self.body(f).values()));
        let (party, troop) = (mean(self.heroes), mean(self.enemies));
        let attempts = |_| f64::from(self.flee_attempts);
        formula.evaluate(&mut Figures::of_values(
            view.facts,
            [&party, &troop],
            Dice::MIDDLE,
            attempts,
        ))
    }
}

impl Clash<'_> {
    /// Works out one of the game's formulas.
    #[inline(always)]
    pub fn formula(self, view: &View, formula: &Formula, dice: Dice, damage: f64) -> f64 {
        formula.sum(self.own.values(), self.other.values()).unwrap_or_else(|| {
            std::hint::cold_path();
            self.battle.long_formula(view, formula, self.pair, dice, damage)
        })
    }

    /// [`Clash::formula`], for one that is seldom a mere sum.
    #[inline(always)]
    pub fn plain_formula(self, view: &View, formula: &Formula, dice: Dice) -> f64 {
        let mut rolled = Rolled { values: [self.own.values(), self.other.values()], dice };
        formula.plain(&mut rolled).unwrap_or_else(|| self.formula(view, formula, dice, 0.0))
    }

    /// Like [`Clash::formula`], with fresh luck if the formula asks for any.
    #[inline(always)]
    pub fn roll(self, cx: &mut Context, formula: &Formula, damage: f64) -> f64 {
        if let Some(sum) = formula.sum(self.own.values(), self.other.values()) {
            return sum;
        }
        let dice = luck_for(cx, formula);
        self.battle.long_formula(&cx.view(), formula, self.pair, dice, damage)
    }

    /// The damage before luck and guarding, negative for healing, and the element's rate. `size` is
    /// what its formula gave.
    #[inline(always)]
    fn plain_damage(self, action: &Action, damage: &Damage, size: f64) -> (f64, Percent) {
        let (sheet, size) = (&self.other.sheet, if size > 0.0 { size } else { 0.0 });
        let element = match damage.element {
            Elemental::None => Percent::ALL,
            Elemental::Weapon => self.own.sheet.best_element_against(sheet),
            Elemental::Of(element) => sheet.element(element),
        };
        let amount = match action.nature {
            Nature::Physical => sheet.rate(Rate::PhysicalDamage).of(element.of(size)),
            Nature::Magical => sheet.rate(Rate::MagicalDamage).of(element.of(size)),
            Nature::Certain => element.of(size),
        };
        let amount = if damage.flow == Flow::Heal { -amount } else { amount };
        (if amount < 0.0 { sheet.rate(Rate::Recovery).of(amount) } else { amount }, element)
    }

    #[inline(always)]
    fn is_guarded(self) -> bool {
        self.other.sheet.has(Ability::Guard) && self.other.can_act()
    }

    /// The damage of one hit, not yet rounded, and what kind of hit it was.
    #[inline(always)]
    pub fn roll_damage(self, cx: &mut Context, blow: &Blow, damage: &Damage) -> (f64, Cause) {
        let (rules, size) = (&cx.game.battle, self.roll(cx, &damage.formula, 0.0));
        let (amount, element) = self.plain_damage(blow.action, damage, size);
        let mut amount = blow.power.of(amount);
        let mut cause = match element.cmp(&Percent::ALL) {
            std::cmp::Ordering::Less => Cause::Resisted,
            std::cmp::Ordering::Equal => Cause::Hit,
            std::cmp::Ordering::Greater => Cause::Weakness,
        };
        if damage.can_be_critical {
            let dice = luck_for(cx, &rules.critical);
            let chance = self.plain_formula(&cx.view(), &rules.critical, dice);
            if cx.rng.chance(Roll::Critical, chance) {
                amount = self.roll(cx, &rules.critical_damage, amount.abs()).copysign(amount);
                cause = Cause::Critical;
            }
        }
        // Two rolls, so that damage near the middle is the likeliest.
        let spread = damage.variance.of(amount.abs()) as u32;
        let mut roll = || i64::from(cx.rng.below(Roll::Variance, spread.saturating_add(1)));
        amount += (roll() + roll() - i64::from(spread)) as f64 * 1f64.copysign(amount);
        if self.is_guarded() && amount > 0.0 {
            amount = self.roll(cx, &rules.guard_damage, amount);
        }
        (amount, cause)
    }

    /// What one hit would do on average, counting misses but not criticals; negative for healing.
    #[inline(always)]
    pub fn expected_damage(self, view: &View, action: &Action, damage: &Damage) -> f64 {
        let work_out = |formula, damage| self.formula(view, formula, Dice::MIDDLE, damage);
        let (mut amount, _) = self.plain_damage(action, damage, work_out(&damage.formula, 0.0));
        if self.is_guarded() && amount > 0.0 {
            amount = work_out(&view.game.battle.guard_damage, amount);
        }
        let (hit, evade) = accuracy(view.game, action);
        let hit = action.success.of(hit.map_or(100.0, |hit| work_out(hit, 0.0)));
        let evade = evade.map_or(0.0, |evade| work_out(evade, 0.0));
        amount * hit.clamp(0.0, 100.0) * (100.0 - evade.clamp(0.0, 100.0)) * 1e-4
    }
}

#[inline(always)]
fn luck_for(cx: &mut Context, formula: &Formula) -> Dice {
    if formula.is_random() { Dice(cx.rng.draw(Roll::Formula)) } else { Dice::MIDDLE }
}

/// The formulas for an action's chances to hit and to be evaded, where it has them.
#[inline]
pub(super) fn accuracy<'a>(
    game: &'a GameData,
    action: &Action,
) -> (Option<&'a Formula>, Option<&'a Formula>) {
    match action.nature {
        Nature::Physical => (Some(&game.battle.hit), Some(&game.battle.evade)),
        Nature::Magical => (None, Some(&game.battle.magic_evade)),
        Nature::Certain => (None, None),
    }
}
