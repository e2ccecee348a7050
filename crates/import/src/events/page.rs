//! A map's events. Pages become variants: both take the last whose condition holds.

use serde_json::Value;

use super::field::direction;
use super::route::{Route, rest, speed};
use super::writer::{commented, indented, script, time};
use super::{Owner, in_quotes, letter};
use crate::Topic;
use crate::job::{Job, entry};
use crate::json::Json;
use crate::project::{Map, Table};
use crate::toml::comment;

/// Farther than any wanderer gets.
const RANGE: i32 = 200;

/// A page whose commands have been written.
struct Page<'a> {
    json: &'a Value,
    place: String,
    /// Empty if it always holds.
    condition: String,
    /// Whether no later page always wins over it.
    is_live: bool,
    script: Vec<String>,
}

/// The lines of every event on a map.
pub fn write_events(job: &mut Job, map: i32) -> String {
    let events = job.project.maps[&map].json["events"].rows();
    // Scripts come first, as they show which events are moved.
    let events: Vec<_> =
        events.map(|(number, json)| (number, json, pages(job, map, number, json))).collect();
    let mut text = String::new();
    for (number, json, pages) in events {
        let needs = &job.needs;
        let among = |set: &std::collections::BTreeSet<_>| {
            set.contains(&(map, number)) || set.contains(&(0, number))
        };
        let is_numbered = needs.numbers_all
            || needs.searched.contains(&map)
            || among(&needs.numbered)
            || among(&needs.lenders);
        let is_moved = among(&needs.moved);

        let mut lines: Vec<String> =
            comment(&entry("Event", number, json["name"].text())).collect();
        lines.extend(comment(json["note"].text()));
        let mut body = Vec::from_iter(
            (is_numbered && number <= u16::MAX.into()).then(|| format!("number {number}")),
        );
        let condition = variants(job, map, pages, is_moved, &mut body);
        lines
            .push(format!("event {}{condition}", job.names.event(map, number).unwrap_or_default()));
        lines.extend(indented(body));
        text += &format!("\n{}\n", lines.join("\n"));
        job.report.count("Events");
    }
    text
}

fn pages<'a>(job: &mut Job<'a>, map: i32, event: i32, json: &'a Value) -> Vec<Page<'a>> {
    let place = format!("{}, {}", Map::place(map), entry("event", event, json["name"].text()));
    let mut pages: Vec<Page> = Vec::new();
    for (number, json) in (1..).zip(json["pages"].list()) {
        job.place = format!("{place}, page {number}");
        let condition = condition(job, &json["conditions"]);
        for earlier in &mut pages {
            earlier.is_live &= !condition.is_empty() && earlier.condition != condition;
        }
        pages.push(Page {
            json,
            place: job.place.clone(),
            condition,
            is_live: true,
            script: Vec::new(),
        });
    }
    for page in &mut pages {
        job.place = page.place.clone();
        page.script = script(job, Owner::Event { map, event }, &page.json["list"], page.is_live);
    }
    pages
}

fn condition(job: &mut Job, json: &Value) -> String {
    let mut tests = Vec::new();
    let valid =
        |what: &str| json[format!("{what}Valid")].on().then(|| json[format!("{what}Id")].int());
    tests.extend(
        ["switch1", "switch2"].into_iter().filter_map(valid).map(|number| job.flag(number)),
    );
    tests.extend(
        valid("variable")
            .map(|number| format!("{} >= {}", job.variable(number), json["variableValue"].int())),
    );
    tests.extend(
        valid("selfSwitch")
            .map(|_| format!("my {}", letter(json["selfSwitchCh"].text()).unwrap_or("a"))),
    );
    let or_never = |test: Option<String>| test.unwrap_or("false".into());
    tests.extend(
        valid("item")
            .map(|number| or_never(job.id(Table::Items, number).map(|id| format!("has {id}")))),
    );
    tests.extend(
        valid("actor").map(|number| {
            or_never(job.id(Table::Actors, number).map(|id| format!("{id} in party")))
        }),
    );
    tests.join(" and ")
}

/// Adds the event's lines to `body`. Gives the `if` of an event that has only one page.
fn variants(
    job: &mut Job,
    map: i32,
    pages: Vec<Page>,
    is_moved: bool,
    body: &mut Vec<String>,
) -> String {
    let is_alone = pages.iter().filter(|page| page.is_live).count() == 1;
    let (mut own, mut heading, mut dead) = (Look::default(), String::new(), Vec::new());
    if pages
        .iter()
        .find(|page| page.is_live)
        .is_none_or(|first| !first.condition.is_empty() && !is_alone)
    {
        body.push("gone".into());
    }
    for (number, page) in (1..).zip(pages) {
        job.place = page.place.clone();
        let look = Look::of(job, map, &page, is_moved);
        let mut lines = look.lines(if page.is_live { own.clone() } else { Look::default() });
        lines.extend(indented(page.script));
        if !page.is_live {
            if lines.len() > 1 {
                job.note(
                    Topic::Untidy,
                    "a later page always wins over this one, so it is kept as a comment",
                );
            }
            dead.push(format!("Page {number} never comes up, as a later one always does:"));
            dead.extend(indented(lines));
        } else if page.condition.is_empty() || is_alone {
            heading = if page.condition.is_empty() {
                page.condition
            } else {
                format!(" if {}", page.condition)
            };
            body.extend(lines);
            own = look;
        } else {
            body.push(format!("when {}", page.condition));
            body.extend(indented(if look.is_nothing() && !is_moved {
                vec!["gone".into()]
            } else {
                lines
            }));
        }
    }
    body.extend(commented(dead));
    heading
}

