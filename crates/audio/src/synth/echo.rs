//! An echo that bounces between the speakers, duller and more blurred each time round.

use std::f32::consts::TAU;

use super::Room;
use crate::Frame;

/// Hz above which an echo loses its brightness.
const DULLNESS: f32 = 3800.0;
/// The level below which the echo has died away.
const INAUDIBLE: f32 = 2e-4;

pub(super) struct Echo {
    room: Room,
    sides: [Delay; 2],
    blurs: [Delay; 3],
    dulled: f32,
    dulling: f32,
    /// Frames until all that is audible has come out of the delays.
    ringing: usize,
}

impl Echo {
    pub(super) fn new(room: Room, rate: u32) -> Self {
        let delay = |milliseconds: f32| Delay::new(milliseconds / 1000.0 * rate as f32);
        Self {
            room,
            sides: [delay(room.delay_ms), delay(room.delay_ms / 2.0)],
            // Lengths without a common factor, so that no pitch rings.
            blurs: [delay(4.7), delay(7.9), delay(12.7)],
            dulled: 0.0,
            dulling: 1.0 - (-TAU * DULLNESS / rate as f32).exp(),
            ringing: 0,
        }
    }

    pub(super) fn rings(&self) -> bool {
        self.ringing > 0
    }

    pub(super) fn add_to(&mut self, out: &mut [Frame], send: &[f32]) {
        let (feedback, level) = (self.room.feedback / 100.0, self.room.level / 100.0);
        let round_trip = self.sides.iter().chain(&self.blurs).map(|d| d.samples.len()).sum();
        for (frame, &sent) in out.iter_mut().zip(send) {
            let [left, right] = [self.sides[0].oldest(), self.sides[1].oldest()];
            // The tiny offset keeps a dying echo clear of denormal numbers, which are slow.
            self.dulled += (sent + right * feedback - self.dulled) * self.dulling + 1e-15;
            let blurred = self.blurs.iter_mut().fold(self.dulled, |sample, blur| blur.blur(sample));
            self.sides[0].push(blurred);
            self.sides[1].push(left);
            *frame = [frame[0] + left * level, frame[1] + right * level];
            let audible = blurred.abs() * level > INAUDIBLE;
            self.ringing = if audible { round_trip } else { self.ringing.saturating_sub(1) };
        }
    }
}

struct Delay {
    samples: Vec<f32>,
    at: usize,
}

impl Delay {
    fn new(frames: f32) -> Self {
        Self { samples: vec![0.0; (frames as usize).max(1)], at: 0 }
    }

    fn oldest(&self) -> f32 {
        self.samples[self.at]
    }

    fn push(&mut self, sample: f32) {
        self.samples[self.at] = sample;
        self.at = if self.at + 1 == self.samples.len() { 0 } else { self.at + 1 };
    }

    /// An all-pass filter: it smears a sound in time and leaves its spectrum alone.
    fn blur(&mut self, sample: f32) -> f32 {
        let delayed = self.oldest();
        let stored = sample + 0.55 * delayed;
        self.push(stored);
        delayed - 0.55 * stored
    }
}
