//! Everything relevant that might be done in a situation. Whether it can be done, with given values
//! of the variables, is for an attempt to find out.

mod field;
mod prompts;

use std::rc::Rc;

use yusha_data::battle::{Defeat, Troop};
use yusha_data::map::{Event, Map};
use yusha_data::party::Item;
use yusha_data::script::{Op, Route, Script};
use yusha_data::{Dir, Flag, GameData, Id, Pos};
use yusha_rules::battle::{Act, Outcome};
use yusha_rules::minigame::{Tally, Verdict};
use yusha_rules::survey::{Part, Site};
use yusha_rules::town::VisitCommand;
use yusha_rules::{Command, World};

use super::situation::{Odds, Setting, Spot, Stage};
use super::zones::Zones;
use crate::solve::relevance::{Detail, Measure, Relevance, events_of};

/// The most values of a roll or an entry that are tried one by one.
const MOST_VALUES: i64 = 1000;
/// The most cells of a zone from which one script is tried: for a proof, and in haste.
const MOST_CELLS: usize = 400;
const FEW_CELLS: usize = 4;

#[derive(Clone, Debug, PartialEq)]
pub struct Action {
    /// Where the hero must stand, and which way they face. `None` is anywhere.
    pub stand: Option<(Pos, Dir)>,
    pub kind: Kind,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Kind {
    Begin,
    /// Nothing, which lets whatever is due happen.
    Idle,
    Step,
    Search,
    Meet {
        event: Id<Event>,
        talk: bool,
    },
    /// Random battles: for as much gold as is wanted, to be wiped out in one, or against one troop.
    Earn,
    Fall,
    Encounter(Id<Troop>),
    /// Going round and round some rules that leave more gold each time.
    Repeat(Rc<[usize]>),
    Discard(Id<Item>),
    /// With the town to return to.
    Use(Act, Option<Id<Map>>),
    Menu(Id<Script>),
    /// On the hero who comes at this place among those who travel, in the order of the files.
    Equip(usize, Id<Item>),
    Unequip(Id<Item>),
    /// The timer comes down to this many ticks.
    Timer(u32),
    Elapse(Id<Event>),
    /// An event comes to where its patrol sets or clears a flag.
    Patrol(Id<Event>, (Id<Route>, Id<Flag>, bool)),
    /// A fork comes out as a value: one that the world has stopped at, or one in a parallel script.
    Fork(Site, i32, Odds),
    /// An option, by its place in the script.
    Choose(usize),
    Answer(Command),
    /// Picking an item that the script does not name.
    PickOther,
    /// With a bit for each uncertain drop that is got.
    Outcome(Outcome, u32),
    TroopScript(usize),
    Tally(Tally),
    Visit(VisitCommand),
    /// Selling things that are not followed.
    SellOthers,
    /// Paying a church for whatever ails the party.
    Donate,
    /// A guess that stands for many amounts at once. As an action it loses any amount of gold, so
    /// that the search need not know what each mixture of chests adds up to.
    Roughly,
    /// There are more ways to go on than can be tried, for this reason.
    TooMany(&'static str),
}

impl From<Kind> for Action {
    fn from(kind: Kind) -> Self {
        Self { stand: None, kind }
    }
}

/// The drops of a troop that depend on chance, in the order that they are rolled.
pub fn uncertain_drops(game: &GameData, troop: Id<Troop>) -> impl Iterator<Item = Id<Item>> {
    let members = game.troops[troop].members.iter().filter(|member| !member.hidden);
    let drops = members.flat_map(|member| &game.enemies[member.enemy].drops);
    drops
        .filter(|loot| loot.chance.points() > 0.0 && loot.chance.points() < 100.0)
        .map(|loot| loot.item)
}

/// An action on each cell of a spot, facing each way; in haste, on only a few.
pub fn everywhere(zones: &Zones, spot: Spot, kind: &Kind, is_hasty: bool) -> Vec<Action> {
    let cells = if is_hasty && matches!(spot, Spot::Cell(..)) { &[] } else { zones.cells(&spot) };
    let most = if is_hasty { FEW_CELLS } else { MOST_CELLS };
    let is_wide = cells.len() > most;
    let is_beside =
        |pos: &&Pos| Dir::STRAIGHT.iter().any(|&dir| zones.covers.contains_key(&pos.step(dir)));
    let stands = cells
        .iter()
        .filter(|pos| !is_wide || is_beside(pos))
        .take(most)
        .flat_map(|&pos| Dir::STRAIGHT.map(|dir| (pos, dir)));
    let rest = Kind::TooMany(
        "what happens depends on where the hero stands, in too wide a place to try every cell",
    );
    stands
        .map(|stand| Action { stand: Some(stand), kind: kind.clone() })
        .chain(is_wide.then(|| rest.into()))
        .collect()
}

/// Lists the actions of one situation.
pub struct Lister<'a> {
    world: &'a World,
    relevance: &'a Relevance,
    setting: &'a Setting,
    spot: Spot,
    zones: &'a mut Zones,
    actions: Vec<Action>,
    varying: Vec<Kind>,
}

/// What the player can decide in a world that is at some stage, with the hero in a spot.
fn choices(
    world: &World,
    relevance: &Relevance,
    stage: Stage,
    zones: &mut Zones,
    spot: Spot,
) -> (Vec<Action>, Vec<Kind>) {
    let setting =
        &Setting { ground: 0, stage, strands: Vec::new(), timer: None, passed: Vec::new() };
    let mut lister = Lister::new(world, relevance, setting, spot, zones);
    lister.decisions();
    (lister.actions, lister.varying)
}

/// What the player can do in a spot, when free.
pub fn decisions_at(
    world: &World,
    relevance: &Relevance,
    zones: &mut Zones,
    spot: Spot,
) -> Vec<Action> {
    choices(world, relevance, Stage::Rest, zones, spot).0
}

/// What the player can answer at any other stage.
pub fn decisions(world: &World, relevance: &Relevance, stage: Stage) -> Vec<Kind> {
    let spot = Spot::Cell(world.field().hero().pos, None);
    let (actions, varying) = choices(world, relevance, stage, &mut Zones::default(), spot);
    actions.into_iter().map(|action| action.kind).chain(varying).collect()
}

/// The relevant items, skills and entries of the menu.
pub fn uses(world: &World, relevance: &Relevance) -> Vec<Kind> {
    let mut kinds = decisions(world, relevance, Stage::Rest);
    kinds.retain(|kind| matches!(kind, Kind::Use(..) | Kind::Menu(_) | Kind::Equip(..)));
    kinds
}

impl<'a> Lister<'a> {
    pub fn new(
        world: &'a World,
        relevance: &'a Relevance,
        setting: &'a Setting,
        spot: Spot,
        zones: &'a mut Zones,
    ) -> Self {
        Self { world, relevance, setting, spot, zones, actions: Vec::new(), varying: Vec::new() }
    }

