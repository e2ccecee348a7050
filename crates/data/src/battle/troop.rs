//! Troops: the enemies that are met together.

use super::Enemy;
use crate::party::{capped_list, text};
use crate::toml::{Fields, Value};
use crate::{Art, Audio, Id, limits};

/// The enemies of one battle.
#[derive(Clone, Debug)]
pub struct Troop {
    pub name: Option<String>,
    pub members: Vec<TroopMember>,
    /// These two replace the map's and the game's.
    pub backdrop: Option<Id<Art>>,
    pub music: Option<Id<Audio>>,
    pub can_flee: bool,
}

/// One enemy of a troop.
#[derive(Clone, Debug)]
pub struct TroopMember {
    pub enemy: Id<Enemy>,
    /// Where its feet are on the screen, in pixels. Without it, the troop is lined up.
    pub at: Option<(i32, i32)>,
    /// It waits until a script makes it appear.
    pub hidden: bool,
}

impl Troop {
    pub(crate) fn read(row: &Fields) -> Self {
        let enemies = row.need("enemies");
        if enemies.is_present() && enemies.list().len() == 0 {
            enemies.reject::<()>("a troop needs an enemy", "for example: enemies = [\"slime\"]");
        }

        let members = capped_list(enemies, limits::ENEMIES_IN_BATTLE).filter_map(TroopMember::read);

        Self {
            name: text(row, "name"),
            members: members.collect(),
            backdrop: row.get("backdrop").art("art/backdrops"),
            music: row.get("music").audio("audio/music"),
            can_flee: row.get("can_flee").flag().unwrap_or(true),
        }
    }
}

impl TroopMember {
    fn read(value: Value) -> Option<Self> {
        if !value.is_table() {
            return Some(Self { enemy: value.id()?, at: None, hidden: false });
        }
        let row = value.fields();
        let at = read_place(row.get("at"));
        let hidden = row.get("hidden").flag().unwrap_or(false);
        Some(Self { enemy: row.need("enemy").id()?, at, hidden })
    }
}

fn read_place(value: Value) -> Option<(i32, i32)> {
    let parts: Option<Vec<i32>> = value.list().map(|part| part.whole(-9_999..=9_999)).collect();
    match parts?[..] {
        [x, y] => Some((x, y)),
        [] => None,
        _ => value.reject("`at` must be two numbers", "for example: at = [160, 150]"),
    }
}
