//! Skills and items outside battle, which follow the same rules: a battle with no enemies.

use yusha_data::{GameData, Id};

use super::{Act, Battle, BattleEvent, Context, FIGHTERS, Order, Origin, Terms};
use crate::party::{Facts, MemberId, Party, PartyEvent, Usage};
use crate::{Event, Rng};

/// Has a hero use a skill or an item that the party has checked they can.
pub(crate) fn use_in_field(
    game: &GameData,
    party: &mut Party,
    facts: &dyn Facts,
    rng: &mut Rng,
    user: MemberId,
    act: Act,
    target: Option<MemberId>,
) -> Usage {
    let mut scene = Battle::empty(Id::new(0), Terms::SCRIPTED, party.order().len());
    // In a party too large for one battle, the last places are kept for the two who matter.
    for (place, (id, member)) in party.marching().enumerate() {
        if place < FIGHTERS - 2 || id == user || Some(id) == target {
            scene.add(|| member.body().clone(), Origin::Party(id), true);
        }
    }
    let find = |member| scene.find(Origin::Party(member));
    let (user, order) = (find(user), Order { act, target: target.and_then(find) });
    let mut events = Vec::new();
    if let Some(user) = user {
        let cx = &mut Context { game, party, facts, rng, events: &mut events };
        scene.perform(cx, user, order, true).ok();
    }
    for fighter in &mut scene.fighters {
        fighter.body.remove_buffs(game, |_| true, &mut drop);
    }
    scene.write_back(party);
    let told = |event| match event {
        Event::Battle(BattleEvent::Changed { fighter, change }) => {
            Some(PartyEvent::Changed { member: scene.fighter(fighter).member()?, change })
        }
        _ => None,
    };
    Usage { events: events.into_iter().filter_map(told).collect(), effects: scene.effects }
}
