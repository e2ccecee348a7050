//! What the player can have the party do from the menu.

use serde::{Deserialize, Serialize};
use yusha_data::party::{Action, Deed, Flow, GearSlot, Item, Rate, Skill, Target};
use yusha_data::script::Script;
use yusha_data::{GameData, Id};

use super::{Body, Facts, Member, MemberId, Offer, Party, PartyEvent, Reason, require};
use crate::Rng;
use crate::battle::{self, Act};

/// One decision in the menu. A `target` is given for what is used on one chosen hero.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum PartyCommand {
    UseItem {
        item: Id<Item>,
        target: Option<MemberId>,
    },
    UseSkill {
        user: MemberId,
        skill: Id<Skill>,
        target: Option<MemberId>,
    },
    /// Wears an item from the bag, or with none empties the slot.
    Equip {
        member: MemberId,
        slot: Id<GearSlot>,
        item: Option<Id<Item>>,
    },
    /// Two heroes trade places in the marching order.
    Swap(MemberId, MemberId),
    SortBag,
    Discard {
        item: Id<Item>,
        count: u32,
    },
}

/// Which field effects would work where the party stands.
#[derive(Clone, Copy, Debug, Default)]
pub struct Surroundings {
    pub can_return: bool,
    pub can_leave: bool,
}

/// What a skill or an item does that the world must carry out.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
pub enum FieldEffect {
    Run(Id<Script>),
    Return,
    Leave,
    Repel(u16),
}

impl FieldEffect {
    pub(crate) fn of(deed: Deed) -> Option<Self> {
        Some(match deed {
            Deed::Run(script) => Self::Run(script),
            Deed::Return => Self::Return,
            Deed::Leave => Self::Leave,
            Deed::Repel(steps) => Self::Repel(steps),
            _ => return None,
        })
    }
}

/// What came of a command.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Usage {
    pub events: Vec<PartyEvent>,
    pub effects: Vec<FieldEffect>,
}

impl Party {
    /// Why a command would be refused, if it would.
    pub fn check(
        &self,
        game: &GameData,
        around: Surroundings,
        command: &PartyCommand,
    ) -> Result<(), Reason> {
        match *command {
            PartyCommand::UseItem { item, target } => {
                self.check_use(game, around, None, Act::Item(item), Some(target))
            }
            PartyCommand::UseSkill { user, skill, target } => {
                self.check_use(game, around, Some(user), Act::Skill(skill), Some(target))
            }
            PartyCommand::Equip { member, slot, item } => {
                self.try_equip(game, member, slot, item).map(drop)
            }
            PartyCommand::Swap(one, other) => self.swapped(game, one, other).map(drop),
            PartyCommand::SortBag => Ok(()),
            PartyCommand::Discard { item, count } => {
                require(count > 0 && self.count(item) >= count, Reason::NoneLeft)?;
                require(!game.items[item].key, Reason::KeyItem)
            }
        }
    }

    /// Why an item could not be used on anyone, for the row of a list.
    pub fn check_item(
        &self,
        game: &GameData,
        around: Surroundings,
        item: Id<Item>,
    ) -> Result<(), Reason> {
        self.check_use(game, around, None, Act::Item(item), None)
    }

    /// Why a skill could not be used on anyone, for the row of a list.
    pub fn check_skill(
        &self,
        game: &GameData,
        around: Surroundings,
        user: MemberId,
        skill: Id<Skill>,
    ) -> Result<(), Reason> {
        self.check_use(game, around, Some(user), Act::Skill(skill), None)
    }

    /// Every command that a menu could list. Only one of an item is offered for discarding.
    pub fn options(&self, game: &GameData, around: Surroundings) -> Vec<Offer<PartyCommand>> {
        let targets = |act| self.targets(game, act);
        let mut commands = vec![PartyCommand::SortBag];
        for &(item, _) in self.bag.items() {
            let targets = targets(Act::Item(item)).into_iter();
            commands.extend(targets.map(|target| PartyCommand::UseItem { item, target }));
            commands.push(PartyCommand::Discard { item, count: 1 });
        }
        for (at, (member, hero)) in self.marching().enumerate() {
            for skill in hero.skills(game) {
                let targets = targets(Act::Skill(skill)).into_iter();
                commands.extend(targets.map(|target| PartyCommand::UseSkill {
                    user: member,
                    skill,
                    target,
                }));
            }
            for slot in game.slots.ids() {
                let items = self.gear_for(game, member, slot).map(Some).chain([None]);
                commands.extend(items.map(|item| PartyCommand::Equip { member, slot, item }));
            }
            commands
                .extend(self.order[..at].iter().map(|&other| PartyCommand::Swap(other, member)));
        }
        let offer = |command| Offer::checked(command, |command| self.check(game, around, command));
        commands.into_iter().map(offer).collect()
    }

    /// Each `target` that a command to use something may have.
    pub(super) fn targets(&self, game: &GameData, act: Act) -> Vec<Option<MemberId>> {
        match act.asks_whom(game) {
            true => self.order.iter().copied().map(Some).collect(),
            false => vec![None],
        }
    }

