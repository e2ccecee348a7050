//! Turns the mix down just before it would clip, and leaves it untouched otherwise.

use super::{BLOCK, Block};

/// A little below full scale, which leaves room for the system's own resampling.
const CEILING: f32 = 0.95;
/// Seconds that the level takes to climb from nothing back to full.
const RECOVERY: f32 = 0.8;

pub(super) struct Limiter {
    /// The block that is held back so that the next one's peak can be seen coming.
    held: Option<Block>,
    gain: f32,
    recovery_per_block: f32,
}

impl Limiter {
    pub(super) fn new(rate: u32) -> Self {
        Self { held: None, gain: 1.0, recovery_per_block: BLOCK as f32 / (RECOVERY * rate as f32) }
    }

    /// Takes a block and gives back the one before it.
    pub(super) fn push(&mut self, next: Block) -> Option<Block> {
        let mut block = self.held.replace(next)?;
        let safe = safe_gain(&block);
        let from = self.gain.min(safe);
        self.gain = (from + self.recovery_per_block).min(safe).min(safe_gain(&next));
        for (index, frame) in block.iter_mut().enumerate() {
            let gain = from + (self.gain - from) * index as f32 / BLOCK as f32;
            *frame = frame.map(|sample| sample * gain);
        }
        Some(block)
    }
}

fn safe_gain(block: &Block) -> f32 {
    CEILING / block.as_flattened().iter().fold(CEILING, |peak, sample| peak.max(sample.abs()))
}
