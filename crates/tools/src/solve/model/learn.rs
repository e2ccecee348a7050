//! Tries each action for the values that no rule speaks of yet.

use yusha_data::Dir;
use yusha_rules::World;
use yusha_rules::survey::Premise;

use super::actions::{Action, Kind, Lister, everywhere};
use super::attempt::Attempt;
use super::ledger::Ledger;
use super::situation::{Ground, Setting, Spot, Stage, Watch};
use super::watcher::Watcher;
use super::{Model, Rule, Trust, Untried};
use crate::solve::Budget;
use crate::solve::sets::{Change, Clause, Clauses, Set, overlap};

/// How often one action is tried before its remaining values are given up.
const MOST_ATTEMPTS: usize = 5000;

impl Untried {
    fn new(action: Action) -> Self {
        Self {
            action,
            gaps: vec![Clauses::NONE],
            tried: Vec::new(),
            subtracted: 0,
            may_vary: false,
        }
    }
}

impl Model {
    /// Learns the rules that apply to any of a set of states. `None` if the budget runs out.
    pub fn learn(&mut self, situation: usize, states: Set, budget: &Budget) -> Option<()> {
        if self.situations[situation].learnt == states {
            return Some(());
        }
        self.learn_where(situation, budget, |model, action| {
            for &tried in &action.tried[action.subtracted..] {
                let tried: Vec<Clause> = model.sets.each(tried).collect();
                action.gaps =
                    action.gaps.iter().flat_map(|&gap| model.without(gap, &tried)).collect();
            }
            action.subtracted = action.tried.len();
            let gap = *action.gaps.iter().find(|&&gap| model.sets.meets(states, gap))?;
            let within = model.sets.image(states, gap);
            Some(model.sets.sample(within, model.variables.len()))
        })?;
        self.situations[situation].learnt = states;
        Some(())
    }

    /// The rules that apply to one state.
    pub fn rules_for(
        &mut self,
        situation: usize,
        values: &[i32],
        budget: &Budget,
    ) -> Option<Vec<usize>> {
        self.learn_where(situation, budget, |model, action| {
            (!action.tried.iter().rev().any(|&tried| model.admits(tried, values)))
                .then(|| values.to_vec())
        })?;
        let rules = self.rules_from(situation).iter().copied();
        Some(rules.filter(|&rule| self.admits(self.rules[rule].clauses, values)).collect())
    }

    /// Tries each action for as long as `untried_values` finds values for it.
    fn learn_where(
        &mut self,
        situation: usize,
        budget: &Budget,
        untried_values: impl Fn(&mut Self, &mut Untried) -> Option<Vec<i32>>,
    ) -> Option<()> {
        let mut all =
            self.situations[situation].untried.take().unwrap_or_else(|| self.list(situation));
        let (mut has_time, mut at) = (true, 0);
        while has_time && let Some(one) = all.get_mut(at) {
            let Some(values) = untried_values(self, one) else {
                at += 1;
                continue;
            };
            let too_many =
                Kind::TooMany("this depends on the exact value of something with too many values");
            let gives_up = one.tried.len() >= MOST_ATTEMPTS;
            let (rule, minds) = self.attempt(
                situation,
                &if gives_up { too_many.into() } else { one.action.clone() },
                &values,
            );
            one.tried.push(if gives_up { Clauses::NONE } else { rule.clauses });
            if (minds || !self.is_idle(&rule)) && std::mem::take(&mut one.may_vary) {
                let (zones, spot) = self.zones(situation);
                let more = everywhere(zones, spot, &one.action.kind, self.is_hasty);
                all.extend(more.into_iter().map(Untried::new));
            }
            self.add_rule(rule);
            has_time = budget.allows(self);
        }
        all.retain(|one| !one.gaps.is_empty() && one.tried.last() != Some(&Clauses::NONE));
        self.situations[situation].untried = Some(all);
        has_time.then_some(())
    }

    fn list(&mut self, situation: usize) -> Vec<Untried> {
        let (setting, spot) = *self.situations.get_index(situation).expect("a known situation").0;
        let (setting, world) = self.settings.get_index(setting).expect("a known setting");
        let zones = &mut self.grounds[setting.ground];
        let before = zones.bytes();
        let (actions, varying) = Lister::new(world, &self.relevance, setting, spot, zones).list();
        self.bytes += 150 * actions.len() + self.grounds[setting.ground].bytes() - before;
        let is_tidying = |action: &Action| {
            matches!(action.kind, Kind::Discard(_) | Kind::Equip(..) | Kind::Unequip(_))
        };
        let actions = actions.into_iter().filter(|action| !self.is_hasty || !is_tidying(action));
        // Nor need it use an item on each single cell.
        let varying = varying
            .into_iter()
            .filter(|kind| {
                !self.is_hasty
                    || matches!(spot, Spot::Zone(_))
                    || !matches!(kind, Kind::Use(..) | Kind::Menu(_))
            })
            .map(|kind| Untried { may_vary: true, ..Untried::new(kind.into()) });
        actions.map(Untried::new).chain(varying).collect()
    }

    /// The situation of a still world that waits for the player, once whatever is due has happened.
    pub fn locate(&mut self, world: World) -> Option<(usize, Vec<i32>)> {
        let values = self.variables.read_all(&self.relevance, world.scope());
        let stage = Stage::of(&world)?;
        let mut watch = Watch::Nothing;
        if stage == Stage::Rest && self.is_lively(world.field().map) {
            let (zones, ledger) =
                (&self.grounds[0], Ledger::new(&self.relevance, &mut self.variables, &values));
            let watcher = Watcher::new(ledger, &self.muted, world.scope(), Vec::new());
            let mut attempt = Attempt {
                world: world.clone(),
                watcher,
                zones,
                events: Vec::new(),
                restless: None,
            };
            attempt.run_on();
            watch = attempt.watcher.ledger.watch;
        }
        Some((self.situate(&world, stage, Vec::new(), watch), values))
    }

