//! Reads a stream at another rate or pitch, through a windowed sinc filter.

use std::f32::consts::PI;
use std::sync::LazyLock;

use crate::Frame;
use crate::sound::Stream;

/// Zero crossings of the filter on each side of its centre.
const LOBES: usize = 8;
/// Table entries between two zero crossings.
const FINENESS: usize = 128;
/// The most that the filter widens to keep out aliases when reading fast.
const WIDEST: usize = 4;
/// Frames that the filter may need on each side of the position.
const REACH: usize = LOBES * WIDEST;
/// Frames taken from the stream at a time.
const CHUNK: usize = 256;

static FILTER: LazyLock<Vec<f32>> = LazyLock::new(|| {
    let weight = |index: usize| {
        let x = PI * index as f32 / FINENESS as f32;
        let w = x / LOBES as f32;
        let blackman = 0.42 + 0.5 * w.cos() + 0.08 * (2.0 * w).cos();
        if index == 0 { 1.0 } else { blackman * x.sin() / x }
    };
    (0..=LOBES * FINENESS).map(weight).collect()
});

pub(super) struct Resampler {
    stream: Box<dyn Stream>,
    /// Frames of the stream for each frame given out, at normal pitch.
    ratio: f64,
    window: Vec<Frame>,
    /// Where in `window` the next frame is taken; never less than `REACH`.
    position: f64,
    drained: bool,
}

impl Resampler {
    pub(super) fn new(stream: Box<dyn Stream>, rate: u32) -> Self {
        Self {
            ratio: f64::from(stream.rate()) / f64::from(rate),
            stream,
            window: vec![[0.0; 2]; REACH],
            position: REACH as f64,
            drained: false,
        }
    }

    pub(super) fn set_rate(&mut self, rate: u32) {
        self.ratio = f64::from(self.stream.rate()) / f64::from(rate);
    }

    /// Overwrites the start of `out` and says how many frames that was: all, until the end.
    pub(super) fn read(&mut self, out: &mut [Frame], speed: f64) -> usize {
        let step = self.ratio * speed;
        for (count, frame) in out.iter_mut().enumerate() {
            while !self.drained && self.position as usize + REACH >= self.window.len() {
                self.refill();
            }
            let Some(&nearest) = self.window.get(self.position as usize) else { return count };
            *frame = if step == 1.0 { nearest } else { self.interpolate(step) };
            self.position += step;
        }
        out.len()
    }

    fn refill(&mut self) {
        let stale = (self.position as usize - REACH).min(self.window.len());
        self.window.drain(..stale);
        self.position -= stale as f64;
        let kept = self.window.len();
        self.window.resize(kept + CHUNK, [0.0; 2]);
        let filled = self.stream.read(&mut self.window[kept..]);
        self.window.truncate(kept + filled);
        self.drained = filled < CHUNK;
    }

    fn interpolate(&self, step: f64) -> Frame {
        let width = (step as f32).clamp(1.0, WIDEST as f32);
        let reach = (LOBES as f32 * width).ceil() as usize;
        let first = self.position as usize + 1 - reach;
        let offset = (self.position - first as f64) as f32;
        let filter = FILTER.as_slice();
        let (mut sum, mut total) = ([0.0; 2], 0.0);
        for (index, frame) in self.window[first..].iter().take(2 * reach).enumerate() {
            let at = (index as f32 - offset).abs() * (FINENESS as f32 / width);
            if let Some(&[near, far]) = filter.get(at as usize..at as usize + 2) {
                let weight = near + (far - near) * (at - (at as usize) as f32);
                sum = [sum[0] + frame[0] * weight, sum[1] + frame[1] * weight];
                total += weight;
            }
        }
        // Past the last frame too little of the filter is left to divide by.
        sum.map(|sample| sample / total.max(0.5))
    }
}
