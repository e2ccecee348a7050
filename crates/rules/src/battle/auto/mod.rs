//! Orders that nobody has to give. They go by what a player could know, never by future rolls.

mod offence;
mod support;

use std::borrow::Cow;

use yusha_data::Id;
use yusha_data::battle::Tactic;
use yusha_data::party::Skill;

use super::round::Intent;
use super::{Act, Battle, Context, FIGHTERS, FighterId, Fighters, Order};
use crate::Roll;
use crate::party::View;

/// How things will stand once the orders given so far are carried out.
#[derive(Default)]
struct Forecast {
    hp: [f64; FIGHTERS],
    /// What two strikes would deal to each foe: the best so far, and the one being weighed.
    dealt: [[f64; FIGHTERS]; 2],
    /// The heroes who need healing, reviving or curing, and whom nobody has seen to yet.
    needy: Fighters,
    /// Those whom someone is about to revive or cure.
    tended: Fighters,
    /// Whether someone is about to spend a turn on a buff, a debuff or a state.
    has_setup: bool,
}

impl Forecast {
    #[inline(always)]
    fn begin(&mut self, battle: &Battle, tactic: Tactic) {
        let each = self.hp.iter_mut().zip(&battle.fighters);
        each.for_each(|(hp, fighter)| *hp = fighter.body.hp().into());
        self.find_needy(battle, tactic == Tactic::Careful);
    }
}

/// One hero thinking.
struct Mind<'a> {
    battle: &'a Battle,
    view: View<'a>,
    hero: FighterId,
    careful: bool,
    skills: &'a [Id<Skill>],
}

impl Battle {
    /// Decides every order that is still wanted.
    pub(super) fn decide_all(&mut self, cx: &mut Context, tactic: Tactic) {
        let mut forecast = Forecast::default();
        forecast.begin(self, tactic);
        for at in 0..self.plans.len() {
            if matches!(self.plans[at].intent, Intent::Undecided) {
                self.plans[at].intent =
                    self.decide(cx, self.plans[at].fighter, tactic, &mut forecast);
            }
        }
    }

    /// Decides one action of a hero who takes no orders.
    pub(super) fn decide_alone(&self, cx: &mut Context, hero: FighterId, tactic: Tactic) -> Intent {
        let mut forecast = Forecast::default();
        forecast.begin(self, tactic);
        self.decide(cx, hero, tactic, &mut forecast)
    }

    #[inline(always)]
    fn decide(
        &self,
        cx: &mut Context,
        hero: FighterId,
        tactic: Tactic,
        forecast: &mut Forecast,
    ) -> Intent {
        let attack = Act::Skill(self.body(hero).attack_skill());
        if tactic == Tactic::Attack {
            let mut foes = self.foes(hero) & self.standing;
            let target = foes.nth(cx.rng.below(Roll::Target, foes.len() as u32) as usize);
            return Intent::Act(Order { act: attack, target });
        }
        let view = cx.view();
        let skills = self.known_skills(view, hero);
        let mind =
            Mind { battle: self, view, hero, careful: tactic == Tactic::Careful, skills: &skills };
        let fallback = || {
            let act = if mind.can(attack) { attack } else { Act::GUARD };
            self.aim_again(view.game, hero, Order { act, target: None })
        };
        Intent::Act(
            mind.support(forecast).or_else(|| mind.offence(forecast)).unwrap_or_else(fallback),
        )
    }

    /// [`Battle::skills`], without building a list when it is just what the hero has learned.
    #[inline]
    fn known_skills<'a>(&self, view: View<'a>, hero: FighterId) -> Cow<'a, [Id<Skill>]> {
        match self.fighter(hero).member() {
            Some(member) if !self.body(hero).sheet.has_added_skills => {
                Cow::Borrowed(&view.party.member(member).learned)
            }
            _ => Cow::Owned(self.skills(view, hero)),
        }
    }
}

impl Mind<'_> {
    #[inline(always)]
    fn can(&self, act: Act) -> bool {
        let held = |item| self.battle.unclaimed(self.view, item);
        self.battle.check_means(self.view.game, self.hero, act, held).is_ok()
            && (self.careful || act.consumes(self.view.game).is_none())
    }

    /// The hero's skills and, for a careful one, the bag's items.
    fn acts(&self) -> impl Iterator<Item = Act> {
        let items = if self.careful { self.view.party.bag().items() } else { &[] };
        let skills = self.skills.iter().map(|&skill| Act::Skill(skill));
        skills.chain(items.iter().map(|&(item, _)| Act::Item(item)))
    }

    #[inline]
    fn mp_cost(&self, act: Act) -> i32 {
        match act {
            Act::Skill(skill) => self.battle.body(self.hero).mp_cost(&self.view.game.skills[skill]),
            Act::Item(_) => 0,
        }
    }

    /// What an act's worth is divided by, for being dear: 1 if it is free.
    #[inline]
    fn dearness(&self, act: Act) -> f64 {
        let cost = self.mp_cost(act);
        let mp = if cost > 0 {
            f64::from(cost) / f64::from(self.battle.body(self.hero).mp())
        } else {
            0.0
        };
        let item = if self.careful && act.consumes(self.view.game).is_some() { 0.6 } else { 0.0 };
        1.0 + mp * if self.careful { 2.0 } else { 0.5 } + item
    }

    fn order(&self, act: Act, target: FighterId) -> Order {
        Order { act, target: act.action(self.view.game).target.is_chosen().then_some(target) }
    }
}
