//! What a verdict takes for granted, as far as it applies to the game.

use yusha_data::battle::Defeat;
use yusha_data::map::Craft;
use yusha_rules::survey::Part;

use super::model::{Kind, Model, Odds, Trust};

pub fn list(model: &Model) -> Vec<&'static str> {
    let game = &*model.game;
    let any = |holds: fn(&Kind) -> bool| model.rules.iter().any(|rule| holds(&rule.action.kind));
    let vessels = game.vehicles.iter().filter(|(_, it)| it.craft != Craft::Airship).count();
    let casts = model
        .rules
        .iter()
        .any(|it| it.trust == Trust::Mishap && matches!(it.action.kind, Kind::Use(..)));
    let all = [
        (true, "Battles can be won, and the party survives poison, traps and damaging floors."),
        (true, "Gold can be earned where there is a source, such as random battles."),
        (true, "Wanderers move aside, and come within reach."),
        (true, "A game over is a reload."),
        (
            game.battle.defeat == Defeat::Church,
            "Being wiped out can happen, but is no way out of a trap.",
        ),
        (casts, "A skill that is learnt by levelling up may be used, but is no way out of a trap."),
        (
            any(|it| matches!(it, Kind::Timer(_))),
            "A timer may run out anywhere while it runs, or be beaten.",
        ),
        (
            any(|it| matches!(it, Kind::Elapse(_))),
            "A parallel script's wait of a second or more may end anywhere, like a timer.",
        ),
        (
            any(|it| matches!(it, Kind::Tally(_))),
            "A mini-game can be won, lost or skipped, with any score.",
        ),
        (
            any(|it| matches!(it, Kind::Fork(_, _, Odds::Buttons))),
            "The player can press any button at the right moment.",
        ),
        (
            model
                .maps
                .iter()
                .any(|&map| game.maps[map].plan.as_ref().is_some_and(|plan| plan.seed.is_none())),
            "One shape of a generated floor, with its loot, stands for all.",
        ),
        (vessels > 1, "On a wide water, a moored vessel is in no other's way."),
        (
            game.party.bag_size.is_some()
                && model.relevance.parts.iter().any(|it| matches!(it, Part::Item(_))),
            "Room can be made in the bag.",
        ),
    ];
    all.into_iter().filter(|(applies, _)| *applies).map(|(_, words)| words).collect()
}
