//! Keeps the party well and well armed.

use yusha_data::Id;
use yusha_data::party::{Gauge, Item};
use yusha_rules::party::{Fit, PartyCommand};
use yusha_rules::survey::Part;
use yusha_rules::town::{Counter, Visit, VisitCommand};
use yusha_rules::{Command, Prompt};

use super::guide::State;
use super::{Doing, Haunt, Player};
use crate::sim::careful;
use crate::solve::model::Model;

/// The shares of its HP and its MP below which a party goes to rest.
const TIRED: [(Gauge, f64); 2] = [(Gauge::Hp, 0.55), (Gauge::Mp, 0.2)];
/// How many of each healing item it likes to carry.
const SUPPLIES: u32 = 4;
/// Battles after a wasted errand before it tries another.
const LULL: u32 = 3;

/// What a place is good for.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Service {
    Shop(Counter),
    /// With its price.
    Inn(u32),
    Church,
    /// Someone who heals for nothing.
    Healing,
    Battles,
}

impl Player<'_, '_> {
    fn share(&self, gauge: Gauge) -> f64 {
        let standing = || {
            self.world()
                .party()
                .marching()
                .map(|(_, hero)| hero.body())
                .filter(|body| !body.is_fallen())
        };
        let most: f64 = standing().map(|body| f64::from(body.maximum(gauge))).sum();
        if most > 0.0 {
            standing().map(|body| f64::from(body.gauge(gauge))).sum::<f64>() / most
        } else {
            1.0
        }
    }

    pub(super) fn is_hurt(&self) -> bool {
        self.share(Gauge::Hp) < 1.0 || self.share(Gauge::Mp) < 1.0
    }

    fn has_fallen(&self) -> bool {
        self.world().party().marching().any(|(_, hero)| hero.body().is_fallen())
    }

    /// Gives a command, unless the story would suffer for it. Gives whether it did.
    fn dare(&mut self, command: Command) -> Doing<bool> {
        let mut after = self.world().clone();
        if after.apply(&command, &mut Vec::new()).is_err() {
            return Ok(false);
        }
        let model = &mut *self.guide.model;
        let [before, now] = [&self.performer.world, &after]
            .map(|it| model.variables.read_all(&model.relevance, it.scope()));
        // What a script goes on to do after a visit is looked at when it has.
        let is_harmless = before == now
            || self.guide.locate(&after).is_none_or(|state| self.guide.is_hopeful(&state));
        if is_harmless { self.give(command).map(|()| true) } else { Ok(false) }
    }

    /// Heals, and puts on better gear. Gives whether that changed anything relevant.
    pub(super) fn tend_party(&mut self, state: &State) -> Doing<bool> {
        for _ in 0..crate::sim::REMEDIES {
            let Some(aid) = careful(self.world()) else { break };
            if !self.dare(aid)? {
                break;
            }
        }
        let game = self.game.clone();
        for (member, slot) in self
            .world()
            .party()
            .order()
            .to_vec()
            .into_iter()
            .flat_map(|it| game.slots.ids().map(move |slot| (it, slot)))
        {
            let (party, relevance) = (self.world().party(), &self.guide.model.relevance);
            let is_free = |item: Id<Item>| !relevance.tracks(Part::Item(item));
            let better = party.best_gear(&game, member, slot).filter(|&item| is_free(item));
            if better.is_some() && party.member(member).body().gear(slot).is_none_or(is_free) {
                self.dare(Command::Party(PartyCommand::Equip { member, slot, item: better }))?;
            }
        }
        Ok(self.guide.locate(&self.performer.world).as_ref() != Some(state))
    }

    /// After a defeat it takes no chances.
    fn is_wary(&self) -> bool {
        self.setbacks > 0 || self.world().party().level() == self.wanted_level
    }

    /// Whether the party has need of a place now, and can pay for it.
    fn wants(&self, service: Service) -> bool {
        let is_wary = self.is_wary();
        let is_tired = TIRED
            .iter()
            .any(|&(gauge, share)| self.share(gauge) < if is_wary { share + 0.25 } else { share });
        match service {
            Service::Healing => is_tired || self.has_fallen(),
            Service::Inn(price) => {
                (is_tired || self.has_fallen() && self.game.party.inn_revives)
                    && i64::from(price) <= self.world().party().gold().into()
            }
            Service::Church => self.has_fallen(),
            Service::Shop(counter) => self.upgrade(counter).is_some(),
            Service::Battles => false,
        }
    }

