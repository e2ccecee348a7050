//! Waveforms and the filter that shapes them.

use std::f32::consts::{PI, TAU};

use super::{Instrument, Wave};

/// Samples between two looks at the envelope, the pitch and the filter.
pub(super) const STEP: usize = 32;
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
    pub(super) fn add_to(
        &mut self,
        out: &mut [f32; STEP],
        instrument: &Instrument,
        step: f32,
        fm: f32,
    ) {
        let (width, fm_step) = (instrument.width / 100.0, (step * instrument.fm_ratio).fract());
        let pace =
            if instrument.wave == Wave::Noise { (step * NOISE_STEPS).min(1.0) } else { step };
        let each = out.iter_mut().zip(advance(&mut self.phase, pace));
        // A loop for each wave, in which no sample waits for the last, vectorises.
        match instrument.wave {
            Wave::Sine if fm == 0.0 => each.for_each(|(out, phase)| *out += sine(phase)),
            Wave::Sine => {
                for ((out, phase), bend) in each.zip(advance(&mut self.fm_phase, fm_step)) {
                    *out += sine(phase + fm / TAU * sine(bend));
                }
            }
            Wave::Triangle => {
                each.for_each(|(out, phase)| *out += 1.0 - 4.0 * (wrap(phase + 0.25) - 0.5).abs());
            }
            Wave::Saw => each.for_each(|(out, phase)| *out += saw(phase, step)),
            // The difference of two saws has no offset from zero, whatever the width.
            Wave::Pulse => each.for_each(|(out, phase)| {
                *out += 0.7 * (saw(wrap(phase + width), step) - saw(phase, step));
            }),
            Wave::Noise => each.for_each(|(out, phase)| {
                if phase < pace {
                    self.noise_level = self.noise.next();
                }
                *out += self.noise_level;
            }),
        }
    }
}

/// Moves a phase on by [`STEP`] samples, and gives where it is at each.
fn advance(phase: &mut f32, pace: f32) -> [f32; STEP] {
    let (start, mut phases) = (*phase, [0.0; STEP]);
    let after = |samples: i32| {
        let turns = start + pace * samples as f32;
        wrap(turns - nearest(turns) + 1.0)
    };
    (0..).zip(&mut phases).for_each(|(samples, phase)| *phase = after(samples));
    *phase = after(STEP as i32);
    phases
}

/// The nearest whole number to a small one. Unlike `round`, it vectorises on any processor.
fn nearest(number: f32) -> f32 {
    /// Floats of this size have no fraction.
    const COARSE: f32 = 12_582_912.0;
    number + COARSE - COARSE
}

fn wrap(phase: f32) -> f32 {
    if phase >= 1.0 { phase - 1.0 } else { phase }
}

/// A saw with its jump rounded off over two samples, which keeps high notes from aliasing.
fn saw(phase: f32, step: f32) -> f32 {
    let nearness = |gap: f32| if gap < step { 1.0 - gap * step.recip() } else { 0.0 };
    2.0 * phase - 1.0 + nearness(phase).powi(2) - nearness(1.0 - phase).powi(2)
}

/// The sine of a number of turns, to within 0.0002: several times quicker than `sin`.
pub(super) fn sine(turns: f32) -> f32 {
    let centred = turns - nearest(turns);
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
        let (once, twice) = (g * scale, g * g * scale);
        // Each sample waits for the last, so neither result is made to wait for the other.
        for sample in samples {
            let gap = *sample - self.low;
            let band = scale * self.band + once * gap;
            let low = self.low + once * self.band + twice * gap;
            (self.band, self.low) = (2.0 * band - self.band, 2.0 * low - self.low);
            *sample = pick(low, *sample - damping * band - low);
        }
    }
}
