//! A fighter's stats and traits, folded into flat tables that a battle reads without searching.

use super::{Ability, Element, Percent, Rate, Skill, SkillType, Stat, State, Traits};
use crate::formula::round;
use crate::{Id, Table, limits};

/// A number for each of the game's stats.
pub type Stats = [i32; limits::STATS];

/// The place of one of a fighter's [`Values`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Slot(u8);

impl Slot {
    pub const MAX_HP: Self = Self::stat(Stat::MAX_HP);
    pub const MAX_MP: Self = Self::stat(Stat::MAX_MP);
    pub const HP: Self = Self(limits::STATS as u8);
    pub const MP: Self = Self(Self::HP.0 + 1);
    pub const TP: Self = Self(Self::HP.0 + 2);
    pub const LEVEL: Self = Self(Self::HP.0 + 3);
    /// 1 for a hero and 0 for an enemy.
    pub const HERO: Self = Self(Self::HP.0 + 4);
    const RATES: u8 = Self::HP.0 + 5;
    const COUNT: usize = Self::RATES as usize + Rate::ALL.len();

    #[inline]
    pub const fn stat(stat: Id<Stat>) -> Self {
        Self(stat.index() as u8)
    }

    #[inline]
    pub const fn rate(rate: Rate) -> Self {
        Self(Self::RATES + rate as u8)
    }

    pub(crate) const fn is_rate(self) -> bool {
        self.0 >= Self::RATES
    }

    /// The values that every game has, with their names in formulas.
    pub(crate) fn named() -> impl Iterator<Item = (&'static str, Self)> {
        let own = [("hp", Self::HP), ("mp", Self::MP), ("tp", Self::TP), ("level", Self::LEVEL)];
        let rates = Rate::ALL.into_iter().map(|(name, rate)| (name, Self::rate(rate)));
        own.into_iter().chain([("hero", Self::HERO)]).chain(rates)
    }
}

/// Every number of one fighter that a formula can read.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Values([i32; Slot::COUNT]);

impl Values {
    pub const ZERO: Self = Self([0; Slot::COUNT]);

    /// The mean of each value over several fighters.
    pub fn mean<'a>(all: impl Iterator<Item = &'a Self>) -> Self {
        let (mut totals, mut count) = ([0.0; Slot::COUNT], 0.0);
        for values in all {
            totals.iter_mut().zip(values.0).for_each(|(total, value)| *total += f64::from(value));
            count += 1.0;
        }
        Self(totals.map(|total| round(total / count)))
    }
}

impl std::ops::Index<Slot> for Values {
    type Output = i32;

    #[inline]
    fn index(&self, slot: Slot) -> &i32 {
        &self.0[usize::from(slot.0)]
    }
}

impl std::ops::IndexMut<Slot> for Values {
    #[inline]
    fn index_mut(&mut self, slot: Slot) -> &mut i32 {
        &mut self.0[usize::from(slot.0)]
    }
}

/// What a fighter is at one moment. Traits that are lists are not copied here: a flag says when
/// there is one, and only then does a battle go and look for it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Sheet {
    pub values: Values,
    elements: [Percent; limits::ELEMENTS],
    attack_elements: u64,
    sealed_types: u64,
    abilities: u16,
    pub attack_skill: Option<Id<Skill>>,
    pub attack_priority: i32,
    pub extra_hits: i32,
    pub has_attack_states: bool,
    pub has_extra_actions: bool,
    /// Traits add skills, or limit them to some types.
    pub has_added_skills: bool,
    pub has_sealed_skills: bool,
    /// It stays standing at 0 HP.
    pub immortal: bool,
}

