//! The words that players read in tables and in `game.toml`, each known by its path of keys.

use std::sync::Arc;

use foldhash::HashMap;

use crate::minigame::{Minigame, Setup};
use crate::toml::Value;
use crate::{GameData, MenuEntry, Spot, Table};

/// The keys whose values players read.
const WORDY: [&str; 10] = [
    "name",
    "short",
    "description",
    "message",
    "turn_message",
    "end_message",
    "caption",
    "group",
    "title",
    "footer",
];

/// Where rows and their words are written, by a path such as `items.herb.name`.
#[derive(Debug, Default)]
pub(crate) struct Places(HashMap<String, Spot>);

impl Places {
    /// Takes note of a file. A later one replaces rows of an earlier one.
    pub fn note(&mut self, prefix: &str, table: Value, depth: usize) {
        for value in table.entries() {
            let path = format!("{prefix}{}", value.key());
            if value.is_table() && depth > 0 {
                WORDY.iter().for_each(|key| _ = self.0.remove(&format!("{path}.{key}")));
                self.note(&format!("{path}."), value, depth - 1);
                self.0.insert(path, value.key_spot().clone());
            } else if value.is_text() && WORDY.contains(&value.key()) {
                self.0.insert(path, value.spot().clone());
            }
        }
    }

    /// The place of a field or, if it was left out, of its row.
    pub fn find(&self, path: &str) -> Option<&Spot> {
        self.0.get(path).or_else(|| self.0.get(path.rsplit_once('.')?.0))
    }

    /// The interface's key for a field of one of the engine's own rows, which the game has left alone.
    pub fn stock_key(&self, path: &str) -> Option<String> {
        self.find(path)
            .filter(|spot| spot.path().starts_with("defaults/"))
            .map(|_| format!("rows.{path}"))
    }
}

/// Gives the engine's own rows, such as Attack, their names in the game's language.
pub(crate) fn name_stock_rows(game: &mut GameData) {
    let (wording, places) = (game.words.wording(&game.settings.language), game.places.clone());
    visit(game, &mut |path, words| {
        if let Some(name) = places.stock_key(path).and_then(|key| wording.get(&key)) {
            name.clone_into(words);
        }
    });
}

/// What is shown each field: its path and its words.
pub type Visitor<'a> = &'a mut dyn FnMut(&str, &mut String);
/// What is shown each field of one row, which may have been left out.
type RowVisitor<'a> = &'a mut dyn FnMut(&str, Option<&mut String>);

fn rows<T>(kind: &str, table: &mut Table<T>, visit: Visitor, fields: impl Fn(&mut T, RowVisitor)) {
    for id in table.ids() {
        let row = format!("{kind}.{}", table.key(id));
        fields(&mut table[id], &mut |key, words| {
            if let Some(words) = words.filter(|words| !words.is_empty()) {
                visit(&format!("{row}.{key}"), words);
            }
        });
    }
}

/// Visits all of them. Those that scripts can put in a line come first.
pub fn visit(game: &mut GameData, visit: Visitor) {
    visit("title", &mut game.settings.title);
    visit("title_screen.footer", &mut game.theme.title_screen.footer);
    rows("heroes", &mut game.heroes, visit, |hero, field| {
        field("name", Some(&mut hero.name));
        field("description", Some(&mut hero.description));
    });
    rows("items", &mut game.items, visit, |item, field| {
        field("name", Some(&mut item.name));
        field("description", Some(&mut item.description));
        field("message", item.action.message.as_mut());
    });
    rows("enemies", &mut game.enemies, visit, |enemy, field| {
        field("name", Some(&mut enemy.name));
        field("description", Some(&mut enemy.description));
    });
    rows("classes", &mut game.classes, visit, |class, field| {
        field("name", Some(&mut class.name));
        field("description", Some(&mut class.description));
    });
    rows("skills", &mut game.skills, visit, |skill, field| {
        field("name", Some(&mut skill.name));
        field("description", Some(&mut skill.description));
        field("message", skill.action.message.as_mut());
    });
    rows("states", &mut game.states, visit, |state, field| {
        field("name", Some(&mut state.name));
        field("description", Some(&mut state.description));
        field("message", state.message.as_mut());
        field("turn_message", state.turn_message.as_mut());
        field("end_message", state.end_message.as_mut());
    });
    rows("stats", &mut game.stats, visit, |stat, field| {
        field("name", Some(&mut stat.name));
        field("short", Some(&mut stat.short));
    });
    rows("elements", &mut game.elements, visit, |row, field| field("name", Some(&mut row.name)));
    rows("slots", &mut game.slots, visit, |row, field| field("name", Some(&mut row.name)));
    rows("gear_types", &mut game.gear_types, visit, |row, field| {
        field("name", Some(&mut row.name))
    });
    rows("skill_types", &mut game.skill_types, visit, |row, field| {
        field("name", Some(&mut row.name))
    });
    rows("shops", &mut game.shops, visit, |shop, field| field("name", shop.name.as_mut()));
    rows("album", &mut game.album, visit, |entry, field| {
        field("name", Some(&mut entry.name));
        field("caption", Some(&mut entry.caption));
    });
    // Pictures are of one group while they have one heading, so it is translated once for them all.
    for id in game.album.ids() {
        if let Some(group) = &mut game.album[id].group {
            visit("album.group", group);
        }
    }
    for entry in &mut game.menu {
        if let MenuEntry::Script { name, .. } = entry {
            visit("menu.name", name);
        }
    }
    for id in game.minigames.ids() {
        let key = game.minigames.key(id).to_owned();
        visit_minigame(&key, &mut game.minigames[id], visit);
    }
}

/// A level repeats its mini-game's words, under the same paths, so that they are translated once.
fn visit_minigame(key: &str, minigame: &mut Minigame, visit: Visitor) {
    let game = key.split('.').next().unwrap_or(key);
    let mut field = |key: &str, words: Option<&mut String>| {
        if let Some(words) = words {
            visit(&format!("minigames.{game}.{key}"), words);
        }
    };
    field("name", minigame.name.as_mut());
    field("about", minigame.about.as_mut());
    if let Some(level) = &mut minigame.level {
        field(&format!("levels.{}.name", level.key), level.name.as_mut());
    }
    match &mut minigame.setup {
        Setup::Janken(settings) => field("rival", Arc::make_mut(settings).rival.as_mut()),
        Setup::Reversi(settings) => field("rival", Arc::make_mut(settings).rival.as_mut()),
        _ => {}
    }
}
