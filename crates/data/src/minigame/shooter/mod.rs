//! The shooter: a ship, kinds of enemy, their paths and bullet patterns, and a timeline.

mod path;
mod pattern;
mod timeline;

use std::collections::BTreeMap;

use super::Options;
use crate::motion::UNIT;
use crate::tiles::pair;
use crate::toml::{Fields, Value};
use crate::{Art, Diagnostic, Id, limits};
pub use path::Path;
pub use pattern::Pattern;
pub use timeline::Arrival;

/// The width and height of the field, in pixels.
pub const FIELD: (i32, i32) = (320, 240);
const FOLDER: &str = "art/shooter";

/// The settings of `kind = "shooter"`.
#[derive(Debug)]
pub struct Settings {
    pub lives: u32,
    /// The damage that the planet can take. With `None`, enemies pass it by.
    pub planet: Option<i32>,
    /// The pixels a second at which the background passes.
    pub scroll: i32,
    /// The part of their volleys that enemies really fire, in percent.
    pub fierceness: u32,
    pub ship: Ship,
    pub kinds: Vec<Foe>,
    pub paths: Vec<Path>,
    pub patterns: Vec<Pattern>,
    pub timeline: Vec<Arrival>,
}

/// What the player flies.
#[derive(Debug)]
pub struct Ship {
    /// Three frames show it banking left, level and banking right.
    pub picture: Picture,
    /// Pixels a second.
    pub speed: i32,
    pub has_exhaust: bool,
    /// The pattern that it fires at each level of power. There is at least one.
    pub guns: Vec<usize>,
}

/// One `[kinds]` entry.
#[derive(Debug)]
pub struct Foe {
    pub picture: Picture,
    /// The width and height of what can be hit, in pixels.
    pub size: (i32, i32),
    pub hp: i32,
    pub points: i32,
    /// What it does to the planet if it gets there.
    pub damage: i32,
    /// The patterns that it fires, and those that it fires once half its HP is gone.
    pub guns: [Vec<usize>; 2],
    pub is_boss: bool,
    /// Whether it leaves a power-up.
    pub has_gift: bool,
}

/// A strip of frames from `art/shooter`.
#[derive(Clone, Copy, Debug)]
pub struct Picture {
    pub art: Option<Id<Art>>,
    pub frames: i32,
    /// The width and height of one frame.
    pub size: (i32, i32),
}

impl Picture {
    /// Frames are square, unless the row says how many there are.
    fn read(row: &Fields, usual: &str) -> Self {
        let (loader, given, frames) = (row.loader(), row.get("picture"), row.get("frames"));
        let art = match given.is_present() {
            true => given.art(FOLDER),
            false => loader.art_if_any(FOLDER, row.key()).or(loader.art_if_any(FOLDER, usual)),
        };
        let (width, height) = art.map_or((16, 16), |art| loader.art_size(art));
        let count = frames.whole(1..=64).and_then(|count| match art {
            Some(_) if width % count != 0 => frames.reject(
                format!("a picture {width} px wide does not hold {count} frames"),
                "correct `frames`, or resize the picture",
            ),
            _ => Some(count),
        });
        let frames = count.unwrap_or(if width % height == 0 { width / height } else { 1 });
        Self { art, frames, size: (width / frames, height) }
    }
}

/// The entries of one of the file's tables.
struct Named<T> {
    /// What one is called, in messages.
    noun: &'static str,
    indices: BTreeMap<String, usize>,
    rows: Vec<T>,
}

impl<T> Named<T> {
    fn read(noun: &'static str, entries: Vec<Value>, read: impl Fn(Value) -> T) -> Self {
        let most = limits::SHOOTER_ENTRIES;
        if let Some(extra) = entries.get(most) {
            extra.reject::<()>(format!("the limit is {most} {noun}s"), "remove those not used");
        }
        let indices = entries.iter().zip(0..).map(|(entry, at)| (entry.key().to_owned(), at));
        Self { noun, indices: indices.collect(), rows: entries.into_iter().map(read).collect() }
    }

