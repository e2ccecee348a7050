//! What each relevant op reads and writes.

use yusha_data::Pos;
use yusha_data::script::{
    Ask, Change, Expr, FieldOp, Ground, Heading, Move, Op, PartyOp, Query, Route, SceneOp, Slot,
    Who,
};
use yusha_rules::survey::{Part, Scope, Site, Steer};

use super::Watcher;
use crate::solve::model::situation::{Fork, Odds};
use crate::solve::model::{Doubt, Trust};
use crate::solve::relevance::{Measure, Nature, amount_added, leaves, operands, part_of};

impl Watcher<'_> {
    /// Stops at a fork, unless its way has been chosen. Gives the value to go on with.
    fn fork(&mut self, scope: Scope, fork: Fork) -> Result<Option<i32>, Steer> {
        let site = fork.site;
        let repeats =
            scope.parallel.is_some() || self.ledger.relevance.slice(site.script).is_automatic;
        if let Some((_, value)) = self.forced.take_if(|(forced, _)| *forced == site) {
            self.passed.extend((repeats && !self.passed.contains(&site)).then_some(site));
            return Ok(Some(value));
        }
        // A script that comes to a fork on every tick would never let the hero move.
        let polls = scope.parallel.is_some() && fork.odds != Odds::Dice;
        if !polls
            && !(self.passed.contains(&site) && (self.has_had_control || scope.parallel.is_some()))
        {
            self.halted.get_or_insert(fork);
            return Err(Steer::Halt);
        }
        let cause = match fork.odds {
            Odds::Buttons | Odds::Unconverted if polls => return Ok(None),
            Odds::Unknown(what) => Doubt::depends(what),
            _ => "this is decided anew on every tick".into(),
        };
        self.distrust(Trust::Blind, Some(Doubt::on(scope.game, site, cause)));
        Ok(None)
    }

    pub(super) fn follow(&mut self, site: Site, scope: Scope, op: &Op) -> Result<Steer, Steer> {
        let two_ways = |odds| Fork { site, low: 0, high: 1, odds };
        if let Op::JumpUnless(condition, to) = op {
            self.read_ground(scope, condition);
            let odds = match self.ledger.decide(scope, condition) {
                Ok(holds) => return Ok(Steer::Jump(if holds { site.op + 1 } else { *to })),
                Err(Nature::Unknown(what)) => Odds::Unknown(what),
                Err(_) => Odds::Buttons,
            };
            let way = self.fork(scope, two_ways(odds))?;
            return Ok(
                way.map_or(Steer::Run, |way| Steer::Jump(if way == 1 { site.op + 1 } else { *to }))
            );
        }
        if let Op::Party(PartyOp::Take(loot, Expr::Query(all))) = op
            && matches!(**all, Query::Gold | Query::Count(_))
            && Measure::of(site.script, operands(op)[0]) == Some(Measure::Part(part_of(*loot)))
        {
            self.ledger.overwrite(part_of(*loot));
            return Ok(Steer::Run);
        }
        for operand in operands(op) {
            self.read_ground(scope, operand);
            self.ledger.read(scope, operand);
        }
        let part = |slot| Measure::of_slot(site.script, slot).part();
        match op {
            Op::Roll { low, high, .. } => {
                let (low, high) = (scope.number(low), scope.number(high));
                let fork = Fork { site, low: low.min(high), high: low.max(high), odds: Odds::Dice };
                return Ok(self.fork(scope, fork)?.map_or(Steer::Run, Steer::Roll));
            }
            Op::Unconverted { .. } => {
                return Ok(self
                    .fork(scope, two_ways(Odds::Unconverted))?
                    .map_or(Steer::Run, Steer::Roll));
            }
            Op::Call { script, arguments, .. } => {
                let wanted = arguments.iter().zip(&self.ledger.relevance.slice(*script).locals);
                wanted
                    .filter(|it| *it.1)
                    .for_each(|(argument, _)| self.ledger.read(scope, argument));
            }
            Op::Set(slot, value) => match (part(*slot), amount_added(*slot, value)) {
                (Some(part), Some((sign, more))) if matches!(slot, Slot::Number(_)) => {
                    self.add(site, scope, part, scope.number(more).saturating_mul(sign));
                }
                (Some(part), _) => self.ledger.overwrite(part),
                (None, _) => {}
            },
            Op::List(slot, _) => {
                if let Some(part) = part(*slot) {
                    self.ledger.pin(part);
                }
            }
            Op::Ask(ask) if matches!(**ask, Ask::Name { .. }) => return Ok(Steer::Pause(1)),
            Op::Scene(SceneOp::Church) => self.ledger.overwrite(Part::Haven),
            Op::Party(change) => self.change_party(site, scope, change),
            Op::Field(change) => return Ok(self.change_field(site, scope, change)),
            Op::Say(_) | Op::Wait(_) | Op::WaitForButton => {
                return Ok(self.pass_over(site, scope, op));
            }
            _ => {}
        }
        Ok(Steer::Run)
    }

    fn add(&mut self, site: Site, scope: Scope, part: Part, more: i32) {
        if !self.ledger.add(scope, part, more) {
            let cause = "this number goes on growing or shrinking, and every value might matter";
            self.distrust(Trust::Blind, Some(Doubt::on(scope.game, site, cause.into())));
            self.is_lost = true;
        }
    }

    fn read_ground(&mut self, scope: Scope, expr: &Expr) {
        for leaf in leaves(expr) {
            if let Expr::Query(query) = leaf
                && let Query::Ground(Ground::Blocked, x, y) = &**query
            {
                self.read_near(scope, Pos::new(scope.number(x), scope.number(y)), 0, true);
            }
        }
    }

    fn change_party(&mut self, site: Site, scope: Scope, change: &PartyOp) {
        match change {
            PartyOp::Give(loot, more) => {
                self.add(site, scope, part_of(*loot), scope.number(more).max(0))
            }
            PartyOp::Take(loot, less) => {
                self.add(site, scope, part_of(*loot), -scope.number(less).max(0))
            }
            PartyOp::Change(_, Change::Learn(_) | Change::Forget(_))
            | PartyOp::Join(_)
            | PartyOp::Leave(_) => {
                self.ledger.pin(Part::Roster);
            }
            PartyOp::Change(_, Change::Equip(item)) => {
                self.ledger.pin(Part::Item(*item));
                self.pin_gear(scope);
            }
            _ => self.pin_gear(scope),
        }
    }

    /// Notes the heroes, and the gear that might come off them into the bag.
    pub fn pin_gear(&mut self, scope: Scope) {
        self.ledger.pin(Part::Roster);
        for &item in &self.ledger.relevance.worn {
            if scope.story().party.count_worn(item) > 0 {
                self.ledger.pin(Part::Item(item));
            }
        }
    }

    fn change_field(&mut self, site: Site, scope: Scope, change: &FieldOp) -> Steer {
        let event_of =
            |who| scope.walker(who).and_then(|walker| scope.field().event_of(scope.game, walker));
        match *change {
            FieldOp::Curtain if scope.parallel.is_none() && !self.has_parallel => {
                return Steer::Jump(site.op + 1);
            }
            FieldOp::Go(_) | FieldOp::Place(Who::Hero, _) => self.is_arriving = true,
            FieldOp::Place(Who::Vehicle(vehicle), _) => {
                self.ledger.overwrite(Part::Mooring(vehicle))
            }
            FieldOp::Board(vehicle) => self.ledger.pin(Part::Mooring(vehicle)),
            FieldOp::Place(Who::Event(event), _) if scope.walker(Who::Event(event)).is_none() => {
                self.ledger.overwrite(Part::Left(event));
            }
            FieldOp::Place(Who::Me, _) => {
                if let Some(me) = scope.me {
                    self.ledger.pin(Part::Left(me));
                }
            }
            FieldOp::Vanish(who) => {
                if let Some(event) = event_of(who) {
                    self.ledger.overwrite(Part::Vanished(event));
                }
            }
            FieldOp::Allow(privilege, _) => self.ledger.overwrite(Part::Forbidden(privilege)),
            FieldOp::Move(who, route) => {
                return self.start_route(site, scope, who, &scope.game.routes[route]);
            }
            _ => {}
        }
        Steer::Run
    }

    fn start_route(&mut self, site: Site, scope: Scope, who: Who, route: &Route) -> Steer {
        let (game, relevance, skip) = (scope.game, self.ledger.relevance, Steer::Jump(site.op + 1));
        let Some(walker) = scope.walker(who) else { return skip };
        let flags: Vec<Part> = relevance.sets_flags(route).collect();
        let event = scope.field().event_of(game, walker);
        if flags.is_empty() && event.is_some_and(|event| !relevance.is_moved_by(event, route)) {
            return skip;
        }
        let steps = route
            .moves
            .iter()
            .filter_map(|(one, _)| if let Move::Step(way) = one { Some(way) } else { None });
        if route.loops || steps.clone().any(|way| matches!(way, Heading::Random)) {
            let cause = "someone who is in the way walks at random, or without end";
            self.distrust(Trust::Blind, Some(Doubt::on(game, site, cause.into())));
            if event.is_some() && flags.is_empty() || route.loops {
                return skip;
            }
        }
        self.sets_flags |= !flags.is_empty();
        for flag in flags {
            self.ledger.pin(flag);
        }
        if let Some(event) = event {
            self.read_variant(scope, event);
            self.active.extend((!self.active.contains(&event)).then_some(event));
        }
        let reach = route.moves.iter().map(|&(one, times)| match one {
            Move::Step(_) | Move::Backward => 2 * i32::from(times),
            Move::Jump(x, y) => i32::from(x).abs() + i32::from(y).abs(),
            Move::To(_) if route.skips_blocked => i32::from(u16::MAX),
            _ => 0,
        });
        let minds = route.skips_blocked
            || steps.clone().any(|way| matches!(way, Heading::Toward(_) | Heading::Away(_)));
        self.read_near(
            scope,
            scope.field().walkers()[walker].pos,
            reach.fold(0, i32::saturating_add),
            minds,
        );
        Steer::Run
    }
}
