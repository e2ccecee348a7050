//! One sounding note: its envelope, pitch and filter over time.

use super::oscillator::{Filter, Noise, Oscillator, STEP, sine};
use super::{Instrument, Note};
use crate::{Frame, balance};

/// The peak of one note at full volume, which leaves room for a band of them.
const HEADROOM: f32 = 0.18;
/// The envelope's level below which a falling note is dropped.
const INAUDIBLE: f32 = 0.002;

pub(super) struct Tone {
    note: Note,
    instrument: Instrument,
    rate: f32,
    /// Steps since it was struck, and since the last slur.
    age: u32,
    note_age: u32,
    envelope: f32,
    gain: f32,
    oscillators: [Oscillator; 2],
    breath: Noise,
    lowpass: Filter,
    highpass: Filter,
    samples: [f32; STEP],
    used: usize,
}

impl Tone {
    pub(super) fn new(note: Note, instrument: Instrument, rate: u32, seed: u32) -> Self {
        Self {
            note,
            instrument,
            rate: rate as f32,
            age: 0,
            note_age: 0,
            envelope: 0.0,
            gain: 0.0,
            oscillators: [(0.0, seed), (0.19, !seed)]
                .map(|(phase, seed)| Oscillator::new(phase, &instrument, seed)),
            breath: Noise::new(seed ^ 0x5555),
            lowpass: Filter::default(),
            highpass: Filter::default(),
            samples: [0.0; STEP],
            used: STEP,
        }
    }

    pub(super) fn can_slur_to(&self, note: &Note) -> bool {
        note.slurred && (self.note.voice, self.note.instrument) == (note.voice, note.instrument)
    }

    pub(super) fn slur_to(&mut self, note: Note) {
        self.note = Note { pan: self.note.pan, ..note };
        self.note_age = 0;
    }

    /// Adds the tone to the mix and to what the echo hears. Says whether there is more of it.
    pub(super) fn add_to(&mut self, dry: &mut [Frame], send: &mut [f32]) -> bool {
        let [left, right] = balance(self.note.pan);
        let wet = self.instrument.wet / 100.0;
        let mut mixed = 0;
        while mixed < dry.len() {
            if self.used == STEP {
                if self.age > 0 && self.envelope == 0.0 {
                    return false;
                }
                self.step();
            }
            let samples = &self.samples[self.used..STEP.min(self.used + dry.len() - mixed)];
            for ((frame, sent), sample) in
                dry[mixed..].iter_mut().zip(&mut send[mixed..]).zip(samples)
            {
                *frame = [frame[0] + sample * left, frame[1] + sample * right];
                *sent += sample * wet;
            }
            (mixed, self.used) = (mixed + samples.len(), self.used + samples.len());
        }
        true
    }

    fn milliseconds(&self, steps: u32) -> f32 {
        steps as f32 * (STEP as f32 * 1000.0) / self.rate
    }

    fn step(&mut self) {
        let time = self.milliseconds(self.age);
        let progress = self.milliseconds(self.note_age) / (self.note.held * 1000.0);
        let pitch = self.pitch(time, progress.min(1.0));
        self.make_wave(time, pitch);
        self.filter(time, pitch);
        self.age += 1;
        self.note_age += 1;
        self.envelope = self.envelope(self.milliseconds(self.age), progress < 1.0);
        let gain = self.envelope * self.note.volume * self.instrument.gain / 100.0 * HEADROOM;
        for (index, sample) in self.samples.iter_mut().enumerate() {
            *sample *= self.gain + (gain - self.gain) * index as f32 / STEP as f32;
        }
        (self.gain, self.used) = (gain, 0);
    }

    fn pitch(&self, time: f32, progress: f32) -> f32 {
        let Instrument { sweep, sweep_time, vibrato, vibrato_rate, vibrato_delay, .. } =
            self.instrument;
        let (from, to) = (f32::from(self.note.pitch), f32::from(self.note.end_pitch));
        let depth = vibrato / 100.0 * (time / vibrato_delay.max(1.0) - 1.0).clamp(0.0, 1.0);
        let wobble = depth * sine(time / 1000.0 * vibrato_rate);
        from + (to - from) * progress + sweep * fall(time, sweep_time) + wobble
    }

    fn make_wave(&mut self, time: f32, pitch: f32) {
        let instrument = &self.instrument;
        let step = |pitch: f32| (440.0 * ((pitch - 69.0) / 12.0).exp2() / self.rate).min(0.45);
        let fading = if instrument.fm_time > 0.0 { fall(time, instrument.fm_time) } else { 1.0 };
        let (fm, spread) = (instrument.fm * fading, instrument.chorus / 200.0);
        self.samples = [0.0; STEP];
        if spread > 0.0 {
            // The copy is the quieter, so that the two never cancel out as they beat.
            self.oscillators[1].add_to(&mut self.samples, instrument, step(pitch + spread), fm);
            self.samples = self.samples.map(|sample| sample * 0.5);
        }
        self.oscillators[0].add_to(&mut self.samples, instrument, step(pitch - spread), fm);
        if instrument.breath > 0.0 {
            for sample in &mut self.samples {
                *sample += self.breath.next() * instrument.breath / 100.0;
            }
        }
    }

    fn filter(&mut self, time: f32, pitch: f32) {
        let Instrument { lowpass, bite, bite_time, follow, resonance, highpass, .. } =
            self.instrument;
        if lowpass > 0.0 {
            let shift = ((pitch - 60.0) / 12.0 * follow / 100.0).exp2();
            let cutoff = (lowpass + bite * fall(time, bite_time)) * shift;
            self.lowpass.run(&mut self.samples, cutoff / self.rate, resonance / 100.0, |l, _| l);
        }
        if highpass > 0.0 {
            self.highpass.run(&mut self.samples, highpass / self.rate, 0.0, |_, high| high);
        }
    }

    fn envelope(&self, time: f32, held: bool) -> f32 {
        let Instrument { attack, decay, sustain, release, .. } = self.instrument;
        let level = if !held {
            self.envelope * fall(self.milliseconds(1), release.max(3.0))
        } else if time < attack {
            return time / attack;
        } else {
            sustain / 100.0 + (1.0 - sustain / 100.0) * fall(time - attack, decay)
        };
        if level < INAUDIBLE { 0.0 } else { level }
    }
}

/// Falls from 1, passing a twentieth at `length`.
fn fall(time: f32, length: f32) -> f32 {
    // Stopping short of zero keeps clear of denormal numbers, which are slow.
    (-3.0 * time / length.max(0.1)).max(-20.0).exp()
}
