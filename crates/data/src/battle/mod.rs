//! Enemies, their troops and the rules of battle.

mod condition;
mod enemy;
mod rules;
mod tactic;
mod troop;

pub(crate) use condition::read_flag;
pub use condition::{Condition, Test};
pub use enemy::{Aim, Enemy, Loot, Move};
pub use rules::{BattleRules, Defeat, Reflection, Retarget, View};
pub use tactic::Tactic;
pub use troop::{Troop, TroopMember};
