//! The sound device on Windows and macOS.

use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::mpsc::{Receiver, RecvTimeoutError};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::Duration;

use cpal::traits::{DeviceTrait, HostTrait, StreamTrait};
use yusha_audio::{Cue, Mixer};

use super::Feed;

/// What nearly every device runs at.
const USUAL_RATE: u32 = 48_000;
/// How many times a second the default device is looked for.
const TRIES: u32 = 2;

/// The sound, which outlives any one device.
struct Shared {
    feed: Mutex<Feed>,
    is_lost: AtomicBool,
}

impl Shared {
    fn feed(&self) -> MutexGuard<'_, Feed> {
        self.feed.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

/// Plays until `closed` is hung up. On Windows a stream stays with its device when headphones are
/// plugged in, and ends for good when they are unplugged, so another is then opened on the default.
pub(super) fn play(queue: Receiver<Cue>, closed: &Receiver<()>) {
    let feed = Mutex::new(Feed { queue, mixer: Mixer::new(USUAL_RATE) });
    let shared = Arc::new(Shared { feed, is_lost: AtomicBool::new(false) });
    let default_name = || cpal::default_host().default_output_device()?.name().ok();
    let (mut name, mut stream) = (default_name(), open(&shared));
    while closed.recv_timeout(Duration::from_secs(1) / TRIES) == Err(RecvTimeoutError::Timeout) {
        let name_before = std::mem::replace(&mut name, default_name());
        if stream.is_none() {
            // Effects must still end, or they would all sound when a device comes back.
            let mut feed = shared.feed();
            feed.mixer.set_rate(USUAL_RATE);
            feed.fill(&mut vec![[0.0; 2]; (USUAL_RATE / TRIES) as usize]);
        }
        if shared.is_lost.swap(false, Ordering::Relaxed) || stream.is_none() || name != name_before
        {
            drop(stream);
            stream = open(&shared);
        }
    }
}

fn open(shared: &Arc<Shared>) -> Option<cpal::Stream> {
    let device = cpal::default_host().default_output_device()?;
    let config = device.default_output_config().ok()?.config();
    let channels = usize::from(config.channels).max(1);
    shared.feed().mixer.set_rate(config.sample_rate.0);
    let (source, watcher, mut frames) = (shared.clone(), shared.clone(), Vec::new());
    let fill = move |samples: &mut [f32], _: &cpal::OutputCallbackInfo| {
        frames.resize(samples.len() / channels, [0.0; 2]);
        source.feed().fill(&mut frames);
        for (out, frame) in samples.chunks_exact_mut(channels).zip(&frames) {
            out.fill(0.0);
            match out {
                [left, right, ..] => [*left, *right] = *frame,
                _ => out.fill((frame[0] + frame[1]) / 2.0),
            }
        }
    };
    let lose = move |_| watcher.is_lost.store(true, Ordering::Relaxed);
    let stream = device.build_output_stream(&config, fill, lose, None).ok()?;
    stream.play().ok()?;
    Some(stream)
}
