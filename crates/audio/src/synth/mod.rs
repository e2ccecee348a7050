//! Plays a score, making its samples only as they are needed.

mod echo;
mod instrument;
mod oscillator;
mod score;
mod tone;

use std::sync::Arc;

use crate::Frame;
use crate::sound::Stream;
use echo::Echo;
pub(crate) use instrument::{Instrument, Wave};
pub(crate) use score::{Note, Room, Score};
use tone::Tone;

/// Notes that ring at once. One more cuts off the oldest.
const POLYPHONY: usize = 64;
/// The most frames made in one go.
const STRETCH: usize = 256;

pub(crate) struct Synth {
    score: Arc<Score>,
    rate: u32,
    looping: bool,
    /// Frames from the start of the score. It jumps back at the end while the tones ring on.
    position: u64,
    next_note: usize,
    tones: Vec<Tone>,
    echo: Option<Echo>,
}

impl Synth {
    pub(crate) fn new(score: Arc<Score>, rate: u32, looping: bool) -> Self {
        let echo = score.room.map(|room| Echo::new(room, rate));
        Self { score, rate, looping, position: 0, next_note: 0, tones: Vec::new(), echo }
    }

    fn frame_at(&self, seconds: f64) -> u64 {
        (seconds * f64::from(self.rate)).round() as u64
    }

    /// Starts the notes that are due, and says how many frames there are until the next event.
    fn start_notes(&mut self) -> u64 {
        let end = self.frame_at(self.score.seconds);
        loop {
            let note = self.score.notes.get(self.next_note).copied();
            let due = note.map_or(end, |note| self.frame_at(note.start));
            match note {
                _ if due > self.position => return due - self.position,
                Some(note) => self.start(note),
                None if self.looping => {
                    self.position = self.frame_at(self.score.loop_start).min(end - 1);
                    self.next_note =
                        self.score.notes.partition_point(|note| note.start < self.score.loop_start);
                }
                None => return u64::MAX,
            }
        }
    }

    fn start(&mut self, note: Note) {
        self.next_note += 1;
        let before = self.tones.iter_mut().rev().find(|tone| tone.can_slur_to(&note));
        if let Some(tone) = before {
            return tone.slur_to(note);
        }
        if self.tones.len() == POLYPHONY {
            self.tones.remove(0);
        }
        let instrument = self.score.instruments[usize::from(note.instrument)];
        self.tones.push(Tone::new(note, instrument, self.rate, self.next_note as u32));
    }
}

impl Stream for Synth {
    fn rate(&self) -> u32 {
        self.rate
    }

    fn read(&mut self, out: &mut [Frame]) -> usize {
        let mut filled = 0;
        while filled < out.len() {
            let until_event = self.start_notes();
            let ringing = !self.tones.is_empty() || self.echo.as_ref().is_some_and(Echo::rings);
            if until_event == u64::MAX && !ringing {
                break;
            }
            let count = until_event.min(STRETCH.min(out.len() - filled) as u64) as usize;
            let (dry, mut send) = (&mut out[filled..][..count], [0.0; STRETCH]);
            dry.fill([0.0; 2]);
            self.tones.retain_mut(|tone| tone.add_to(dry, &mut send));
            if let Some(echo) = &mut self.echo {
                echo.add_to(dry, &send);
            }
            filled += count;
            self.position += count as u64;
        }
        filled
    }
}
