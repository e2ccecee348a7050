//! The one set of traits that heroes, classes, gear, states and enemies share.

use super::{Element, GearSlot, GearType, Percent, Skill, SkillType, Stat, State, by_id, ids};
use crate::Id;
use crate::toml::Value;

/// A percentage that every fighter has. Those before [`Rate::Targeted`] add up from 0, and the
/// rest multiply from 100.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Rate {
    Hit,
    Evade,
    Critical,
    CriticalEvade,
    MagicEvade,
    Reflect,
    Counter,
    HpRegen,
    MpRegen,
    TpRegen,
    Targeted,
    GuardEffect,
    Recovery,
    ItemEffect,
    MpCost,
    TpCharge,
    PhysicalDamage,
    MagicalDamage,
    FloorDamage,
    Experience,
}

impl Rate {
    /// Every rate, with its name in files.
    pub const ALL: [(&'static str, Self); 20] = [
        ("hit", Self::Hit),
        ("evade", Self::Evade),
        ("critical", Self::Critical),
        ("critical_evade", Self::CriticalEvade),
        ("magic_evade", Self::MagicEvade),
        ("reflect", Self::Reflect),
        ("counter", Self::Counter),
        ("hp_regen", Self::HpRegen),
        ("mp_regen", Self::MpRegen),
        ("tp_regen", Self::TpRegen),
        ("targeted", Self::Targeted),
        ("guard_effect", Self::GuardEffect),
        ("recovery", Self::Recovery),
        ("item_effect", Self::ItemEffect),
        ("mp_cost", Self::MpCost),
        ("tp_charge", Self::TpCharge),
        ("physical_damage", Self::PhysicalDamage),
        ("magical_damage", Self::MagicalDamage),
        ("floor_damage", Self::FloorDamage),
        ("experience", Self::Experience),
    ];

    pub const fn multiplies(self) -> bool {
        self as u8 >= Self::Targeted as u8
    }
}

/// Something that a fighter either has or has not.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Ability {
    /// Takes no orders and fights as auto-battle would.
    AutoBattle,
    Guard,
    /// Takes hits meant for badly hurt allies.
    Cover,
    KeepTp,
    DualWield,
    HalfEncounters,
    NoEncounters,
    NoAmbush,
    FirstStrike,
    DoubleGold,
    DoubleDrops,
}

impl Ability {
    const ALL: [(&'static str, Self); 11] = [
        ("auto_battle", Self::AutoBattle),
        ("guard", Self::Guard),
        ("cover", Self::Cover),
        ("keep_tp", Self::KeepTp),
        ("dual_wield", Self::DualWield),
        ("half_encounters", Self::HalfEncounters),
        ("no_encounters", Self::NoEncounters),
        ("no_ambush", Self::NoAmbush),
        ("first_strike", Self::FirstStrike),
        ("double_gold", Self::DoubleGold),
        ("double_drops", Self::DoubleDrops),
    ];
}

/// What one hero, class, piece of gear, state or enemy changes about a fighter.
#[derive(Clone, Debug, Default)]
pub struct Traits {
    pub stats: Vec<(Id<Stat>, Percent)>,
    pub rates: Vec<(Rate, Percent)>,
    /// Damage taken from each element. A negative rate heals.
    pub elements: Vec<(Id<Element>, Percent)>,
    /// How easily each state and debuff takes hold.
    pub states: Vec<(Id<State>, Percent)>,
    pub debuffs: Vec<(Id<Stat>, Percent)>,
    pub immune: Vec<Id<State>>,
    pub attack_elements: Vec<Id<Element>>,
    pub attack_states: Vec<(Id<State>, Percent)>,
    pub attack_priority: i32,
    pub attack_skill: Option<Id<Skill>>,
    pub extra_hits: i32,
    /// The chance of each action after the first in a round.
    pub extra_actions: Vec<Percent>,
    pub skills: Vec<Id<Skill>>,
    pub skill_types: Vec<Id<SkillType>>,
    pub sealed_skills: Vec<Id<Skill>>,
    pub sealed_types: Vec<Id<SkillType>>,
    pub equip: Vec<Id<GearType>>,
    /// Slots whose gear the player cannot change.
    pub locked_slots: Vec<Id<GearSlot>>,
    /// Slots that must stay empty.
    pub sealed_slots: Vec<Id<GearSlot>>,
    pub abilities: Vec<Ability>,
}

impl Traits {
    pub(crate) fn read(value: Value) -> Self {
        let traits = value.fields();
        let rate = |(key, rate)| Some((rate, Percent::read(traits.get(key))?));
        let ability = |(key, ability)| traits.get(key).flag()?.then_some(ability);
        let chances = traits.get("extra_actions").list();
        Self {
            stats: by_id(traits.get("stats"), Percent::read),
            rates: Rate::ALL.into_iter().filter_map(rate).collect(),
            elements: by_id(traits.get("elements"), Percent::read),
            states: by_id(traits.get("states"), Percent::read),
            debuffs: by_id(traits.get("debuffs"), Percent::read),
            immune: ids(traits.get("immune")),
            attack_elements: ids(traits.get("attack_elements")),
            attack_states: by_id(traits.get("attack_states"), Percent::read),
            attack_priority: traits.get("attack_priority").whole(-99_999..=99_999).unwrap_or(0),
            attack_skill: traits.get("attack_skill").id(),
            extra_hits: traits.get("extra_hits").whole(-32..=32).unwrap_or(0),
            extra_actions: chances.filter_map(Percent::read_chance).collect(),
            skills: ids(traits.get("skills")),
            skill_types: ids(traits.get("skill_types")),
            sealed_skills: ids(traits.get("sealed_skills")),
            sealed_types: ids(traits.get("sealed_types")),
            equip: ids(traits.get("equip")),
            locked_slots: ids(traits.get("locked_slots")),
            sealed_slots: ids(traits.get("sealed_slots")),
            abilities: Ability::ALL.into_iter().filter_map(ability).collect(),
        }
    }
}
