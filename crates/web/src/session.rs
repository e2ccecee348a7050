//! A game in a page: time and downloads in; pixels, samples and words for a screen reader out.

use std::io::Cursor;
use std::sync::Arc;
use std::time::Duration;

use yusha_audio::{Frame, Mixer};
use yusha_data::GameData;
use yusha_data::files::{Layered, Pack};
use yusha_rules::Recording;
use yusha_ui::{Announcer, Options, Play, Storage};

use crate::downloads::{Downloads, is_picture};

const FASTEST_REFRESH: Duration = Duration::from_millis(2);
/// A frame that takes longer has stalled.
const SLOWEST_REFRESH: Duration = Duration::from_millis(34);

/// A game being played in a page.
pub struct Session {
    pub play: Play,
    pub announcer: Announcer,
    downloads: Arc<Downloads>,
    mixer: Mixer,
    /// The last frame that lacked no picture, as a canvas wants it.
    pixels: Vec<[u8; 4]>,
    samples: Vec<Frame>,
    /// How long the display seems to show each frame. A browser does not say.
    refresh: Duration,
    /// Whether a frame has been kept from the page.
    is_behind: bool,
}

impl Session {
    /// Opens a pack at its title screen. `rate` is the speaker's.
    pub fn new(
        pack: Vec<u8>,
        saves: Box<dyn Storage>,
        options: Options,
        rate: u32,
    ) -> Result<Self, String> {
        let pack =
            Pack::open(Cursor::new(pack)).map_err(|error| format!("The game's file {error}"))?;
        let Layered { own, stock } = pack.layered();
        let downloads = Arc::new(Downloads::new(own));
        let loaded = GameData::load(Layered { own: downloads.clone(), stock });
        let Some(game) = loaded.game else {
            let problems =
                loaded.diagnostics.iter().map(|one| format!("{}: {}", one.spot, one.message));
            return Err(problems.collect::<Vec<_>>().join("\n"));
        };
        let mut play = Play::new(game, saves, options);
        play.hide_quit();
        Ok(Self {
            play,
            announcer: Announcer::default(),
            downloads,
            mixer: Mixer::new(rate),
            pixels: Vec::new(),
            samples: Vec::new(),
            refresh: Duration::from_secs(1) / 60,
            is_behind: true,
        })
    }

    /// Lets time pass, and gives red, green, blue and alpha bytes if the picture has changed.
    /// The game stands still while a picture that it shows is downloaded.
    pub fn frame(&mut self, elapsed: Duration) -> Option<&[u8]> {
        if !self.is_waiting() {
            self.refresh =
                (self.refresh * 15 + elapsed.clamp(FASTEST_REFRESH, SLOWEST_REFRESH)) / 16;
            self.play.set_refresh(self.refresh);
            self.is_behind |= self.play.frame(elapsed);
        }
        for cue in self.play.take_cues() {
            self.mixer.cue(cue);
        }
        if self.is_waiting() || !std::mem::take(&mut self.is_behind) {
            return None;
        }
        let rgba = |pixel: &u32| {
            let [_, red, green, blue] = pixel.to_be_bytes();
            [red, green, blue, u8::MAX]
        };
        self.pixels.clear();
        self.pixels.extend(self.play.shown().pixels().iter().map(rgba));
        Some(self.pixels.as_flattened())
    }

    /// Whether the game stands still for a download.
    pub fn is_waiting(&self) -> bool {
        self.downloads.awaits_picture()
    }

    /// The address of a file to fetch now and [`Session::deliver`]. Each is given once.
    pub fn next_download(&self) -> Option<String> {
        self.downloads.start_next()
    }

    /// Takes a file that was fetched, or `None` if the site does not have it.
    pub fn deliver(&mut self, address: &str, bytes: Option<Arc<[u8]>>) {
        self.downloads.end(address, bytes);
        if is_picture(address) {
            self.play.pictures_changed();
        }
    }

    /// The next frames of sound.
    pub fn mix(&mut self, frames: usize) -> &[Frame] {
        self.samples.resize(frames, [0.0; 2]);
        self.mixer.render(&mut self.samples);
        &self.samples
    }

    /// Replays a recording aside, checking it all the way, and gives the state hash at its end.
    pub fn replay(&self, recording: &[u8]) -> Result<u64, String> {
        let game = self.play.world().game();
        let end = Recording::read(game, recording).and_then(|recording| recording.replay(game));
        let end = end.map_err(|error| error.to_string())?;
        Ok(end.ok_or("the recording never leaves the title screen")?.hash())
    }
}
