//! Who may wear what, and putting it on.

use yusha_data::party::{Ability, GearSlot, Item, Stat};
use yusha_data::{GameData, Id};

use super::{Bag, Body, MemberId, Party, Reason, require};

/// How a piece of gear would suit a hero.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Fit {
    Unfit,
    /// They wear one already, where another would go.
    Worn,
    /// What it would add to each stat that it changes.
    Changes(Vec<(Id<Stat>, i32)>),
}

impl Body {
    /// How an item would suit it, in [the slot for it](Body::slot_for).
    pub fn fit(&self, game: &GameData, item: Id<Item>) -> Fit {
        match self.slot_for(game, item) {
            None => Fit::Unfit,
            Some(slot) if self.gear(slot) == Some(item) => Fit::Worn,
            Some(slot) => {
                Fit::Changes(self.changes_to(game, &self.wearing(game, slot, Some(item))))
            }
        }
    }

    /// By how much each stat that screens show is higher in `after`, if it differs.
    pub fn changes_to(&self, game: &GameData, after: &Self) -> Vec<(Id<Stat>, i32)> {
        let shown = game.stats.iter().filter(|(_, stat)| !stat.hidden);
        let changes = shown.map(|(stat, _)| (stat, after.stat(stat) - self.stat(stat)));
        changes.filter(|&(_, by)| by != 0).collect()
    }

    /// The slot whose gear goes in `slot`.
    pub fn slot_takes(&self, game: &GameData, slot: Id<GearSlot>) -> Id<GearSlot> {
        match slot == GearSlot::OFF_HAND && self.sheet.has(Ability::DualWield) {
            true => GearSlot::WEAPON,
            false => game.slots[slot].takes.unwrap_or(slot),
        }
    }

    /// Whether it could wear an item in a slot.
    pub fn fits(&self, game: &GameData, slot: Id<GearSlot>, item: Id<Item>) -> bool {
        game.items[item].gear.as_ref().is_some_and(|gear| {
            gear.slot == self.slot_takes(game, slot)
                && !self.traits(game).any(|traits| traits.sealed_slots.contains(&slot))
                && (gear.gear_type)
                    .is_none_or(|kind| self.traits(game).any(|traits| traits.equip.contains(&kind)))
        })
    }

    /// Where it would wear an item, if anywhere: an empty slot before a full one.
    pub fn slot_for(&self, game: &GameData, item: Id<Item>) -> Option<Id<GearSlot>> {
        let slots = game.slots.ids().filter(|&slot| self.fits(game, slot, item));
        slots.min_by_key(|&slot| self.gear(slot).is_some())
    }

    /// The slot in which it wears an item, if it does.
    pub fn slot_of(&self, game: &GameData, item: Id<Item>) -> Option<Id<GearSlot>> {
        game.slots.ids().find(|&slot| self.gear(slot) == Some(item))
    }

    /// Whether the player cannot change what is in a slot.
    pub fn is_locked(&self, game: &GameData, slot: Id<GearSlot>) -> bool {
        self.traits(game).any(|traits| traits.locked_slots.contains(&slot))
    }

    /// How it would be with `item` in `slot`, or with that slot empty.
    pub fn wearing(&self, game: &GameData, slot: Id<GearSlot>, item: Option<Id<Item>>) -> Self {
        let mut body = self.clone();
        body.wear(game, slot, item);
        body
    }

    /// Changes one slot, and gives all that came off.
    pub(crate) fn wear(
        &mut self,
        game: &GameData,
        slot: Id<GearSlot>,
        item: Option<Id<Item>>,
    ) -> Vec<(Id<GearSlot>, Id<Item>)> {
        let blocks = |item: Option<Id<Item>>, slot| {
            let gear = item.and_then(|item| game.items[item].gear.as_ref());
            gear.is_some_and(|gear| gear.blocks.contains(&slot))
        };
        let mut removed = Vec::new();
        for other in game.slots.ids() {
            let clashes = blocks(item, other) || item.is_some() && blocks(self.gear(other), slot);
            if other == slot || clashes {
                removed.extend(self.outfit[other.index()].take().map(|old| (other, old)));
            }
        }
        self.outfit[slot.index()] = item;
        removed.extend(self.shed_unfit(game));
        removed
    }

    /// Takes off what it may no longer wear, which may in turn rule out more, and gives it.
    pub(crate) fn shed_unfit(&mut self, game: &GameData) -> Vec<(Id<GearSlot>, Id<Item>)> {
        let mut removed = Vec::new();
        loop {
            self.refresh(game, &mut drop);
            let mut worn = game.slots.ids().filter_map(|slot| Some((slot, self.gear(slot)?)));
            let Some((slot, item)) = worn.find(|&(slot, item)| !self.fits(game, slot, item)) else {
                return removed;
            };
            self.outfit[slot.index()] = None;
            removed.push((slot, item));
        }
    }

    /// Puts on starting gear. What does not fit is left out.
    pub(crate) fn dress(&mut self, game: &GameData, items: &[Id<Item>]) {
        let mut later = Vec::new();
        let mut put_on =
            |item| self.slot_for(game, item).map(|slot| self.wear(game, slot, Some(item)));
        later.extend(items.iter().copied().filter(|&item| put_on(item).is_none()));
        // One piece may be what allows another.
        for item in later {
            drop(put_on(item));
        }
    }
}

impl Party {
    /// The hero and the bag after the player changes one slot, if that is allowed.
    pub(super) fn try_equip(
        &self,
        game: &GameData,
        member: MemberId,
        slot: Id<GearSlot>,
        item: Option<Id<Item>>,
    ) -> Result<(Body, Bag), Reason> {
        let before = &self.marching_member(member)?.body;
        require(game.slots.get(slot).is_some(), Reason::CannotWear)?;
        require(!before.is_locked(game, slot), Reason::Locked)?;
        let (mut body, mut bag) = (before.clone(), self.bag.clone());
        match item {
            Some(item) => {
                require(bag.remove(item, 1) == 1, Reason::NoneLeft)?;
                require(body.fits(game, slot, item), Reason::CannotWear)?;
            }
            None => require(body.gear(slot).is_some(), Reason::NoEffect)?,
        }
        for (from, old) in body.wear(game, slot, item) {
            require(!before.is_locked(game, from), Reason::Locked)?;
            require(bag.add(game, old, 1) == 1, Reason::BagFull)?;
        }
        require(body.gear(slot) == item, Reason::CannotWear)?;
        Ok((body, bag))
    }

    /// The piece in the bag that adds most to a hero's stats in a slot, if it beats what is worn.
    pub fn best_gear(
        &self,
        game: &GameData,
        member: MemberId,
        slot: Id<GearSlot>,
    ) -> Option<Id<Item>> {
        let worth =
            |body: &Body| game.stats.ids().map(|stat| i64::from(body.stat(stat))).sum::<i64>();
        let tried = self.bag.kinds().filter_map(|item| {
            let (body, _) = self.try_equip(game, member, slot, Some(item)).ok()?;
            Some((worth(&body), item))
        });
        let (best, item) = tried.max()?;
        (best > worth(&self.member(member).body)).then_some(item)
    }
}