    fn find(&self, value: Value) -> Option<usize> {
        let (name, noun) = (value.text()?, self.noun);
        let found = self.indices.get(name).copied();
        if found.is_none() {
            let message = format!("there is no {noun} called `{name}`");
            let problem = Diagnostic::error("unknown-id", value.spot(), message)
                .help(format!("define it under [{noun}s], or correct the name"));
            value.loader.report(problem.suggest(name, self.indices.keys().map(String::as_str)));
        }
        found
    }

    fn find_all(&self, list: Value) -> Vec<usize> {
        let most = limits::SHOOTER_GUNS;
        if list.list().len() > most {
            list.reject::<()>(format!("the limit is {most} guns"), "raise a pattern's `count`");
        }
        list.list().take(most).filter_map(|name| self.find(name)).collect()
    }
}

impl Settings {
    pub(super) fn read(file: &Options) -> Self {
        let paths = Named::read("path", file.entries("paths"), Path::read);
        let patterns = Named::read("pattern", file.entries("patterns"), |row| {
            Pattern::read(&row.fields(), &paths)
        });
        let kinds =
            Named::read("kind", file.entries("kinds"), |row| Foe::read(&row.fields(), &patterns));
        let planet = file.get("planet").whole(0..=9999).unwrap_or(0);
        Self {
            lives: file.get("lives").whole(1..=99).unwrap_or(3),
            planet: (planet > 0).then_some(planet),
            scroll: file.get("scroll").whole(0..=600).unwrap_or(40),
            fierceness: file.get("fierceness").whole(0..=100).unwrap_or(100),
            ship: Ship::read(&file.get("ship").fields(), &patterns),
            timeline: timeline::read(file.get("timeline"), &kinds, &paths),
            kinds: kinds.rows,
            paths: paths.rows,
            patterns: patterns.rows,
        }
    }
}

impl Ship {
    fn read(row: &Fields, patterns: &Named<Pattern>) -> Self {
        let given = row.get("guns");
        let usual = ["single", "twin", "triple"].map(|name| patterns.indices.get(name).copied());
        let guns = match given.is_present() {
            true => patterns.find_all(given),
            false => usual.into_iter().flatten().collect(),
        };
        if guns.is_empty() && given.list().len() == 0 {
            given.reject::<()>("the ship has no gun", "name a pattern: guns = [\"single\"]");
        }
        let speed = row.get("speed").whole(10..=600).unwrap_or(150);
        let has_exhaust = row.get("exhaust").flag().unwrap_or(true);
        Self { picture: Picture::read(row, "ship"), speed, has_exhaust, guns }
    }
}

impl Foe {
    fn read(row: &Fields, patterns: &Named<Pattern>) -> Self {
        let (picture, rage) = (Picture::read(row, "drone"), row.get("rage"));
        let guns = patterns.find_all(row.get("guns"));
        let rage = if rage.is_present() { patterns.find_all(rage) } else { guns.clone() };
        let usual_size = (picture.size.0.min(400) * 3 / 4, picture.size.1.min(400) * 3 / 4);
        Self {
            picture,
            size: pair(row.get("size"), 1..=320).unwrap_or(usual_size),
            hp: row.get("hp").whole(1..=99_999).unwrap_or(1),
            points: row.get("points").whole(0..=999_999).unwrap_or(100),
            damage: row.get("damage").whole(0..=9999).unwrap_or(1),
            guns: [guns, rage],
            is_boss: row.get("boss").flag().unwrap_or(false),
            has_gift: row.get("gift").flag().unwrap_or(false),
        }
    }
}

/// Whether a place, in [`UNIT`]s, is on the field or within `margin` pixels of it.
#[inline]
pub fn is_on_field((x, y): (i32, i32), margin: i32) -> bool {
    let within = |at: i32, length: i32| {
        (-margin * UNIT as i32..=(length + margin) * UNIT as i32).contains(&at)
    };
    within(x, FIELD.0) && within(y, FIELD.1)
}

/// Keeps a runaway near enough that sums of places cannot overflow.
fn clamp_place((x, y): (i64, i64)) -> (i32, i32) {
    let clamp = |at: i64| at.clamp(-(1 << 23), 1 << 23) as i32;
    (clamp(x), clamp(y))
}
