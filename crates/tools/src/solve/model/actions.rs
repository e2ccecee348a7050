//! Everything relevant that might be done in a situation. Whether it can be done, with given values
//! of the variables, is for an attempt to find out.

use std::rc::Rc;

use rustc_hash::FxHashSet;
use yusha_data::battle::{Defeat, Troop};
use yusha_data::map::{Craft, Event, Map, Trigger};
use yusha_data::party::{Deed, Item};
use yusha_data::script::{Ask, Op, Route, Script};
use yusha_data::{Dir, Flag, GameData, Id, MenuEntry, Pos};
use yusha_rules::battle::{Act, Outcome};
use yusha_rules::minigame::{Tally, Verdict};
use yusha_rules::party::MemberId;
use yusha_rules::survey::{Part, Scope, Site};
use yusha_rules::town::{Visit, VisitCommand};
use yusha_rules::{Command, Prompt, Question, World};

use super::situation::{Odds, Setting, Spot, Stage};
use super::zones::Zones;
use crate::solve::relevance::{
    Measure, Nature, Relevance, called, closing_deeds, events_of, leaves,
};

/// The most values of a roll or an entry that are tried one by one.
const MOST_VALUES: i64 = 1000;
/// The most cells of a zone from which one script is tried, and the most places to moor in it that
/// are all told apart.
const MOST_CELLS: usize = 400;
const MOST_MOORINGS: usize = 32;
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
    pub world: &'a World,
    pub relevance: &'a Relevance,
    pub setting: &'a Setting,
    pub spot: Spot,
    pub zones: &'a mut Zones,
    pub actions: Vec<Action>,
    /// Those that can be done anywhere, and may come out otherwise from cell to cell.
    pub varying: Vec<Kind>,
}

