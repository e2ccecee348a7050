//! Steers the scripts through one deed of the rover's: it skips what is irrelevant, picks a way at
//! each fork, and notes what the scripts asked.

use indexmap::IndexSet;
use rustc_hash::{FxBuildHasher, FxHashMap};
use yusha_data::map::{Event, Map};
use yusha_data::script::{Expr, FieldOp, Op, Operator, Query};
use yusha_data::{GameData, Id};
use yusha_rules::survey::{LONG_WAIT, Observer, Scope, Site, Steer};
use yusha_rules::{Rng, Roll};

use crate::solve::relevance::{Nature, Relevance, leaves, operands};

/// How often a parallel script may go round once nothing new is happening.
const PASSES: u32 = 2;
/// The most values of a roll that are each tried in turn.
const FEW_VALUES: i64 = 12;

/// Something that a script asked of the story, and who `me` was.
pub type Reading<'a> = (&'a Expr, Option<Id<Event>>);

/// Chooses among the ways at forks.
#[derive(Default)]
pub struct Forks {
    /// How often each way has been taken.
    taken: FxHashMap<Site, Vec<u32>>,
}

impl Forks {
    pub fn has_untried_way(&self) -> bool {
        self.taken.values().any(|ways| ways.contains(&0))
    }

    /// One of the ways that have been taken least.
    fn take(&mut self, site: Site, count: usize, dice: &mut Rng) -> usize {
        let ways = self.taken.entry(site).or_default();
        ways.resize(count, 0);
        let way = (0..count).min_by_key(|&way| (ways[way], dice.draw(Roll::Script))).unwrap_or(0);
        ways[way] += 1;
        way
    }
}

pub struct Pilot<'a> {
    pub game: &'a GameData,
    pub relevance: &'a Relevance,
    pub dice: Rng,
    pub forks: Forks,
    /// The ways taken so far, followed by any that are to be taken.
    pub ways: Vec<usize>,
    forks_passed: usize,
    /// The relevant ops that have run, and the maps that they ran on.
    pub ops: IndexSet<Site, FxBuildHasher>,
    pub maps: Vec<Id<Map>>,
    pub readings: FxHashMap<Site, Vec<Reading<'a>>>,
    /// The forks that parallel scripts keep passing, and the one that is to go the unusual way.
    pub polled: IndexSet<Site, FxBuildHasher>,
    pub forced: Option<Site>,
    /// For the start of each parallel script and of each loop in one: passes, and the last one's tick.
    passes: FxHashMap<(Id<Event>, Site), (u32, u64)>,
    /// Whether a script has done anything since this was last taken.
    pub is_busy: bool,
}

impl<'a> Pilot<'a> {
    pub fn new(game: &'a GameData, relevance: &'a Relevance, dice: Rng, forks: Forks) -> Self {
        let (ways, forks_passed, ops, maps, readings, polled, forced, passes, is_busy) =
            Default::default();
        Self {
            game,
            relevance,
            dice,
            forks,
            ways,
            forks_passed,
            ops,
            maps,
            readings,
            polled,
            forced,
            passes,
            is_busy,
        }
    }

    /// One of so many ways at a fork.
    pub fn pick(&mut self, site: Site, count: usize) -> usize {
        if self.forks_passed == self.ways.len() {
            self.ways.push(self.forks.take(site, count, &mut self.dice));
        }
        self.forks_passed += 1;
        self.ways[self.forks_passed - 1] % count
    }

    /// Lets every parallel script look at the world again.
    pub fn wake(&mut self) {
        self.passes.clear();
    }

    fn may_go_round(&mut self, event: Id<Event>, site: Site, now: u64) -> bool {
        let (passes, last) = self.passes.entry((event, site)).or_insert((0, now));
        *passes += u32::from(std::mem::replace(last, now) != now);
        *passes < PASSES
    }

    /// Which way something goes that the search does not follow, given how it would go in play.
    fn guess(&mut self, site: Site, scope: Scope, usual: bool) -> bool {
        if scope.parallel.is_none() {
            return self.pick(site, 2) == 1;
        }
        self.polled.insert(site);
        usual != self.forced.take_if(|forced| *forced == site).is_some()
    }

    /// Whether a condition asks something that the search does not follow.
    fn is_open(&self, scope: Scope, condition: &Expr) -> bool {
        let mut natures =
            leaves(condition).into_iter().map(|it| self.relevance.nature(self.game, it, scope.me));
        natures.any(|nature| matches!(nature, Nature::Button | Nature::Unknown(_)))
    }

