//! What heroes and enemies share: gauges, states, buffs and the stats that follow from them.

use serde::{Serialize, Serializer};
use yusha_data::battle::Enemy;
use yusha_data::party::{
    Ability, Class, Gauge, Gear, GearSlot, Hero, Item, Percent, Restriction, Sheet, Slot, Stat,
    State, Stats, Traits, Values,
};
use yusha_data::{GameData, Id, limits};

use super::{Cause, Change, Vitals, Witness};

/// The most TP that anyone holds.
pub const MAX_TP: i32 = 100;

/// The row of the game that a body was made from.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
pub enum Who {
    Hero(Id<Hero>),
    Enemy(Id<Enemy>),
}

/// The gear in each slot.
pub type Outfit = [Option<Id<Item>>; limits::SLOTS];

/// A state that a body is in, with the rounds and the steps that it has left.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
pub(crate) struct Affliction {
    pub state: Id<State>,
    pub rounds: u16,
    pub steps: u16,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
pub(crate) struct Buff {
    pub stat: Id<Stat>,
    pub level: i8,
    pub rounds: u16,
}

/// A hero or an enemy as the rules see them. A battle works on copies.
#[derive(Debug, PartialEq, Eq, Serialize)]
pub struct Body {
    /// Holds HP, MP, TP and level. The rest of it is derived, by [`Body::refresh`].
    #[serde(serialize_with = "serialize_gauges")]
    pub(crate) sheet: Sheet,
    pub(crate) who: Who,
    pub(crate) class: Option<Id<Class>>,
    pub(crate) outfit: Outfit,
    /// Permanent boosts.
    pub(crate) growth: Stats,
    pub(crate) states: Vec<Affliction>,
    pub(crate) buffs: Vec<Buff>,
    pub(crate) fallen: bool,
    #[serde(skip)]
    pub(crate) restriction: Restriction,
}

// Derived, it would copy the outfit a slot at a time, at the start of every battle.
impl Clone for Body {
    #[inline(always)]
    fn clone(&self) -> Self {
        Self { states: self.states.clone(), buffs: self.buffs.clone(), ..*self }
    }
}

fn serialize_gauges<S: Serializer>(sheet: &Sheet, serializer: S) -> Result<S::Ok, S::Error> {
    [Slot::HP, Slot::MP, Slot::TP, Slot::LEVEL].map(|slot| sheet.values[slot]).serialize(serializer)
}

const fn slot_of(gauge: Gauge) -> Slot {
    match gauge {
        Gauge::Hp => Slot::HP,
        Gauge::Mp => Slot::MP,
        Gauge::Tp => Slot::TP,
    }
}

impl Body {
    #[inline]
    pub(crate) fn new(who: Who, sheet: Sheet) -> Self {
        Self {
            sheet,
            who,
            class: None,
            outfit: Outfit::default(),
            growth: Stats::default(),
            states: Vec::new(),
            buffs: Vec::new(),
            fallen: false,
            restriction: Restriction::None,
        }
    }

    pub fn who(&self) -> Who {
        self.who
    }

    /// Its stats, rates and abilities as they are now.
    pub fn sheet(&self) -> &Sheet {
        &self.sheet
    }

    #[inline]
    pub(crate) fn values(&self) -> &Values {
        &self.sheet.values
    }

    pub fn stat(&self, stat: Id<Stat>) -> i32 {
        self.sheet.values[Slot::stat(stat)]
    }

    #[inline]
    pub fn gauge(&self, gauge: Gauge) -> i32 {
        self.sheet.values[slot_of(gauge)]
    }

    #[inline]
    pub fn maximum(&self, gauge: Gauge) -> i32 {
        match gauge {
            Gauge::Hp => self.sheet.values[Slot::MAX_HP],
            Gauge::Mp => self.sheet.values[Slot::MAX_MP],
            Gauge::Tp => MAX_TP,
        }
    }

    #[inline]
    pub fn hp(&self) -> i32 {
        self.gauge(Gauge::Hp)
    }

    #[inline]
    pub fn mp(&self) -> i32 {
        self.gauge(Gauge::Mp)
    }

    pub fn level(&self) -> i32 {
        self.sheet.values[Slot::LEVEL]
    }

    #[inline]
    pub fn vitals(&self) -> Vitals {
        let (max_hp, max_mp) = (self.maximum(Gauge::Hp), self.maximum(Gauge::Mp));
        Vitals { hp: self.hp(), max_hp, mp: self.mp(), max_mp, tp: self.gauge(Gauge::Tp) }
    }

