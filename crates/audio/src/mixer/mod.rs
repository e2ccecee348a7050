//! Mixes music, ambience, jingles and effects into one stereo signal.

mod limiter;
mod playback;
mod ramp;
mod resampler;

use crate::{Channel, Cue, Frame, Sound, Style, limits};
use limiter::Limiter;
use playback::{Playback, Role};

/// Frames mixed at a time. Being fixed, it makes the result the same for any size of buffer.
const BLOCK: usize = 64;
type Block = [Frame; BLOCK];
const SILENCE: Block = [[0.0; 2]; BLOCK];

/// How long music takes to come back after a jingle.
const AFTER_JINGLE_MS: u32 = 500;
/// How long music takes to make way for a jingle or for other music.
const MAKE_WAY_MS: u32 = 40;

/// Takes [`Cue`]s and gives samples that never leave the range -1 to 1.
pub struct Mixer {
    rate: u32,
    /// Oldest first.
    playing: Vec<Playback>,
    volumes: [f32; Channel::ALL.len()],
    interrupted: bool,
    limiter: Limiter,
    ready: Block,
    used: usize,
}

impl Mixer {
    /// A silent mixer that makes `rate` frames a second, with every volume at 100.
    pub fn new(rate: u32) -> Self {
        let rate = rate.max(*limits::SAMPLE_RATES.start());
        Self {
            rate,
            playing: Vec::new(),
            volumes: [1.0; Channel::ALL.len()],
            interrupted: false,
            limiter: Limiter::new(rate),
            ready: SILENCE,
            used: BLOCK,
        }
    }

    /// Goes on at another rate, for another device. Sounds keep their places, and channels their volumes.
    pub fn set_rate(&mut self, rate: u32) {
        self.rate = rate.max(*limits::SAMPLE_RATES.start());
        self.limiter = Limiter::new(self.rate);
        self.playing.iter_mut().for_each(|playback| playback.set_rate(self.rate));
    }

    /// Carries out an order. It is heard within 128 frames.
    pub fn cue(&mut self, cue: Cue) {
        match cue {
            Cue::Play { channel, sound, style, fade_ms } => {
                self.play(channel, sound, style, fade_ms);
            }
            Cue::Stop { channel, fade_ms } => self.stop(channel, fade_ms),
            Cue::Interrupt { sound, style } => self.interrupt(sound, style),
            Cue::Resume { fade_ms } => self.resume(fade_ms),
            Cue::Volume { channel, percent } => {
                // Squared, so that equal steps of a slider sound equal.
                self.volumes[channel as usize] = (f32::from(percent.min(100)) / 100.0).powi(2);
            }
        }
    }

    /// Overwrites `out` with the next frames.
    pub fn render(&mut self, out: &mut [Frame]) {
        for frame in out {
            while self.used == BLOCK {
                let mixed = self.mix();
                if let Some(limited) = self.limiter.push(mixed) {
                    (self.ready, self.used) = (limited, 0);
                }
            }
            *frame = self.ready[self.used];
            self.used += 1;
        }
    }

    /// Whether anything is playing, fading, echoing or waiting for a jingle on a channel.
    pub fn is_playing(&self, channel: Channel) -> bool {
        self.playing.iter().any(|p| p.channel == channel && p.role != Role::Kept)
    }

    fn current(&mut self, channel: Channel) -> impl Iterator<Item = &mut Playback> {
        self.playing.iter_mut().filter(move |p| p.channel == channel && p.role == Role::Current)
    }

    fn play(&mut self, channel: Channel, sound: Sound, style: Style, fade_ms: u32) {
        // The same effect twice in one instant would only be louder.
        let same = |p: &&mut Playback| p.sound == sound && (channel.loops() || !p.has_begun());
        if let Some(playing) = self.current(channel).find(same) {
            return playing.restyle(style);
        }
        if channel != Channel::Effect {
            self.current(channel).for_each(|old| old.leave(fade_ms));
        }
        self.make_room(channel);
        self.playing.extend(Playback::new(channel, sound, style, fade_ms, self.rate));
    }

    fn make_room(&mut self, channel: Channel) {
        let counts = |p: &Playback| p.channel == channel && p.role != Role::Kept;
        let heard = self.playing.iter().filter(|p| counts(p)).count();
        let excess = (heard + 1).saturating_sub(limits::SOUNDS_AT_ONCE);
        self.playing.iter_mut().filter(|p| counts(p)).take(excess).for_each(|old| old.leave(0));
        self.playing.retain(|p| !p.is_over());
    }

    fn stop(&mut self, channel: Channel, fade_ms: u32) {
        let heard = |p: &&mut Playback| p.channel == channel && p.role != Role::Kept;
        self.playing.iter_mut().filter(heard).for_each(|p| p.leave(fade_ms));
    }

    fn interrupt(&mut self, sound: Sound, style: Style) {
        // One battle straight after another goes back to the music before the first, and a
        // battle to the music that is already on leaves it running.
        if !self.interrupted {
            if let Some(same) = self.current(Channel::Music).find(|p| p.sound == sound) {
                return same.restyle(style);
            }
            self.current(Channel::Music).for_each(|music| music.role = Role::Kept);
            self.interrupted = true;
        }
        self.stop(Channel::Jingle, MAKE_WAY_MS);
        self.play(Channel::Music, sound, style, 0);
    }

    fn resume(&mut self, fade_ms: u32) {
        if std::mem::take(&mut self.interrupted) {
            self.stop(Channel::Music, fade_ms);
            for kept in self.playing.iter_mut().filter(|p| p.role == Role::Kept) {
                kept.role = Role::Current;
                kept.unpause(fade_ms);
            }
        }
    }

    fn mix(&mut self) -> Block {
        let jingle = self.current(Channel::Jingle).any(|jingle| !jingle.is_past_last_note());
        let mut block = SILENCE;
        for playback in &mut self.playing {
            if playback.role == Role::Kept || (jingle && playback.channel == Channel::Music) {
                playback.pause(MAKE_WAY_MS);
            } else {
                playback.unpause(AFTER_JINGLE_MS);
            }
            playback.add_to(&mut block, self.volumes[playback.channel as usize]);
        }
        self.playing.retain(|playback| !playback.is_over());
        block
    }
}
