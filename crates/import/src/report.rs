//! What came over, what did not, and where.

use std::collections::{BTreeMap, HashMap};

/// The report's file in the new game.
pub const REPORT_FILE: &str = "IMPORT.md";

/// What every author must be told.
pub const LICENCE: &str = "RPG Maker's stock pictures, sounds and music have a licence of their \
    own, which may not cover a game that runs on another engine. Check it before you ship.";

/// What kind of thing a note is about.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Topic {
    Untidy,
    Unconverted,
    Different,
    Asset,
}

impl Topic {
    /// Each with its heading, and what to do about it.
    pub const ALL: [(Self, &str, &str); 4] = [
        (Self::Untidy, "Faults in the project", "The rest was imported round them."),
        (
            Self::Unconverted,
            "Not converted",
            "Each is left in its place, marked `unconverted`, and `yusha check` gives its line. \
             As a command it does nothing. As a condition it is false in play, and `yusha solve` \
             tries it both ways.",
        ),
        (Self::Different, "Works differently", "These came over, but not exactly."),
        (
            Self::Asset,
            "Pictures and sounds",
            "A stand-in has the name that the real file should have, so put yours in its place.",
        ),
    ];

    /// The word for it in `--json`.
    pub fn code(self) -> &'static str {
        ["untidy", "unconverted", "different", "asset"][self as usize]
    }
}

/// One thing that the author should know.
#[derive(Clone, Debug)]
pub struct Note {
    pub topic: Topic,
    /// The file of the project, and the entry in it.
    pub place: String,
    pub message: String,
    /// How many times it came up there.
    pub times: usize,
}

/// The result of an import.
#[derive(Debug, Default)]
pub struct Report {
    /// `MV` or `MZ`.
    pub maker: &'static str,
    /// Every event command. A message's lines and a branch's `else` are not counted apart.
    pub commands_total: usize,
    pub commands_converted: usize,
    /// Of those that were not converted, the ones that are JavaScript, plugin calls or movies.
    pub commands_foreign: usize,
    /// Our ids, by the project's numbers.
    pub maps: BTreeMap<i32, String>,
    pub troops: BTreeMap<i32, String>,
    /// How many of each kind of thing came over.
    pub counts: BTreeMap<&'static str, usize>,
    pub plugins: Vec<String>,
    /// The places where Return to Title became an ending.
    pub endings: Vec<String>,
    pub notes: Vec<Note>,
    seen: HashMap<(String, String), usize>,
}

impl Report {
    pub(crate) fn note(&mut self, topic: Topic, place: &str, message: impl Into<String>) {
        let (place, message) = (place.to_owned(), message.into());
        let at = *self.seen.entry((place.clone(), message.clone())).or_insert(self.notes.len());
        match self.notes.get_mut(at) {
            Some(note) => note.times += 1,
            None => self.notes.push(Note { topic, place, message, times: 1 }),
        }
    }

    pub(crate) fn count(&mut self, what: &'static str) {
        *self.counts.entry(what).or_default() += 1;
    }

    pub fn notes_on(&self, topic: Topic) -> impl Iterator<Item = &Note> {
        self.notes.iter().filter(move |note| note.topic == topic)
    }

    /// One sentence on the event commands.
    pub fn commands(&self) -> String {
        let (total, converted) = (self.commands_total, self.commands_converted);
        let left = match (self.commands_foreign, total - converted - self.commands_foreign) {
            (0, 0) => String::new(),
            (foreign, others) => format!(
                " Left in place: {foreign} that are JavaScript, plugin calls or movies, and {others} others."
            ),
        };
        format!("Converted {converted} of {total} event commands.{left}")
    }

    pub(crate) fn markdown(&self) -> String {
        let mut page = format!(
            "# Imported from RPG Maker {}\n\nThe game does not need this file.\n\n**{LICENCE}**\n\n\
             ## What came over\n\n{}\n\n| Kind | Count |\n|---|---|\n",
            self.maker,
            self.commands()
        );
        self.counts.iter().for_each(|(what, count)| page += &format!("| {what} | {count} |\n"));
        page += "\nA comment above each map, event and row gives its old number. \
                 `scripts/variables.yusha` lists the switches and variables.\n\n## Endings\n\n";
        page += match self.endings.is_empty() {
            true => "The project never returns to the title, so it has no ending yet. ",
            false => "Each Return to Title, listed below, is now an `ending`. ",
        };
        page += "To mark another, write `ending` or `ending \"Its name\"` on the line where the \
                 player has finished. If one is really a defeat, write `game over` instead. \
                 `yusha solve` looks for a way to the endings.\n\n";
        self.endings.iter().for_each(|place| page += &format!("- {}\n", as_text(place)));
        page = page.trim_end().to_owned() + "\n\n## Plugins\n\n";
        page += match self.plugins.is_empty() {
            true => "No enabled plugin was found in `js/plugins.js`.\n",
            false => {
                "These were enabled. None is run, and note tags are kept only as comments.\n\n"
            }
        };
        self.plugins.iter().for_each(|name| page += &format!("- {}\n", as_text(name)));
        for (topic, heading, about) in Topic::ALL {
            if self.notes_on(topic).next().is_some() {
                page += &format!("\n## {heading}\n\n{about}\n\n");
            }
            for Note { place, message, times, .. } in self.notes_on(topic) {
                let times = if *times > 1 { format!(" ({times} times)") } else { String::new() };
                page += &format!("- {}: {}{times}\n", as_text(place), as_text(message));
            }
        }
        page
    }
}

/// Keeps the project's words from being read as markup.
fn as_text(text: &str) -> String {
    let escaped = text.chars().flat_map(|c| match c {
        '<' | '[' | '*' | '`' | '\\' => [Some('\\'), Some(c)],
        _ => [None, Some(if c.is_control() { ' ' } else { c })],
    });
    escaped.flatten().collect()
}
