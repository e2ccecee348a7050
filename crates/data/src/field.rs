//! The `[field]` table of `game.toml`: how the hero gets about.

use crate::Dir;
use crate::map::SPEEDS;
use crate::toml::Fields;

/// Something that the player may do unless the game, a map or a script forbids it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, serde::Serialize, serde::Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Privilege {
    Saving,
    Menu,
    Encounters,
    Dash,
    /// Skills and items that return to a town.
    Return,
    /// Changing the marching order.
    Order,
    /// The name of a map, shown on arriving.
    Banners,
}

impl Privilege {
    /// How files write each one.
    pub const WORDS: [(&str, Self); 7] = [
        ("saving", Self::Saving),
        ("menu", Self::Menu),
        ("encounters", Self::Encounters),
        ("dash", Self::Dash),
        ("return", Self::Return),
        ("order", Self::Order),
        ("banners", Self::Banners),
    ];
}

/// For each [`Privilege`], whether it is allowed; `None` has no say.
pub type Privileges = [Option<bool>; Privilege::WORDS.len()];

/// How walking works in this game.
#[derive(Clone, Debug)]
pub struct FieldRules {
    /// Ticks that the hero's step takes. Dashing halves it.
    pub pace: u8,
    pub diagonal: bool,
    /// Whether the party walks behind the hero when the game starts.
    pub followers: bool,
    /// Whether the party plays its walk cycle while standing.
    pub marching: bool,
    /// Whether walking toward someone sets them off even from behind a fence.
    pub reach_over_fences: bool,
    /// Whether the game saves by itself, to a slot of its own, wherever saving is allowed.
    pub autosave: bool,
    /// What holds on maps that do not say otherwise.
    pub privileges: Privileges,
}

impl FieldRules {
    /// Whether the hero may step or face this way.
    pub fn allows(&self, dir: Dir) -> bool {
        self.diagonal || !dir.is_diagonal()
    }

    /// Every way that the hero may step or face.
    pub fn directions(&self) -> impl Iterator<Item = Dir> + Clone {
        Dir::WORDS.into_iter().map(|(_, dir)| dir).filter(|&dir| self.allows(dir))
    }

    pub(crate) fn read(manifest: &Fields) -> Self {
        let field = manifest.get("field").fields();
        let mut privileges = Privileges::default();
        for privilege in field.get("forbid").list().filter_map(|word| word.word(&Privilege::WORDS))
        {
            privileges[privilege as usize] = Some(false);
        }
        Self {
            pace: field.get("speed").word(&SPEEDS).unwrap_or(16),
            diagonal: field.get("diagonal").flag().unwrap_or(false),
            followers: field.get("followers").flag().unwrap_or(true),
            marching: field.get("marching").flag().unwrap_or(false),
            reach_over_fences: field.get("reach_over_fences").flag().unwrap_or(false),
            autosave: field.get("autosave").flag().unwrap_or(true),
            privileges,
        }
    }
}
