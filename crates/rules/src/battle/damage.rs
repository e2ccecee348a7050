//! The arithmetic of a battle. What is rolled and what auto-battle expects come from here alike.

use yusha_data::GameData;
use yusha_data::formula::{Formula, Input};
use yusha_data::party::{Ability, Action, Damage, Elemental, Flow, Nature, Percent, Rate, Values};

use super::blow::Blow;
use super::{Battle, Context, FighterId, Fighters};
use crate::Roll;
use crate::party::{Cause, Dice, Figures, View};

impl Battle {
    /// Works out one of the game's formulas for `a` and `b`.
    #[inline(always)]
    pub(super) fn formula(
        &self,
        view: View,
        formula: &Formula,
        a: FighterId,
        b: FighterId,
        dice: Dice,
        damage: f64,
    ) -> f64 {
        match formula.sum(self.body(a).values(), self.body(b).values()) {
            Some(sum) => sum,
            None => self.long_formula(view, formula, [a, b], dice, damage),
        }
    }

    #[inline(never)]
    fn long_formula(
        &self,
        view: View,
        formula: &Formula,
        [a, b]: [FighterId; 2],
        dice: Dice,
        damage: f64,
    ) -> f64 {
        let input = |input| match input {
            Input::Damage => damage,
            other => self.input(view, other, a),
        };
        formula.evaluate(&mut Figures::new(view.facts, [self.body(a), self.body(b)], dice, input))
    }

    #[inline(never)]
    fn input(&self, view: View, input: Input, a: FighterId) -> f64 {
        match input {
            Input::PartyLevel => f64::from(view.party.level()),
            Input::Allies => (self.allies(a) & self.standing).len() as f64,
            _ => f64::from(self.round),
        }
    }

    /// Like [`Battle::formula`], with fresh luck if the formula asks for any.
    #[inline(always)]
    pub(super) fn roll_formula(
        &self,
        cx: &mut Context,
        formula: &Formula,
        a: FighterId,
        b: FighterId,
        damage: f64,
    ) -> f64 {
        match formula.sum(self.body(a).values(), self.body(b).values()) {
            Some(sum) => sum,
            None => {
                let dice = Self::dice_for(cx, formula);
                self.long_formula(cx.view(), formula, [a, b], dice, damage)
            }
        }
    }

    #[inline]
    fn dice_for(cx: &mut Context, formula: &Formula) -> Dice {
        if formula.is_random() { Dice(cx.rng.draw(Roll::Formula)) } else { Dice::MIDDLE }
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

    /// The formulas for an action's chances to hit and to be evaded, where it has them.
    #[inline]
    pub(super) fn accuracy<'a>(
        &self,
        game: &'a GameData,
        action: &Action,
    ) -> (Option<&'a Formula>, Option<&'a Formula>) {
        match action.nature {
            Nature::Physical => (Some(&game.battle.hit), Some(&game.battle.evade)),
            Nature::Magical => (None, Some(&game.battle.magic_evade)),
            Nature::Certain => (None, None),
        }
    }

    /// The damage before luck and guarding, negative for healing, and the element's rate.
    #[inline(always)]
    fn plain_damage(
        &self,
        view: View,
        (action, damage): (&Action, &Damage),
        user: FighterId,
        target: FighterId,
        dice: Dice,
    ) -> (f64, Percent) {
        let (own, sheet) = (&self.body(user).sheet, &self.body(target).sheet);
        let size = self.formula(view, &damage.formula, user, target, dice, 0.0).max(0.0);
        let element = match damage.element {
            Elemental::None => Percent::ALL,
            Elemental::Weapon => own.best_element_against(sheet),
            Elemental::Of(element) => sheet.element(element),
        };
        let amount = element.of(if damage.flow == Flow::Heal { -size } else { size });
        let amount = match action.nature {
            Nature::Physical => sheet.rate(Rate::PhysicalDamage).of(amount),
            Nature::Magical => sheet.rate(Rate::MagicalDamage).of(amount),
            Nature::Certain => amount,
        };
        (if amount < 0.0 { sheet.rate(Rate::Recovery).of(amount) } else { amount }, element)
    }

    #[inline(always)]
    fn is_guarding(&self, fighter: FighterId) -> bool {
        self.body(fighter).sheet.has(Ability::Guard) && self.body(fighter).can_act()
    }

    /// The damage of one hit, not yet rounded, and what kind of hit it was.
    #[inline(always)]
    pub(super) fn roll_damage(
        &self,
        cx: &mut Context,
        blow: &Blow,
        damage: &Damage,
        target: FighterId,
    ) -> (f64, Cause) {
        let (rules, user) = (&cx.game.battle, blow.user);
        let dice = Self::dice_for(cx, &damage.formula);
        let (amount, element) =
            self.plain_damage(cx.view(), (blow.action, damage), user, target, dice);
        let mut amount = blow.power.of(amount);
        let mut cause = match element.cmp(&Percent::ALL) {
            std::cmp::Ordering::Less => Cause::Resisted,
            std::cmp::Ordering::Equal => Cause::Hit,
            std::cmp::Ordering::Greater => Cause::Weakness,
        };
        if damage.can_be_critical {
            let chance = self.roll_formula(cx, &rules.critical, user, target, 0.0);
            if cx.rng.chance(Roll::Critical, chance) {
                amount = self
                    .roll_formula(cx, &rules.critical_damage, user, target, amount.abs())
                    .copysign(amount);
                cause = Cause::Critical;
            }
        }
        // Two rolls, so that damage near the middle is the likeliest.
        let spread = damage.variance.of(amount.abs()) as u32;
        let mut roll = || f64::from(cx.rng.below(Roll::Variance, spread.saturating_add(1)));
        amount += (roll() + roll() - f64::from(spread)) * 1f64.copysign(amount);
        if amount > 0.0 && self.is_guarding(target) {
            amount = self.roll_formula(cx, &rules.guard_damage, user, target, amount);
        }
        (amount, cause)
    }

    /// What one hit would do on average, counting misses but not criticals; negative for healing.
    #[inline(always)]
    pub(super) fn expected_damage(
        &self,
        view: View,
        (action, damage): (&Action, &Damage),
        user: FighterId,
        target: FighterId,
    ) -> f64 {
        let (mut amount, _) = self.plain_damage(view, (action, damage), user, target, Dice::MIDDLE);
        let (rules, dice) = (&view.game.battle, Dice::MIDDLE);
        if amount > 0.0 && self.is_guarding(target) {
            amount = self.formula(view, &rules.guard_damage, user, target, dice, amount);
        }
        let (mut hit, mut evade) = (100.0, 0.0);
        let formulas = self.accuracy(view.game, action);
        if let Some(formula) = formulas.0 {
            hit = self.formula(view, formula, user, target, dice, 0.0);
        }
        if let Some(formula) = formulas.1 {
            evade = self.formula(view, formula, user, target, dice, 0.0);
        }
        let hit = action.success.of(hit);
        amount * hit.clamp(0.0, 100.0) * (100.0 - evade.clamp(0.0, 100.0)) * 1e-4
    }
}
