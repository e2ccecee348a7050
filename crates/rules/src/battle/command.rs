//! The player's part in a battle: orders, and what stands in for them.

use serde::{Deserialize, Serialize};
use yusha_data::party::{Action, Item, Skill, Target};
use yusha_data::{GameData, Id};

use super::round::{Intent, Plan};
use super::{Battle, BattleEvent, Context, FighterId, Opening, Outcome, Phase, Tactic};
use crate::Roll;
use crate::party::{Offer, Reason, View, require};

/// A skill or an item. Attacking and guarding are skills too.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub enum Act {
    Skill(Id<Skill>),
    Item(Id<Item>),
}

impl Act {
    pub const GUARD: Self = Self::Skill(Skill::GUARD);

    /// What it does.
    #[inline]
    pub fn action(self, game: &GameData) -> &Action {
        match self {
            Self::Skill(skill) => &game.skills[skill].action,
            Self::Item(item) => &game.items[item].action,
        }
    }

    /// The skill's or the item's name.
    pub fn name(self, game: &GameData) -> &str {
        match self {
            Self::Skill(skill) => &game.skills[skill].name,
            Self::Item(item) => &game.items[item].name,
        }
    }

    /// Whether the player says whom it is for, outside battle. An item for oneself is for its taker.
    pub fn asks_whom(self, game: &GameData) -> bool {
        let Action { target, in_field, .. } = *self.action(game);
        let is_taken = matches!(self, Self::Item(_)) && target == Target::User;
        in_field && (target.is_chosen() && !target.is_hostile() || is_taken)
    }

    /// The item that a hero uses up by it.
    #[inline]
    pub fn consumes(self, game: &GameData) -> Option<Id<Item>> {
        match self {
            Self::Skill(skill) => game.skills[skill].item,
            Self::Item(item) => game.items[item].consumed.then_some(item),
        }
    }
}

/// What a fighter is to do. A `target` is given for what is aimed at one fighter or one group.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Order {
    pub act: Act,
    pub target: Option<FighterId>,
}

/// One decision in a battle.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum BattleCommand {
    /// For the hero who is asked.
    Order(Order),
    /// Takes back the last order, and asks that hero again.
    Undo,
    /// Gives every order that is still wanted this round.
    Auto(Tactic),
    /// Gives the heroes who are still to be asked their orders of the last round. One whose order
    /// can no longer be followed attacks.
    Repeat,
    /// If it fails, the party loses the round.
    Flee,
}

impl Battle {
    /// The hero whose order is wanted.
    #[inline]
    pub fn asked(&self) -> Option<FighterId> {
        self.next_undecided().map(|at| self.plans[at].fighter)
    }

    #[inline]
    pub(super) fn next_undecided(&self) -> Option<usize> {
        matches!(self.phase, Phase::Orders).then_some(())?;
        self.plans.iter().position(|plan| matches!(plan.intent, Intent::Undecided))
    }