    /// Whether a condition fails, however such things are.
    pub fn rules_out(&self, scope: Scope, condition: &Expr) -> bool {
        match condition {
            Expr::Binary(Operator::And, two) => two.iter().any(|it| self.rules_out(scope, it)),
            _ => !self.is_open(scope, condition) && scope.number(condition) == 0,
        }
    }

    fn holds(&mut self, site: Site, scope: Scope, condition: &Expr) -> bool {
        match condition {
            _ if !self.is_open(scope, condition) => scope.number(condition) != 0,
            Expr::Binary(Operator::And, two) => two.iter().all(|it| self.holds(site, scope, it)),
            Expr::Binary(Operator::Or, two) => two.iter().any(|it| self.holds(site, scope, it)),
            _ => self.guess(site, scope, scope.number(condition) != 0),
        }
    }

    /// Notes those of an op's operands that can be worked out from the story alone.
    fn read(&mut self, site: Site, op: &'a Op, me: Option<Id<Event>>) {
        let is_story = |leaf: &&Expr| {
            matches!(self.relevance.nature(self.game, leaf, me), Nature::Part(_))
                || matches!(leaf, Expr::Query(query) if matches!(**query, Query::OnMap(_)))
        };
        let asks = |expr: &&Expr| {
            let leaves = leaves(expr);
            !leaves.is_empty() && leaves.iter().all(is_story)
        };
        let readings: Vec<_> = operands(op).into_iter().filter(asks).map(|it| (it, me)).collect();
        self.readings.extend((!readings.is_empty()).then_some((site, readings)));
    }

    fn follow(&mut self, site: Site, scope: Scope, op: &Op) -> Steer {
        let next = Steer::Jump(site.op + 1);
        match op {
            Op::JumpUnless(condition, to) => match self.holds(site, scope, condition) {
                true => next,
                false => Steer::Jump(*to),
            },
            Op::Unconverted { .. } => Steer::Roll(self.guess(site, scope, false).into()),
            Op::Roll { low, high, .. } => {
                let (low, high) = (scope.number(low), scope.number(high));
                Steer::Roll(match i64::from(high) - i64::from(low) {
                    more @ 1..FEW_VALUES if scope.parallel.is_none() => {
                        low + self.pick(site, more as usize + 1) as i32
                    }
                    _ => self.dice.between(Roll::Script, low, high),
                })
            }
            Op::Field(FieldOp::Curtain) => next,
            Op::Field(FieldOp::Move(who, route)) => {
                let route = &self.game.routes[*route];
                let event = scope.walker(*who).and_then(|it| scope.field().event_of(self.game, it));
                let is_idle = self.relevance.sets_flags(route).next().is_none()
                    && event.is_some_and(|event| !self.relevance.is_moved_by(event, route));
                if route.loops || is_idle { next } else { Steer::Run }
            }
            _ => Steer::Run,
        }
    }
}

impl Observer for Pilot<'_> {
    fn before(&mut self, site: Site, scope: Scope) -> Steer {
        let ops = &self.game.scripts[site.script].ops;
        let op = &ops[site.op];
        if let Some((event, root)) = scope.parallel.zip(scope.root()) {
            let is_start = site == Site { script: root, op: 0 };
            let is_loop = matches!(op, Op::Jump(to) if *to <= site.op);
            let has_done = (is_start || is_loop) && !self.may_go_round(event, site, scope.ticks());
            if !self.relevance.slice(root).acts || has_done && is_start {
                return Steer::Jump(ops.len());
            } else if has_done {
                return Steer::Halt;
            }
        }
        self.is_busy = true;
        match op {
            Op::Wait(ticks)
                if scope.parallel.is_some() && scope.number(ticks) >= LONG_WAIT as i32 =>
            {
                return Steer::Run;
            }
            Op::Wait(_) | Op::WaitForButton => return Steer::Pause(1),
            Op::Say(_) if self.relevance.marks(site) => return Steer::Pause(1),
            Op::Jump(_) | Op::Return(_) | Op::WaitForMoves(_) => return Steer::Run,
            _ if !self.relevance.marks(site) => {
                return Steer::Jump(self.relevance.slice(site.script).regions[site.op].end);
            }
            _ => {}
        }
        if self.maps.last() != Some(&scope.field().map) {
            self.maps.push(scope.field().map);
        }
        if self.ops.insert(site) {
            // What runs on every map asks the same after every deed, which tells nothing about this one.
            if scope.parallel.is_none_or(|event| self.game.events[event].map.is_some()) {
                self.read(site, op, scope.me);
            }
            if !matches!(op, Op::JumpUnless(..) | Op::Call { .. }) {
                self.wake();
            }
        }
        self.follow(site, scope, op)
    }
}
