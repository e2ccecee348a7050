//! A round: everyone plans, acts in order of speed, and then time passes.

use serde::Serialize;

use yusha_data::party::{Ability, Restriction};
use yusha_data::{GameData, limits};

use super::{
    Act, Battle, BattleEvent, Context, FighterId, Opening, Order, Phase, Tactic, TurnOrder,
};
use crate::Roll;
use crate::party::{Dice, View};

/// One action of one fighter in a round.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
pub(super) struct Plan {
    pub fighter: FighterId,
    pub intent: Intent,
    /// Whether the player decides it.
    pub is_asked: bool,
    /// The luck of its place in the order, kept so that a change of speed does not roll again.
    dice: Dice,
    /// The lowest goes first.
    rank: i64,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
pub(super) enum Intent {
    Undecided,
    Act(Order),
    /// It cannot act, or has no move.
    Idle,
    /// It has lost its turn, to a fall, a failed escape or being caught off guard.
    Cancelled,
}

/// Paces are whole numbers, and this many of them make one point of speed.
const PACES_PER_POINT: f64 = 256.0;

impl Battle {
    /// Gives everyone their actions, and decides all but the player's.
    pub(super) fn plan_round(&mut self, cx: &mut Context) {
        std::mem::swap(&mut self.plans, &mut self.last_plans);
        self.plans.clear();
        (self.phase, self.taken, self.dying_moves) = (Phase::Orders, 0, 0);

        let off_guard = match (self.round, self.opening) {
            (1, Opening::FirstStrike) => self.enemies,
            (1, Opening::Ambush) => self.heroes,
            _ => Default::default(),
        };
        for fighter in self.standing {
            if off_guard.contains(fighter) {
                self.plan(fighter, Intent::Cancelled);
            } else if !self.body(fighter).can_act() {
                self.plan(fighter, Intent::Idle);
            } else {
                for _ in 0..self.roll_actions(cx, fighter) {
                    let intent = self.intend(cx, fighter);
                    self.plan(fighter, intent);
                }
            }
        }
    }

    #[inline]
    fn plan(&mut self, fighter: FighterId, intent: Intent) {
        let is_asked = intent == Intent::Undecided;
        self.plans.push(Plan { fighter, intent, is_asked, dice: Dice::MIDDLE, rank: 0 });
    }

    #[inline]
    fn roll_actions(&self, cx: &mut Context, fighter: FighterId) -> usize {
        let body = self.body(fighter);
        if !body.sheet.has_extra_actions {
            return 1;
        }
        let chances = body.traits(cx.game).flat_map(|traits| &traits.extra_actions);
        let extra = chances.filter(|chance| cx.rng.chance(Roll::ExtraAction, chance.points()));
        1 + extra.take(limits::ACTIONS - 1).count()
    }

    #[inline]
    fn intend(&mut self, cx: &mut Context, fighter: FighterId) -> Intent {
        let body = self.body(fighter);
        if let Some(enemy) = self.fighter(fighter).enemy() {
            self.choose_move(cx, fighter, enemy).map_or(Intent::Idle, Intent::Act)
        } else if body.restriction != Restriction::None {
            Intent::Act(Order { act: Act::Skill(body.attack_skill()), target: None })
        } else if body.sheet.has(Ability::AutoBattle) {
            self.decide_alone(cx, fighter, Tactic::Auto)
        } else {
            Intent::Undecided
        }
    }

    /// Rolls the order and starts the actions.
    pub(super) fn begin_round(&mut self, cx: &mut Context) {
        if cx.game.battle.order.is_random() {
            for plan in self.plans.iter_mut().filter(|plan| matches!(plan.intent, Intent::Act(_))) {
                plan.dice = Dice(cx.rng.draw(Roll::Order));
            }
        }
        self.phase = Phase::Acting;
        self.sort_plans(cx.view(), 0);
        cx.tell(BattleEvent::RoundBegan(self.round));
        if !self.terms.practice {
            cx.tell(BattleEvent::Order(self.still_to_act()));
        }
    }

    /// Sorts the plans from `from` on. A fighter's actions stay together, at the pace of the
    /// slowest; those who cannot act come first; ties go to heroes, then to the earlier place.
    fn sort_plans(&mut self, view: View, from: usize) {
        let mut plans = std::mem::take(&mut self.plans);
        let (mut last, mut acts_twice) = (None, false);
        for plan in &mut plans[from..] {
            let place =
                i64::from(self.enemies.contains(plan.fighter)) << 8 | i64::from(plan.fighter.0);
            plan.rank = place - (i64::from(self.pace(&view, plan)) << 16);
            acts_twice |= last.replace(plan.fighter) == Some(plan.fighter);
        }
        if acts_twice {
            for own in plans[from..].chunk_by_mut(|one, next| one.fighter == next.fighter) {
                let slowest = own.iter().fold(i64::MIN, |slowest, plan| slowest.max(plan.rank));
                own.iter_mut().for_each(|plan| plan.rank = slowest);
            }
        }
        plans[from..].sort_by_key(|plan| plan.rank);
        self.plans = plans;
        self.order_is_stale = false;
    }