    /// What is left of a gauge, from 0 to 1. With no maximum it is 0.
    #[inline]
    pub(crate) fn share(&self, gauge: Gauge) -> f64 {
        f64::from(self.gauge(gauge)) / f64::from(self.maximum(gauge).max(1))
    }

    #[inline]
    pub fn is_fallen(&self) -> bool {
        self.fallen
    }

    /// Whether it can do anything, even if not what it wants.
    #[inline]
    pub fn can_act(&self) -> bool {
        !self.fallen && self.restriction != Restriction::CannotAct
    }

    /// Its states, highest priority first. Having fallen is one.
    pub fn states(&self) -> impl Iterator<Item = Id<State>> + '_ {
        let fallen = self.fallen.then_some(State::FALLEN);
        fallen.into_iter().chain(self.states.iter().map(|held| held.state))
    }

    pub fn has_state(&self, state: Id<State>) -> bool {
        self.states().any(|held| held == state)
    }

    /// The level of a stat's buff: below 0 for a debuff.
    pub fn buff(&self, stat: Id<Stat>) -> i8 {
        self.buffs.iter().find(|buff| buff.stat == stat).map_or(0, |buff| buff.level)
    }

    /// What it wears in a slot.
    pub fn gear(&self, slot: Id<GearSlot>) -> Option<Id<Item>> {
        *self.outfit.get(slot.index())?
    }

    pub(crate) fn worn<'a>(&'a self, game: &'a GameData) -> impl Iterator<Item = &'a Gear> + Clone {
        self.outfit.iter().flatten().filter_map(|&item| game.items[item].gear.as_ref())
    }

    /// The traits of everything that it is, wears and suffers from.
    pub(crate) fn traits<'a>(&'a self, game: &'a GameData) -> impl Iterator<Item = &'a Traits> {
        let own = match self.who {
            Who::Hero(hero) => &game.heroes[hero].talents.traits,
            Who::Enemy(enemy) => &game.enemies[enemy].traits,
        };
        let class = self.class.map(|class| &game.classes[class].talents.traits);
        let gear = self.worn(game).map(|gear| &gear.traits);
        let states = self.states.iter().map(|held| &game.states[held.state].traits);
        std::iter::once(own).chain(class).chain(gear).chain(states)
    }

    /// The product of the rates that its traits list for `id`.
    pub(crate) fn rate_for<T>(
        &self,
        game: &GameData,
        id: Id<T>,
        list: impl Fn(&Traits) -> &[(Id<T>, Percent)],
    ) -> Percent {
        let rates = self.traits(game).flat_map(list).filter(|(listed, _)| *listed == id);
        rates.fold(Percent::ALL, |product, &(_, rate)| product.times(rate))
    }

    fn base_stats(&self, game: &GameData) -> Stats {
        let mut stats = self.growth;
        let mut add =
            |index: usize, amount: i32| stats[index] = stats[index].saturating_add(amount);
        match self.who {
            Who::Enemy(enemy) => {
                game.enemies[enemy].stats.into_iter().enumerate().for_each(|(at, n)| add(at, n));
            }
            Who::Hero(hero) => {
                let class = self.class.iter().flat_map(|&class| &game.classes[class].talents.stats);
                for (stat, curve) in class.chain(&game.heroes[hero].talents.stats) {
                    add(stat.index(), curve.at(self.level()));
                }
            }
        }
        for &(stat, amount) in self.worn(game).flat_map(|gear| &gear.stats) {
            add(stat.index(), amount);
        }
        stats
    }

    /// Works the sheet out again after anything that it follows from has changed.
    pub(crate) fn refresh(&mut self, game: &GameData, log: &mut impl Witness) {
        while let Some(at) = self.states.iter().position(|held| self.is_immune(game, held.state)) {
            log.note(Change::StateRemoved(self.states.remove(at).state));
        }
        let (before, level) = (self.vitals(), self.level());
        let is_hero = matches!(self.who, Who::Hero(_));
        let step = game.battle.buff_step.0;
        let buff = |stat| Percent::ALL.plus(Percent(step * i32::from(self.buff(stat))));
        self.sheet =
            Sheet::fold(&game.stats, &self.base_stats(game), self.traits(game), buff, is_hero);
        if let Some(element) = game.battle.unarmed_element
            && is_hero
            && self.gear(GearSlot::WEAPON).is_none()
        {
            self.sheet.attack_with(element);
        }
        self.sheet.values[Slot::LEVEL] = level;
        self.set(Gauge::Hp, before.hp);
        self.set(Gauge::Mp, before.mp);
        self.set(Gauge::Tp, before.tp);
        let restrictions = self.states.iter().map(|held| game.states[held.state].restriction);
        self.restriction = restrictions.max().unwrap_or_default();
        if self.vitals() != before {
            log.note(Change::Maximums(self.vitals()));
        }
        self.fall_if_spent(game, log);
    }

