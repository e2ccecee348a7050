//! The game as situations and rules, learnt by playing it.
//!
//! A state is a situation and a value for each relevant variable. A rule leads from one situation
//! to another: it says what the variables must be and what becomes of them. Each is learnt by doing
//! one action in a real world, and then stands for every state in which the scripts would have gone
//! the same way.

mod actions;
mod attempt;
pub mod commands;
mod learn;
mod ledger;
mod situation;
mod variables;
mod watcher;
mod zones;

use std::borrow::Cow;
use std::collections::BTreeSet;
use std::sync::Arc;

use indexmap::{IndexMap, IndexSet};
use rustc_hash::{FxBuildHasher, FxHashSet};
use yusha_data::map::{Event, Map, Trigger};
use yusha_data::{GameData, Id};
use yusha_rules::World;
use yusha_rules::party::Party;
use yusha_rules::survey::{Part, Site};
use yusha_rules::town::VisitCommand;

use super::relevance::{Detail, Relevance};
use super::sets::{Change, Clauses, Set, Sets};
pub use actions::{Action, Kind, decisions, decisions_at, uses};
pub use situation::{Ground, Odds, Spot, Stage};
use situation::{Setting, Watch};
pub use variables::Variables;
pub use zones::Zones;

/// The situation of a new game.
pub const START: usize = 0;

/// How far a rule can be relied on.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Trust {
    Sure,
    /// It can happen, but is no way to finish a game: being wiped out, for one.
    Mishap,
    /// It may or may not be possible.
    Guess,
    /// Other things than this may happen, which are not known.
    Blind,
}

/// Something that could not be modelled.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, serde::Serialize)]
pub struct Doubt {
    pub file: String,
    /// 0 if it is about a whole map.
    pub line: u32,
    pub cause: Cow<'static, str>,
}

impl Doubt {
    const RESTLESS: &str =
        "this parallel script keeps changing the story while the player has control";
    const SALES: &str = "what the party could sell here is not known";

    pub fn at(file: &str, line: u32, cause: Cow<'static, str>) -> Self {
        Self { file: file.to_owned(), line, cause }
    }

    pub fn on(game: &GameData, site: Site, cause: Cow<'static, str>) -> Self {
        let script = &game.scripts[site.script];
        Self::at(&script.file, script.lines.get(site.op).copied().unwrap_or(0), cause)
    }

    fn depends(what: &str) -> Cow<'static, str> {
        format!("this depends on {what}").into()
    }
}

pub struct Rule {
    pub from: usize,
    /// `None` where it cannot be followed.
    pub to: Option<usize>,
    pub clauses: Clauses,
    pub action: Action,
    pub trust: Trust,
    pub doubt: Option<Doubt>,
    /// The relevant ops that it runs, in order, and the maps that it touches.
    pub covered: Box<[Site]>,
    pub maps: Box<[Id<Map>]>,
}

/// An action that has not been tried for all values of the variables.
struct Untried {
    action: Action,
    /// The values that each attempt has stood for.
    tried: Vec<Clauses>,
    /// The values that are left by so many of those. Only a search of whole sets needs them.
    gaps: Vec<Clauses>,
    subtracted: usize,
    /// Whether it may come out otherwise on other cells, where it has yet to be listed.
    may_vary: bool,
}

#[derive(Default)]
struct Situation {
    /// `None` until its actions have been listed.
    untried: Option<Vec<Untried>>,
    rules: Vec<usize>,
    /// The last states for which all rules were learnt.
    learnt: Set,
}

