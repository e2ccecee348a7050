//! The short tables that the others are written in: stats, elements, slots and types.

use super::name;
use crate::toml::Fields;
use crate::{Art, Id, limits};

/// A number that every hero and enemy has, such as attack.
#[derive(Clone, Debug)]
pub struct Stat {
    pub name: String,
    /// The name where room is tight.
    pub short: String,
    pub min: i32,
    /// The cap for heroes.
    pub max: i32,
    /// The cap for enemies.
    pub enemy_max: i32,
    /// Left off the screens.
    pub hidden: bool,
}

impl Stat {
    pub const MAX_HP: Id<Self> = Id::new(0);
    pub const MAX_MP: Id<Self> = Id::new(1);

    pub(super) fn read(row: &Fields) -> Self {
        let name = name(row);
        let least = i32::from(row.key() == "max_hp");
        let min = row.get("min").whole(least..=limits::AMOUNT).unwrap_or(least);
        let cap = |key| row.get(key).whole(min..=limits::AMOUNT);
        let usual = if matches!(row.key(), "max_hp" | "max_mp") { 9_999 } else { 999 };
        let max = cap("max").unwrap_or(min.max(usual));
        Self {
            short: row.get("short").text().map_or_else(|| name.clone(), str::to_owned),
            name,
            min,
            max,
            enemy_max: cap("enemy_max").unwrap_or(max.max(999_999)),
            hidden: row.get("hidden").flag().unwrap_or(false),
        }
    }
}

/// A kind of damage that some fighters resist and others fear.
#[derive(Clone, Debug)]
pub struct Element {
    pub name: String,
}

impl Element {
    pub(super) fn read(row: &Fields) -> Self {
        Self { name: name(row) }
    }
}

/// A place on a hero for one piece of gear.
#[derive(Clone, Debug)]
pub struct GearSlot {
    pub name: String,
    /// Another slot whose gear this one takes, as a second ring finger does.
    pub takes: Option<Id<GearSlot>>,
}

impl GearSlot {
    /// The first slot holds the weapon.
    pub const WEAPON: Id<Self> = Id::new(0);
    /// The second slot holds another weapon for those who wield two.
    pub const OFF_HAND: Id<Self> = Id::new(1);

    pub(super) fn read(row: &Fields) -> Self {
        Self { name: name(row), takes: row.get("takes").id() }
    }
}

/// A family of gear, such as swords, that only some heroes can wear.
#[derive(Clone, Debug)]
pub struct GearType {
    pub name: String,
}

/// A family of skills, such as magic, that is listed and sealed together.
#[derive(Clone, Debug)]
pub struct SkillType {
    pub name: String,
    pub icon: Option<Id<Art>>,
}