    #[inline]
    pub(crate) fn set(&mut self, gauge: Gauge, amount: i32) {
        self.sheet.values[slot_of(gauge)] = amount.min(self.maximum(gauge)).max(0);
    }

    /// Moves a gauge, and fells the body if that takes its last HP. The fallen gain no HP.
    #[inline(always)]
    pub(crate) fn adjust(
        &mut self,
        game: &GameData,
        gauge: Gauge,
        by: i32,
        cause: Cause,
        log: &mut impl Witness,
    ) {
        if self.fallen && gauge == Gauge::Hp {
            return;
        }
        let before = self.gauge(gauge);
        self.set(gauge, before.saturating_add(by));
        let now = self.gauge(gauge);
        let by = if gauge == Gauge::Hp && by < 0 { by } else { now - before };
        let announced =
            matches!(cause, Cause::Hit | Cause::Critical | Cause::Weakness | Cause::Resisted);
        if by != 0 || announced {
            log.note(Change::Gauge { gauge, by, now, cause });
        }
        if gauge == Gauge::Hp {
            self.fall_if_spent(game, log);
        }
    }

    /// Moves HP, but leaves at least 1 unless `lethal`.
    pub(crate) fn adjust_hp(
        &mut self,
        game: &GameData,
        by: i32,
        lethal: bool,
        cause: Cause,
        log: &mut impl Witness,
    ) {
        let by = if lethal { by } else { by.max((1 - self.hp()).min(0)) };
        self.adjust(game, Gauge::Hp, by, cause, log);
    }

    #[inline]
    fn fall_if_spent(&mut self, game: &GameData, log: &mut impl Witness) {
        if self.hp() == 0 && !self.fallen && !self.sheet.immortal {
            self.fall(game, log);
        }
    }

    pub(crate) fn fall(&mut self, game: &GameData, log: &mut impl Witness) {
        self.set(Gauge::Hp, 0);
        self.fallen = true;
        log.note(Change::Fell);
        if !self.states.is_empty() || !self.buffs.is_empty() {
            self.states.clear();
            self.buffs.clear();
            self.refresh(game, log);
        }
    }

    /// Raises the body, if it has fallen, with a share of its HP.
    pub(crate) fn revive(&mut self, share: Percent, log: &mut impl Witness) {
        if std::mem::take(&mut self.fallen) {
            self.set(Gauge::Hp, (share.of(f64::from(self.maximum(Gauge::Hp))) as i32).max(1));
            log.note(Change::Revived { hp: self.hp() });
        }
    }

    /// Raises it, cures it and fills its HP and MP.
    pub(crate) fn recover(&mut self, game: &GameData, log: &mut impl Witness) {
        self.revive(Percent::ALL, log);
        self.set(Gauge::Hp, self.hp().max(1));
        self.remove_states(game, |_, _| true, log);
        for gauge in [Gauge::Hp, Gauge::Mp] {
            self.adjust(game, gauge, limits::AMOUNT, Cause::Script, log);
        }
    }

    /// Boosts a stat for good.
    pub(crate) fn grow(
        &mut self,
        game: &GameData,
        stat: Id<Stat>,
        by: i32,
        log: &mut impl Witness,
    ) {
        let growth = &mut self.growth[stat.index()];
        *growth = growth.saturating_add(by).clamp(-limits::AMOUNT, limits::AMOUNT);
        log.note(Change::Grew { stat, by });
        self.refresh(game, log);
    }

    /// Sheds what only lasts for a battle.
    pub(crate) fn leave_battle(&mut self, game: &GameData) {
        if !self.sheet.has(Ability::KeepTp) {
            self.set(Gauge::Tp, 0);
        }
        self.remove_buffs(game, |_| true, &mut drop);
        self.remove_states(game, |state, _| !state.lingers, &mut drop);
    }
}