impl Lister<'_> {
    pub fn list(mut self) -> (Vec<Action>, Vec<Kind>) {
        let (game, relevance) = (&**self.world.game(), self.relevance);
        match self.setting.stage {
            Stage::Unstarted => self.offer([Kind::Begin]),
            Stage::Rest => {
                self.offer([Kind::Idle]);
                self.walking();
                self.talking();
                self.encounters();
                self.menu();
                self.nudges();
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
        if matches!(
            self.setting.stage,
            Stage::Rest | Stage::Held | Stage::Asking | Stage::Choice(_) | Stage::Number(..)
        ) {
            self.time();
        }
        (self.actions, self.varying)
    }

    fn offer(&mut self, kinds: impl IntoIterator<Item = Kind>) {
        self.actions.extend(kinds.into_iter().map(Action::from));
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

    /// The steps that lead out of the spot, or set something off.
    fn walking(&mut self) {
        let (scope, craft) = (self.world.scope(), self.zones.craft);
        let dirs = Dir::WORDS
            .map(|(_, dir)| dir)
            .into_iter()
            .filter(|it| scope.game.field.diagonal || !it.is_diagonal());
        let (mut reached, mut landings) = (FxHashSet::from_iter([self.spot]), Vec::new());
        for from in self.zones.cells(&self.spot).to_vec() {
            for dir in dirs.clone() {
                let ahead = from.step(dir);
                let is_simple = !dir.is_diagonal() && scope.terrain().cell(ahead).ledge.is_none();
                let is_special = |pos| self.zones.is_special(craft, pos);
                let touches = match is_simple {
                    true => scope.terrain().wrap(ahead).is_some_and(is_special),
                    false => Zones::crossed(scope, from, dir).into_iter().any(is_special),
                };
                if touches || matches!(self.spot, Spot::Cell(..)) {
                    self.offer_at(from, dir, Kind::Step);
                } else if let Some(to) = scope.step(craft, from, dir) {
                    if !dir.is_diagonal() && reached.insert(self.zones.spot(scope, craft, to)) {
                        self.offer_at(from, dir, Kind::Step);
                    }
                } else if craft.is_some_and(|it| it != Craft::Airship) {
                    landings.extend(scope.shore(from, dir).map(|to| (from, dir, to)));
                }
            }
            if craft == Some(Craft::Airship)
                && (scope.can_land(from) || self.zones.is_special(None, from))
            {
                landings.push((from, Dir::Down, from));
            }
        }
        self.landing(scope, &landings);
    }

    /// One way ashore for each set of zones that a vehicle can be left beside.
    fn landing(&mut self, scope: Scope, landings: &[(Pos, Dir, Pos)]) {
        let flies = self.zones.craft == Some(Craft::Airship);
        let vessels =
            scope.game.vehicles.iter().filter(|(_, it)| it.craft != Craft::Airship).count();
        let may_block = !flies && vessels > 1 && landings.len() <= MOST_MOORINGS;
        let mut known = FxHashSet::default();
        for &(from, dir, to) in landings {
            let around = Dir::STRAIGHT.into_iter().filter_map(|dir| match flies {
                true => scope.terrain().wrap(from.step(dir)).filter(|&it| {
                    self.zones.is_special(None, it) || !scope.terrain().cell(it).is_solid()
                }),
                false => scope.shore(from, dir),
            });
            let around: Vec<Pos> = around.collect();
            let mut beside: Vec<Spot> =
                around.into_iter().map(|pos| self.zones.spot(scope, None, pos)).collect();
            beside.sort_unstable();
            beside.dedup();
            if known.insert((self.zones.spot(scope, None, to), beside)) || may_block {
                self.offer_at(from, dir, if flies { Kind::Search } else { Kind::Step });
            }
        }
    }

    fn talking(&mut self) {
        let (scope, mut met) = (self.world.scope(), FxHashSet::default());
        let zones = &*self.zones;
        if zones.craft == Some(Craft::Airship)
            || zones.talkers.is_empty() && zones.haunts.is_empty()
        {
            return;
        }
        for (from, dir) in
            zones.cells(&self.spot).iter().flat_map(|&pos| Dir::STRAIGHT.map(|dir| (pos, dir)))
        {
            let mut offer = |kind| self.actions.push(Action { stand: Some((from, dir)), kind });
            let heard = || scope.earshot(from, dir).chain([from]);
            if heard().any(|pos| zones.talkers.contains(&pos)) {
                offer(Kind::Search);
            }
            for (pos, &event) in heard().flat_map(|pos| {
                zones.haunts.get(&pos).into_iter().flatten().map(move |it| (pos, it))
            }) {
                let is_touched = pos == from || scope.step(zones.craft, from, dir) == Some(pos);
                for (talk, triggers) in
                    [(true, &[Trigger::Talk][..]), (false, &[Trigger::Step, Trigger::Touch])]
                {
                    let answers = self.relevance.answers(&scope.game.events[event], triggers);
                    if answers && (talk || is_touched) && met.insert((event, talk)) {
                        offer(Kind::Meet { event, talk });
                    }
                }
            }
        }
    }

    fn encounters(&mut self) {
        let (scope, map, relevance) = (self.world.scope(), self.world.map(), self.relevance);
        if !relevance.tracks(Part::Forbidden(yusha_data::field::Privilege::Encounters))
            || self.zones.craft == Some(Craft::Airship)
        {
            return;
        }
        let mut regions = FxHashSet::default();
        for pos in self.zones.cells(&self.spot).to_vec() {
            let region = scope.terrain().cell(pos).region;
            let Some(table) = map.encounters(region).filter(|_| regions.insert(region)) else {
                continue;
            };
            let troops =
                table.troops.iter().filter(|it| relevance.is_troop_relevant(scope.game, it.troop));
            let kinds = (relevance.tracks(Part::Gold).then_some(Kind::Earn).into_iter())
                .chain((scope.game.battle.defeat == Defeat::Church).then_some(Kind::Fall))
                .chain(troops.map(|it| Kind::Encounter(it.troop)));
            kinds.for_each(|kind| self.offer_at(pos, Dir::Down, kind));
        }
    }

    fn menu(&mut self) {
        let (game, relevance) = (&**self.world.game(), self.relevance);
        let items = relevance
            .parts
            .iter()
            .filter_map(|part| if let Part::Item(item) = part { Some(*item) } else { None });
        self.offer(items.clone().filter(|&item| !game.items[item].key).map(Kind::Discard));
        for act in items
            .map(Act::Item)
            .chain(game.skills.ids().map(Act::Skill))
            .filter(|it| it.action(game).in_field)
        {
            let deeds = || closing_deeds(act.action(game));
            let scripts = || {
                deeds().filter_map(
                    |deed| if let Deed::Run(script) = deed { Some(script) } else { None },
                )
            };
            if deeds().any(|deed| deed == Deed::Return) {
                let towns = game.maps.ids().filter(|&map| relevance.tracks(Part::Town(map)));
                self.offer(towns.map(|town| Kind::Use(act, Some(town))));
            } else if scripts().any(|script| relevance.slice(script).matters)
                || deeds().any(|deed| deed == Deed::Leave)
                    && self.world.map().settings.exit.is_some()
                || act
                    .consumes(game)
                    .is_some_and(|item| game.items[item].key && relevance.tracks(Part::Item(item)))
            {
                self.offer_anywhere(Kind::Use(act, None), scripts());
            }
        }
        for entry in &game.menu {
            if let MenuEntry::Script { script, .. } = *entry
                && relevance.slice(script).matters
            {
                self.offer_anywhere(Kind::Menu(script), [script].into_iter());
            }
        }
        self.offer(relevance.worn.iter().map(|&item| Kind::Unequip(item)));
        let wearers = |&item: &Id<Item>| {
            (0..game.heroes.len().min(game.party.size)).map(move |nth| Kind::Equip(nth, item))
        };
        self.offer(relevance.shown_off.iter().flat_map(wearers));
    }

    /// The forks that parallel scripts pass on every tick.
    fn nudges(&mut self) {
        let (game, relevance) = (&**self.world.game(), self.relevance);
        for event in
            events_of(game, self.world.field().map).filter(|&event| relevance.event(event).varies)
        {
            let roots = game.events[event]
                .variants
                .iter()
                .filter_map(|it| relevance.handler(it, Trigger::Parallel));
            for script in roots
                .clone()
                .flat_map(|root| called(game, root))
                .collect::<std::collections::BTreeSet<_>>()
            {
                for (op, site) in
                    game.scripts[script].ops.iter().zip((0..).map(|op| Site { script, op }))
                {
                    let odds = match op {
                        _ if !relevance.marks(site) => None,
                        Op::Unconverted { .. } => Some(Odds::Unconverted),
                        Op::JumpUnless(condition, _) => {
                            leaves(condition).into_iter().find_map(|leaf| {
                                match relevance.nature(game, leaf, Some(event)) {
                                    Nature::Button => Some(Odds::Buttons),
                                    Nature::Unknown(what) => Some(Odds::Unknown(what)),
                                    _ => None,
                                }
                            })
                        }
                        _ => None,
                    };
                    for kind in odds
                        .into_iter()
                        .flat_map(|odds| [0, 1].map(|way| Kind::Fork(site, way, odds)))
                    {
                        self.offer_anywhere(kind, roots.clone());
                    }
                }
            }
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

    fn answers(&mut self) {
        let (game, site) = (&**self.world.game(), self.world.prompt_site());
        let Prompt::Asking(asking) = self.world.prompt() else { return };
        let ask = site.and_then(|site| match &game.scripts[site.script].ops[site.op] {
            Op::Ask(ask) => Some((site.script, &**ask)),
            _ => None,
        });
        let answers: Vec<Command> = match (&asking.question, ask) {
            (Question::Choice(choice), _) => {
                self.offer(
                    choice.answers.iter().filter(|it| it.open).map(|it| Kind::Choose(it.index)),
                );
                let has_own_way = matches!(ask, Some((_, Ask::Choice { cancel: Some(_), .. })));
                return self.offer(has_own_way.then_some(Kind::Answer(Command::Cancel)));
            }
            (Question::Item, Some((_, Ask::Item { cases, .. }))) => {
                self.offer([Kind::PickOther]);
                cases.iter().map(|&(item, _)| Command::PickItem(item)).collect()
            }
            (&Question::Number { low, high, .. }, Some((script, Ask::Number { into, .. }))) => {
                let values = self.values(Some(Measure::of_slot(script, *into)), low, high);
                values.into_iter().map(Command::EnterNumber).collect()
            }
            (Question::Text { .. }, _) => {
                let texts = self.relevance.passwords.iter().map(String::as_str).chain(["?"]);
                texts.map(|text| Command::EnterText(text.into())).collect()
            }
            _ => return self.offer([Kind::Answer(Command::Next)]),
        };
        self.offer(answers.into_iter().chain([Command::Cancel]).map(Kind::Answer));
    }

    fn visit(&mut self) {
        let (game, relevance) = (&**self.world.game(), self.relevance);
        let Prompt::Visit(visit) = self.world.prompt() else { return };
        let (has_gold, mut commands) = (relevance.tracks(Part::Gold), vec![VisitCommand::Exit]);
        match *visit {
            Visit::Shop(counter) => {
                let goods = game.shops[counter.shop].goods.iter();
                commands.extend(goods.map(|ware| VisitCommand::Buy { item: ware.item, count: 1 }));
                let wanted =
                    game.items.ids().filter(|&item| counter.selling_price(game, item).is_ok());
                let (followed, others): (Vec<_>, Vec<_>) =
                    wanted.partition(|&item| relevance.tracks(Part::Item(item)));
                commands
                    .extend(followed.into_iter().map(|item| VisitCommand::Sell { item, count: 1 }));
                self.offer((has_gold && !others.is_empty()).then_some(Kind::SellOthers));
            }
            Visit::Inn(_) => commands.push(VisitCommand::Stay),
            Visit::Church(_) => {
                self.offer((has_gold && !game.enemies.is_empty()).then_some(Kind::Donate))
            }
            Visit::Tavern(tavern) => {
                let patterns =
                    tavern.patterns(game).filter(|_| relevance.party_size || relevance.classes);
                let patterns = patterns.take(if relevance.classes { usize::MAX } else { 1 });
                commands.extend(patterns.map(|pattern| VisitCommand::Register {
                    pattern,
                    name: game.heroes[pattern].name.clone(),
                }));
                for member in
                    (0..game.heroes.len() + game.party.size).map(|nth| MemberId::from(Id::new(nth)))
                {
                    commands.extend([
                        VisitCommand::TakeAlong(member),
                        VisitCommand::LeaveBehind(member),
                    ]);
                }
            }
        }
        self.offer(commands.into_iter().map(Kind::Visit));
    }
}
