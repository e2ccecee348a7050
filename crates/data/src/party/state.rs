//! States, such as poison and sleep.

use super::{Percent, Traits, icon, name, text};
use crate::formula::{Formula, Vocabulary};
use crate::toml::{Fields, Value};
use crate::{Art, Audio, Id, limits};

/// How a state takes a fighter out of the player's hands. Of several, the last here wins.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub enum Restriction {
    #[default]
    None,
    AttacksEnemies,
    AttacksAnyone,
    AttacksAllies,
    CannotAct,
}

/// When a state whose rounds have run out goes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Expiry {
    RoundEnd,
    /// After its owner's next turn.
    TurnEnd,
}

/// A condition that a fighter can be in.
#[derive(Clone, Debug)]
pub struct State {
    pub name: String,
    pub description: String,
    pub icon: Option<Id<Art>>,
    /// Played when the state takes hold.
    pub sound: Option<Id<Audio>>,
    /// Where only one state can be shown, it is the one with the highest.
    pub priority: i32,
    /// It is never announced, as guarding is not.
    pub quiet: bool,
    /// What is said when it takes hold, costs a turn and ends. `{target}` is the fighter.
    pub message: Option<String>,
    pub turn_message: Option<String>,
    pub end_message: Option<String>,
    pub restriction: Restriction,
    pub traits: Traits,
    /// The least and most rounds that it lasts, if it ends by itself.
    pub rounds: Option<(u16, u16)>,
    pub expiry: Expiry,
    /// It stays when the battle is over.
    pub lingers: bool,
    /// The steps after which it wears off in the field.
    pub steps: Option<u16>,
    /// The chance that taking damage ends it.
    pub ends_on_damage: Percent,
    /// It ends when its owner loses control.
    pub ends_on_restriction: bool,
    /// What a church asks to cure it, if not its usual price.
    pub cure_price: Option<Formula>,
}

impl State {
    /// Being out of the fight. Inflicting it fells a fighter and immunity to it is immortality.
    pub const FALLEN: Id<Self> = Id::new(0);

    pub(super) fn read(row: &Fields) -> Self {
        let restrictions = [
            ("attacks_enemies", Restriction::AttacksEnemies),
            ("attacks_anyone", Restriction::AttacksAnyone),
            ("attacks_allies", Restriction::AttacksAllies),
            ("cannot_act", Restriction::CannotAct),
        ];
        let expiries = [("round", Expiry::RoundEnd), ("turn", Expiry::TurnEnd)];
        let restriction = row.get("restriction").word(&restrictions).unwrap_or_default();
        // So that a fighter asleep for one round always loses one turn, however quick it is.
        let usual_expiry = match restriction {
            Restriction::None => Expiry::RoundEnd,
            _ => Expiry::TurnEnd,
        };
        let steps = row.get("steps").whole(1..=u16::MAX);
        Self {
            name: name(row),
            description: text(row, "description").unwrap_or_default(),
            icon: icon(row),
            sound: row.get("sound").audio("audio/sounds"),
            priority: row.get("priority").whole(0..=1000).unwrap_or(50),
            quiet: row.get("quiet").flag().unwrap_or(false),
            message: text(row, "message"),
            turn_message: text(row, "turn_message"),
            end_message: text(row, "end_message"),
            restriction,
            traits: Traits::read(row.get("traits")),
            rounds: rounds(row.get("rounds")),
            expiry: row.get("ends_after").word(&expiries).unwrap_or(usual_expiry),
            lingers: row.get("lingers").flag().unwrap_or(steps.is_some()),
            steps,
            ends_on_damage: Percent::read_chance(row.get("ends_on_damage")).unwrap_or_default(),
            ends_on_restriction: row.get("ends_on_restriction").flag().unwrap_or(false),
            cure_price: Formula::read(row.get("cure_price"), Vocabulary::PRICE),
        }
    }
}

fn rounds(value: Value) -> Option<(u16, u16)> {
    let ends: Option<Vec<u16>> = value.list().map(|end| end.whole(0..=limits::ROUNDS)).collect();
    match ends?[..] {
        [] => None,
        [rounds] => Some((rounds, rounds)),
        [least, most] if least <= most => Some((least, most)),
        _ => value.reject(
            "`rounds` must be one number, or the least and the most",
            "for example: rounds = [2, 4]",
        ),
    }
}
