//! The sound device on Linux. PulseAudio and ALSA are loaded at run time, so that building needs
//! no headers and running needs neither.

use std::ffi::{c_char, c_int};
use std::sync::mpsc::Receiver;

use maudio::audio::sample_rate::SampleRate;
use maudio::backend::Backend;
use maudio::context::{Context, ContextBuilder};
use maudio::device::Device;
use maudio::device::device_builder::{DeviceBuilder, DeviceBuilderOps};
use yusha_audio::{Cue, Mixer};

use super::Feed;

const RATE: u32 = 48_000;
/// Three of these are buffered: short enough for a menu, long enough for a busy machine.
const PERIOD_MS: u32 = 15;

/// Plays until `closed` is hung up. PulseAudio itself follows a change of device.
pub(super) fn play(queue: Receiver<Cue>, closed: &Receiver<()>) {
    if let Some(_device) = open(queue) {
        let _ = closed.recv();
    }
}

fn open(queue: Receiver<Cue>) -> Option<Device<f32>> {
    let context = connect(Backend::PulseAudio).or_else(|| {
        hush_alsa()?;
        connect(Backend::Alsa)
    })?;
    let mut feed = Feed { queue, mixer: Mixer::new(RATE) };
    let mut device = DeviceBuilder::playback()
        .f32()
        .context(&context)
        .playback_channels(2)
        .sample_rate(SampleRate::Custom(RATE))
        .period_size_millis(PERIOD_MS)
        .with_callback(move |_, samples| feed.fill(samples.as_chunks_mut().0))
        .ok()?;
    device.device_start().ok()?;
    Some(device)
}

fn connect(backend: Backend) -> Option<Context> {
    ContextBuilder::new().preferred_backends([backend]).build().ok()
}

/// Stops ALSA from printing a page of complaints when there is no sound card.
#[expect(unsafe_code, reason = "ALSA offers this only as a C function")]
fn hush_alsa() -> Option<()> {
    type Handler = extern "C" fn(*const c_char, c_int, *const c_char, c_int, *const c_char);
    extern "C" fn ignore(_: *const c_char, _: c_int, _: *const c_char, _: c_int, _: *const c_char) {
    }
    // SAFETY: the signature is that of ALSA's header, less the variable arguments, which a C
    // function is free to leave unread.
    unsafe {
        let alsa = libloading::Library::new("libasound.so.2").ok()?;
        alsa.get::<extern "C" fn(Handler) -> c_int>(b"snd_lib_error_set_handler").ok()?(ignore);
        // Unloading the library would forget the handler.
        std::mem::forget(alsa);
    }
    Some(())
}
