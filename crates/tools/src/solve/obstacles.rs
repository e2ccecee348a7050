//! Says what blocks the way to an ending that no state reaches, by following its needs back.

use pathfinding::directed::bfs::bfs_reach;
use rustc_hash::{FxHashMap, FxHashSet};
use yusha_data::map::{Event, Map};
use yusha_data::script::{Expr, FieldOp, Op, PartyOp, SceneOp, Script};
use yusha_data::{Area, Dir, GameData, Id, Pos};
use yusha_rules::survey::{Part, Site};

use super::model::{Model, Stage};
use super::relevance::{Measure, Nature, events_of, leaves, operands, part_of};
use super::words::{Note, event_name, map_name, part_name};

/// The most that is said of one ending.
const MOST_NOTES: usize = 12;
/// How far its needs are followed.
const MOST_LINKS: usize = 400;

#[derive(PartialEq, Eq, Hash)]
enum Topic {
    Op(Site),
    Map(Id<Map>),
    Part(Part),
}

struct Inquiry<'a> {
    model: &'a Model,
    game: &'a GameData,
    asked: FxHashSet<Topic>,
    notes: Vec<Note>,
    /// The place in `notes` of the first that has no further cause.
    root: Option<usize>,
}

/// Every op of a game.
fn sites(game: &GameData) -> impl Iterator<Item = (Site, &Op)> {
    game.scripts.iter().flat_map(|(script, row)| {
        row.ops.iter().enumerate().map(move |(op, it)| (Site { script, op }, it))
    })
}

pub fn endings(game: &GameData) -> impl Iterator<Item = Site> {
    sites(game)
        .filter(|(_, op)| matches!(op, Op::Scene(SceneOp::Ending { .. })))
        .map(|(site, _)| site)
}

pub fn explain(model: &Model) -> Vec<Note> {
    let (game, mut notes, mut asked) = (&*model.game, Vec::new(), FxHashSet::default());
    for ending in endings(game).take(MOST_NOTES) {
        let mut inquiry = Inquiry {
            model,
            game,
            asked,
            notes: vec![Note::at_op("This ending is never reached", game, ending)],
            root: None,
        };
        inquiry.op(ending);
        asked = std::mem::take(&mut inquiry.asked);
        notes.extend(inquiry.shortened());
    }
    notes
}