pub struct Model {
    pub game: Arc<GameData>,
    pub relevance: Relevance,
    pub variables: Variables,
    pub sets: Sets,
    pub rules: Vec<Rule>,
    /// Every relevant op that has been run, and every map that has been come to.
    pub covered: FxHashSet<Site>,
    pub maps: BTreeSet<Id<Map>>,
    /// Whether a proof has been given up, so that it is better to get far than to miss nothing.
    pub is_hasty: bool,
    grounds: IndexMap<Ground, Zones, FxBuildHasher>,
    /// Each with a world that is in it.
    settings: IndexMap<Setting, World, FxBuildHasher>,
    situations: IndexMap<(usize, Spot), Situation, FxBuildHasher>,
    known: IndexSet<(usize, Clauses, Option<usize>, Trust), FxBuildHasher>,
    muted: FxHashSet<Id<Event>>,
    bytes: usize,
}

impl Model {
    pub fn new(game: &Arc<GameData>, relevance: Relevance) -> Self {
        let (start, rules) = (World::unstarted(game.clone(), 0), game.clone());
        let variables = Variables::new(start.clone(), &relevance);
        let mut model = Self {
            game: game.clone(),
            sets: Sets::new(variables.raised, move |gold| Party::gold_after_defeat(&rules, gold)),
            variables,
            relevance,
            rules: Vec::new(),
            covered: FxHashSet::default(),
            maps: BTreeSet::from([game.start.map]),
            is_hasty: false,
            grounds: IndexMap::default(),
            settings: IndexMap::default(),
            situations: IndexMap::default(),
            known: IndexSet::default(),
            muted: FxHashSet::default(),
            bytes: 0,
        };
        model.situate(&start, Stage::Unstarted, Vec::new(), Watch::Nothing);
        model
    }

    /// Gives up on a proof. All that has been learnt is forgotten, but which maps can be reached.
    pub fn hasten(&mut self) {
        let (maps, muted) = (std::mem::take(&mut self.maps), std::mem::take(&mut self.muted));
        *self = Self {
            maps,
            muted,
            is_hasty: true,
            ..Self::new(&self.game, Relevance::of(&self.game, Detail::Coins))
        };
    }

    /// Whether an ending has been come to.
    pub fn has_ending(&self) -> bool {
        self.settings.keys().any(|setting| setting.stage == Stage::Ending)
    }

    /// The situation that a still world is in.
    fn situate(
        &mut self,
        world: &World,
        stage: Stage,
        mut passed: Vec<Site>,
        watch: Watch,
    ) -> usize {
        let (scope, hero) = (world.scope(), world.field().hero());
        let entry = self.grounds.entry(Ground::of(scope, &self.relevance));
        let ground = entry.index();
        let zones = entry.or_insert_with(|| Zones::new(scope, &self.relevance));
        let before = zones.bytes();
        let spot = match stage {
            Stage::Rest if watch == Watch::Nothing => zones.spot(scope, zones.craft, hero.pos),
            Stage::Rest if watch == Watch::Cell => Spot::Cell(hero.pos, None),
            _ => Spot::Cell(hero.pos, Some(hero.facing)),
        };
        self.bytes += zones.bytes() - before;
        self.maps.insert(world.field().drawn_as);
        passed.sort_unstable();
        let entry =
            self.settings.entry(Setting::new(world, &self.relevance, ground, stage, passed));
        let setting = entry.index();
        entry.or_insert_with(|| {
            let variables = &world.game().variables;
            self.bytes += 4000 + 150 * world.field().walkers().len() + 4 * variables.numbers.len();
            world.clone()
        });
        let entry = self.situations.entry((setting, spot));
        let situation = entry.index();
        entry.or_default();
        situation
    }

    pub fn situations(&self) -> usize {
        self.situations.len()
    }

    fn place(&self, situation: usize) -> (&Setting, &World, Spot) {
        let (setting, spot) = *self.situations.get_index(situation).expect("a known situation").0;
        let (setting, world) = self.settings.get_index(setting).expect("a known setting");
        (setting, world, spot)
    }

    pub fn stage(&self, situation: usize) -> &Stage {
        &self.place(situation).0.stage
    }

    /// A world that is in a situation, but for its variables and where the hero stands.
    pub fn world(&self, situation: usize) -> &World {
        self.place(situation).1
    }