    /// The values of a gap that are outside what has been tried, as gaps.
    fn without(&mut self, gap: Clauses, tried: &[Clause]) -> Vec<Clauses> {
        let mut inside: Vec<Clause> = self.sets.each(gap).collect();
        let mut outside = Vec::new();
        for clause in tried {
            let at = inside.iter().position(|own| own.variable == clause.variable).unwrap_or_else(
                || {
                    let span = self.variables.domain(clause.variable).bounds;
                    inside.push(Clause { span, change: Change::Keep, ..*clause });
                    inside.len() - 1
                },
            );
            let own = inside[at].span;
            let Some(both) = overlap(own, clause.span) else { return vec![gap] };
            let sides = [
                (own.0 < both.0).then(|| (own.0, both.0 - 1)),
                (both.1 < own.1).then(|| (both.1 + 1, own.1)),
            ];
            for side in sides.into_iter().flatten() {
                inside[at].span = side;
                outside.push(inside.clone());
            }
            inside[at].span = both;
        }
        outside.into_iter().map(|gap| self.sets.clauses(gap)).collect()
    }

    /// Does an action in a world that has these values. Gives the rule, and whether anything asked
    /// where the hero was.
    fn attempt(&mut self, situation: usize, action: &Action, values: &[i32]) -> (Rule, bool) {
        let (setting, spot) = *self.situations.get_index(situation).expect("a known situation").0;
        let (setting, world) = self.settings.get_index(setting).expect("a known setting");
        let (relevance, zones) = (&self.relevance, &self.grounds[setting.ground]);
        let mut pieces = self.variables.differences(relevance, world.scope(), values);
        let ledger = Ledger::new(relevance, &mut self.variables, values);
        let watcher = Watcher::new(ledger, &self.muted, world.scope(), setting.passed.clone());
        let mut attempt =
            Attempt { world: world.clone(), watcher, zones, events: Vec::new(), restless: None };
        let facing = if let Spot::Cell(_, Some(facing)) = spot { facing } else { Dir::Down };
        let (pos, facing) = action.stand.unwrap_or((zones.cells(&spot)[0], facing));
        pieces.push(attempt.stand(pos, facing));

        let mut action = action.clone();
        let mut stage = Some(setting.stage.clone());
        if setting.stage != Stage::Unstarted && attempt.apply(Premise::Recall(pieces)).is_none() {
            attempt
                .watcher
                .distrust(Trust::Blind, Some(attempt.doubt("this state could not be set up")));
            stage = None;
        }
        let mut is_calm = true;
        if stage == Some(Stage::Rest) && attempt.watcher.is_lively() {
            // After a change to any extent, such as earning gold, a script may be due.
            stage = attempt.run_on();
            let changed = attempt.watcher.ledger.touched(attempt.world.scope());
            is_calm = stage == Some(Stage::Rest)
                && changed.is_empty()
                && is_still_in(
                    &attempt,
                    setting,
                    self.grounds.get_index(setting.ground).map(|it| it.0),
                    pos,
                );
            attempt.watcher.ledger.narrow(changed.into_iter().map(|(variable, _)| variable));
            attempt.watcher.has_had_control = false;
            if is_calm {
                attempt.watcher.covered.clear();
            } else {
                action.kind = Kind::Idle;
            }
        }
        if is_calm {
            stage = stage.and_then(|_| attempt.act(&action)).and_then(|()| attempt.run_on());
        }

        let Attempt { world, watcher, restless, .. } = attempt;
        let Watcher { ledger, passed, mut covered, maps, trust, doubt, has_asked, .. } = watcher;
        let (watch, minds) = (ledger.watch, has_asked || ledger.watch != Watch::Nothing);
        let clauses = ledger.close(world.scope());
        let mut seen = rustc_hash::FxHashSet::default();
        covered.retain(|site| seen.insert(*site));
        self.muted.extend(restless);
        self.covered.extend(&covered);
        self.maps.extend(&maps);
        let is_certain = trust == Trust::Sure || trust == Trust::Mishap;
        let rule = Rule {
            from: situation,
            to: stage.map(|stage| self.situate(&world, stage, passed, watch)),
            clauses: self.sets.clauses(clauses),
            action,
            trust,
            doubt: doubt.filter(|_| !is_certain),
            covered: covered.into(),
            maps: maps.into(),
        };
        (rule, minds)
    }
}

/// Whether nothing has come of letting time pass, but that parallel scripts have gone round.
fn is_still_in(
    attempt: &Attempt,
    setting: &Setting,
    ground: Option<&Ground>,
    pos: yusha_data::Pos,
) -> bool {
    let (world, relevance) = (&attempt.world, attempt.watcher.ledger.relevance);
    let now = Setting::new(world, relevance, setting.ground, Stage::Rest, Vec::new());
    let asleep = |setting: &Setting| {
        setting.strands.iter().filter(|it| it.is_asleep()).cloned().collect::<Vec<_>>()
    };
    world.field().hero().pos == pos
        && now.timer == setting.timer
        && asleep(&now) == asleep(setting)
        && Some(&Ground::of(world.scope(), relevance)) == ground
}
