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
/// How many times a second a device that has been lost is looked for.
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

/// Plays until `closed` is hung up. A stream ends for good when its headphones are unplugged, so
/// another is then opened on whatever has become the default.
pub(super) fn play(queue: Receiver<Cue>, closed: &Receiver<()>) {
    let mut rate = USUAL_RATE;
    let feed = Mutex::new(Feed { queue, mixer: Mixer::new(rate) });
    let shared = Arc::new(Shared { feed, is_lost: AtomicBool::new(false) });
    let mut stream = open(&shared, &mut rate);
    while closed.recv_timeout(Duration::from_secs(1) / TRIES) == Err(RecvTimeoutError::Timeout) {
        if shared.is_lost.swap(false, Ordering::Relaxed) || stream.is_none() {
            drop(stream);
            // Effects must still end, or they would all sound when a device comes back.
            shared.feed().fill(&mut vec![[0.0; 2]; (rate / TRIES) as usize]);
            stream = open(&shared, &mut rate);
        }
    }
}

fn open(shared: &Arc<Shared>, rate: &mut u32) -> Option<cpal::Stream> {
    let device = cpal::default_host().default_output_device()?;
    let config = device.default_output_config().ok()?.config();
    let channels = usize::from(config.channels).max(1);
    if std::mem::replace(rate, config.sample_rate.0) != config.sample_rate.0 {
        shared.feed().mixer = Mixer::new(*rate);
    }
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