    /// Gives the actions, and those that can be done anywhere and may come out otherwise from cell to cell.
    pub fn list(mut self) -> (Vec<Action>, Vec<Kind>) {
        self.decisions();
        match self.setting.stage {
            Stage::Rest => {
                self.nudges();
                self.time();
            }
            Stage::Held | Stage::Asking | Stage::Choice(_) | Stage::Number(..) => self.time(),
            _ => {}
        }
        (self.actions, self.varying)
    }

    fn decisions(&mut self) {
        let (game, relevance) = (&**self.world.game(), self.relevance);
        match self.setting.stage {
            Stage::Unstarted => self.offer([Kind::Begin]),
            Stage::Rest => {
                self.offer([Kind::Idle]);
                self.walking();
                self.talking();
                self.encounters();
                self.menu();
            }
            Stage::Fork(fork) => {
                let measure = match game.scripts[fork.site.script].ops[fork.site.op] {
                    Op::Roll { into, .. } => Some(Measure::Local(fork.site.script, into)),
                    _ => None,
                };
                let values = self.values(measure, fork.low, fork.high);
                self.offer(values.into_iter().map(|value| Kind::Fork(fork.site, value, fork.odds)));
            }
            Stage::Asking | Stage::Choice(_) | Stage::Number(..) => self.answers(),
            Stage::Battle { troop, can_flee, can_lose } => {
                let drops = uncertain_drops(game, troop).take(32).enumerate();
                let wanted = drops
                    .filter(|&(_, item)| relevance.tracks(Part::Item(item)))
                    .map(|it| 1 << it.0);
                let all = wanted.fold(0u32, |all, bit| all | bit);
                // Every subset of the drops that matter.
                let subsets =
                    std::iter::successors(Some(all), |&drops| Some(drops.checked_sub(1)? & all));
                self.offer(subsets.take(64).map(|drops| Kind::Outcome(Outcome::Won, drops)));
                self.offer(can_flee.then_some(Kind::Outcome(Outcome::Fled, 0)));
                self.offer(
                    (can_lose || game.battle.defeat == Defeat::Church)
                        .then_some(Kind::Outcome(Outcome::Lost, 0)),
                );
                let scripts =
                    game.troop_scripts.get(troop.index()).into_iter().flatten().enumerate();
                self.offer(
                    scripts
                        .filter(|it| relevance.slice(it.1.script).acts)
                        .map(|it| Kind::TroopScript(it.0)),
                );
            }
            Stage::Minigame => {
                let scores = relevance.usage(Measure::Score).telling_values(0, i32::MAX);
                let played =
                    |score| [Verdict::Won, Verdict::Lost].map(|verdict| Tally { verdict, score });
                let skipped = Tally { verdict: Verdict::Skipped, score: 0 };
                // Of actions that come to the same, the first is kept, and anyone can skip.
                self.offer(
                    [skipped]
                        .into_iter()
                        .chain(scores.into_iter().flat_map(played))
                        .map(Kind::Tally),
                );
            }
            Stage::Visit(_) => self.visit(),
            Stage::Held | Stage::Ending | Stage::GameOver | Stage::Fault(_) => {}
        }
    }

