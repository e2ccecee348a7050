//! Writes a game's PO file for a language, keeping all the work that is in the old one.

mod merge;

use std::io::{self, Write};
use std::path::Path;

use atomic_write_file::AtomicWriteFile;
use serde::Serialize;
use yusha_data::GameData;
use yusha_data::language::po::Entry;
use yusha_data::language::{Known, Message, PluralRule, Subject, Translation};
use yusha_data::script::Role;

/// A PO file, and how far along it is.
#[derive(Debug, Default, Serialize)]
pub struct Catalog {
    /// Its path in the game's folder.
    pub file: String,
    #[serde(skip)]
    pub text: String,
    #[serde(skip)]
    is_new: bool,
    pub translated: usize,
    /// Translations of texts that have changed since.
    pub fuzzy: usize,
    pub untranslated: usize,
    /// Translations of texts that are gone, which are kept at the end in case they come back.
    pub obsolete: usize,
}

impl Catalog {
    /// Replaces the file in one step, so that a full disk cannot cost the translator's work.
    pub fn write(&self, game_folder: &Path) -> io::Result<()> {
        let (path, folder) = (game_folder.join(&self.file), game_folder.join("lang"));
        std::fs::create_dir_all(&folder)?;
        if !folder.canonicalize()?.starts_with(game_folder.canonicalize()?) {
            return Err(io::Error::other("lang/ leads out of the game's folder"));
        }
        if self.is_new && path.symlink_metadata().is_ok() {
            return Err(io::Error::other("something that could not be read is there already"));
        }
        let mut file = AtomicWriteFile::open(path)?;
        file.write_all(self.text.as_bytes())?;
        file.commit()
    }
}

/// The PO file of a language, brought up to date.
pub fn update(game: &GameData, language: &str) -> Catalog {
    let old = game.translations.get(language);
    let old_entries = old.map(Translation::entries).unwrap_or_default();
    let forms = old.map_or_else(|| PluralRule::of(language).forms, |old| old.plural.forms);
    let blanks = game.messages(language).into_iter().map(|message| blank(message, forms, game));
    let entries = merge::merge(blanks.collect(), &old_entries);

    let file = old.map_or_else(|| format!("lang/{language}.po"), |old| old.source.path.to_string());
    let header = header(old_entries.iter().find(|entry| entry.is_header()), language, game);
    let mut catalog =
        Catalog { file, is_new: old.is_none(), text: header.to_string(), ..Catalog::default() };
    for entry in entries {
        *match &entry {
            Entry { is_obsolete: true, .. } => &mut catalog.obsolete,
            Entry { is_fuzzy: true, .. } => &mut catalog.fuzzy,
            Entry { forms, .. } if forms.contains(&String::new()) => &mut catalog.untranslated,
            _ => &mut catalog.translated,
        } += 1;
        catalog.text += &format!("\n{entry}");
    }
    catalog.text += &old.map(|old| last_comments(&old.source.text)).unwrap_or_default();
    catalog
}

/// The comments that no entry follows, after an empty line.
fn last_comments(text: &str) -> String {
    let is_comment = |line: &&str| line.starts_with('#') && !line.starts_with("#~");
    let lines = text.lines().rev().map(str::trim).filter(|line| !line.is_empty());
    let comments: Vec<&str> = lines.take_while(is_comment).collect();
    let lines: String = comments.iter().rev().map(|line| format!("{line}\n")).collect();
    if lines.is_empty() { lines } else { format!("\n{lines}") }
}

/// The old header, with whatever fields it lacks.
fn header(old: Option<&Entry>, language: &str, game: &GameData) -> Entry {
    let mut header = old.cloned().unwrap_or_else(|| Entry {
        comments: [
            "Keep what is in {braces} as it is, and move it to wherever the sentence needs it.",
            "A fuzzy entry is not used until its mark is taken off.",
        ]
        .map(str::to_owned)
        .into(),
        forms: vec![String::new()],
        ..Entry::default()
    });
    let fields = [
        ("Project-Id-Version", game.settings.id.as_str()),
        ("PO-Revision-Date", ""),
        ("Last-Translator", ""),
        ("Language-Team", ""),
        ("Language", &language.replace('-', "_")),
        ("MIME-Version", "1.0"),
        ("Content-Type", "text/plain; charset=UTF-8"),
        ("Content-Transfer-Encoding", "8bit"),
        ("Plural-Forms", Known::plural_forms(language)),
        ("X-Source-Language", &game.settings.language.replace('-', "_")),
    ];
    // Whatever it was saved in before, it is written in UTF-8.
    let is_kept =
        |line: &&str| !line.starts_with("Content-Type") || line.to_uppercase().ends_with("UTF-8");
    header.forms[0] =
        header.forms[0].lines().filter(is_kept).map(|line| format!("{line}\n")).collect();
    for (name, value) in fields {
        if header.field(name).is_none() {
            header.forms[0] += &format!("{name}: {value}\n");
        }
    }
    header
}

/// The entry for a message that nobody has translated.
fn blank(message: Message, forms: usize, game: &GameData) -> Entry {
    let note = match message.subject {
        Subject::Line(text) => match game.texts[text].role {
            Role::Speech => None,
            Role::Answer => Some("An answer that the player can choose."),
            Role::Name => Some("The name of a speaker, a place or a thing on the map."),
            Role::Value => Some(
                "A script puts this in other lines, or compares it with what the player types.",
            ),
        },
        Subject::Interface if message.context.ends_with("language.name") => {
            Some("Give your own language's name for itself.")
        }
        Subject::Field if message.context.ends_with(".short") => {
            Some("The name where there is room for only a few letters.")
        }
        Subject::Id => Some("It has no name, so text mode calls it by its id."),
        Subject::Field | Subject::Interface => None,
    };
    Entry {
        notes: note.map(str::to_owned).into_iter().collect(),
        // References are separated by spaces, so gettext fences in a name that has one.
        references: (message.spot.iter())
            .map(|spot| match spot.path() {
                path if path.contains(' ') => {
                    spot.to_string().replacen(path, &format!("\u{2068}{path}\u{2069}"), 1)
                }
                _ => spot.to_string(),
            })
            .collect(),
        context: Some(message.context),
        forms: vec![String::new(); if message.plural.is_some() { forms } else { 1 }],
        text: message.text,
        plural: message.plural,
        ..Entry::default()
    }
}
