//! Plays a sound file once through the mixer and saves the result as a WAV file.
//!
//! `cargo run -p yusha-audio --example wav -- theme.mml theme.wav`

use std::error::Error;
use std::{env, fs};

use yusha_audio::{Channel, Cue, Mixer, Sound};

const RATE: u32 = 48_000;

fn main() -> Result<(), Box<dyn Error>> {
    let (Some(from), Some(to)) = (env::args().nth(1), env::args().nth(2)) else {
        return Err("give a sound file, and the WAV file to write".into());
    };
    let bytes = fs::read(&from)?;
    let sound = Sound::load(&from, bytes.as_slice().into()).map_err(|errors| {
        for error in errors {
            let before = &bytes[..error.span.as_ref().map_or(0, |span| span.start)];
            let line = before.split(|&byte| byte == b'\n').count();
            eprintln!("{from}:{line}: {error}; {}", error.help.as_deref().unwrap_or_default());
        }
        "the file has problems"
    })?;
    let mut mixer = Mixer::new(RATE);
    mixer.cue(Cue::play(Channel::Effect, sound));
    let format = hound::SampleFormat::Int;
    let spec = hound::WavSpec {
        channels: 2,
        sample_rate: RATE,
        bits_per_sample: 16,
        sample_format: format,
    };
    let mut wav = hound::WavWriter::create(to, spec)?;
    while mixer.is_playing(Channel::Effect) {
        let mut frames = [[0.0; 2]; 256];
        mixer.render(&mut frames);
        for sample in frames.as_flattened() {
            wav.write_sample((sample * f32::from(i16::MAX)) as i16)?;
        }
    }
    Ok(wav.finalize()?)
}
