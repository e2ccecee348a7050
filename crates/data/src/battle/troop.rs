//! Troops: the enemies that are met together, and the scripts of their battle.

use super::{Condition, Enemy};
use crate::party::{Hero, capped_list, text};
use crate::script::Script;
use crate::toml::{Fields, Value};
use crate::{Art, Audio, Id, limits};

/// The enemies of one battle.
#[derive(Debug)]
pub struct Troop {
    pub name: Option<String>,
    pub members: Vec<TroopMember>,
    /// These two replace the map's and the game's.
    pub backdrop: Option<Id<Art>>,
    pub music: Option<Id<Audio>>,
    pub can_flee: bool,
    pub events: Vec<TroopEvent>,
}

/// One enemy of a troop.
#[derive(Debug)]
pub struct TroopMember {
    pub enemy: Id<Enemy>,
    /// Where its feet are on the screen, in pixels. Without it, the troop is lined up.
    pub at: Option<(i32, i32)>,
    /// It waits until a script makes it appear.
    pub hidden: bool,
}

/// A script that runs in the middle of a battle.
#[derive(Debug)]
pub struct TroopEvent {
    pub script: Id<Script>,
    pub moment: Moment,
    pub repeat: Repeat,
    /// Whose HP and states the condition tests.
    pub subject: Subject,
    pub condition: Condition,
}

/// When a troop's event is looked at.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Moment {
    /// As the battle opens, as each round starts and ends, and after each action.
    Any,
    RoundEnd,
}

/// How often a troop's event can run.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Repeat {
    Never,
    EachRound,
    EachAction,
}

/// The fighter whom a troop's event watches.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Subject {
    /// A member of the troop, counted from 0.
    Enemy(usize),
    Hero(Id<Hero>),
}

impl Troop {
    pub(crate) fn read(row: &Fields) -> Self {
        let enemies = row.need("enemies");
        if enemies.is_present() && enemies.list().len() == 0 {
            enemies.reject::<()>("a troop needs an enemy", "for example: enemies = [\"slime\"]");
        }
        let listed = enemies.list().len().max(1);
        let members = capped_list(enemies, limits::ENEMIES_IN_BATTLE).filter_map(TroopMember::read);
        let events = capped_list(row.get("events"), limits::MOVES);
        Self {
            name: text(row, "name"),
            members: members.collect(),
            backdrop: row.get("backdrop").art("art/backdrops"),
            music: row.get("music").audio("audio/music"),
            can_flee: row.get("can_flee").flag().unwrap_or(true),
            events: events.filter_map(|event| TroopEvent::read(event, listed)).collect(),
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

impl TroopEvent {
    fn read(value: Value, members: usize) -> Option<Self> {
        let row = value.fields();
        let moment = row.get("at").word(&[("any", Moment::Any), ("round_end", Moment::RoundEnd)]);
        let repeats = [
            ("never", Repeat::Never),
            ("round", Repeat::EachRound),
            ("action", Repeat::EachAction),
        ];
        let usual = if row.get("every").is_present() { Repeat::EachRound } else { Repeat::Never };
        let repeat = row.get("repeat").word(&repeats).unwrap_or(usual);
        let enemy = Subject::Enemy(row.get("enemy").whole(1..=members).map_or(0, |nth| nth - 1));
        let subject = row.get("hero").id().map_or(enemy, Subject::Hero);
        let condition = Condition::read(&row);
        let script = row.need("script").id()?;
        Some(Self { script, moment: moment.unwrap_or(Moment::Any), repeat, subject, condition })
    }
}