    fn offer(&mut self, kinds: impl IntoIterator<Item = Kind>) {
        self.actions.extend(kinds.into_iter().map(Action::from));
    }

    fn offer_to_squander(&mut self) {
        let is_rough = self.relevance.tracks(Part::Gold) && self.relevance.detail < Detail::Coins;
        self.offer(is_rough.then_some(Kind::Roughly));
    }

    fn offer_at(&mut self, pos: Pos, dir: Dir, kind: Kind) {
        self.actions.push(Action { stand: Some((pos, dir)), kind });
    }

    /// Offers something that runs scripts wherever the hero is.
    fn offer_anywhere(&mut self, kind: Kind, mut scripts: impl Iterator<Item = Id<Script>>) {
        let minds = scripts.any(|it| {
            self.relevance.slice(it).is_positional || self.relevance.slice(it).moves_people
        });
        match minds && self.setting.stage == Stage::Rest {
            true => self.varying.push(kind),
            false => self.offer([kind]),
        }
    }

    /// The values of a roll or an entry that can make a difference.
    fn values(&mut self, measure: Option<Measure>, low: i32, high: i32) -> Vec<i32> {
        let usage = measure.map(|measure| self.relevance.usage(measure));
        match usage {
            Some(usage) if !usage.is_exact && !usage.rises && !usage.falls => {
                usage.telling_values(low, high)
            }
            Some(usage) if i64::from(high) - i64::from(low) > MOST_VALUES => {
                self.offer([Kind::TooMany(
                    "a roll or an entry has too many values to try them all",
                )]);
                usage.telling_values(low, high).into_iter().chain([high]).collect()
            }
            _ => (low..=high).collect(),
        }
    }

    fn time(&mut self) {
        let (setting, second) = (self.setting, yusha_data::motion::SECOND);
        if let Some((ticks, then)) = setting.timer {
            let usage = self.relevance.usage(Measure::Timer);
            let marks = usage.telling_values(0, ticks.div_ceil(second) as i32 - 1);
            self.offer(
                marks
                    .into_iter()
                    .filter(|&left| left > 0)
                    .map(|left| Kind::Timer(left as u32 * second)),
            );
            self.offer_anywhere(Kind::Timer(0), then.into_iter());
        }
        let (game, relevance) = (&**self.world.game(), self.relevance);
        for event in
            events_of(game, self.world.field().map).filter(|&event| relevance.event(event).varies)
        {
            self.offer(
                relevance
                    .patrol_flags(game, &game.events[event])
                    .map(|change| Kind::Patrol(event, change)),
            );
        }
        for strand in setting.strands.iter().filter(|strand| strand.is_asleep()) {
            let scripts = strand.calls.iter().map(|call| call.next.script);
            strand
                .parallel
                .into_iter()
                .for_each(|event| self.offer_anywhere(Kind::Elapse(event), scripts.clone()));
        }
    }
}
