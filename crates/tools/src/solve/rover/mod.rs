//! Goes through a game that cannot be searched whole, as a thorough player would. It proves
//! nothing, but it gets far.
//!
//! The rover has one real world. It goes to the nearest thing that it has not tried as the story
//! now stands, and when nothing new comes of that for long, it goes back to an earlier moment.

mod chart;
mod pilot;
mod venture;

use indexmap::{IndexMap, IndexSet};
use rustc_hash::{FxBuildHasher, FxHashMap};
use yusha_data::map::Map;
use yusha_data::{GameData, Id};
use yusha_rules::battle::Act;
use yusha_rules::survey::Site;
use yusha_rules::{Rng, Roll, World};

use self::chart::{Aim, Chart, Lead, Trial};
use self::pilot::Pilot;
use self::venture::Venture;
use super::Budget;
use super::model::{Kind, Model, Stage, uses};
use super::relevance::Relevance;

/// What a lead costs, counted in doors: for each try that came to nothing, if it has been tried as
/// the story now stands, and if it may lead away.
const BARREN: usize = 6;
const STALE: usize = 60;
const LEAVING: usize = 2;
/// Tries with nothing new before the rover goes back, and as many more for each lead in reach.
const PATIENCE: (usize, usize) = (50, 2);
/// How often it goes back, and gets no further than before, until it gives up.
const MOST_RETREATS: usize = 30;

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum News {
    Op(Site),
    Map(Id<Map>),
}

/// An aim and its place. One that can be tried anywhere has none.
type Target = (Option<usize>, Aim);

/// The moment before the hero first came to a map.
struct Milestone {
    world: World,
    news: usize,
    target: Target,
}

struct Rover<'a> {
    game: &'a GameData,
    relevance: &'a Relevance,
    dice: Rng,
    world: World,
    here: usize,
    chart: Chart,
    /// What can be tried anywhere: from the menu, and because of the scripts that are running.
    menu: Vec<Lead>,
    chances: Vec<Lead>,
    trials: FxHashMap<Target, Trial<'a>>,
    /// All that has happened in this world.
    news: IndexSet<News, FxBuildHasher>,
    milestones: Vec<Milestone>,
    has_ended: bool,
}

/// Adds the maps and the ops that a rover comes to to the model's. Gives whether it came to an ending.
pub fn rove(model: &mut Model, budget: &Budget) -> bool {
    let (game, relevance) = (model.game.clone(), model.relevance.clone());
    let start = World::unstarted(game.clone(), 0);
    let (mut rover, mut retreats) = (Rover::new(&game, &relevance, &start), 0);
    let wants_ending = super::obstacles::endings(&game).next().is_some();
    while retreats < MOST_RETREATS && budget.allows(model) {
        rover.retreat(&start, retreats);
        let (known, mut dull) = (model.covered.len() + model.maps.len(), 0);
        while budget.allows(model) {
            let before = rover.news.len();
            let Some(leads) = rover.advance() else { break };
            for &news in &rover.news.as_slice()[before..] {
                match news {
                    News::Op(site) => model.covered.insert(site),
                    News::Map(map) => model.maps.insert(map),
                };
            }
            if model.maps.len() == game.maps.len() && rover.has_ended == wants_ending {
                return rover.has_ended;
            }
            dull = if rover.news.len() > before { 0 } else { dull + 1 };
            if dull > PATIENCE.0 + PATIENCE.1 * leads {
                break;
            }
        }
        retreats = if model.covered.len() + model.maps.len() > known { 0 } else { retreats + 1 };
    }
    rover.has_ended
}

impl<'a> Rover<'a> {
    fn new(game: &'a GameData, relevance: &'a Relevance, start: &World) -> Self {
        let lead =
            |(nth, kind)| Lead { aim: Aim::Menu(nth), kind, stands: Vec::new(), may_leave: true };
        let menu = uses(start, relevance).into_iter().enumerate().map(lead).collect();
        let (here, chart, chances, trials, news, milestones, has_ended) = Default::default();
        let (dice, world) = (Rng::new(0, 0), start.clone());
        Self {
            game,
            relevance,
            dice,
            world,
            here,
            chart,
            menu,
            chances,
            trials,
            news,
            milestones,
            has_ended,
        }
    }

    /// Goes back to a milestone or to the start: the more often that has not helped, the further.
    fn retreat(&mut self, start: &World, retreats: usize) {
        let back = self.dice.below(Roll::Script, 2 << retreats.min(8)) as usize;
        self.milestones.truncate(self.milestones.len().saturating_sub(back));
        self.trials.clear();
        self.chances.clear();
        let milestone = self.milestones.pop();
        self.news.truncate(milestone.as_ref().map_or(0, |it| it.news));
        // Or it would go straight on, by the ways that it knows, to where it was stuck.
        self.chart.forget_ways(|map| !self.news.contains(&News::Map(map)));
        let Some(Milestone { world, target, .. }) = milestone else {
            self.world = start.clone();
            return;
        };
        self.trials.entry(target).or_default().barren = STALE / BARREN;
        self.here = self.chart.locate(&world, self.relevance);
        self.world = world;
    }

    /// Goes to the best lead and tries it. Gives how many were in reach, or `None` if none was.
    fn advance(&mut self) -> Option<usize> {
        if self.news.is_empty() {
            let lead =
                Lead { aim: Aim::Arrival, kind: Kind::Begin, stands: Vec::new(), may_leave: true };
            self.follow((None, lead.aim), &lead, Vec::new());
            return (!self.news.is_empty()).then_some(0);
        }
        let (way, target, leads) = self.plan()?;
        for to in way {
            let from = self.here;
            let (aim, ways) = self.chart.places[from].exits[&to].clone();
            if let Some(lead) = self.lead(aim) {
                self.follow((Some(from), aim), &lead, ways);
            }
            if self.here != to {
                self.chart.places[from].exits.swap_remove(&to);
                self.trials.entry(target).or_default().barren += 1;
                return Some(leads);
            }
        }
        self.trials.entry(target).or_default().barren += 1;
        if let Some(lead) = self.lead(target.1) {
            self.follow(target, &lead, Vec::new());
        }
        Some(leads)
    }

