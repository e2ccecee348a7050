//! What tools and debuggers may do to a world.

use yusha_data::GameData;
use yusha_data::field::Privilege;
use yusha_data::script::Loot;

use crate::state::{Cx, State};
use crate::{Edit, Refusal};

impl State {
    pub(super) fn check_edit(&self, game: &GameData, edit: &Edit) -> Result<(), Refusal> {
        let fits = match *edit {
            Edit::Assume(..) | Edit::Gold(_) | Edit::Encounters(_) | Edit::Liberties(_) => true,
            Edit::Decide(_) => self.battle().is_some() && self.scripts.troop.is_none(),
            Edit::Tally(_) => self.minigame().is_some_and(|bout| !bout.is_alone),
            Edit::Flag(flag, _) => game.variables.flags.get(flag).is_some(),
            Edit::Number(number, _) => game.variables.numbers.get(number).is_some(),
            Edit::Give(item, _) => game.items.get(item).is_some(),
            Edit::Suppose(ref premise) => self.admits(game, premise),
            Edit::Level(_) => self.is_on_field() || self.is_in_arena(),
            Edit::Party(_) => self.battle().is_none(),
            Edit::Trial { troop, .. } => self.is_in_arena() && game.troops.get(troop).is_some(),
            Edit::Roam { map, table, .. } => self.can_roam(game, map, table),
            Edit::Warp(to) => {
                self.has_control()
                    && game
                        .maps
                        .get(to.map)
                        .is_some_and(|map| map.terrain().wrap(to.pos) == Some(to.pos))
            }
            Edit::Battle(troop) => self.has_control() && game.troops.get(troop).is_some(),
        };
        fits.then_some(()).ok_or(Refusal::NotNow)
    }

    pub(super) fn edit(&mut self, cx: &mut Cx, edit: &Edit) {
        match *edit {
            Edit::Assume(roll, fate) => self.dice.stream(roll).assume(roll, fate),
            Edit::Decide(outcome) => self.decide_battle(cx, outcome),
            Edit::Tally(tally) => self.leave_minigame(cx, tally),
            Edit::Flag(flag, on) => _ = self.story.set_flag(flag, on),
            Edit::Number(number, value) => self.set_number(cx.game, number, value),
            Edit::Give(item, count) => {
                self.hand_over(cx, Loot::Item(item), count.min(i32::MAX as u32) as i32)
            }
            Edit::Gold(gold) => {
                self.hand_over(cx, Loot::Gold, gold.saturating_sub(self.story.party.gold()))
            }
            Edit::Suppose(ref premise) => self.suppose(cx, premise),
            Edit::Level(level) => self.set_levels(cx, level),
            Edit::Party(ref party) => self.story.party = party.load(cx.game).0,
            Edit::Trial { troop, terms, seed } => self.begin_trial(cx, troop, terms, seed),
            Edit::Roam { map, table, seed } => {
                self.roam(cx, &cx.game.maps[map].settings.encounters[table], seed)
            }
            Edit::Warp(to) => self.warp(cx, to),
            Edit::Encounters(on) => self.story.forbidden[Privilege::Encounters as usize] = !on,
            Edit::Liberties(liberties) => self.liberties = liberties,
            Edit::Battle(troop) => self.begin_scripted_battle(cx, troop, true, false),
        }
    }
}
