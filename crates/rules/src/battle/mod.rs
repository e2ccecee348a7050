//! A battle. [`Battle::apply`] takes the player's orders and [`Battle::step`] plays them out.

mod auto;
mod blow;
mod command;
mod damage;
mod edit;
mod effects;
mod ending;
mod enemy;
mod event;
mod field;
mod fighter;
mod perform;
mod round;
mod setup;
mod target;

pub use command::{Act, BattleCommand, Order};
pub use event::{BattleEvent, Opening, Outcome};
pub(crate) use field::use_in_field;
pub use fighter::{FIGHTERS, Fighter, FighterId, Fighters, Origin, TurnOrder};
use round::Plan;
use serde::Serialize;
pub use setup::Terms;
pub(crate) use target::check_life;
pub use yusha_data::battle::Tactic;
use yusha_data::battle::{Enemy, Troop};
use yusha_data::party::Restriction;
use yusha_data::script::Moment;
use yusha_data::{GameData, Id};

use crate::party::{Body, Change, Facts, FieldEffect, Party, View};
use crate::{Event, Rng};

/// What a battle works with, and where it reports.
pub struct Context<'a> {
    pub game: &'a GameData,
    pub party: &'a mut Party,
    pub facts: &'a dyn Facts,
    pub rng: &'a mut Rng,
    pub events: &'a mut Vec<Event>,
}

/// Unlike `push`, this makes room first, and so writes the event straight to its place.
#[inline(always)]
fn report(events: &mut Vec<Event>, event: BattleEvent) {
    events.extend(std::iter::once(event).map(Event::Battle));
}

impl Context<'_> {
    #[inline(always)]
    fn tell(&mut self, event: BattleEvent) {
        report(self.events, event);
    }

    /// The part that questions need.
    #[inline]
    pub fn view(&self) -> View<'_> {
        View { game: self.game, party: self.party, facts: self.facts }
    }
}

/// What a battle needs after a step.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Step {
    /// Another step.
    Busy,
    /// Another step, once the troop's scripts for this moment have run.
    Moment(Moment),
    /// A [`BattleCommand`] for the hero who is [asked](Battle::asked).
    Orders,
    /// For the world to run a script or start a field effect, and then step again.
    Effect(FieldEffect),
    Over(Outcome),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
enum Phase {
    Opening,
    BetweenRounds,
    Planning,
    Orders,
    Acting,
    Over(Outcome),
}

/// A battle in progress. It fights with copies of the heroes, and writes back when it ends.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct Battle {
    troop: Id<Troop>,
    terms: Terms,
    /// TP is left alone in practice, where nobody sees it, unless it can change an outcome.
    #[serde(skip)]
    counts_tp: bool,
    opening: Opening,
    phase: Phase,
    round: u16,
    fighters: Vec<Fighter>,
    /// Sides, whether present or not.
    heroes: Fighters,
    enemies: Fighters,
    /// Those who are neither hidden nor gone, and those of them who have not fallen.
    present: Fighters,
    standing: Fighters,
    /// Those who ran away by a skill or an item.
    fled: Fighters,
    /// This round's actions, of which `taken` are over, and the last round's.
    plans: Vec<Plan>,
    taken: usize,
    last_plans: Vec<Plan>,
    /// Whether something that speed may follow from has changed since the plans were sorted.
    order_is_stale: bool,
    /// Enemies who have fallen and have yet to make their dying move, and moves made this round.
    dying: Fighters,
    dying_moves: u16,
    effects: Vec<FieldEffect>,

    flee_attempts: u16,
    /// Enemies whose places were taken over, and whether each was defeated.
    replaced: Vec<(Id<Enemy>, bool)>,
    /// The party as it was, if it may have to be put back.
    party_before: Option<Box<Party>>,
}

impl Battle {
    /// Resolves one action, or one boundary of a round.
    #[inline]
    pub fn step(&mut self, cx: &mut Context) -> Step {
        if let Phase::Over(outcome) = self.phase {
            return Step::Over(outcome);
        }
        if let Some(enemy) = self.dying.next() {
            self.make_dying_move(cx, enemy);
            return Step::Busy;
        }
        if !self.effects.is_empty() {
            return Step::Effect(self.effects.remove(0));
        }
        if let Some(outcome) = self.verdict() {
            self.end(cx, outcome);
            return Step::Over(outcome);
        }

        match self.phase {
            Phase::Opening => {
                self.phase = Phase::BetweenRounds;
                return Step::Moment(Moment::Start);
            }
            Phase::BetweenRounds if self.round >= cx.game.battle.round_limit => {
                self.end(cx, Outcome::Undecided);
            }
            Phase::BetweenRounds => {
                (self.phase, self.round) = (Phase::Planning, self.round + 1);
                return Step::Moment(Moment::Round);
            }
            Phase::Planning => self.plan_round(cx),
            Phase::Orders if self.asked().is_some() => return Step::Orders,
            Phase::Orders => {
                self.begin_round(cx);
                return Step::Moment(Moment::Orders);
            }
            Phase::Acting if self.taken == self.plans.len() => {
                self.end_round(cx);
                return Step::Moment(Moment::RoundEnd);
            }
            Phase::Acting => {
                if self.take_turn(cx) {
                    return Step::Moment(Moment::Action);
                }
            }
            Phase::Over(_) => {}
        }
        Step::Busy
    }