    /// Whether a place can be walked to without meeting monsters.
    fn is_near(&mut self, state: &State, haunt: Haunt) -> bool {
        let is_tame = |model: &Model, at| model.world(at).map().settings.encounters.is_empty();
        let is_there = |model: &Model, at| model.world(at).field().map == haunt.map;
        self.guide.walk_to(state, is_there, is_tame).is_some()
    }

    /// Goes to rest or to shop, if there is need. Gives whether it did anything.
    pub(super) fn run_errand(&mut self, state: &State) -> Doing<bool> {
        if self.diary.battles < self.errands_after || self.world().scope().timer().is_some() {
            return Ok(false);
        }
        let mut wanted: Vec<Haunt> =
            self.haunts.iter().rev().copied().filter(|haunt| self.wants(haunt.offers)).collect();
        let here = self.world().field().map;
        wanted.sort_by_key(|haunt| {
            (
                matches!(haunt.offers, Service::Shop(_)),
                haunt.offers != Service::Church && self.has_fallen(),
                haunt.map != here,
            )
        });
        for haunt in wanted {
            let is_luxury = matches!(haunt.offers, Service::Shop(_)) && !self.is_wary();
            if is_luxury && !self.is_near(state, haunt) {
                continue;
            }
            match (self.head_for(state, haunt).transpose()?, haunt.event) {
                (Some(true), Some(event)) => {
                    let (battles, result) = (self.diary.battles, self.call_on(event));
                    if self.wants(haunt.offers) && self.diary.battles == battles {
                        self.errands_after = battles + LULL;
                    }
                    return result.map(|()| true);
                }
                (Some(_), _) => return Ok(true),
                (None, _) => self.haunts.retain(|other| *other != haunt),
            }
        }
        Ok(false)
    }

    /// The piece of gear that the party can pay for and that would add most to someone's stats.
    fn upgrade(&self, counter: Counter) -> Option<Id<Item>> {
        let (game, party) = (&*self.game, self.world().party());
        let gain = |item: Id<Item>| {
            let gains = party.marching().map(|(_, hero)| match hero.body().fit(game, item) {
                Fit::Changes(changes) => changes.iter().map(|(_, by)| by).sum(),
                _ => 0,
            });
            gains.max().filter(|&gain: &i32| gain > 0)
        };
        let slot_of = |item: Id<Item>| game.items[item].gear.as_ref().map(|gear| gear.slot);
        // One that has been bought is put on before another is.
        let is_pending = |item| {
            party
                .bag()
                .items()
                .iter()
                .any(|&(held, _)| slot_of(held) == slot_of(item) && gain(held).is_some())
        };
        let is_free = |item| !self.guide.model.relevance.tracks(Part::Item(item));
        let goods = counter
            .goods(self.world().view())
            .filter(|&(item, price)| price <= party.gold() && is_free(item) && !is_pending(item));
        goods.filter_map(|(item, _)| Some((gain(item)?, item))).max().map(|(_, item)| item)
    }

    /// Does what a careful player would at the counter that is open.
    pub(super) fn do_business(&mut self) -> Doing {
        let Prompt::Visit(&visit) = self.world().prompt() else { return Ok(()) };
        let buy = |item| Command::Visit(VisitCommand::Buy { item, count: 1 });
        match visit {
            Visit::Inn(inn) => {
                self.visited = Some(Service::Inn(inn.price));
                if self.share(Gauge::Hp) < 0.9 || self.share(Gauge::Mp) < 0.9 || self.has_fallen() {
                    self.dare(Command::Visit(VisitCommand::Stay))?;
                }
            }
            Visit::Church(church) => {
                self.visited = Some(Service::Church);
                for (member, state) in church.ailments(self.world().party()).collect::<Vec<_>>() {
                    self.dare(Command::Visit(VisitCommand::Cure { member, state }))?;
                }
            }
            Visit::Shop(counter) => {
                self.visited = Some(Service::Shop(counter));
                while let Some(item) = self.upgrade(counter)
                    && self.dare(buy(item))?
                {}
                let game = self.game.clone();
                for (item, price) in counter.goods(self.world().view()).collect::<Vec<_>>() {
                    let action = &game.items[item].action;
                    let heals = action.restores() == Some(Gauge::Hp) || action.revival().is_some();
                    let is_cheap = |player: &Self| {
                        i64::from(price) * 3 <= player.world().party().gold().into()
                    };
                    while heals
                        && self.world().party().count(item) < SUPPLIES
                        && is_cheap(self)
                        && self.dare(buy(item))?
                    {}
                }
            }
            Visit::Tavern(_) => {}
        }
        Ok(())
    }
}