/// The lines that describe one page. A variant writes those that differ from the event's own.
#[derive(Clone, Default)]
struct Look {
    /// Each line with the one that it is when nothing is said.
    lines: Vec<(String, &'static str)>,
    trigger: Option<&'static str>,
    /// JavaScript in its patrol.
    foreign: Vec<String>,
}

impl Look {
    fn of(job: &mut Job, map: i32, page: &Page, is_moved: bool) -> Self {
        let (json, image) = (page.json, &page.json["image"]);
        let (tile, priority) = (image["tileId"].int(), json["priorityType"].int().clamp(0, 2));
        let tileset =
            job.project.row(Table::Tilesets, job.project.maps[&map].json["tilesetId"].int());
        let sprite = match tile {
            1.. => job.tile_sprite(tileset, tile),
            _ => job.sprite(
                image["characterName"].text(),
                image["characterIndex"].int(),
                image["pattern"].int(),
            ),
        };
        let pause = rest(&json["moveFrequency"]);
        let route = if json["moveType"] == 3 {
            Route::read(job, &json["moveRoute"], Some(pause))
        } else {
            Default::default()
        };
        let habit = match json["moveType"].int() {
            1 => Some(format!("wander within {RANGE}")),
            2 => Some("approach within 20".into()),
            _ => route.written(&[("if free", json["moveRoute"]["skippable"].on())]).map(|moves| {
                // A route that does not repeat rests for as long as a route can.
                let end = if json["moveRoute"]["repeat"].on() { "" } else { ", wait 1000" };
                let (moves, options) = moves.split_at(moves.find(" (").unwrap_or(moves.len()));
                format!("patrol {moves}{end}{options}")
            }),
        };
        for code in &route.foreign {
            job.note(Topic::Unconverted, format!("Script in its own route `{}`", code.trim()));
        }

        // A tile that lies below the hero decides who may pass, unless it has a star.
        let flags = tileset["flags"].at(tile).int();
        let is_ground = tile > 0 && priority == 0 && flags & 0x10 == 0 && !json["through"].on();
        let (is_seen, moves) = (sprite.is_some() || is_moved, habit.is_some() || is_moved);
        let is_bridge = is_ground && flags & 0xf != 0xf;
        let is_solid = is_ground && !is_bridge || priority == 1 && sprite.is_none();
        let switch = |word: &str, on: bool| format!("{}{word}", if on { "" } else { "not " });
        let height =
            if is_seen || moves { ["below", "level", "above"][priority as usize] } else { "level" };
        let facing = direction(&image["direction"]).filter(|_| is_seen && tile == 0);
        let strolls = matches!(json["moveType"].int(), 1 | 2);
        let lines = vec![
            (format!("sprite {}", sprite.as_deref().unwrap_or("none")), "sprite none"),
            (format!("facing {}", facing.unwrap_or("down")), "facing down"),
            (switch("bridge", is_bridge), "not bridge"),
            (height.into(), "level"),
            (switch("solid", is_solid), "not solid"),
            (switch("ghost", json["through"].on() && (is_seen || is_solid || moves)), "not ghost"),
            (switch("fixed", json["directionFix"].on() && is_seen && tile == 0), "not fixed"),
            (switch("marching", json["stepAnime"].on() && is_seen), "not marching"),
            (switch("gliding", !json["walkAnime"].on() && moves), "not gliding"),
            (
                if moves { format!("speed {}", speed(&json["moveSpeed"])) } else { String::new() },
                "",
            ),
            (habit.unwrap_or("stand".into()), "stand"),
            (if strolls { format!("rest {}", time(pause)) } else { String::new() }, ""),
        ];
        let triggers = ["talk", "step", "touch", "auto", "parallel"];
        let trigger = triggers.get(json["trigger"].int() as usize);
        Self {
            lines,
            trigger: Some(trigger.copied().unwrap_or("talk")).filter(|_| !page.script.is_empty()),
            foreign: route.foreign,
        }
    }

    /// Whether it is not seen, is in nobody's way and does nothing.
    fn is_nothing(&self) -> bool {
        self.trigger.is_none() && self.lines.iter().all(|(line, usual)| line == usual)
    }

    /// The last line is its trigger, if it has one.
    fn lines(&self, own: Self) -> Vec<String> {
        let mut lines: Vec<String> = Vec::new();
        for (at, (line, usual)) in self.lines.iter().enumerate() {
            let mut inherited = own.lines.get(at).map_or(*usual, |(line, _)| line);
            // These two set the height as well.
            match lines.last().map(String::as_str).filter(|_| *usual == "level") {
                Some("bridge") => inherited = "below",
                Some("not bridge") => inherited = "level",
                _ => {}
            }
            lines.extend((line != inherited && !line.is_empty()).then(|| line.clone()));
        }
        // A route has no place for it, so it waits in a script of its own.
        lines.extend(self.foreign.first().map(|_| "on enter".to_owned()));
        lines.extend(
            self.foreign.iter().map(|code| format!("  unconverted {}", in_quotes(code.trim()))),
        );
        let is_inherited = |trigger: &&str| {
            Some(*trigger) != self.trigger && !["auto", "parallel"].contains(trigger)
        };
        lines.extend(
            own.trigger
                .filter(is_inherited)
                .into_iter()
                .chain(self.trigger)
                .map(|word| format!("on {word}")),
        );
        lines
    }
}
