//! The player's files: save slots with their backups, and the album that all slots share.

mod keeping;
pub(crate) mod thumbnail;

use std::collections::{BTreeMap, BTreeSet};
use std::io;

use yusha_rules::{Save, SaveError};

use crate::{Memory, Storage};
pub(crate) use keeping::Keeping;

/// How many slots the player can save to.
const SLOTS: usize = 12;
/// Holds the name of the slot that was last written.
const LATEST: &str = "latest.txt";
/// Holds the ids of the unlocked album pictures, one a line.
const ALBUM: &str = "album.txt";
/// Starts the keys under which a recording keeps the files that it began with.
const RECORDED: &str = "file:";
/// Stands in a slot that has been emptied. An empty file would be a save that was cut off.
const VACANT: &[u8] = b"vacant\n";

/// A place for one save.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Slot {
    Suspended,
    /// A suspended game that was still waiting when another was suspended.
    SuspendedEarlier,
    Autosave,
    /// One that the player saves to, counted from 1.
    Numbered(usize),
}

impl Slot {
    /// Every slot, in the order that they are listed.
    pub(crate) fn all() -> impl Iterator<Item = Self> {
        [Self::Suspended, Self::SuspendedEarlier, Self::Autosave]
            .into_iter()
            .chain(Self::numbered())
    }

    pub(crate) fn numbered() -> impl Iterator<Item = Self> {
        (1..=SLOTS).map(Self::Numbered)
    }

    fn file(self, extension: &str) -> String {
        match self {
            Self::Suspended => format!("suspended.{extension}"),
            Self::SuspendedEarlier => format!("suspended_earlier.{extension}"),
            Self::Autosave => format!("autosave.{extension}"),
            Self::Numbered(number) => format!("slot{number}.{extension}"),
        }
    }
}

/// What is in a slot.
#[derive(Debug)]
pub enum Contents {
    Empty,
    Saved(Box<Save>),
    /// The file cannot be loaded. The save that it replaced may be.
    Bad {
        trouble: Trouble,
        backup: Option<Box<Save>>,
    },
}

/// Why a slot cannot be loaded.
#[derive(Debug)]
pub enum Trouble {
    Refused(SaveError),
    Unreadable(io::Error),
}

/// Reads and writes the player's files.
pub struct Saves {
    storage: Box<dyn Storage>,
    /// The id of the game.
    game: String,
    album: BTreeSet<String>,
}

impl Saves {
    /// The files of the game with this id.
    pub fn new(storage: Box<dyn Storage>, game: &str) -> Self {
        let album = text(&*storage, ALBUM).unwrap_or_default().lines().map(str::to_owned).collect();
        Self { storage, game: game.to_owned(), album }
    }

    pub(crate) fn storage(&mut self) -> &mut dyn Storage {
        &mut *self.storage
    }

    /// Copies every file into a recording, whose buttons mean nothing without them.
    pub(crate) fn record_in(&self, setup: &mut BTreeMap<String, String>) {
        let slots = Slot::all().flat_map(|slot| [slot.file("save"), slot.file("backup")]);
        for name in slots.chain([LATEST.to_owned(), ALBUM.to_owned()]) {
            setup.extend(
                text(&*self.storage, &name).map(|text| (format!("{RECORDED}{name}"), text)),
            );
        }
    }

    /// The files that a recording began with, in memory: a replay never touches real saves.
    pub(crate) fn recorded_in(setup: &BTreeMap<String, String>, game: &str) -> Self {
        let mut memory = Memory::default();
        for (name, text) in
            setup.iter().filter_map(|(key, text)| Some((key.strip_prefix(RECORDED)?, text)))
        {
            // Memory takes every write.
            let _ = memory.write(name, text.as_bytes());
        }
        Self::new(Box::new(memory), game)
    }

    pub(crate) fn has_any(&self) -> bool {
        Slot::all().any(|slot| !matches!(self.bytes(slot), Ok(None)))
    }

    /// The slot that was last written.
    pub(crate) fn latest(&self) -> Option<Slot> {
        let name = text(&*self.storage, LATEST)?;
        Slot::all().find(|slot| slot.file("save") == name.trim())
    }

    fn bytes(&self, slot: Slot) -> io::Result<Option<Vec<u8>>> {
        Ok(self.storage.read(&slot.file("save"))?.filter(|bytes| bytes != VACANT))
    }

    fn parse(&self, bytes: &[u8]) -> Result<Box<Save>, SaveError> {
        let save = Box::new(Save::read(bytes)?);
        if save.game == self.game { Ok(save) } else { Err(SaveError::OtherGame(save.game)) }
    }

    /// What is in a slot. Nothing is changed, whatever is found.
    pub fn read(&self, slot: Slot) -> Contents {
        let trouble = match self.bytes(slot).map(|bytes| bytes.map(|bytes| self.parse(&bytes))) {
            Ok(None) => return Contents::Empty,
            Ok(Some(Ok(save))) => return Contents::Saved(save),
            Ok(Some(Err(error))) => Trouble::Refused(error),
            Err(error) => Trouble::Unreadable(error),
        };
        let backup = self.storage.read(&slot.file("backup")).ok().flatten();
        Contents::Bad { trouble, backup: backup.and_then(|bytes| self.parse(&bytes).ok()) }
    }

    /// Saves to a slot. Wherever this is cut short, the slot holds the old save or the new.
    pub fn write(&mut self, slot: Slot, save: &Save) -> io::Result<()> {
        self.replace(slot, &save.to_bytes())?;
        // This only places the cursor next time, so the save has not failed without it.
        let _ = self.storage.write(LATEST, format!("{}\n", slot.file("save")).as_bytes());
        Ok(())
    }

    fn vacate(&mut self, slot: Slot) -> io::Result<()> {
        self.replace(slot, VACANT)
    }

    /// What was there becomes the backup if it is whole, and is set aside if it is not.
    fn replace(&mut self, slot: Slot, bytes: &[u8]) -> io::Result<()> {
        if let Some(old) = self.bytes(slot)? {
            let name = match self.parse(&old) {
                Ok(_) => slot.file("backup"),
                Err(_) => self.name_to_keep(slot, &old)?,
            };
            self.storage.write(&name, &old)?;
        }
        self.storage.write(&slot.file("save"), bytes)
    }

    /// A name for a file that cannot be loaded, which no other such file has.
    fn name_to_keep(&self, slot: Slot, bytes: &[u8]) -> io::Result<String> {
        let (mut name, mut count) = (slot.file("damaged"), 1);
        while self.storage.read(&name)?.is_some_and(|kept| kept != bytes) {
            count += 1;
            name = slot.file(&format!("damaged{count}"));
        }
        Ok(name)
    }

    /// The ids of the album pictures that have been unlocked in any play-through.
    pub fn album(&self) -> &BTreeSet<String> {
        &self.album
    }

    pub(crate) fn unlock(&mut self, id: &str) {
        if self.album.insert(id.to_owned()) {
            let lines: String = self.album.iter().map(|id| format!("{id}\n")).collect();
            // The story holds the picture too, so a failure here loses it only for other slots.
            let _ = self.storage.write(ALBUM, lines.as_bytes());
        }
    }
}

fn text(storage: &dyn Storage, name: &str) -> Option<String> {
    Some(String::from_utf8_lossy(&storage.read(name).ok()??).into_owned())
}
