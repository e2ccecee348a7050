//! Follows the real script machine through one action: it skips what is irrelevant, has the ledger
//! note the rest, and stops where chance or something unknown decides the way.

mod ops;

use std::hash::BuildHasher;

use rustc_hash::{FxBuildHasher, FxHashMap, FxHashSet};
use yusha_data::dungeon::Purpose;
use yusha_data::map::{Event, Map, Trigger};
use yusha_data::script::{Op, Slot};
use yusha_data::{Id, Pos};
use yusha_rules::survey::{LONG_WAIT, Observer, Part, Piece, Scope, Site, Steer};

use super::ledger::Ledger;
use super::situation::{Fork, Watch, is_restyled};
use super::{Doubt, Trust};
use crate::solve::relevance::events_of;

pub struct Watcher<'a> {
    pub ledger: Ledger<'a>,
    /// Parallel scripts that never came to rest, and are skipped.
    muted: &'a FxHashSet<Id<Event>>,
    /// The maps that the hero has been on, the present one last.
    pub maps: Vec<Id<Map>>,
    /// The events here whose variants take effect by themselves.
    active: Vec<Id<Event>>,
    pub has_parallel: bool,
    is_arriving: bool,
    /// Whether the active events' conditions must be read again.
    is_stale: bool,
    /// Whether a route that sets flags has been started, which changes things without an op.
    sets_flags: bool,
    /// Whether anything has changed since the parallel scripts last had time to see it.
    needs_time: bool,
    /// Whether anything has asked where the hero is, before the present round.
    pub has_asked: bool,
    /// How many commands and ops have changed other things than variables.
    pub deeds: u32,
    /// How things stood when each parallel script last went round, and the tick.
    passes: FxHashMap<(Id<Event>, Site), (u64, u64)>,
    /// What a battle is about to raise: each part, its value before, and its ceiling.
    pub spoils: Vec<(Part, i32, i32)>,
    /// How the next fork at a site comes out.
    pub forced: Option<(Site, i32)>,
    pub halted: Option<Fork>,
    /// The forks that scripts which repeat by themselves have passed since the hero last rested.
    pub passed: Vec<Site>,
    pub has_had_control: bool,
    pub covered: Vec<Site>,
    /// The parallel script that last did something relevant.
    pub busy: Option<(Id<Event>, Site)>,
    pub trust: Trust,
    pub doubt: Option<Doubt>,
    /// Whether the run has gone where it cannot be followed.
    pub is_lost: bool,
}

impl<'a> Watcher<'a> {
    pub fn new(
        ledger: Ledger<'a>,
        muted: &'a FxHashSet<Id<Event>>,
        scope: Scope,
        passed: Vec<Site>,
    ) -> Self {
        let mut watcher = Self {
            ledger,
            muted,
            maps: vec![scope.field().map],
            active: Vec::new(),
            has_parallel: false,
            is_arriving: false,
            is_stale: true,
            sets_flags: false,
            needs_time: true,
            has_asked: false,
            deeds: 0,
            passes: FxHashMap::default(),
            spoils: Vec::new(),
            forced: None,
            halted: None,
            passed,
            has_had_control: false,
            covered: Vec::new(),
            busy: None,
            trust: Trust::Sure,
            doubt: None,
            is_lost: false,
        };
        watcher.list_active(scope);
        watcher
    }

    pub fn distrust(&mut self, trust: Trust, doubt: Option<Doubt>) {
        if trust > self.trust {
            (self.trust, self.doubt) = (trust, doubt);
        }
    }

    /// Whether anything here may happen without the player's doing.
    pub fn is_lively(&self) -> bool {
        !self.active.is_empty()
    }

    fn list_active(&mut self, scope: Scope) {
        let (game, relevance) = (scope.game, self.ledger.relevance);
        let runs = |event, triggers: &[Trigger]| relevance.answers(&game.events[event], triggers);
        let is_active = |&event: &Id<Event>| {
            let standing = relevance.event(event);
            standing.varies
                && (standing.is_faced
                    || is_restyled(scope, event)
                    || runs(event, &[Trigger::Auto, Trigger::Parallel]))
        };
        self.active = events_of(game, scope.field().map).filter(is_active).collect();
        self.has_parallel = self.active.iter().any(|&event| runs(event, &[Trigger::Parallel]));
    }