    /// The leads that can be tried anywhere, as things stand.
    fn anywhere(&self) -> impl Iterator<Item = &Lead> {
        let is_at_hand = |lead: &&Lead| match lead.kind {
            Kind::Use(Act::Item(item), _) | Kind::Equip(_, item) => {
                self.world.party().count(item) > 0
            }
            _ => true,
        };
        self.menu.iter().filter(is_at_hand).chain(&self.chances)
    }

    fn lead(&self, aim: Aim) -> Option<Lead> {
        let mut leads = self.chart.places[self.here].leads.iter().chain(self.anywhere());
        leads.find(|lead| lead.aim == aim).cloned()
    }

    /// The places on the way to the cheapest lead, that lead, and how many are in reach.
    fn plan(&mut self) -> Option<(Vec<usize>, Target, usize)> {
        // Each place, with its distance and the place before it.
        let mut reached = IndexMap::<_, _, FxBuildHasher>::from_iter([(self.here, (0, self.here))]);
        let (mut best, mut least, mut count, mut at) = (Vec::new(), usize::MAX, 0, 0);
        while let Some((&place, &(distance, _))) = reached.get_index(at) {
            let chart::Place { leads, exits } = &self.chart.places[place];
            count += leads.len();
            let anywhere = self.anywhere().take(if at == 0 { usize::MAX } else { 0 });
            let own = leads.iter().take(if distance <= least { usize::MAX } else { 0 });
            for (site, lead) in own.map(|it| (Some(place), it)).chain(anywhere.map(|it| (None, it)))
            {
                let cost = self.cost(
                    (site, lead.aim),
                    distance + LEAVING * usize::from(lead.may_leave),
                    least,
                );
                if cost < least {
                    (least, best) = (cost, Vec::new());
                }
                best.extend((cost == least).then_some((site, lead.aim)));
            }
            exits.keys().for_each(|&to| _ = reached.entry(to).or_insert((distance + 1, place)));
            at += 1;
        }
        let target = *best.get(self.dice.below(Roll::Script, best.len() as u32) as usize)?;
        let back = std::iter::successors(target.0, |place| Some(reached[place].1));
        let mut way: Vec<usize> = back.take_while(|&place| place != self.here).collect();
        way.reverse();
        Some((way, target, count))
    }

    /// What a lead costs, with `base` for getting there. Above `limit` it need not be exact.
    fn cost(&self, target: Target, base: usize, limit: usize) -> usize {
        let Some(trial) = self.trials.get(&target) else { return base };
        let cost = base + BARREN * trial.barren;
        let is_stale = cost <= limit
            && !trial.forks.has_untried_way()
            && trial.tried.contains(&self.circumstances(trial, target));
        cost + STALE * usize::from(is_stale)
    }

    fn circumstances(&self, trial: &Trial, (place, aim): Target) -> u64 {
        let map = self.chart.map(place.unwrap_or(self.here));
        trial.circumstances(self.world.scope(), self.relevance, map, aim)
    }

    /// Follows a lead here, taking these ways at its first forks. What ends badly is undone.
    fn follow(&mut self, target: Target, lead: &Lead, ways: Vec<usize>) {
        let (mut trial, is_start) =
            (self.trials.remove(&target).unwrap_or_default(), lead.kind == Kind::Begin);
        if !is_start && !trial.tried.contains(&self.circumstances(&trial, target)) {
            trial.forks = Default::default();
        }
        let dice = Rng::new(self.dice.draw(Roll::Script).into(), 0);
        let mut pilot =
            Pilot::new(self.game, self.relevance, dice, std::mem::take(&mut trial.forks));
        pilot.ways = ways;
        let mut venture = Venture::new(self.world.clone(), pilot);
        let stand =
            lead.stands.get(self.dice.below(Roll::Script, lead.stands.len() as u32) as usize);
        let end = venture.run(&lead.kind, stand.copied());
        let chances = venture.chances();
        let Venture { world, pilot: Pilot { forks, readings, ops, maps, ways, .. }, .. } = venture;
        trial.forks = forks;
        trial.readings.extend(readings);
        if !is_start {
            trial.tried.insert(self.circumstances(&trial, target));
        }
        let before = self.news.len();
        if end.is_some() && (!is_start || end == Some(Stage::Rest)) {
            let maps = maps.into_iter().chain([world.field().map, world.field().drawn_as]);
            self.news.extend(ops.into_iter().map(News::Op).chain(maps.map(News::Map)));
        }
        self.has_ended |= end == Some(Stage::Ending);
        if end == Some(Stage::Rest) {
            let (from, left) = (self.here, std::mem::replace(&mut self.world, world));
            self.here = self.chart.locate(&self.world, self.relevance);
            let lead = |(site, kind)| Lead {
                aim: Aim::Script(site),
                kind,
                stands: Vec::new(),
                may_leave: false,
            };
            self.chances = chances.into_iter().map(lead).collect();
            if !is_start && self.here != from {
                self.chart.places[from].exits.insert(self.here, (target.1, ways));
            }
            let found = &self.news.as_slice()[before..];
            trial.barren *= usize::from(found.is_empty());
            if !is_start && found.iter().any(|news| matches!(news, News::Map(_))) {
                self.milestones.push(Milestone { world: left, news: before, target });
            }
        }
        self.trials.insert(target, trial);
    }
}
