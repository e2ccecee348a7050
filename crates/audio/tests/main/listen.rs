//! Makes test sounds, and measures what the mixer gives.

use std::f64::consts::TAU;
use std::io::Cursor;

use yusha_audio::{Channel, Cue, Frame, Mixer, Sound};

pub const RATE: u32 = 16_000;
/// Frames in a second.
pub const SECOND: usize = RATE as usize;
/// The frames over which a sound is faded in so that it does not click.
pub const ONSET: usize = 64;

pub fn load(name: &str, bytes: &[u8]) -> Sound {
    Sound::load(name, bytes.into()).unwrap()
}

pub fn mml(text: &str) -> Sound {
    load("test.mml", text.as_bytes())
}

/// A mono WAV file of float samples, given as a function of seconds.
pub fn wav(rate: u32, frames: usize, sample: impl Fn(f64) -> f64) -> Vec<u8> {
    let sample_format = hound::SampleFormat::Float;
    let spec =
        hound::WavSpec { channels: 1, sample_rate: rate, bits_per_sample: 32, sample_format };
    let mut file = Cursor::new(Vec::new());
    let mut writer = hound::WavWriter::new(&mut file, spec).unwrap();
    for frame in 0..frames {
        writer.write_sample(sample(frame as f64 / f64::from(rate)) as f32).unwrap();
    }
    writer.finalize().unwrap();
    file.into_inner()
}

/// It starts and ends at its peak, where a careless mixer would click.
pub fn tone(hertz: f64, level: f64, frames: usize) -> Sound {
    load("tone.wav", &wav(RATE, frames, |time| level * (TAU * hertz * time).cos()))
}

pub fn playing(channel: Channel, sound: &Sound) -> Mixer {
    let mut mixer = Mixer::new(RATE);
    mixer.cue(Cue::play(channel, sound.clone()));
    mixer
}

pub fn stereo(mixer: &mut Mixer, frames: usize) -> Vec<Frame> {
    let mut out = vec![[f32::NAN; 2]; frames];
    mixer.render(&mut out);
    out
}

/// The left side of the next frames.
pub fn hear(mixer: &mut Mixer, frames: usize) -> Vec<f32> {
    stereo(mixer, frames).iter().map(|frame| frame[0]).collect()
}

pub fn once(sound: &Sound, frames: usize) -> Vec<f32> {
    hear(&mut playing(Channel::Effect, sound), frames)
}

pub fn looped(sound: &Sound, frames: usize) -> Vec<f32> {
    hear(&mut playing(Channel::Music, sound), frames)
}

pub fn peak(samples: &[f32]) -> f32 {
    assert!(samples.iter().all(|sample| sample.is_finite()));
    samples.iter().fold(0.0, |peak, sample| peak.max(sample.abs()))
}

pub fn difference(a: &[f32], b: &[f32]) -> f32 {
    assert_eq!(a.len(), b.len());
    peak(&a.iter().zip(b).map(|(a, b)| a - b).collect::<Vec<_>>())
}

/// The largest jump between neighbours, which is what a click is.
pub fn steepest(samples: &[f32]) -> f32 {
    difference(&samples[1..], &samples[..samples.len() - 1])
}

/// The amplitude of one frequency.
pub fn level_of(samples: &[f32], hertz: f64) -> f64 {
    let (mut cos, mut sin) = (0.0, 0.0);
    for (index, &sample) in samples.iter().enumerate() {
        let window = 1.0 - (TAU * index as f64 / samples.len() as f64).cos();
        let angle = TAU * hertz * index as f64 / f64::from(RATE);
        cos += window * f64::from(sample) * angle.cos();
        sin += window * f64::from(sample) * angle.sin();
    }
    2.0 * cos.hypot(sin) / samples.len() as f64
}

/// The frequency of a simple wave, from its rises through zero.
pub fn frequency(samples: &[f32]) -> f64 {
    let rises = samples.windows(2).enumerate().filter(|(_, s)| s[0] < 0.0 && s[1] >= 0.0);
    let at: Vec<f64> = rises.map(|(i, s)| i as f64 + f64::from(s[0] / (s[0] - s[1]))).collect();
    (at.len() - 1) as f64 * f64::from(RATE) / (at[at.len() - 1] - at[0])
}

#[track_caller]
pub fn assert_near(found: impl Into<f64>, expected: f64, tolerance: f64) {
    let found = found.into();
    assert!((found - expected).abs() <= tolerance, "{found} is not {expected} ± {tolerance}");
}
