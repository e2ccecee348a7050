//! What a careful player does in the menu between battles.

use yusha_data::party::Gauge;

use super::{Party, PartyCommand, Surroundings, View};
use crate::battle::Act;
use crate::{Fate, Rng, Roll};

/// The share of their HP up to which heroes are healed.
const COMFORT: f64 = 0.65;
/// What having fallen and each lasting state count for, where a full gauge of HP is 1.
const FALLEN: f64 = 2.0;
const AILMENT: f64 = 0.3;
/// What using an item up counts for, where all of a hero's MP is 1.
const ITEM: f64 = 0.5;

impl View<'_> {
    /// The skill or item that does most to revive, cure or heal the party for its price, if the
    /// party needs any. It is judged by average luck, never by the rolls to come.
    pub fn first_aid(self) -> Option<PartyCommand> {
        let View { game, party, facts } = self;
        let before = need(party);
        if before == 0.0 {
            return None;
        }
        let worth = |(command, price): (PartyCommand, f64)| {
            let around = Surroundings::default();
            party.check(game, around, &command).ok()?;
            let (mut after, mut rng) = (party.clone(), Rng::new(0, 0));
            for _ in party.order() {
                rng.assume(Roll::Effect, Fate::Yes);
                rng.assume(Roll::Hit, Fate::Yes);
            }
            after.apply(game, facts, &mut rng, around, command).ok()?;
            let relief = before - need(&after);
            (relief > 0.0).then_some((relief / price, command))
        };
        let best = self.remedies().into_iter().filter_map(worth);
        best.max_by(|one, other| one.0.total_cmp(&other.0)).map(|(_, command)| command)
    }

    /// Every use of a skill or an item on the party that does nothing else, with its price.
    fn remedies(self) -> Vec<(PartyCommand, f64)> {
        let View { game, party, .. } = self;
        let targets = |act: Act| match act.action(game) {
            action if !action.in_field || !action.closing_effects.is_empty() => Vec::new(),
            _ => party.targets(game, act),
        };
        let mut remedies = Vec::new();
        for (user, member) in party.marching() {
            for skill in member.skills(game) {
                let (row, body) = (&game.skills[skill], member.body());
                let mp = f64::from(body.mp_cost(row)) / f64::from(body.mp().max(1));
                let price = 0.01 + mp + row.item.map_or(0.0, |_| ITEM);
                let command = |target| (PartyCommand::UseSkill { user, skill, target }, price);
                remedies.extend(targets(Act::Skill(skill)).into_iter().map(command));
            }
        }
        for &(item, _) in party.bag().items() {
            // Of two items that would do, the cheaper.
            let price = ITEM + libm::log1p(game.items[item].price.into()) / 10.0;
            let command = |target| (PartyCommand::UseItem { item, target }, price);
            remedies.extend(targets(Act::Item(item)).into_iter().map(command));
        }
        remedies
    }
}

/// How badly off the party is; 0 when it is comfortable.
fn need(party: &Party) -> f64 {
    let bodies = party.marching().map(|(_, member)| member.body());
    let needs = bodies.map(|body| match body.is_fallen() {
        true => FALLEN,
        false => {
            (COMFORT - body.share(Gauge::Hp)).max(0.0) + AILMENT * body.states().count() as f64
        }
    });
    needs.sum()
}
