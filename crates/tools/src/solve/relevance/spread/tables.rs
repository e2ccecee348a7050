//! Spreads relevance through the menu, battles and shops, which are rows of tables and not scripts.

use yusha_data::battle::Defeat;
use yusha_data::field::Privilege;
use yusha_data::party::{Action, Deed, Item};
use yusha_data::script::{Change, Op, PartyOp, SceneOp};
use yusha_data::{Id, MenuEntry};
use yusha_rules::survey::Part;
use yusha_rules::town::Counter;

use super::{Detail, Spread, Within, raise};
use crate::solve::relevance::closing_deeds;

impl Spread<'_> {
    /// Whether a skill or an item does something relevant to the field.
    fn through_action(&mut self, action: &Action) -> bool {
        let maps = || self.game.maps.iter();
        let mut matters = false;
        for deed in closing_deeds(action).filter(|_| action.in_field) {
            matters |= match deed {
                Deed::Run(script) => self.found.slice(script).matters,
                Deed::Leave => maps().any(|(_, map)| map.settings.exit.is_some()),
                Deed::Return => {
                    let towns = maps()
                        .filter(|(_, map)| map.settings.town.is_some())
                        .map(|(id, _)| Part::Town(id));
                    self.found.parts.extend(towns.chain([Part::Forbidden(Privilege::Return)]));
                    maps().any(|(_, map)| map.settings.town.is_some())
                }
                _ => false,
            };
        }
        matters
    }

    pub(super) fn through_menu(&mut self) {
        let game = self.game;
        self.found.parts.extend(game.vehicles.ids().map(Part::Mooring));
        self.track(Part::Forbidden(Privilege::Menu));
        for entry in &game.menu {
            if let MenuEntry::Script { script, flag: Some(flag), .. } = entry
                && self.found.slice(*script).matters
            {
                self.track(Part::Flag(*flag));
            }
        }
        for (item, row) in game.items.iter() {
            if self.through_action(&row.action) {
                self.track(Part::Item(item));
            }
        }
        for (skill, row) in game.skills.iter() {
            if self.through_action(&row.action) {
                self.found.parts.extend(row.item.map(Part::Item));
                if !self.found.learnt_in_play.contains(&skill) {
                    self.found.skills.insert(skill);
                    self.track(Part::Roster);
                }
            }
        }
        // Gear that is worn is out of the bag, and can be taken off.
        let ops = game.scripts.iter().flat_map(|(_, script)| &script.ops);
        let put_on = ops.filter_map(|op| match op {
            Op::Party(PartyOp::Change(_, Change::Equip(item))) => Some(item),
            _ => None,
        });
        for &item in game.heroes.iter().flat_map(|(_, hero)| &hero.gear).chain(put_on) {
            if self.found.tracks(Part::Item(item)) {
                self.wear(item);
            }
        }
    }

    pub(super) fn wear(&mut self, item: Id<Item>) {
        self.found.worn.insert(item);
        self.found.parts.extend([Part::Item(item), Part::Roster]);
        self.news += raise(&mut self.found.classes, true);
    }

    pub(super) fn through_battles(&mut self) {
        let game = self.game;
        let wakes = game.battle.defeat == Defeat::Church;
        self.found.parts.extend(wakes.then_some(Part::Haven));
        for table in game.maps.iter().flat_map(|(_, map)| &map.settings.encounters) {
            for one in &table.troops {
                if wakes
                    || self.found.tracks(Part::Gold)
                    || self.found.is_troop_relevant(game, one.troop)
                {
                    self.track(Part::Forbidden(Privilege::Encounters));
                    if let Some(it) = &one.condition {
                        self.need(Within::Condition(None), it);
                    }
                }
            }
        }
        for (id, script) in game.scripts.iter() {
            for op in &script.ops {
                let Op::Scene(SceneOp::Battle { troop, .. }) = op else { continue };
                let reads_result = self.found.slice(id).reads_result;
                for one in game.troop_scripts.get(troop.index()).into_iter().flatten() {
                    self.news += raise(&mut self.slice(one.script).reads_result, reads_result);
                }
            }
        }
        for one in game.troop_scripts.iter().flatten() {
            if let (Some(condition), true) = (&one.condition, self.found.slice(one.script).acts) {
                self.need(Within::Condition(None), condition);
            }
        }
    }

    pub(super) fn through_shops(&mut self) {
        let (game, detail) = (self.game, self.found.detail);
        for (shop, row) in game.shops.iter() {
            for ware in &row.goods {
                if self.found.tracks(Part::Gold) || self.found.tracks(Part::Item(ware.item)) {
                    self.found.parts.extend(ware.flag.map(Part::Flag));
                    self.found.parts.extend((detail > Detail::Story).then_some(Part::Gold));
                }
            }
            if detail == Detail::Sales && self.found.tracks(Part::Gold) {
                let sold = game
                    .items
                    .ids()
                    .filter(|&item| Counter { shop }.selling_price(game, item).is_ok());
                self.found.parts.extend(sold.map(Part::Item));
            }
        }
    }
}
