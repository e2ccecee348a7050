//! Saving and loading the game that is being played: by hand, by itself, and on leaving.

use std::io;

use yusha_data::Id;
use yusha_data::field::Privilege;
use yusha_data::map::Map;
use yusha_rules::{Command, Loss, Origin, Prompt, Question, Save, SaveError};

use super::{Contents, Slot, thumbnail};
use crate::Context;

/// Ticks of play on one map after which the game saves by itself.
const AUTOSAVE_EVERY: u64 = 3 * 60 * 60;

/// How the play-through stands with the player's files.
#[derive(Default)]
pub struct Keeping {
    /// Whether it began at a place that the author asked to try, and so is saved only by hand.
    pub is_trial: bool,
    /// The numbered slot that it was last loaded from or saved to.
    pub home: Option<Slot>,
    /// The slot in which it was suspended, and the play time of that save.
    suspended: Option<(Slot, u64)>,
    /// The map and the play time at which it began, or last saved by itself.
    mark: Option<(Id<Map>, u64)>,
    /// When it last saved by itself, and whether that worked.
    pub autosaved: Option<(u64, bool)>,
}

impl Context {
    /// Saves the game to a slot, with a picture of the place.
    pub(crate) fn save_to(&mut self, slot: Slot) -> io::Result<()> {
        let unsavable = || io::Error::other(self.look.word("slots.not_now"));
        let mut save = self.world().save(self.play_ticks).ok_or_else(unsavable)?;
        save.summary.thumbnail = Some(thumbnail::take(self));
        self.saves.write(slot, &save)?;
        if let Slot::Numbered(_) = slot {
            self.keeping.home = Some(slot);
        }
        Ok(())
    }

    /// Goes on from a save, and gives what of it the game no longer has.
    pub(crate) fn load(&mut self, slot: Slot, save: &Save) -> Result<Vec<Loss>, SaveError> {
        let restored = save.load(self.game().clone())?;
        let origin = Origin::Save(String::from_utf8_lossy(&save.to_bytes()).into_owned());
        if self.keeping.suspended.is_none_or(|(own, _)| own != slot) {
            self.give_up_playing();
        }
        let events = restored.world.battle_so_far();
        let _ = self.enter(restored.world, origin, events);
        self.play_ticks = save.summary.play_ticks;
        self.keeping = Keeping::default();
        match slot {
            Slot::Suspended | Slot::SuspendedEarlier => {
                self.keeping.suspended = Some((slot, self.play_ticks))
            }
            Slot::Autosave => {}
            Slot::Numbered(_) => self.keeping.home = Some(slot),
        }
        // A save made on a script's save screen loads to that screen, which has done its work.
        let is_at_save_point = matches!(self.world().prompt(), Prompt::Asking(asking) if matches!(asking.question, Question::Save));
        if is_at_save_point && self.keeping.home.is_some() {
            let _ = self.apply(Command::Next);
        }
        Ok(restored.losses)
    }

    /// Saves by itself if the hero has come to another map or has played for some minutes, and the
    /// player could have saved here.
    pub(crate) fn autosave(&mut self) {
        let world = self.world();
        if self.keeping.is_trial
            || self.arrived_at.is_none()
            || !self.is_roaming()
            || self.is_in_battle()
        {
            return;
        }
        let (map, is_allowed) = (world.field().map, world.allows(Privilege::Saving));
        let (was_on, at) = *self.keeping.mark.get_or_insert((map, self.play_ticks));
        let is_due = was_on != map || self.play_ticks.saturating_sub(at) >= AUTOSAVE_EVERY;
        if !(is_due && is_allowed && self.game().field.autosave) {
            return;
        }
        let saved = self.save_to(Slot::Autosave);
        self.keeping.mark = Some((map, self.play_ticks));
        self.keeping.autosaved = Some((self.ticks, saved.is_ok()));
        if let Err(cause) = saved {
            self.narrate(self.look.phrase("slots.autosave_failed", &[("cause", &cause)]));
        }
    }

    /// Whether a game is being played that has somewhere to go on from.
    pub(crate) fn can_suspend(&self) -> bool {
        let is_over = matches!(
            self.world().prompt(),
            Prompt::Ending(_) | Prompt::Fault(_) | Prompt::GameOver { can_retry: false }
        );
        let is_alone = self.world().minigame().is_some_and(|bout| bout.is_alone);
        self.arrived_at.is_some() && !is_over && !is_alone
    }

    /// The slot in which the play-through lies suspended. Another tab or window shares the files,
    /// and may have put its own game there since.
    fn own_suspension(&self) -> Option<Slot> {
        let (slot, play_ticks) = self.keeping.suspended?;
        match self.saves.read(slot) {
            Contents::Saved(save) if save.summary.play_ticks != play_ticks => None,
            _ => Some(slot),
        }
    }

    /// Puts the game by at this very moment, whatever the game forbids.
    pub(crate) fn suspend(&mut self) -> io::Result<()> {
        let own = self.own_suspension();
        if own.is_none()
            && let Contents::Saved(waiting) = self.saves.read(Slot::Suspended)
        {
            self.saves.write(Slot::SuspendedEarlier, &waiting)?;
        }
        let slot = own.unwrap_or(Slot::Suspended);
        self.save_to(slot)?;
        self.keeping.suspended = Some((slot, self.play_ticks));
        Ok(())
    }

    /// Forgets the play-through's slots, and leaves it suspended if it is.
    pub(crate) fn set_playing_aside(&mut self) {
        self.keeping = Keeping::default();
    }

    /// Ends the play-through. Its suspension goes with it, or that would be a way to save where the
    /// game forbids it; but a script's fault is not the player's doing.
    pub(crate) fn give_up_playing(&mut self) {
        let is_fault = matches!(self.world().prompt(), Prompt::Fault(_));
        if let Some(slot) = self.own_suspension().filter(|_| !is_fault) {
            // If this fails the player has one more save than they should, which harms nobody.
            let _ = self.saves.vacate(slot);
        }
        self.set_playing_aside();
    }
}