    /// What in the bag a hero could wear in a slot.
    pub fn gear_for<'a>(
        &'a self,
        game: &'a GameData,
        member: MemberId,
        slot: Id<GearSlot>,
    ) -> impl Iterator<Item = Id<Item>> + 'a {
        self.bag.kinds().filter(move |&item| self.member(member).body.fits(game, slot, item))
    }

    /// Carries out a command. A refused one changes nothing.
    pub fn apply(
        &mut self,
        game: &GameData,
        facts: &dyn Facts,
        rng: &mut Rng,
        around: Surroundings,
        command: PartyCommand,
    ) -> Result<Usage, Reason> {
        self.check(game, around, &command)?;
        match command {
            PartyCommand::UseItem { item, target } => {
                let user = self.item_user(game, item, target)?;
                let act = Act::Item(item);
                return Ok(battle::use_in_field(game, self, facts, rng, user, act, target));
            }
            PartyCommand::UseSkill { user, skill, target } => {
                let act = Act::Skill(skill);
                return Ok(battle::use_in_field(game, self, facts, rng, user, act, target));
            }
            PartyCommand::Equip { member, slot, item } => {
                (*self.body_mut(member), self.bag) = self.try_equip(game, member, slot, item)?;
            }
            PartyCommand::Swap(one, other) => self.order = self.swapped(game, one, other)?,
            PartyCommand::SortBag => self.bag.sort(game),
            PartyCommand::Discard { item, count } => drop(self.bag.remove(item, count)),
        }
        Ok(Usage::default())
    }

    /// The marching order with two heroes swapped, if someone would still be able to fight.
    pub(crate) fn swapped(
        &self,
        game: &GameData,
        one: MemberId,
        other: MemberId,
    ) -> Result<Vec<MemberId>, Reason> {
        let place =
            |member| self.order.iter().position(|&id| id == member).ok_or(Reason::NotInParty);
        let mut order = self.order.clone();
        order.swap(place(one)?, place(other)?);
        self.check_line(game, &order).map(|()| order)
    }

    /// Refuses a marching order whose fighters have all fallen.
    pub(crate) fn check_line(&self, game: &GameData, order: &[MemberId]) -> Result<(), Reason> {
        let mut fighters = order.iter().take(game.party.fighters);
        require(fighters.any(|&member| !self.member(member).body.fallen), Reason::LastStanding)
    }

    /// Items are handed out by whoever gets most from them, or taken by the target if for oneself.
    fn item_user(
        &self,
        game: &GameData,
        item: Id<Item>,
        target: Option<MemberId>,
    ) -> Result<MemberId, Reason> {
        if let (Target::User, Some(target)) = (game.items[item].action.target, target) {
            return Ok(target);
        }
        let skill = |member: &Member| member.body.sheet.rate(Rate::ItemEffect);
        let able = self.marching().filter(|(_, member)| member.body.can_act());
        let best = able.min_by_key(|&(_, member)| std::cmp::Reverse(skill(member)));
        best.map(|(member, _)| member).ok_or(Reason::CannotAct)
    }

    /// `target` is absent to ask about any target, and holds `None` for a command without one.
    fn check_use(
        &self,
        game: &GameData,
        around: Surroundings,
        user: Option<MemberId>,
        act: Act,
        target: Option<Option<MemberId>>,
    ) -> Result<(), Reason> {
        let user = match (act, user) {
            (Act::Skill(skill), Some(user)) => {
                require(
                    self.marching_member(user)?.skills(game).contains(&skill),
                    Reason::NotKnown,
                )?;
                require(act.action(game).in_field, Reason::NotHere)?;
                self.member(user).body.check_skill(game, skill, |item| self.count(item))?;
                user
            }
            (Act::Item(item), _) => {
                require(self.count(item) > 0, Reason::NoneLeft)?;
                require(act.action(game).in_field, Reason::NotHere)?;
                self.item_user(game, item, target.flatten())?
            }
            (Act::Skill(_), None) => return Err(Reason::NotInParty),
        };
        let action = act.action(game);
        for effect in &action.closing_effects {
            require(effect.deed != Deed::Return || around.can_return, Reason::NotHere)?;
            require(effect.deed != Deed::Leave || around.can_leave, Reason::NotHere)?;
        }
        let closes = !action.closing_effects.is_empty();
        let helps = |member: MemberId| {
            let member = self.marching_member(member)?;
            battle::check_life(action.target, member.body.fallen)?;
            require(closes || would_affect(game, action, member), Reason::NoEffect)
        };
        match (action.target, target) {
            (aim, _) if aim.is_hostile() => require(closes, Reason::NotHere),
            (aim, Some(chosen)) if aim.is_chosen() => helps(chosen.ok_or(Reason::BadTarget)?),
            (Target::User, _) => helps(user),
            (Target::Nobody, _) => require(closes, Reason::NoEffect),
            _ => require(self.order.iter().any(|&member| helps(member).is_ok()), Reason::NoEffect),
        }
    }
}

/// Whether an action could change a hero outside battle, so that nothing is used up for nothing.
fn would_affect(game: &GameData, action: &Action, member: &Member) -> bool {
    let body: &Body = &member.body;
    if body.fallen {
        return action.revival().is_some();
    }
    let lacks = |gauge| body.gauge(gauge) < body.maximum(gauge);
    let by_formula = action.damage.as_ref().is_some_and(|d| d.flow != Flow::Heal || lacks(d.gauge));
    by_formula
        || action.effects.iter().any(|effect| match effect.deed {
            Deed::Restore { gauge, amount, share } => amount < 0 || share.0 < 0 || lacks(gauge),
            Deed::Inflict(state) => body.admits(game, state),
            Deed::Cure(state) => body.has_state(state),
            Deed::Grow { .. } => true,
            Deed::Learn(skill) => !member.learned.contains(&skill),
            _ => false,
        })
}