    #[inline]
    fn pace(&self, view: &View, plan: &Plan) -> i32 {
        let priority = match plan.intent {
            Intent::Act(order) => self.priority(view.game, plan.fighter, order.act),
            Intent::Undecided => 0,
            Intent::Idle | Intent::Cancelled => return i32::MAX,
        };
        let formula = &view.game.battle.order;
        let speed = self.clash(plan.fighter, plan.fighter).plain_formula(view, formula, plan.dice);
        ((speed + f64::from(priority)) * PACES_PER_POINT) as i32
    }

    #[inline]
    fn priority(&self, game: &GameData, fighter: FighterId, act: Act) -> i32 {
        let body = self.body(fighter);
        let own =
            if act == Act::Skill(body.attack_skill()) { body.sheet.attack_priority } else { 0 };
        act.action(game).priority.saturating_add(own)
    }

    /// Plays the next plan, and gives whether an action was tried.
    #[inline(always)]
    pub(super) fn take_turn(&mut self, cx: &mut Context) -> bool {
        if self.order_is_stale && !cx.game.battle.fixed_order {
            self.reorder(cx);
        }
        let Plan { fighter, intent, .. } = self.plans[self.taken];
        self.taken += 1;
        if !self.standing.contains(fighter) {
            return false;
        }
        let is_last = self.plans.get(self.taken).is_none_or(|next| next.fighter != fighter);
        let body = self.body(fighter);
        match intent {
            Intent::Act(order) if body.can_act() => self.act(cx, fighter, order),
            Intent::Cancelled if body.can_act() => {}
            _ if is_last => {
                let state = self.restraint(cx.game, fighter).filter(|_| !body.can_act());
                cx.tell(BattleEvent::Idled { fighter, state });
            }
            _ => {}
        }
        if is_last && self.body(fighter).has_timers() {
            let game = cx.game;
            self.alter(cx, fighter, |body, log| body.end_turn(game, log));
        }
        matches!(intent, Intent::Act(_))
    }

    /// Sorts those who have not begun their turn by their speed as it is now.
    #[cold]
    fn reorder(&mut self, cx: &mut Context) {
        let acting = self.plans[..self.taken].last().map(|plan| plan.fighter);
        let begun = self.plans[self.taken..].iter().take_while(|plan| Some(plan.fighter) == acting);
        let before = self.still_to_act();
        self.sort_plans(cx.view(), self.taken + begun.count());
        if self.still_to_act() != before {
            cx.tell(BattleEvent::Order(self.still_to_act()));
        }
    }

    pub(super) fn end_round(&mut self, cx: &mut Context) {
        self.phase = Phase::BetweenRounds;
        cx.tell(BattleEvent::RoundEnded);
        let game = cx.game;
        for fighter in self.standing {
            if self.body(fighter).feels_time() {
                self.alter(cx, fighter, |body, log| body.end_round(game, log));
            }
        }
    }

    /// Takes away what a fighter has yet to do this round.
    pub(super) fn cancel_plans(&mut self, fighter: FighterId) {
        for plan in self.plans[self.taken..].iter_mut().filter(|plan| plan.fighter == fighter) {
            (plan.intent, plan.is_asked) = (Intent::Cancelled, false);
        }
    }

    #[inline]
    fn still_to_act(&self) -> TurnOrder {
        let live = |plan: &&Plan| matches!(plan.intent, Intent::Act(_));
        self.plans[self.taken..].iter().filter(live).map(|plan| plan.fighter).collect()
    }

    /// Who is still to act this round, first first. While orders are being given it is the likely
    /// order, from speeds and the orders so far, and gives away nothing that enemies plan.
    pub fn turn_order(&self, view: View) -> TurnOrder {
        if self.phase != Phase::Orders {
            return self.still_to_act();
        }
        let mut guess = self.clone();
        for plan in guess.plans.iter_mut().filter(|plan| !plan.is_asked) {
            if plan.intent != Intent::Cancelled && self.body(plan.fighter).can_act() {
                plan.intent = Intent::Undecided;
            }
        }
        guess.sort_plans(view, 0);
        let able = |plan: &&Plan| !matches!(plan.intent, Intent::Idle | Intent::Cancelled);
        guess.plans.iter().filter(able).map(|plan| plan.fighter).collect()
    }
}