    /// Notes what the choice of an event's variant depends on.
    pub fn read_variant(&mut self, scope: Scope, event: Id<Event>) {
        let (row, scope) = (&scope.game.events[event], scope.of_event(event));
        if !self.ledger.relevance.event(event).varies {
            return;
        }
        self.ledger.pin(Part::Vanished(event));
        for condition in row.variants.iter().rev().map_while(|variant| variant.condition.as_ref()) {
            self.ledger.read(scope, condition);
            if scope.number(condition) != 0 {
                break;
            }
        }
        if let Some(what) = self.ledger.unknown.take() {
            self.distrust(Trust::Blind, Some(Doubt::at(&row.file, row.line, Doubt::depends(what))));
        }
    }

    /// Catches up with what the rules have done since the last op. They choose variants only between
    /// scripts, and on arriving.
    pub fn notice(&mut self, scope: Scope, mut is_between: bool) {
        for (part, before, ceiling) in std::mem::take(&mut self.spoils) {
            self.ledger.gained(scope, part, before, ceiling);
        }
        let left = self.maps[self.maps.len() - 1];
        if std::mem::take(&mut self.is_arriving) || scope.field().map != left {
            self.arrive(scope, Some(left).filter(|&left| left != scope.field().map));
            is_between = true;
        }
        if is_between && std::mem::take(&mut self.is_stale) {
            for at in 0..self.active.len() {
                self.read_variant(scope, self.active[at]);
            }
        }
    }

    /// Something may change by other means than an op: for sure, or if a route sets flags.
    pub fn expect_change(&mut self, is_sure: bool) {
        self.is_stale |= is_sure || self.sets_flags;
        self.needs_time |= is_sure || self.sets_flags;
    }

    /// Something has changed, and what the scripts ask from here on is what they go on asking.
    pub fn begin_round(&mut self) {
        self.has_asked |= std::mem::take(&mut self.ledger.watch) != Watch::Nothing;
        self.is_stale = true;
    }

    /// Notes what the rules read and write when the hero is put on a map, having `left` another.
    pub fn arrive(&mut self, scope: Scope, left: Option<Id<Map>>) {
        let (game, map, relevance) = (scope.game, scope.field().map, self.ledger.relevance);
        let is_new = left.is_some();
        for piece in game.maps[map].plan.iter().flat_map(|plan| &plan.pieces) {
            let is_fresh =
                is_new && game.maps[map].plan.as_ref().is_some_and(|plan| plan.seed.is_none());
            match piece.opened.map(Part::Flag) {
                Some(part) if is_fresh => self.ledger.overwrite(part),
                Some(part) if !is_new || matches!(piece.purpose, Purpose::Lock(_)) => {
                    self.ledger.pin(part)
                }
                _ => {}
            }
            if let Some(roll) = piece.roll {
                self.ledger.overwrite(Part::Number(roll));
            }
        }
        let Some(left) = left else { return };
        self.maps.push(map);
        // Just where a vehicle lies matters only on its own map.
        for mooring in game.vehicles.ids().map(Part::Mooring) {
            if !matches!(self.ledger.glance(mooring), Some(Piece::Place(Some(at))) if at.map != map)
            {
                self.ledger.pin(mooring);
            }
        }
        for event in events_of(game, left).chain(events_of(game, map)) {
            if relevance.event(event).is_placed || relevance.event(event).varies {
                self.ledger.overwrite(Part::Vanished(event));
                self.ledger.pin(Part::Left(event));
            }
        }
        if game.maps[map].settings.town.is_some() {
            self.ledger.overwrite(Part::Town(map));
            if let Some(Piece::Haven(None, _)) = self.ledger.glance(Part::Haven) {
                self.ledger.overwrite(Part::Haven);
            }
        }
        for event in events_of(game, map)
            .filter(|&it| relevance.answers(&game.events[it], &[Trigger::Enter]))
        {
            self.read_variant(scope, event);
        }
        self.list_active(scope);
        self.is_stale = true;
    }

    /// Notes the variants of those near a cell who might or might not be in the way.
    fn read_near(&mut self, scope: Scope, pos: Pos, reach: i32, blockers_too: bool) {
        let (game, field, relevance) = (scope.game, scope.field(), self.ledger.relevance);
        for event in events_of(game, field.map).filter(|&event| relevance.event(event).shifts) {
            let Some(walker) = field.event_walker(game, event) else { continue };
            let (x, y) = scope.terrain().offset(pos, field.walkers()[walker].pos);
            let row = &game.events[event];
            let counts = blockers_too || row.variants.iter().any(|variant| variant.look.bridge);
            if counts && (row.is_wide() || x.abs() + y.abs() <= reach) {
                self.read_variant(scope, event);
            }
        }
    }

