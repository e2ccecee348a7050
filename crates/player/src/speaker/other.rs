//! The sound device on Windows and macOS.

use std::sync::mpsc::Receiver;

use cpal::traits::{DeviceTrait, HostTrait, StreamTrait};
use yusha_audio::Cue;

pub(super) fn open(queue: Receiver<Cue>) -> Option<cpal::Stream> {
    let device = cpal::default_host().default_output_device()?;
    let config = device.default_output_config().ok()?.config();
    let channels = usize::from(config.channels).max(1);
    let mut feed = super::feed(queue, config.sample_rate.0);
    let mut frames = Vec::new();
    let fill = move |samples: &mut [f32], _: &cpal::OutputCallbackInfo| {
        frames.resize(samples.len() / channels, [0.0; 2]);
        feed(&mut frames);
        for (out, frame) in samples.chunks_exact_mut(channels).zip(&frames) {
            out.fill(0.0);
            match out {
                [left, right, ..] => [*left, *right] = *frame,
                _ => out.fill((frame[0] + frame[1]) / 2.0),
            }
        }
    };
    let stream = device.build_output_stream(&config, fill, |_| (), None).ok()?;
    stream.play().ok()?;
    Some(stream)
}
