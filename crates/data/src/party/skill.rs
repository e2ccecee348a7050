//! Skills: spells, weapon arts, monsters' moves, and plain attacking and guarding too.

use super::{Action, GearType, Item, Nature, SkillType, icon, ids, name, text};
use crate::toml::Fields;
use crate::{Art, Id, limits};

/// Something that a fighter can do.
#[derive(Clone, Debug)]
pub struct Skill {
    pub name: String,
    pub description: String,
    pub icon: Option<Id<Art>>,
    pub skill_type: Option<Id<SkillType>>,
    pub mp: i32,
    pub tp: i32,
    /// An item that heroes use up. Enemies need none.
    pub item: Option<Id<Item>>,
    /// Heroes must hold gear of one of these types, if any are listed.
    pub needs: Vec<Id<GearType>>,
    pub action: Action,
}

impl Skill {
    pub const ATTACK: Id<Self> = Id::new(0);
    pub const GUARD: Id<Self> = Id::new(1);

    pub(super) fn read(row: &Fields) -> Self {
        let mp = row.get("mp").whole(0..=limits::AMOUNT).unwrap_or(0);
        let tp = row.get("tp").whole(0..=100).unwrap_or(0);
        row.loader().reads_tp.update(|reads| reads || tp > 0);
        Self {
            name: name(row),
            description: text(row, "description").unwrap_or_default(),
            icon: icon(row),
            skill_type: row.get("type").id(),
            mp,
            tp,
            item: row.get("item").id(),
            needs: ids(row.get("needs")),
            action: Action::read(row, if mp > 0 { Nature::Magical } else { Nature::Physical }),
        }
    }
}
