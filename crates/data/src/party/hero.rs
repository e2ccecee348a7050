//! Heroes and their classes.

use super::{Curve, Item, Skill, Stat, Traits, by_id, ids, name, text};
use crate::formula::{Formula, Vocabulary};
use crate::toml::{Fields, Value};
use crate::{Art, Id, Sprite, limits};

/// What a class or a hero gains by levels.
#[derive(Clone, Debug)]
pub struct Talents {
    pub stats: Vec<(Id<Stat>, Curve)>,
    /// Skills and the levels at which they are learnt.
    pub skills: Vec<(Id<Skill>, i32)>,
    pub traits: Traits,
}

impl Talents {
    fn read(row: &Fields) -> Self {
        let skills = row.get("skills");
        let mut skills = match skills.is_table() {
            true => by_id(skills, |level| level.whole(1..=limits::LEVEL)),
            false => ids(skills).into_iter().map(|skill| (skill, 1)).collect(),
        };
        skills.sort_by_key(|&(_, level)| level);
        let stats = by_id(row.get("stats"), Curve::read);
        Self { stats, skills, traits: Traits::read(row.get("traits")) }
    }
}

/// A calling, such as mage.
#[derive(Clone, Debug)]
pub struct Class {
    pub name: String,
    pub description: String,
    pub talents: Talents,
    /// At a tavern, its heroes can change to another such class, and theirs to this one.
    pub open: bool,
    /// All the experience that it takes to reach each level.
    experience: Curve,
}

impl Class {
    /// The class of a hero who names none.
    pub const ADVENTURER: Id<Self> = Id::new(0);

    /// All the experience that it takes to reach `level`.
    pub fn experience_at(&self, level: i32) -> i32 {
        if level <= 1 { 0 } else { self.experience.at(level).max(0) }
    }

    pub(super) fn read(row: &Fields) -> Self {
        Self {
            name: name(row),
            description: text(row, "description").unwrap_or_default(),
            talents: Talents::read(row),
            open: row.get("open").flag().unwrap_or(false),
            experience: read_experience(row.get("experience")),
        }
    }
}

fn read_experience(value: Value) -> Curve {
    let Some(curve) = Curve::read(value) else {
        let stock = "2 * (level - 1) ^ 3 + 6 * (level - 1)";
        return Curve::Formula(Formula::stock(value, Vocabulary::CURVE, stock));
    };
    if let Some(level) = (3..=99).find(|&level| curve.at(level) < curve.at(level - 1)) {
        value.reject::<()>(
            format!("level {level} takes less experience than level {}", level - 1),
            "give the total from level 1, which never falls",
        );
    }
    curve
}

/// How a hero appears.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, serde::Serialize)]
pub struct Look {
    pub sprite: Option<Id<Sprite>>,
    pub face: Option<Id<Art>>,
    /// The side-view sheet. Without one, side view uses the walking sprite.
    pub battler: Option<Id<Art>>,
}

impl Look {
    /// This look, with the parts that it lacks taken from another.
    pub fn or(self, other: Self) -> Self {
        Self {
            sprite: self.sprite.or(other.sprite),
            face: self.face.or(other.face),
            battler: self.battler.or(other.battler),
        }
    }
}

/// Someone who can be in the party, as they are when the game begins.
#[derive(Clone, Debug)]
pub struct Hero {
    pub name: String,
    pub description: String,
    pub class: Id<Class>,
    pub level: i32,
    pub max_level: i32,
    /// What they have on top of their class.
    pub talents: Talents,
    pub gear: Vec<Id<Item>>,
    pub look: Look,
    /// A pattern that the tavern registers new heroes from.
    pub recruit: bool,
    /// They cannot be left at the tavern.
    pub stays: bool,
}

impl Hero {
    pub(super) fn read(row: &Fields) -> Self {
        let loader = row.loader();
        let sprite = row.get("sprite");
        // A face and a battler that share the sprite's name need not be named again.
        let stem = sprite.text().unwrap_or(row.key());
        let art =
            |key, folder| row.get(key).art(folder).or_else(|| loader.art_if_any(folder, stem));
        let max_level = row.get("max_level").whole(1..=limits::LEVEL).unwrap_or(99);
        Self {
            name: name(row),
            description: text(row, "description").unwrap_or_default(),
            class: row.get("class").id().unwrap_or(Class::ADVENTURER),
            level: row.get("level").whole(1..=max_level).unwrap_or(1),
            max_level,
            talents: Talents::read(row),
            gear: ids(row.get("gear")),
            look: Look {
                sprite: match sprite.is_text() {
                    true => sprite.id(),
                    false => loader.peek(stem).or_else(|| loader.peek("hero")),
                },
                face: art("face", "art/faces"),
                battler: art("battler", "art/battlers"),
            },
            recruit: row.get("recruit").flag().unwrap_or(false),
            stays: row.get("stays").flag().unwrap_or(false),
        }
    }
}