    pub fn zones(&self, situation: usize) -> (&Zones, Spot) {
        let (setting, _, spot) = self.place(situation);
        (&self.grounds[setting.ground], spot)
    }

    /// Whether a world's hero is where a situation has them, with everyone else in place.
    pub fn is_at(&self, world: &World, situation: usize) -> bool {
        let (setting, own, spot) = self.place(situation);
        self.grounds.get_index_of(&Ground::of(world.scope(), &self.relevance))
            == Some(setting.ground)
            && self.grounds[setting.ground].holds(own.scope(), spot, world.field().hero().pos)
    }

    /// Whether a map has relevant scripts that run by themselves.
    pub fn is_lively(&self, map: Id<Map>) -> bool {
        let runs = |event| {
            self.relevance.answers(&self.game.events[event], &[Trigger::Parallel, Trigger::Auto])
        };
        super::relevance::events_of(&self.game, map).any(runs)
    }

    /// The rules that are known to lead from a situation.
    pub fn rules_from(&self, situation: usize) -> &[usize] {
        &self.situations[situation].rules
    }

    /// For each situation, the rules that lead to it and that `may_take` accepts.
    pub fn leading_to(&self, may_take: impl Fn(&Rule) -> bool) -> Vec<Vec<usize>> {
        let mut leading_to = vec![Vec::new(); self.situations()];
        for (id, rule) in self.rules.iter().enumerate().filter(|(_, rule)| may_take(rule)) {
            if let Some(to) = rule.to {
                leading_to[to].push(id);
            }
        }
        leading_to
    }

    /// The next closer look at money that could settle one of its guesses.
    pub fn closer_detail(&self) -> Option<Detail> {
        let settling = |rule: &Rule| match rule.action.kind {
            Kind::Visit(VisitCommand::Buy { .. }) if !self.relevance.tracks(Part::Gold) => {
                Some(Detail::Purchases)
            }
            Kind::Roughly => Some(Detail::Coins),
            Kind::SellOthers => Some(Detail::Sales),
            _ => None,
        };
        self.rules.iter().filter_map(settling).filter(|&it| it > self.relevance.detail).min()
    }

    /// About how much memory it takes.
    pub fn bytes(&self) -> usize {
        self.bytes + self.sets.bytes()
    }

    pub fn admits(&self, clauses: Clauses, values: &[i32]) -> bool {
        self.sets.each(clauses).all(|clause| {
            (clause.span.0..=clause.span.1)
                .contains(&values.get(clause.variable).copied().unwrap_or(0))
        })
    }

    /// What a rule makes of values that it admits. Where the player can take more or less, they
    /// take the most.
    pub fn after(&self, rule: usize, values: &[i32]) -> Vec<i32> {
        let mut values = values.to_vec();
        values.resize(self.variables.len(), 0);
        for clause in self.sets.each(self.rules[rule].clauses) {
            let (least, most) =
                self.sets.after(clause.change, (values[clause.variable], values[clause.variable]));
            values[clause.variable] = if clause.change == Change::Lower { least } else { most };
        }
        values
    }

    pub fn changes_nothing(&self, clauses: Clauses) -> bool {
        self.sets.each(clauses).all(|clause| clause.change == Change::Keep)
    }

    fn is_idle(&self, rule: &Rule) -> bool {
        rule.to.is_none_or(|to| to == rule.from && self.changes_nothing(rule.clauses))
    }

    /// Adds a rule, unless one that comes to the same is known.
    pub fn add_rule(&mut self, rule: Rule) {
        if (!self.is_idle(&rule) || rule.trust == Trust::Blind)
            && self.known.insert((rule.from, rule.clauses, rule.to, rule.trust))
        {
            self.bytes += 300 + 16 * rule.covered.len();
            self.situations[rule.from].rules.push(self.rules.len());
            self.rules.push(rule);
        }
    }
}