impl Inquiry<'_> {
    fn is_new(&mut self, topic: Topic) -> bool {
        let most = if self.root.is_some() { MOST_NOTES } else { MOST_LINKS };
        self.notes.len() < most && self.asked.insert(topic)
    }

    fn conclude(&mut self, note: Note) {
        self.root.get_or_insert(self.notes.len());
        self.notes.push(note);
    }

    /// The notes, with the middle of a long chain left out, so that its root is told.
    fn shortened(mut self) -> Vec<Note> {
        if let Some(root) = self.root.filter(|&root| root >= MOST_NOTES) {
            let middle = 2..root + 4 - MOST_NOTES;
            let gap = format!("{} more things that each wait for the next", middle.len());
            self.notes.splice(middle, [Note::plain(gap)]);
        }
        self.notes.truncate(MOST_NOTES);
        self.notes
    }

    /// Why an op is never run.
    fn op(&mut self, site: Site) {
        if !self.is_new(Topic::Op(site)) {
            return;
        }
        let (game, regions) = (self.game, &self.model.relevance.slice(site.script).regions);
        let mut before = (0..site.op).rev().map(|op| Site { op, ..site });
        let Some(branch) =
            before.find(|it| self.model.covered.contains(it) && regions[it.op].contains(&site.op))
        else {
            return self.script(site.script);
        };
        let conditions = operands(&game.scripts[branch.script].ops[branch.op]);
        self.conditions(&conditions, |needs| {
            Note::at_op(format!("The script never goes that way here{needs}"), game, branch)
        });
    }

    /// Tells what some conditions depend on, and why that is never as they need.
    fn conditions(&mut self, conditions: &[&Expr], note: impl FnOnce(String) -> Note) {
        let mut parts = Vec::new();
        for leaf in conditions.iter().flat_map(|condition| leaves(condition)) {
            if let Nature::Part(part) = self.model.relevance.nature(self.game, leaf, None)
                && !parts.contains(&part)
            {
                parts.push(part);
            }
        }
        let names: Vec<String> =
            parts.iter().filter_map(|&part| part_name(self.game, part)).collect();
        self.notes.push(note(if names.is_empty() {
            String::new()
        } else {
            format!(", which depends on {}", names.join(" and "))
        }));
        for part in parts {
            self.part(part);
        }
    }

    /// Why a script is never begun.
    fn script(&mut self, script: Id<Script>) {
        let game = self.game;
        let starts = |op: &Op| matches!(*op, Op::Call { script: it, .. } | Op::Field(FieldOp::StartTimer { then: Some(it), .. }) if it == script);
        let callers: Vec<Site> =
            sites(game).filter(|(_, op)| starts(op)).map(|(site, _)| site).collect();
        let owner = game.events.iter().find_map(|(event, row)| {
            Some((event, row.variants.iter().position(|it| it.scripts.contains(&Some(script)))?))
        });
        match owner {
            Some((event, variant)) => self.event(event, variant),
            None if callers.is_empty() => {
                let text = format!("Nothing that can be done runs `{}`", game.scripts.key(script));
                self.conclude(Note::at_op(text, game, Site { script, op: 0 }));
            }
            None => {
                for caller in callers {
                    self.op(caller);
                }
            }
        }
    }

    /// Why the script of an event's variant is never set off.
    fn event(&mut self, event: Id<Event>, variant: usize) {
        let (game, row) = (self.game, &self.game.events[event]);
        let name = event_name(game, event);
        if let Some(map) = row.map.filter(|map| !self.model.maps.contains(map)) {
            self.notes.push(Note::at_event(
                format!("{name} is on {}, which is never reached", map_name(game, map)),
                row,
            ));
            return self.map(map);
        }
        if let Some((map, area)) =
            row.map.zip(row.area).filter(|(map, _)| game.maps[*map].plan.is_none())
            && self.is_cut_off(event, map, area)
        {
            return;
        }
        let conditions: Vec<&Expr> =
            row.variants[variant..].iter().flat_map(|it| &it.condition).collect();
        self.conditions(&conditions, |needs| {
            Note::at_event(format!("{name} is never met in the variant that is needed{needs}"), row)
        });
    }

    /// Whether the hero never comes beside an event, and if so says what is between.
    fn is_cut_off(&mut self, event: Id<Event>, map: Id<Map>, area: Area) -> bool {
        let (game, model, terrain) = (self.game, self.model, self.game.maps[map].terrain());
        let mut trodden = FxHashSet::<Pos>::default();
        for at in (0..model.situations())
            .filter(|&at| *model.stage(at) == Stage::Rest && model.world(at).field().map == map)
        {
            let (zones, spot) = model.zones(at);
            trodden.extend(zones.cells(&spot));
        }
        let around = |pos: Pos| {
            let is_fenced =
                move |pos: Pos, dir| terrain.cell(pos).closes(dir) && !terrain.cell(pos).is_solid();
            let ways = Dir::STRAIGHT
                .into_iter()
                .filter_map(move |dir| Some((dir, terrain.wrap(pos.step(dir))?)));
            ways.filter(move |&(dir, to)| !is_fenced(pos, dir) && !is_fenced(to, dir.opposite()))
                .map(|(_, to)| to)
        };
        let is_open = |pos: &Pos| !terrain.cell(*pos).is_solid() || terrain.cell(*pos).counter;
        let way = pathfinding::directed::bfs::bfs(
            &area.corner,
            |&pos| around(pos).filter(is_open),
            |pos| trodden.contains(pos),
        );
        let between: Option<Vec<Pos>> = way.map(|way| {
            way.into_iter()
                .filter(|&pos| {
                    !area.contains(pos) && !trodden.contains(&pos) && !terrain.cell(pos).counter
                })
                .collect()
        });
        if between.as_ref().is_some_and(Vec::is_empty) {
            return false;
        }
        let (name, row) = (event_name(game, event), &game.events[event]);
        let stands_on = |pos: Pos| {
            events_of(game, map).find(|&it| {
                model.relevance.event(it).is_placed
                    && game.events[it].area.is_some_and(|area| area.contains(pos))
            })
        };
        match between.into_iter().flatten().rev().find_map(stands_on) {
            Some(other) => {
                let (blocker, who) = (&game.events[other], event_name(game, other));
                let conditions: Vec<&Expr> =
                    blocker.variants.iter().flat_map(|it| &it.condition).collect();
                self.conditions(&conditions, |needs| {
                    Note::at_event(format!("The way to {name} is barred by {who}{needs}"), blocker)
                });
                let scripts = blocker.variants.iter().flat_map(|it| it.scripts).flatten();
                let unrun = sites(game).map(|it| it.0).find(|it| {
                    scripts.clone().any(|script| script == it.script)
                        && model.relevance.marks(*it)
                        && !model.covered.contains(it)
                });
                if let Some(site) = unrun {
                    self.op(site);
                }
            }
            None => self.conclude(Note::at_event(
                format!("Walls, water or ledges cut {name} off from wherever the hero can go"),
                row,
            )),
        }
        true
    }

    /// Why a map is never come to.
    fn map(&mut self, map: Id<Map>) {
        if !self.is_new(Topic::Map(map)) {
            return;
        }
        // Each `go` with the map that it is on, if it is an event's, by the map that it leads to.
        let (game, mut doors) = (self.game, FxHashMap::<_, Vec<_>>::default());
        for (site, op) in sites(game) {
            if let Op::Field(FieldOp::Go(to)) = op {
                let owner = self.model.relevance.slice(site.script).owners.first();
                doors
                    .entry(to.map)
                    .or_default()
                    .push((site, owner.and_then(|&it| game.events[it].map)));
            }
        }
        let into = |map: Id<Map>| doors.get(&Some(map)).into_iter().flatten().copied();
        let is_near =
            |from: Option<Id<Map>>| from.is_none_or(|from| self.model.maps.contains(&from));
        // The maps between say nothing: what matters is the first door that is not passed.
        let behind: Vec<Id<Map>> = bfs_reach(map, |&map| into(map).filter_map(|it| it.1)).collect();
        match behind.iter().copied().find(|&it| into(it).any(|(_, from)| is_near(from))) {
            Some(first) => {
                let ways: Vec<Site> =
                    into(first).filter(|it| is_near(it.1)).map(|it| it.0).collect();
                if first != map {
                    self.notes.push(Note::plain(format!(
                        "The way there leads through {}",
                        map_name(game, first)
                    )));
                }
                for door in ways {
                    self.op(door);
                }
            }
            None => {
                let beyond = if behind.len() > 1 { ", or to the maps that lead there" } else { "" };
                self.conclude(Note::plain(format!(
                    "No door or script leads to {}{beyond}",
                    map_name(game, map)
                )));
            }
        }
    }

    /// Why a variable never has the value that is needed.
    fn part(&mut self, part: Part) {
        let game = self.game;
        let Some(name) = part_name(game, part).filter(|_| self.is_new(Topic::Part(part))) else {
            return;
        };
        let supplies = |(site, op): &(Site, &Op)| match **op {
            Op::Set(slot, _) | Op::List(slot, _) => {
                Measure::of_slot(site.script, slot).part() == Some(part)
            }
            Op::Party(PartyOp::Give(loot, _)) => part_of(loot) == part,
            Op::Party(PartyOp::Join(_)) => part == Part::Roster,
            Op::Scene(SceneOp::Shop(shop)) => {
                game.shops[shop].goods.iter().any(|it| Part::Item(it.item) == part)
            }
            _ => false,
        };
        let (run, unrun): (Vec<Site>, Vec<Site>) = sites(game)
            .filter(supplies)
            .map(|it| it.0)
            .partition(|it| self.model.covered.contains(it));
        let is_counted = matches!(part, Part::Item(_) | Part::Gold);
        let verb = if is_counted { "given" } else { "changed" };
        for &site in &unrun {
            self.notes.push(Note::at_op(
                format!("{name} would be {verb} here, but this is never reached"),
                game,
                site,
            ));
            self.op(site);
        }
        match (run.first(), unrun.is_empty()) {
            (None, true) if !matches!(part, Part::Defeated(_)) => self.conclude(Note::plain(
                format!("No script ever {} {name}", if is_counted { "gives" } else { "changes" }),
            )),
            (Some(&site), true) if !matches!(part, Part::Flag(_)) => {
                self.notes.push(Note::at_op(
                    format!("{name} is {verb} here, but that may not be enough"),
                    game,
                    site,
                ));
            }
            _ => {}
        }
    }
}
