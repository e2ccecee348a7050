//! Plays a recording from start to end, or into its loop.

use std::ops::Range;

use super::{Decoder, Recording, contain};
use crate::Frame;
use crate::sound::Stream;

/// A loop of at most this many frames is kept decoded, since seeking so often would be slow.
const SHORT_LOOP: u64 = 32_768;

pub(crate) struct Tape {
    decoder: Decoder,
    cycle: Option<Range<u64>>,
    /// The number of the frame at `packet[used]`.
    position: u64,
    packet: Vec<Frame>,
    used: usize,
    short_loop: Vec<Frame>,
}

impl Tape {
    pub(crate) fn new(recording: &Recording, looping: bool) -> Option<Self> {
        Some(Self {
            decoder: Decoder::open(recording.bytes.clone(), recording.container).ok()?,
            cycle: looping.then(|| recording.cycle.clone()),
            position: 0,
            packet: Vec::new(),
            used: 0,
            short_loop: Vec::new(),
        })
    }

    /// Refills `packet` with the frames that come next, or gives `None` at the end.
    fn advance(&mut self) -> Option<()> {
        self.used = 0;
        let Some(cycle) = self.cycle.clone() else { return self.decoder.next(&mut self.packet) };
        if self.position >= cycle.end || self.decoder.next(&mut self.packet).is_none() {
            if !self.short_loop.is_empty() {
                self.position = cycle.end;
                self.packet.clone_from(&self.short_loop);
                return Some(());
            }
            // A file damaged half-way ends early, and must not be sought again and again.
            if self.position < cycle.start + SHORT_LOOP {
                self.packet.clear();
                return None;
            }
            self.position = cycle.start;
            self.decoder.seek(cycle.start);
            self.decoder.next(&mut self.packet)?;
        }
        self.packet.truncate((cycle.end - self.position) as usize);
        if cycle.end - cycle.start <= SHORT_LOOP {
            let intro = cycle.start.saturating_sub(self.position) as usize;
            self.short_loop.extend(self.packet.iter().skip(intro));
        }
        Some(())
    }
}

impl Stream for Tape {
    fn rate(&self) -> u32 {
        self.decoder.rate()
    }

    fn read(&mut self, out: &mut [Frame]) -> usize {
        let mut filled = 0;
        while filled < out.len() {
            if self.used == self.packet.len() && contain(|| self.advance()).flatten().is_none() {
                break;
            }
            let count = (out.len() - filled).min(self.packet.len() - self.used);
            out[filled..][..count].copy_from_slice(&self.packet[self.used..][..count]);
            filled += count;
            self.used += count;
            self.position += count as u64;
        }
        filled
    }
}
