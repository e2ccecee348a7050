//! The lines under `generate`: what the author asks of one floor.

use std::sync::Arc;

use super::room::Drawing;
use super::{DungeonTheme, Style};
use crate::party::Item;
use crate::script::Loot;
use crate::script::compile::{Token, Words};
use crate::script::outline::Line;
use crate::{Diagnostic, Id, Loader, Source, Spot, limits};

/// How each setting is written.
pub(super) const SETTINGS: [(&str, &[&str]); 11] = [
    ("size", &["size WIDTH,HEIGHT"]),
    ("floors", &["floors N"]),
    ("theme", &["theme NAME"]),
    ("seed", &["seed N", "seed none"]),
    ("shortcuts", &["shortcuts N%"]),
    ("doors", &["doors N"]),
    ("chests", &["chests N"]),
    ("lock", &["lock KEY_ITEM"]),
    ("room", &["room NAME"]),
    ("beyond", &["beyond PLACE"]),
    ("generate", &["generate maze|rooms"]),
];

/// One floor's settings. What is `None` has a default that depends on the others.
#[derive(Clone)]
pub(crate) struct Recipe<'a> {
    pub spot: Spot,
    pub(super) style: Style,
    pub(super) size: Option<((i32, i32), Spot)>,
    pub(super) floors: u32,
    pub(super) theme: Option<Id<DungeonTheme>>,
    pub(super) seed: Option<u64>,
    pub(super) shortcuts: Option<u32>,
    pub(super) doors: Option<usize>,
    pub(super) chests: usize,
    pub(super) loot: Vec<Prize>,
    pub(super) locks: Vec<(Id<Item>, Spot)>,
    pub(super) rooms: Vec<Arc<Drawing>>,
    /// The line that says where the last stairs lead.
    pub(super) beyond: Option<Line<'a>>,
}

/// One line of a loot table.
#[derive(Clone, Copy)]
pub(super) struct Prize {
    pub loot: Loot,
    pub least: i32,
    pub most: i32,
    pub weight: i32,
}

impl<'a> Recipe<'a> {
    pub(super) fn new(spot: Spot) -> Self {
        Self {
            spot,
            style: Style::Rooms,
            size: None,
            floors: 1,
            theme: None,
            seed: None,
            shortcuts: None,
            doors: None,
            chests: 0,
            loot: Vec::new(),
            locks: Vec::new(),
            rooms: Vec::new(),
            beyond: None,
        }
    }

    /// Takes in one setting, and the lines under it.
    pub(super) fn read(
        &mut self,
        loader: &Loader,
        source: &Arc<Source>,
        line: &Line<'a>,
    ) -> Option<()> {
        let words = &mut Words::new(loader, source, line.text);
        let (setting, spot) = (line.keyword(), source.of(line.text));
        let Some((_, forms)) = SETTINGS.iter().find(|(name, _)| *name == setting) else {
            return words.unknown("a setting of the generator", SETTINGS.map(|(name, _)| name));
        };
        words.skip();
        words.forms = forms;
        let mut children = &line.children[..];
        match setting.as_str() {
            "generate" => {
                for line in std::mem::take(&mut children) {
                    self.read(loader, source, line);
                }
                let styles = [("maze", Style::Maze), ("rooms", Style::Rooms)];
                self.style = words.one_of("`maze` or `rooms`", &styles)?;
            }
            "size" => self.size = Some((words.pair(7..=limits::FLOOR_SIDE)?, spot)),
            "floors" => self.floors = words.whole(1..=limits::FLOORS)? as u32,
            "theme" => self.theme = Some(words.id()?),
            "seed" if words.eat("none") => self.seed = None,
            "seed" => self.seed = Some(words.whole(0..=i32::MAX)? as u64),
            "shortcuts" => {
                self.shortcuts = Some(words.whole(0..=100)? as u32);
                words.eat("%");
            }
            "doors" => self.doors = Some(words.whole(0..=limits::FLOOR_PIECES)? as usize),
            "chests" => {
                self.read_loot(loader, source, std::mem::take(&mut children));
                self.chests = words.whole(0..=limits::FLOOR_PIECES)? as usize;
                if self.chests > 0 && self.loot.is_empty() && line.children.is_empty() {
                    let help = "list what they may hold under this line, such as `herb` or `10 to 50 gold`";
                    return words.fail_at(line.text, "these chests have nothing to hold", help);
                }
            }
            "lock" => self.read_lock(words)?,
            "room" if self.rooms.len() == limits::FIXED_ROOMS => {
                let message = format!("a floor is limited to {} fixed rooms", limits::FIXED_ROOMS);
                return words.fail_at(line.text, message, "move some to another floor");
            }
            "room" => {
                let (name, _) = words.new_name("the room's name")?;
                let lines = std::mem::take(&mut children);
                self.rooms.push(Arc::new(Drawing::read(loader, source, name, spot, lines)?));
            }
            _ => {
                self.beyond = Some(line.clone());
                words.take_rest();
            }
        }
        words.end()?;
        children.first().map_or(Some(()), |stray| {
            words.fail_at(
                stray.text,
                "the line above takes no lines under it",
                "indent this line like the one above",
            )
        })
    }

    /// Two locks with one key would let the player spend it on the wrong door.
    fn read_lock(&mut self, words: &mut Words) -> Option<()> {
        let spot = words.spot();
        let key = words.id()?;
        let (message, help) = if self.locks.iter().any(|&(other, _)| other == key) {
            (
                "this floor has a lock with that key already".to_owned(),
                "give each lock of a floor its own key",
            )
        } else if self.locks.len() == limits::LOCKS {
            (format!("a floor is limited to {} locks", limits::LOCKS), "move some to another floor")
        } else {
            self.locks.push((key, spot));
            return Some(());
        };
        words.report(Diagnostic::error("bad-dungeon", &spot, message).help(help))
    }

    /// A floor's own table replaces the dungeon's.
    fn read_loot(&mut self, loader: &Loader, source: &Arc<Source>, lines: &[Line]) {
        if !lines.is_empty() {
            self.loot.clear();
        }
        for (nth, line) in lines.iter().enumerate() {
            let words = &mut Words::new(loader, source, line.text);
            if nth == limits::LOOT_LINES {
                let message = format!("a loot table is limited to {nth} lines");
                words.fail::<()>(message, "give each `floor` a table of its own");
                break;
            }
            self.loot.extend(Prize::read(words));
        }
    }
}

impl Prize {
    fn read(words: &mut Words) -> Option<Self> {
        words.forms = &["[N [to N]] ITEM|gold [WEIGHT]"];
        let number = |words: &mut Words, range| match words.peek() {
            Some(Token::Whole(_)) => words.whole(range),
            _ => Some(1),
        };
        let least = number(words, 1..=limits::AMOUNT)?;
        let most = if words.eat("to") { words.whole(least..=limits::AMOUNT)? } else { least };
        let loot = if words.eat("gold") { Loot::Gold } else { Loot::Item(words.id()?) };
        let weight = number(words, 1..=1000)?;
        words.end().map(|()| Self { loot, least, most, weight })
    }
}
