//! What the hero can do on the map and in the menu.

use rustc_hash::FxHashSet;
use yusha_data::battle::Defeat;
use yusha_data::map::{Craft, Trigger};
use yusha_data::party::{Deed, Item};
use yusha_data::script::Op;
use yusha_data::{Dir, Id, MenuEntry, Pos};
use yusha_rules::battle::Act;
use yusha_rules::survey::{Part, Scope, Site};

use super::{Action, Kind, Lister};
use crate::solve::model::situation::{Odds, Spot};
use crate::solve::model::zones::Zones;
use crate::solve::relevance::{Nature, called, closing_deeds, events_of, leaves};

/// The most places to moor on one water that are all told apart.
const MOST_MOORINGS: usize = 32;

impl Lister<'_> {
    /// The steps that lead out of the spot, or set something off.
    pub(super) fn walking(&mut self) {
        let (scope, craft) = (self.world.scope(), self.zones.craft);
        let dirs = Dir::WORDS
            .map(|(_, dir)| dir)
            .into_iter()
            .filter(|it| scope.game.field.diagonal || !it.is_diagonal());
        let (mut reached, mut landings) = (FxHashSet::from_iter([self.spot]), Vec::new());
        for from in self.zones.cells(&self.spot).to_vec() {
            for dir in dirs.clone() {
                let ahead = from.step(dir);
                let is_simple = !dir.is_diagonal() && scope.terrain().cell(ahead).ledge.is_none();
                let is_special = |pos| self.zones.is_special(craft, pos);
                let touches = match is_simple {
                    true => scope.terrain().wrap(ahead).is_some_and(is_special),
                    false => Zones::crossed(scope, from, dir).into_iter().any(is_special),
                };
                if touches || matches!(self.spot, Spot::Cell(..)) {
                    self.offer_at(from, dir, Kind::Step);
                } else if let Some(to) = scope.step(craft, from, dir) {
                    if !dir.is_diagonal() && reached.insert(self.zones.spot(scope, craft, to)) {
                        self.offer_at(from, dir, Kind::Step);
                    }
                } else if craft.is_some_and(|it| it != Craft::Airship) {
                    landings.extend(scope.shore(from, dir).map(|to| (from, dir, to)));
                }
            }
            if craft == Some(Craft::Airship)
                && (scope.can_land(from) || self.zones.is_special(None, from))
            {
                landings.push((from, Dir::Down, from));
            }
        }
        self.landing(scope, &landings);
    }

    /// One way ashore for each set of zones that a vehicle can be left beside.
    fn landing(&mut self, scope: Scope, landings: &[(Pos, Dir, Pos)]) {
        let flies = self.zones.craft == Some(Craft::Airship);
        let vessels =
            scope.game.vehicles.iter().filter(|(_, it)| it.craft != Craft::Airship).count();
        let may_block = !flies && vessels > 1 && landings.len() <= MOST_MOORINGS;
        let mut known = FxHashSet::default();
        for &(from, dir, to) in landings {
            let around = Dir::STRAIGHT.into_iter().filter_map(|dir| match flies {
                true => scope.terrain().wrap(from.step(dir)).filter(|&it| {
                    self.zones.is_special(None, it) || !scope.terrain().cell(it).is_solid()
                }),
                false => scope.shore(from, dir),
            });
            let around: Vec<Pos> = around.collect();
            let mut beside: Vec<Spot> =
                around.into_iter().map(|pos| self.zones.spot(scope, None, pos)).collect();
            beside.sort_unstable();
            beside.dedup();
            if known.insert((self.zones.spot(scope, None, to), beside)) || may_block {
                self.offer_at(from, dir, if flies { Kind::Search } else { Kind::Step });
            }
        }
    }

    pub(super) fn talking(&mut self) {
        let (scope, mut met) = (self.world.scope(), FxHashSet::default());
        let zones = &*self.zones;
        if zones.craft == Some(Craft::Airship)
            || zones.talkers.is_empty() && zones.haunts.is_empty()
        {
            return;
        }
        for (from, dir) in
            zones.cells(&self.spot).iter().flat_map(|&pos| Dir::STRAIGHT.map(|dir| (pos, dir)))
        {
            let mut offer = |kind| self.actions.push(Action { stand: Some((from, dir)), kind });
            let heard = || scope.earshot(from, dir).chain([from]);
            if heard().any(|pos| zones.talkers.contains(&pos)) {
                offer(Kind::Search);
            }
            for (pos, &event) in heard().flat_map(|pos| {
                zones.haunts.get(&pos).into_iter().flatten().map(move |it| (pos, it))
            }) {
                let is_touched = pos == from || scope.step(zones.craft, from, dir) == Some(pos);
                for (talk, triggers) in
                    [(true, &[Trigger::Talk][..]), (false, &[Trigger::Step, Trigger::Touch])]
                {
                    let answers = self.relevance.answers(&scope.game.events[event], triggers);
                    if answers && (talk || is_touched) && met.insert((event, talk)) {
                        offer(Kind::Meet { event, talk });
                    }
                }
            }
        }
    }

    pub(super) fn encounters(&mut self) {
        let (scope, map, relevance) = (self.world.scope(), self.world.map(), self.relevance);
        if !relevance.tracks(Part::Forbidden(yusha_data::field::Privilege::Encounters))
            || self.zones.craft == Some(Craft::Airship)
        {
            return;
        }
        let mut regions = FxHashSet::default();
        for pos in self.zones.cells(&self.spot).to_vec() {
            let region = scope.terrain().cell(pos).region;
            let Some(table) = map.encounters(region).filter(|_| regions.insert(region)) else {
                continue;
            };
            let troops =
                table.troops.iter().filter(|it| relevance.is_troop_relevant(scope.game, it.troop));
            let kinds = (relevance.tracks(Part::Gold).then_some(Kind::Earn).into_iter())
                .chain((scope.game.battle.defeat == Defeat::Church).then_some(Kind::Fall))
                .chain(troops.map(|it| Kind::Encounter(it.troop)));
            kinds.for_each(|kind| self.offer_at(pos, Dir::Down, kind));
            self.offer_to_squander();
        }
    }

    pub(super) fn menu(&mut self) {
        let (game, relevance) = (&**self.world.game(), self.relevance);
        let items = relevance
            .parts
            .iter()
            .filter_map(|part| if let Part::Item(item) = part { Some(*item) } else { None });
        self.offer(items.clone().filter(|&item| !game.items[item].key).map(Kind::Discard));
        for act in items
            .map(Act::Item)
            .chain(game.skills.ids().map(Act::Skill))
            .filter(|it| it.action(game).in_field)
        {
            let deeds = || closing_deeds(act.action(game));
            let scripts = || {
                deeds().filter_map(
                    |deed| if let Deed::Run(script) = deed { Some(script) } else { None },
                )
            };
            if deeds().any(|deed| deed == Deed::Return) {
                let towns = game.maps.ids().filter(|&map| relevance.tracks(Part::Town(map)));
                self.offer(towns.map(|town| Kind::Use(act, Some(town))));
            } else if scripts().any(|script| relevance.slice(script).matters)
                || deeds().any(|deed| deed == Deed::Leave)
                    && self.world.map().settings.exit.is_some()
                || act
                    .consumes(game)
                    .is_some_and(|item| game.items[item].key && relevance.tracks(Part::Item(item)))
            {
                self.offer_anywhere(Kind::Use(act, None), scripts());
            }
        }
        for entry in &game.menu {
            if let MenuEntry::Script { script, .. } = *entry
                && relevance.slice(script).matters
            {
                self.offer_anywhere(Kind::Menu(script), [script].into_iter());
            }
        }
        self.offer(relevance.worn.iter().map(|&item| Kind::Unequip(item)));
        let wearers = |&item: &Id<Item>| {
            (0..game.heroes.len().min(game.party.size)).map(move |nth| Kind::Equip(nth, item))
        };
        self.offer(relevance.shown_off.iter().flat_map(wearers));
    }

    /// The forks that parallel scripts pass on every tick.
    pub(super) fn nudges(&mut self) {
        let (game, relevance) = (&**self.world.game(), self.relevance);
        for event in
            events_of(game, self.world.field().map).filter(|&event| relevance.event(event).varies)
        {
            let roots = game.events[event]
                .variants
                .iter()
                .filter_map(|it| relevance.handler(it, Trigger::Parallel));
            for script in roots
                .clone()
                .flat_map(|root| called(game, root))
                .collect::<std::collections::BTreeSet<_>>()
            {
                for (op, site) in
                    game.scripts[script].ops.iter().zip((0..).map(|op| Site { script, op }))
                {
                    let odds = match op {
                        _ if !relevance.marks(site) => None,
                        Op::Unconverted { .. } => Some(Odds::Unconverted),
                        Op::JumpUnless(condition, _) => {
                            leaves(condition).into_iter().find_map(|leaf| {
                                match relevance.nature(game, leaf, Some(event)) {
                                    Nature::Button => Some(Odds::Buttons),
                                    Nature::Unknown(what) => Some(Odds::Unknown(what)),
                                    _ => None,
                                }
                            })
                        }
                        _ => None,
                    };
                    for kind in odds
                        .into_iter()
                        .flat_map(|odds| [0, 1].map(|way| Kind::Fork(site, way, odds)))
                    {
                        self.offer_anywhere(kind, roots.clone());
                    }
                }
            }
        }
    }
}