    /// The orders that the player has given so far this round.
    pub fn orders(&self) -> impl Iterator<Item = (FighterId, Order)> + '_ {
        given(&self.plans)
    }

    /// The skills that a hero can be told to use, apart from attacking and guarding.
    pub fn skills(&self, view: View, hero: FighterId) -> Vec<Id<Skill>> {
        let member = self.fighter(hero).member().map(|member| view.party.member(member));
        member.map_or_else(Vec::new, |member| member.skills_as(view.game, self.body(hero)))
    }

    /// How many of an item are in the bag and not promised to an order of this round.
    pub fn unclaimed(&self, view: View, item: Id<Item>) -> u32 {
        let claims = |plan: &&Plan| match plan.intent {
            Intent::Act(order) => order.act.consumes(view.game) == Some(item),
            _ => false,
        };
        let heroes =
            self.plans[self.taken..].iter().filter(|plan| self.heroes.contains(plan.fighter));
        view.party.count(item).saturating_sub(heroes.filter(claims).count() as u32)
    }

    /// Why a hero could not be told to use something on anyone, for the row of a list.
    pub fn check_act(&self, view: View, hero: FighterId, act: Act) -> Result<(), Reason> {
        match act {
            Act::Skill(skill) => {
                let basic = skill == self.body(hero).attack_skill() || skill == Skill::GUARD;
                require(basic || self.skills(view, hero).contains(&skill), Reason::NotKnown)?;
            }
            Act::Item(item) => require(view.party.count(item) > 0, Reason::NoneLeft)?,
        }
        self.check_means(view.game, hero, act, |item| self.unclaimed(view, item))?;
        let target = act.action(view.game).target;
        require(!self.lacks_targets(hero, target), Reason::NoTarget)
    }

    /// Whether a fighter has what an act takes. `held` counts an item.
    #[inline(always)]
    pub(super) fn check_means(
        &self,
        game: &GameData,
        fighter: FighterId,
        act: Act,
        held: impl FnOnce(Id<Item>) -> u32,
    ) -> Result<(), Reason> {
        require(act.action(game).in_battle, Reason::NotHere)?;
        match act {
            Act::Skill(skill) => self.body(fighter).check_skill(game, skill, held),
            Act::Item(item) => require(held(item) > 0, Reason::NoneLeft),
        }
    }

    fn check_order(&self, view: View, hero: FighterId, order: Order) -> Result<(), Reason> {
        match self.check_act(view, hero, order.act) {
            // A chosen target has a more exact reason.
            Err(Reason::NoTarget) if order.target.is_some() => {}
            checked => checked?,
        }
        let aim = order.act.action(view.game).target;
        match order.target {
            None => require(!aim.is_chosen(), Reason::BadTarget),
            Some(target) => {
                require(
                    aim.is_chosen() && self.side_for(hero, aim).contains(target),
                    Reason::BadTarget,
                )?;
                super::check_life(aim, self.body(target).fallen)
            }
        }
    }

    /// Why a command would be refused, if it would.
    #[inline]
    pub fn check(&self, view: View, command: &BattleCommand) -> Result<(), Reason> {
        let hero = self.asked().ok_or(Reason::NotNow)?;
        match *command {
            BattleCommand::Order(order) => self.check_order(view, hero, order),
            BattleCommand::Undo => require(self.orders().next().is_some(), Reason::NothingToUndo),
            BattleCommand::Auto(_) => Ok(()),
            BattleCommand::Repeat => {
                require(given(&self.last_plans).next().is_some(), Reason::NothingToRepeat)
            }
            BattleCommand::Flee => {
                let allowed = self.terms.can_flee && view.game.troops[self.troop].can_flee;
                require(allowed, Reason::CannotFlee)
            }
        }
    }

    /// Every command that a screen could list for the hero who is asked.
    pub fn options(&self, view: View) -> Vec<Offer<BattleCommand>> {
        let Some(hero) = self.asked() else { return Vec::new() };
        let basics = [self.body(hero).attack_skill(), Skill::GUARD];
        let mut skills = self.skills(view, hero);
        skills.retain(|skill| !basics.contains(skill));
        let items = view.party.bag().items().iter().map(|&(item, _)| Act::Item(item));
        let mut commands = Vec::new();
        for act in basics.into_iter().chain(skills).map(Act::Skill).chain(items) {
            let action = act.action(view.game);
            let order = |target| BattleCommand::Order(Order { act, target });
            if action.target.is_chosen() && action.in_battle {
                commands.extend(self.choices(hero, action.target).map(Some).map(order));
            } else {
                commands.push(order(None));
            }
        }
        commands.extend([BattleCommand::Undo, BattleCommand::Repeat, BattleCommand::Flee]);
        commands.push(BattleCommand::Auto(Tactic::Auto));
        let offer = |command| Offer::checked(command, |command| self.check(view, command));
        commands.into_iter().map(offer).collect()
    }

    /// Takes a command. A refused one changes nothing. [`Battle::step`] plays the round.
    pub fn apply(&mut self, cx: &mut Context, command: BattleCommand) -> Result<(), Reason> {
        self.check(cx.view(), &command)?;
        match command {
            BattleCommand::Order(order) => self.give_order(order),
            BattleCommand::Undo => {
                let decided = |plan: &&mut Plan| plan.is_asked && plan.intent != Intent::Undecided;
                if let Some(plan) = self.plans.iter_mut().rfind(decided) {
                    plan.intent = Intent::Undecided;
                }
            }
            BattleCommand::Auto(tactic) => self.decide_all(cx, tactic),
            BattleCommand::Repeat => self.repeat(cx),
            BattleCommand::Flee => self.flee(cx),
        }
        Ok(())
    }

    fn give_order(&mut self, order: Order) {
        if let Some(at) = self.next_undecided() {
            self.plans[at].intent = Intent::Act(order);
        }
    }

    fn repeat(&mut self, cx: &mut Context) {
        while let Some(at) = self.next_undecided() {
            let hero = self.plans[at].fighter;
            let nth = self.plans[..at].iter().filter(|plan| plan.fighter == hero).count();
            let last = given(&self.last_plans).filter(|&(fighter, _)| fighter == hero).nth(nth);
            let attack = Order { act: Act::Skill(self.body(hero).attack_skill()), target: None };
            let mut orders = last.map(|(_, order)| order).into_iter().chain([attack]);
            let usable = orders.find(|order| self.check_act(cx.view(), hero, order.act).is_ok());
            self.plans[at].intent = Intent::Act(match usable {
                Some(order) => self.aim_again(cx.game, hero, order),
                None => Order { act: Act::GUARD, target: None },
            });
        }
    }

    /// The chance in percent that fleeing now would work.
    pub fn flee_chance(&self, view: View) -> i32 {
        if self.round <= 1 && self.opening == Opening::FirstStrike {
            return 100;
        }
        yusha_data::formula::round(self.compare_sides(view, &view.game.battle.escape)).clamp(0, 100)
    }

    fn flee(&mut self, cx: &mut Context) {
        let chance = self.flee_chance(cx.view());
        if cx.rng.chance(Roll::Escape, chance.into()) {
            return self.end(cx, Outcome::Fled);
        }
        self.flee_attempts += 1;
        self.heroes.for_each(|hero| self.cancel_plans(hero));
        cx.tell(BattleEvent::FleeFailed);
    }
}

fn given(plans: &[Plan]) -> impl Iterator<Item = (FighterId, Order)> + '_ {
    plans.iter().filter_map(|plan| match plan.intent {
        Intent::Act(order) if plan.is_asked => Some((plan.fighter, order)),
        _ => None,
    })
}
