//! How enemies choose their moves.

use yusha_data::battle::{Aim, Condition, Enemy, Move, Test};
use yusha_data::party::Gauge;
use yusha_data::{Id, limits};

use super::{Act, Battle, Context, FighterId, Order};
use crate::Roll;

/// Dying moves in one round. Enemies that call and fell each other could otherwise go on for ever.
const DYING_MOVES: u16 = 4 * limits::ENEMIES_IN_BATTLE as u16;

impl Battle {
    /// What an enemy will do with one action, if anything.
    pub(super) fn choose_move(
        &mut self,
        cx: &mut Context,
        fighter: FighterId,
        enemy: Id<Enemy>,
    ) -> Option<Order> {
        let game = cx.game;
        let Some(chosen) = self.draw_move(cx, fighter, &game.enemies[enemy].moves) else {
            let act = Act::Skill(self.body(fighter).attack_skill());
            let attacks = game.battle.attack_when_stuck
                && self.check_means(game, fighter, act, |_| 0).is_ok();
            return attacks.then_some(Order { act, target: None });
        };
        if chosen.once {
            self.fighters[fighter.index()].spent.push(chosen.skill);
        }
        let share = |&fighter: &FighterId| self.body(fighter).share(Gauge::Hp);
        let target = match chosen.aim {
            Aim::Random => None,
            Aim::Weakest => (self.candidates(fighter, game.skills[chosen.skill].action.target))
                .min_by(|one, other| share(one).total_cmp(&share(other))),
        };
        Some(Order { act: Act::Skill(chosen.skill), target })
    }

    #[inline]
    fn draw_move<'a>(
        &self,
        cx: &mut Context,
        fighter: FighterId,
        moves: &'a [Move],
    ) -> Option<&'a Move> {
        if let [only] = moves {
            return self.may_make(cx, fighter, only).then_some(only);
        }
        let mut is_open = [false; limits::MOVES];
        let (mut best, mut certain) = (0, None);
        for (open, option) in is_open.iter_mut().zip(moves) {
            *open = self.may_make(cx, fighter, option);
            if *open {
                best = best.max(option.weight);
                certain = certain.or(option.always.then_some(option));
            }
        }
        let line =
            cx.game.battle.weight_window.map_or(0, |window| i64::from(best) - i64::from(window));
        let open = moves.iter().zip(&is_open).filter(|&(_, &open)| open);
        let weighted =
            open.map(|(option, _)| (option, (i64::from(option.weight) - line).max(0) as u32));
        certain.or_else(|| cx.rng.weighted(Roll::Move, weighted))
    }

    #[inline(always)]
    fn may_make(&self, cx: &mut Context, fighter: FighterId, option: &Move) -> bool {
        self.check_means(cx.game, fighter, Act::Skill(option.skill), |_| 0).is_ok()
            && !(option.once && self.fighter(fighter).spent.contains(&option.skill))
            && self.holds(cx, &option.condition, fighter)
    }

    #[inline]
    fn holds(&self, cx: &mut Context, condition: &Condition, subject: FighterId) -> bool {
        let body = self.body(subject);
        condition.0.iter().all(|test| match *test {
            Test::Round { first, every: 0 } => self.round == first,
            Test::Round { first, every } => {
                self.round >= first && (self.round - first).is_multiple_of(every)
            }
            Test::AtMost(gauge, share) => {
                f64::from(body.gauge(gauge)) <= share.of(body.maximum(gauge).into())
            }
            Test::AtLeast(gauge, share) => {
                f64::from(body.gauge(gauge)) >= share.of(body.maximum(gauge).max(1).into())
            }
            Test::State(state, wanted) => body.has_state(state) == wanted,
            Test::Flag(flag, wanted) => cx.facts.flag(flag) == wanted,
            Test::Formula(ref formula) => {
                self.clash(subject, subject).roll(cx, formula, 0.0) != 0.0
            }
        })
    }

    /// A dying move costs nothing and is made once. With nobody to aim at, it is skipped.
    pub(super) fn make_dying_move(&mut self, cx: &mut Context, fighter: FighterId) {
        let enemy = self.fighter(fighter).enemy();
        let Some(skill) = enemy.and_then(|enemy| cx.game.enemies[enemy].dying_move) else { return };
        self.fighters[fighter.index()].spent.push(skill);
        if self.dying_moves < DYING_MOVES {
            self.dying_moves += 1;
            self.perform(cx, fighter, Order { act: Act::Skill(skill), target: None }, false).ok();
        }
    }
}