    /// Whether a parallel script would go round just as it did on an earlier tick. That round has
    /// then had no effect, and neither would this.
    fn would_repeat(&mut self, scope: Scope, site: Site, event: Id<Event>) -> bool {
        if self.ledger.has_looked || self.forced.is_some() {
            return false;
        }
        let now = FxBuildHasher.hash_one((self.deeds, scope.locals(), self.ledger.touched(scope)));
        self.passes
            .insert((event, site), (now, scope.ticks()))
            .is_some_and(|(then, tick)| then == now && tick != scope.ticks())
    }

    /// What to do with an op that is not relevant, or that only takes time.
    fn pass_over(&mut self, site: Site, scope: Scope, op: &Op) -> Steer {
        let relevance = self.ledger.relevance;
        let skip = Steer::Jump(relevance.slice(site.script).regions[site.op].end);
        // A message would put the question after it without asking the watcher.
        let is_question =
            matches!(scope.game.scripts[site.script].ops.get(site.op + 1), Some(Op::Ask(_)));
        let is_main = scope.parallel.is_none();
        match op {
            Op::Jump(_) | Op::Return(_) | Op::WaitForMoves(_) => Steer::Run,
            Op::Wait(_) if !is_main => Steer::Run,
            Op::Wait(ticks) if self.has_parallel && self.needs_time => {
                let ticks = scope.number(ticks).clamp(1, LONG_WAIT as i32) as u32;
                self.needs_time = ticks < LONG_WAIT;
                Steer::Pause(ticks)
            }
            Op::Say(_)
                if is_main
                    && !is_question
                    && (self.has_parallel && self.needs_time || scope.timer().is_some()) =>
            {
                self.needs_time = false;
                Steer::Run
            }
            Op::Wait(_) | Op::WaitForButton => Steer::Pause(1),
            Op::Say(_) if relevance.marks(site) => Steer::Pause(1),
            _ => skip,
        }
    }
}

impl Observer for Watcher<'_> {
    fn before(&mut self, site: Site, scope: Scope) -> Steer {
        self.notice(scope, site.op == 0 && scope.parallel.is_none());
        let (game, relevance) = (scope.game, self.ledger.relevance);
        let (ops, op) = (&game.scripts[site.script].ops, &game.scripts[site.script].ops[site.op]);
        if self.is_lost {
            return Steer::Halt;
        }
        if let Some((event, root)) = scope.parallel.zip(scope.root()) {
            if self.muted.contains(&event) {
                self.distrust(Trust::Blind, Some(Doubt::on(game, site, Doubt::RESTLESS.into())));
            }
            let is_new_pass = site == Site { script: root, op: 0 };
            if self.muted.contains(&event)
                || !relevance.slice(root).acts
                || is_new_pass && self.would_repeat(scope, site, event)
            {
                return Steer::Jump(ops.len());
            }
            let is_loop = site.script == root && matches!(op, Op::Jump(to) if *to <= site.op);
            if is_loop && self.would_repeat(scope, site, event) {
                return Steer::Halt;
            }
        }
        if !relevance.marks(site) {
            return self.pass_over(site, scope, op);
        }
        // An op that must wait for the floor is come to again, and has done nothing yet.
        if matches!(op, Op::Ask(_) | Op::Scene(_)) && !scope.may_take_floor() {
            return Steer::Run;
        }
        let (Ok(steer) | Err(steer)) = self.follow(site, scope, op);
        if let Some(what) = self.ledger.unknown.take() {
            self.distrust(Trust::Blind, Some(Doubt::on(game, site, Doubt::depends(what))));
        }
        let changes_nothing = match op {
            Op::Set(Slot::Flag(flag), value) => {
                scope.story().flag(*flag) == (scope.number(value) != 0)
            }
            Op::Set(Slot::Number(number), value) => {
                scope.story().number(*number) == scope.number(value)
            }
            Op::Set(Slot::Local(_), _)
            | Op::Jump(_)
            | Op::JumpUnless(..)
            | Op::Call { .. }
            | Op::Return(_) => true,
            _ => matches!(op, Op::Wait(_) | Op::Say(_) | Op::Unconverted { .. }),
        };
        if !changes_nothing {
            self.expect_change(true);
            self.deeds += u32::from(!matches!(op, Op::Set(..) | Op::List(..) | Op::Party(_)));
            self.busy = scope.parallel.map(|event| (event, site)).or(self.busy);
        }
        if self.covered.last() != Some(&site) && self.covered.len() < 4096 {
            self.covered.push(site);
        }
        if self.is_lost { Steer::Halt } else { steer }
    }
}
