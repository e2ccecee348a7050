//! How a battle ends, and what the party takes away from it.

use yusha_data::battle::Enemy;
use yusha_data::formula::round;
use yusha_data::party::{Ability, Percent, Rate};
use yusha_data::{Id, limits};

use super::{Battle, BattleEvent, Context, Outcome, Phase};
use crate::Roll;
use crate::party::Party;

impl Battle {
    /// The outcome, if one side is gone. When both fall together, the battle is lost.
    #[inline]
    pub(super) fn verdict(&self) -> Option<Outcome> {
        if (self.heroes & self.standing).is_empty() {
            Some(if (self.heroes & self.fled).is_empty() { Outcome::Lost } else { Outcome::Fled })
        } else {
            (self.enemies & self.standing).is_empty().then_some(Outcome::Won)
        }
    }

    /// Ends the battle, unless it is over. Only the fallen give rewards, and only for a win.
    pub fn end(&mut self, cx: &mut Context, outcome: Outcome) {
        if self.outcome().is_some() {
            return;
        }
        self.phase = Phase::Over(outcome);
        cx.tell(BattleEvent::Ended(outcome));
        if self.terms.practice {
            self.put_back(cx.party);
            return;
        }
        self.write_back(cx.party);
        for member in
            self.heroes.filter_map(|hero| self.fighter(hero).member()).chain(cx.party.order.clone())
        {
            let body = cx.party.body_mut(member);
            body.leave_battle(cx.game);
            if outcome == Outcome::Lost && self.terms.can_lose {
                body.revive(Percent::NONE, &mut drop);
            }
        }
        let met = (self.enemies & (self.present | self.fled))
            .filter_map(|id| Some((self.fighter(id).enemy()?, self.body(id).fallen)));
        let met: Vec<_> = self.replaced.iter().copied().chain(met).collect();
        for &(enemy, defeated) in &met {
            let count = cx.party.bestiary.entry(enemy).or_default();
            *count = count.saturating_add(defeated.into());
        }
        if outcome == Outcome::Won {
            let defeated: Vec<_> = met.iter().filter(|met| met.1).map(|met| met.0).collect();
            reward(cx, &defeated);
        }
    }

    /// Copies the heroes who fought into the party, as they are now.
    pub(super) fn write_back(&self, party: &mut Party) {
        for hero in self.heroes & (self.present | self.fled) {
            if let Some(member) = self.fighter(hero).member() {
                party.body_mut(member).clone_from(self.body(hero));
            }
        }
    }

    /// Puts the party back as it was before the battle, in a game that retries lost ones.
    pub fn put_back(&mut self, party: &mut Party) {
        if let Some(before) = self.party_before.take() {
            *party = *before;
        }
    }

    /// The party, for changing. A practice battle keeps a copy only once it comes to that.
    pub(super) fn touch_party<'a>(&mut self, cx: &'a mut Context) -> &'a mut Party {
        if self.terms.practice && self.party_before.is_none() && self.outcome().is_none() {
            self.party_before = Some(Box::new(cx.party.clone()));
        }
        cx.party
    }
}

fn reward(cx: &mut Context, defeated: &[Id<Enemy>]) {
    let game = cx.game;
    let enemies = || defeated.iter().map(|&enemy| &game.enemies[enemy]);
    let total = |amount: fn(&Enemy) -> i32| {
        enemies().map(amount).fold(0, i32::saturating_add).min(limits::AMOUNT)
    };
    let bonus = |ability| if cx.party.has_ability(game, ability) { 2 } else { 1 };
    let (gold_bonus, drop_bonus) = (bonus(Ability::DoubleGold), bonus(Ability::DoubleDrops));

    let experience = total(|enemy| enemy.experience);
    if experience > 0 {
        cx.tell(BattleEvent::Experience(experience));
    }
    let gold = cx.party.change_gold(game, i64::from(total(|enemy| enemy.gold) * gold_bonus));
    if gold > 0 {
        cx.tell(BattleEvent::Gold(gold));
    }
    for loot in enemies().flat_map(|enemy| &enemy.drops) {
        if cx.rng.chance(Roll::Drop, loot.chance.points() * f64::from(drop_bonus)) {
            let kept = cx.party.give(game, loot.item, 1) == 1;
            cx.tell(BattleEvent::Loot { item: loot.item, kept });
        }
    }
    let mut growth = Vec::new();
    for (place, member) in cx.party.order.clone().into_iter().enumerate() {
        let body = &cx.party.member(member).body;
        let mut share = body.sheet.rate(Rate::Experience);
        if body.fallen {
            share = share.times(game.battle.fallen_experience);
        }
        if place >= game.party.fighters {
            share = share.times(game.battle.reserve_experience);
        }
        cx.party.gain_experience(
            game,
            member,
            round(share.of(experience.into())).max(0),
            &mut growth,
        );
    }
    for event in growth {
        cx.tell(BattleEvent::Party(event));
    }
}
