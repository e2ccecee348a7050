//! The entries of the field menu.

use crate::script::Script;
use crate::toml::{Fields, Value};
use crate::{Flag, Id};

/// One line of the menu.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum MenuEntry {
    Items,
    Skills,
    Equipment,
    Status,
    Order,
    /// Listed only where there is an automap.
    Map,
    Bestiary,
    Album,
    Save,
    Log,
    Settings,
    Quit,
    /// Runs a shared script. It is listed only while its flag, if it has one, is set.
    Script {
        name: String,
        script: Id<Script>,
        flag: Option<Id<Flag>>,
    },
}

impl MenuEntry {
    const BUILT_IN: [(&str, Self); 12] = [
        ("items", Self::Items),
        ("skills", Self::Skills),
        ("equipment", Self::Equipment),
        ("status", Self::Status),
        ("order", Self::Order),
        ("map", Self::Map),
        ("bestiary", Self::Bestiary),
        ("album", Self::Album),
        ("save", Self::Save),
        ("log", Self::Log),
        ("settings", Self::Settings),
        ("quit", Self::Quit),
    ];

    /// The `menu` list of `game.toml`, or else every built-in entry that has something to show.
    pub(crate) fn read_all(manifest: &Fields, has_album: bool) -> Vec<Self> {
        let listed = manifest.get("menu");
        if listed.is_present() {
            let mut entries: Vec<_> = listed.list().filter_map(Self::read).collect();
            // Some players cannot play without their settings, so no game leaves them out.
            if !entries.contains(&Self::Settings) {
                let before_quit = entries.len() - usize::from(entries.last() == Some(&Self::Quit));
                entries.insert(before_quit, Self::Settings);
            }
            return entries;
        }
        let entries = Self::BUILT_IN.into_iter().map(|(_, entry)| entry);
        entries.filter(|entry| has_album || *entry != Self::Album).collect()
    }

    fn read(entry: Value) -> Option<Self> {
        if !entry.is_table() {
            let built_in = Self::BUILT_IN;
            return entry.word(&built_in.each_ref().map(|(word, entry)| (*word, entry))).cloned();
        }
        let fields = entry.fields();
        let (name, script, flag) =
            (fields.need("name").text(), fields.need("script").id(), fields.get("if"));
        let flag = flag.text().and_then(|name| entry.loader.flag(name, flag.spot()));
        Some(Self::Script { name: name?.to_owned(), script: script?, flag })
    }
}
