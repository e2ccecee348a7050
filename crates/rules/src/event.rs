//! What happened during a command, for the interface to play back. Events hold no words.

use yusha_data::script::Track;
use yusha_data::{AlbumEntry, Art, Id};

use crate::battle::{BattleEvent, FighterId};
use crate::party::PartyEvent;

/// Something to be seen or heard. Times are in ticks; a walker is an index for [`crate::World::figure`].
#[derive(Clone, Debug)]
pub enum Event {
    /// A new message or question is up.
    Asked,
    /// The hero was put somewhere at once, so the view must not glide there.
    Arrived {
        new_map: bool,
    },
    /// The hero walked into something.
    Bump,
    /// The hero pressed confirm, and there was nothing there.
    NothingThere,
    /// The hero has come to where they were sent, and is about to talk or take the last step.
    Reached,
    /// The hero could not get to where they were sent.
    GaveUp,
    /// The hero leapt a ledge.
    Leap,
    /// Red, green, blue and opacity, from 0 to 255.
    Flash {
        colour: [u8; 4],
        ticks: u32,
    },
    Shake {
        pixels: i32,
        ticks: u32,
    },
    Balloon {
        walker: usize,
        art: Id<Art>,
    },
    Effect {
        walker: usize,
        art: Id<Art>,
    },
    /// A troop's script plays an effect over a fighter.
    FighterEffect {
        fighter: FighterId,
        art: Id<Art>,
    },
    /// `None` is silence.
    Music {
        track: Option<Track>,
        fade: u32,
    },
    Ambience {
        track: Option<Track>,
        fade: u32,
    },
    Jingle(Track),
    Sound(Track),
    StopSounds,
    /// From now on, the second is played in place of the first.
    SoundReplaced(Id<yusha_data::Audio>, Id<yusha_data::Audio>),
    Unlocked(Id<AlbumEntry>),
    BattleBegan {
        backdrop: Option<Id<Art>>,
        music: Option<Track>,
    },
    Battle(BattleEvent),
    /// The field is back, or the game is over.
    BattleEnded,
    Party(PartyEvent),
    Minigame(crate::minigame::MinigameEvent),
}