    /// Steps past every moment until orders or an effect are needed, or the battle is over.
    pub fn run(&mut self, cx: &mut Context) -> Step {
        loop {
            match self.step(cx) {
                Step::Busy | Step::Moment(_) => {}
                needed => return needed,
            }
        }
    }

    pub fn troop(&self) -> Id<Troop> {
        self.troop
    }

    pub fn terms(&self) -> Terms {
        self.terms
    }

    /// The round being planned or fought, from 1; 0 as the battle opens.
    pub fn round(&self) -> u16 {
        self.round
    }

    pub fn outcome(&self) -> Option<Outcome> {
        match self.phase {
            Phase::Over(outcome) => Some(outcome),
            _ => None,
        }
    }

    #[inline]
    pub fn fighter(&self, fighter: FighterId) -> &Fighter {
        &self.fighters[fighter.index()]
    }

    /// The heroes who are present, fallen or not.
    #[inline]
    pub fn heroes(&self) -> Fighters {
        self.heroes & self.present
    }

    /// The enemies who are present, fallen or not.
    #[inline]
    pub fn enemies(&self) -> Fighters {
        self.enemies & self.present
    }

    /// The enemies who have yet to appear.
    pub fn hidden(&self) -> Fighters {
        self.enemies.without(self.present | self.fled)
    }

    /// Those of both sides who are present and have not fallen.
    #[inline]
    pub fn standing(&self) -> Fighters {
        self.standing
    }

    /// The fighter who came from somewhere, such as the second member of the troop.
    pub fn find(&self, origin: Origin) -> Option<FighterId> {
        (self.heroes | self.enemies).find(|&fighter| self.fighter(fighter).origin == origin)
    }

    #[inline]
    fn body(&self, fighter: FighterId) -> &Body {
        &self.fighters[fighter.index()].body
    }

    /// Those present on a fighter's side, itself included.
    #[inline]
    fn allies(&self, fighter: FighterId) -> Fighters {
        if self.heroes.contains(fighter) { self.heroes() } else { self.enemies() }
    }

    #[inline]
    fn foes(&self, fighter: FighterId) -> Fighters {
        self.present.without(self.allies(fighter))
    }

    /// Changes a fighter's body, reports the changes, and deals with what follows from them.
    #[inline(always)]
    fn alter(
        &mut self,
        cx: &mut Context,
        fighter: FighterId,
        change: impl FnOnce(&mut Body, &mut Log),
    ) {
        let body = &mut self.fighters[fighter.index()].body;
        let before = (body.fallen, body.restriction);
        let mut log = Log { fighter, events: cx.events, reshaped: false };
        change(body, &mut log);
        self.order_is_stale |= log.reshaped;
        if (body.fallen, body.restriction) != before {
            self.settle(cx.game, fighter, before);
        }
    }

    /// Deals with a fighter who has just fallen, risen or lost control.
    fn settle(
        &mut self,
        game: &GameData,
        id: FighterId,
        (was_fallen, restriction): (bool, Restriction),
    ) {
        let fighter = self.fighter(id);
        let fell = fighter.body.fallen && !was_fallen;
        let free = |restriction| restriction == Restriction::None;
        let lost_control = free(restriction) && !free(fighter.body.restriction);
        let last_word = fighter.enemy().and_then(|enemy| game.enemies[enemy].dying_move);
        let dying = fell && last_word.is_some_and(|skill| !fighter.spent.contains(&skill));
        self.standing.set(id, self.present.contains(id) && !self.body(id).fallen);
        self.dying.set(id, dying);
        if fell || lost_control {
            self.cancel_plans(id);
        }
    }
}

/// Reports the changes of one fighter as events.
struct Log<'a> {
    fighter: FighterId,
    events: &'a mut Vec<Event>,
    /// Whether anything but a gauge or standing changed.
    reshaped: bool,
}

impl crate::party::Witness for Log<'_> {
    #[inline(always)]
    fn note(&mut self, change: Change) {
        self.reshaped |= !matches!(change, Change::Gauge { .. } | Change::Fell);
        report(self.events, BattleEvent::Changed { fighter: self.fighter, change });
    }
}
