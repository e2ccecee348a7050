//! Plays cues on the default sound device, or in silence if there is none.

#[cfg_attr(target_os = "linux", path = "linux.rs")]
#[cfg_attr(not(target_os = "linux"), path = "other.rs")]
mod device;

use std::sync::mpsc::{self, Receiver, Sender};
use std::thread;

use yusha_audio::{Cue, Frame, Mixer};

/// The device stays open until this is dropped.
pub(crate) struct Speaker {
    cues: Sender<Cue>,
    _keep_open: Sender<()>,
}

impl Speaker {
    /// Returns at once. Finding a device can take a second, so a thread does it while cues wait.
    pub(crate) fn open() -> Self {
        let (cues, queue) = mpsc::channel();
        let (keep_open, closed) = mpsc::channel();
        // A game is still worth playing without sound, whichever step fails.
        let _ = thread::Builder::new()
            .name("speaker".into())
            .spawn(move || device::play(queue, &closed));
        Self { cues, _keep_open: keep_open }
    }

    pub(crate) fn cue(&self, cue: Cue) {
        // Without a device nothing is listening, and the cue is dropped.
        let _ = self.cues.send(cue);
    }
}

/// What a device asks for its next frames. It lives on the device's thread, so the game never
/// waits for it.
struct Feed {
    queue: Receiver<Cue>,
    mixer: Mixer,
}

impl Feed {
    fn fill(&mut self, frames: &mut [Frame]) {
        self.queue.try_iter().for_each(|cue| self.mixer.cue(cue));
        self.mixer.render(frames);
    }
}
