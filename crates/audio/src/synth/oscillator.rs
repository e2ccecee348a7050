//! Waveforms and the filter that shapes them.

use std::f32::consts::{PI, TAU};

use super::{Instrument, Wave};

/// New random values in a cycle of pitched noise.
const NOISE_STEPS: f32 = 16.0;

pub(super) struct Oscillator {
    /// From 0 to 1.
    phase: f32,
    fm_phase: f32,
    noise: Noise,
    noise_level: f32,
}

impl Oscillator {
    pub(super) fn new(phase: f32, instrument: &Instrument, seed: u32) -> Self {
        // Out of step, the two sines of FM would make a wave that sits off zero.
        let fm_phase = (phase * instrument.fm_ratio).fract();
        Self { phase, fm_phase, noise: Noise::new(seed), noise_level: 0.0 }
    }

    /// Adds the wave to `out`, going `step` of a cycle further each sample.
    pub(super) fn add_to(&mut self, out: &mut [f32], instrument: &Instrument, step: f32, fm: f32) {
        let (width, fm_step) = (instrument.width / 100.0, (step * instrument.fm_ratio).fract());
        let pace =
            if instrument.wave == Wave::Noise { (step * NOISE_STEPS).min(1.0) } else { step };
        for sample in out {
            let phase = self.phase;
            *sample += match instrument.wave {
                Wave::Sine if fm == 0.0 => sine(phase),
                Wave::Sine => {
                    let bend = fm / TAU * sine(self.fm_phase);
                    self.fm_phase = wrap(self.fm_phase + fm_step);
                    sine(phase + bend)
                }
                Wave::Triangle => 1.0 - 4.0 * (wrap(phase + 0.25) - 0.5).abs(),
                Wave::Saw => saw(phase, step),
                // The difference of two saws has no offset from zero, whatever the width.
                Wave::Pulse => 0.7 * (saw(wrap(phase + width), step) - saw(phase, step)),
                Wave::Noise => {
                    if phase < pace {
                        self.noise_level = self.noise.next();
                    }
                    self.noise_level
                }
            };
            self.phase = wrap(phase + pace);
        }
    }
}

fn wrap(phase: f32) -> f32 {
    if phase >= 1.0 { phase - 1.0 } else { phase }
}

/// A saw with its jump rounded off over two samples, which keeps high notes from aliasing.
fn saw(phase: f32, step: f32) -> f32 {
    let rounding = if phase < step {
        -(phase / step - 1.0).powi(2)
    } else if phase > 1.0 - step {
        ((phase - 1.0) / step + 1.0).powi(2)
    } else {
        0.0
    };
    2.0 * phase - 1.0 - rounding
}

/// The sine of a number of turns from -8 up, to within 0.0002: several times quicker than `sin`.
pub(super) fn sine(turns: f32) -> f32 {
    let centred = turns - ((turns + 8.5) as i32 - 8) as f32;
    let x = TAU * (0.25 - (centred.abs() - 0.25).abs()).copysign(centred);
    x * (1.0 + x * x * (-0.166_05 + 0.007_61 * x * x))
}

/// White noise that is the same on every run.
pub(super) struct Noise(u32);

impl Noise {
    pub(super) fn new(seed: u32) -> Self {
        Self(seed.wrapping_mul(0x9e37_79b9) | 1)
    }

    pub(super) fn next(&mut self) -> f32 {
        self.0 ^= self.0 << 13;
        self.0 ^= self.0 >> 17;
        self.0 ^= self.0 << 5;
        self.0 as i32 as f32 / i32::MAX as f32
    }
}

/// A two-pole state-variable filter, which stays stable while its cutoff moves.
#[derive(Default)]
pub(super) struct Filter {
    band: f32,
    low: f32,
}

impl Filter {
    /// Replaces each sample with `pick(low, high)`. `cutoff` is a fraction of the sample rate.
    pub(super) fn run(
        &mut self,
        samples: &mut [f32],
        cutoff: f32,
        resonance: f32,
        pick: impl Fn(f32, f32) -> f32,
    ) {
        let g = (PI * cutoff.min(0.45)).tan();
        let damping = 1.41 - 1.3 * resonance;
        let scale = 1.0 / (1.0 + g * (g + damping));
        for sample in samples {
            let band = scale * (self.band + g * (*sample - self.low));
            let low = self.low + g * band;
            self.band = 2.0 * band - self.band;
            self.low = 2.0 * low - self.low;
            *sample = pick(low, *sample - damping * band - low);
        }
    }
}