impl Sheet {
    /// Folds `traits` over `base` stats. `buff` gives each stat's share after buffs. This is the
    /// only place where a stat is worked out, and so capped. HP, MP, TP and level are left at 0.
    pub fn fold<'a>(
        stats: &Table<Stat>,
        base: &Stats,
        traits: impl Iterator<Item = &'a Traits>,
        buff: impl Fn(Id<Stat>) -> Percent,
        is_hero: bool,
    ) -> Self {
        let mut sheet = Self::blank();
        let mut totals = base.map(f64::from);
        for traits in traits {
            for &(stat, rate) in &traits.stats {
                totals[stat.index()] = rate.of(totals[stat.index()]);
            }
            sheet.add(traits);
        }
        for (id, stat) in stats.iter() {
            let max = if is_hero { stat.max } else { stat.enemy_max };
            sheet.values[Slot::stat(id)] =
                round(buff(id).of(totals[id.index()])).clamp(stat.min, max);
        }
        sheet.values[Slot::HERO] = i32::from(is_hero);
        sheet
    }

    /// A fighter with no stats and no traits.
    pub fn blank() -> Self {
        let mut values = Values::ZERO;
        for (_, rate) in Rate::ALL.into_iter().filter(|(_, rate)| rate.multiplies()) {
            values[Slot::rate(rate)] = Percent::ALL.0;
        }
        Self {
            values,
            elements: [Percent::ALL; limits::ELEMENTS],
            attack_elements: 0,
            sealed_types: 0,
            abilities: 0,
            attack_skill: None,
            attack_priority: 0,
            extra_hits: 0,
            has_attack_states: false,
            has_extra_actions: false,
            has_added_skills: false,
            has_sealed_skills: false,
            immortal: false,
        }
    }

    fn add(&mut self, traits: &Traits) {
        for &(rate, amount) in &traits.rates {
            let old = self.rate(rate);
            let new = if rate.multiplies() { old.times(amount) } else { old.plus(amount) };
            self.values[Slot::rate(rate)] = new.0;
        }
        for &(element, rate) in &traits.elements {
            self.elements[element.index()] = self.element(element).times(rate);
        }
        traits.attack_elements.iter().for_each(|&element| self.attack_with(element));
        traits.sealed_types.iter().for_each(|kind| self.sealed_types |= 1 << kind.index());
        traits.abilities.iter().for_each(|&ability| self.abilities |= 1 << ability as u8);
        self.attack_skill = traits.attack_skill.or(self.attack_skill);
        self.attack_priority = self.attack_priority.saturating_add(traits.attack_priority);
        self.extra_hits = self.extra_hits.saturating_add(traits.extra_hits);
        self.has_attack_states |= !traits.attack_states.is_empty();
        self.has_extra_actions |= !traits.extra_actions.is_empty();
        self.has_added_skills |= !traits.skills.is_empty() || !traits.skill_types.is_empty();
        self.has_sealed_skills |= !traits.sealed_skills.is_empty();
        self.immortal |= traits.immune.contains(&State::FALLEN);
    }

    /// Adds an element to the fighter's plain attack.
    pub fn attack_with(&mut self, element: Id<Element>) {
        self.attack_elements |= 1 << element.index();
    }

    #[inline]
    pub fn rate(&self, rate: Rate) -> Percent {
        Percent(self.values[Slot::rate(rate)])
    }

    /// The damage that the fighter takes from an element.
    #[inline]
    pub fn element(&self, element: Id<Element>) -> Percent {
        self.elements[element.index()]
    }

    /// The damage that `target` takes from the best of this fighter's attack elements.
    #[inline]
    pub fn best_element_against(&self, target: &Self) -> Percent {
        let (mut rest, mut best) = (self.attack_elements, Percent(i32::MIN));
        if rest == 0 {
            return Percent::ALL;
        }
        while rest != 0 {
            best = Percent(best.0.max(target.elements[rest.trailing_zeros() as usize].0));
            rest &= rest - 1;
        }
        best
    }

    #[inline]
    pub fn has(&self, ability: Ability) -> bool {
        self.abilities >> ability as u8 & 1 == 1
    }

    #[inline]
    pub fn seals(&self, kind: Id<SkillType>) -> bool {
        self.sealed_types >> kind.index() & 1 == 1
    }
}
