//! The player's files: save slots with their backups, and the album that all slots share.

use std::collections::{BTreeMap, BTreeSet};
use std::io;

use yusha_rules::{Save, SaveError};

use crate::{Memory, Storage};

/// How many save slots there are.
pub const SLOTS: usize = 12;
/// Holds the number of the slot that was last used.
const LATEST: &str = "latest.txt";
/// Holds the ids of the unlocked album pictures, one a line.
const ALBUM: &str = "album.txt";
/// Starts the keys under which a recording keeps the files that it began with.
const RECORDED: &str = "file:";

/// What is in a slot.
pub enum Slot {
    Empty,
    Saved(Box<Save>),
    /// The file is not a save that can be loaded. The one that it replaced may be.
    Bad {
        error: SaveError,
        backup: Option<Box<Save>>,
    },
    Unreadable(io::Error),
}

/// Reads and writes the player's files.
pub struct Saves {
    storage: Box<dyn Storage>,
    album: BTreeSet<String>,
}

fn file(slot: usize, extension: &str) -> String {
    format!("slot{}.{extension}", slot + 1)
}

impl Saves {
    pub(crate) fn new(storage: Box<dyn Storage>) -> Self {
        let album = text(&*storage, ALBUM).unwrap_or_default().lines().map(str::to_owned).collect();
        Self { storage, album }
    }

    pub(crate) fn storage(&mut self) -> &mut dyn Storage {
        &mut *self.storage
    }

    /// Copies every file into a recording, whose buttons mean nothing without them.
    pub(crate) fn record_in(&self, setup: &mut BTreeMap<String, String>) {
        let slots = (0..SLOTS).flat_map(|slot| [file(slot, "save"), file(slot, "backup")]);
        for name in slots.chain([LATEST.to_owned(), ALBUM.to_owned()]) {
            setup.extend(
                text(&*self.storage, &name).map(|text| (format!("{RECORDED}{name}"), text)),
            );
        }
    }

    /// The files that a recording began with, in memory: a replay never touches real saves.
    pub(crate) fn recorded_in(setup: &BTreeMap<String, String>) -> Self {
        let mut memory = Memory::default();
        for (name, text) in
            setup.iter().filter_map(|(key, text)| Some((key.strip_prefix(RECORDED)?, text)))
        {
            // Memory takes every write.
            let _ = memory.write(name, text.as_bytes());
        }
        Self::new(Box::new(memory))
    }

    pub(crate) fn has_any(&self) -> bool {
        (0..SLOTS).any(|slot| !matches!(self.storage.read(&file(slot, "save")), Ok(None)))
    }

    pub(crate) fn latest(&self) -> Option<usize> {
        let number: usize = text(&*self.storage, LATEST)?.trim().parse().ok()?;
        number.checked_sub(1).filter(|&slot| slot < SLOTS)
    }

    pub(crate) fn read(&self, slot: usize) -> Slot {
        let backup =
            || Save::read(&self.storage.read(&file(slot, "backup")).ok()??).ok().map(Box::new);
        match self.storage.read(&file(slot, "save")) {
            Ok(None) => Slot::Empty,
            Ok(Some(bytes)) => match Save::read(&bytes) {
                Ok(save) => Slot::Saved(Box::new(save)),
                Err(error) => Slot::Bad { error, backup: backup() },
            },
            Err(error) => Slot::Unreadable(error),
        }
    }

    /// What was there becomes the backup if it is whole, and is set aside if it is not.
    pub(crate) fn write(&mut self, slot: usize, save: &Save) -> io::Result<()> {
        if let Some(old) = self.storage.read(&file(slot, "save"))? {
            self.storage.write(
                &file(slot, if Save::read(&old).is_ok() { "backup" } else { "damaged" }),
                &old,
            )?;
        }
        self.storage.write(&file(slot, "save"), &save.to_bytes())?;
        // This only places the cursor next time, so the save has not failed without it.
        let _ = self.storage.write(LATEST, format!("{}\n", slot + 1).as_bytes());
        Ok(())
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
