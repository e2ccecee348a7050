//! One sound in the mix, with its fades, volume, pitch and pan.

use super::ramp::Ramp;
use super::resampler::Resampler;
use super::{BLOCK, Block, SILENCE};
use crate::{Channel, Frame, Sound, Style, balance};

/// The quickest change of level that does not click.
const QUICKEST_MS: u32 = 10;
/// How much of a sound's last sample is left a frame later, if it ends away from zero.
const SETTLE: f32 = 0.98;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Role {
    Current,
    /// Music that holds its place during a battle.
    Kept,
    /// Fading out for good.
    Leaving,
}

pub(super) struct Playback {
    pub(super) channel: Channel,
    pub(super) sound: Sound,
    pub(super) role: Role,
    rate: u32,
    source: Resampler,
    style: Style,
    /// Seconds of the sound that have been played.
    elapsed: f64,
    /// Rises when the sound starts and falls when it is stopped.
    fade: Ramp,
    /// Falls while the sound makes way for another. At zero the sound stands still.
    presence: Ramp,
    /// Left and right, from the style and the channel's volume.
    levels: [Ramp; 2],
    last: Frame,
    ended: bool,
}

impl Playback {
    pub(super) fn new(
        channel: Channel,
        sound: Sound,
        style: Style,
        fade_ms: u32,
        rate: u32,
    ) -> Option<Self> {
        let mut playback = Self {
            source: Resampler::new(sound.stream(rate, channel.loops())?, rate),
            channel,
            sound,
            role: Role::Current,
            rate,
            style,
            elapsed: 0.0,
            fade: Ramp::at(0.0),
            presence: Ramp::at(1.0),
            levels: [Ramp::at(0.0); 2],
            last: [0.0; 2],
            ended: false,
        };
        // Without a fade the level rises over one block, which keeps the snap of a drum.
        playback.fade.aim(1.0, if fade_ms == 0 { 0 } else { playback.frames(fade_ms) });
        Some(playback)
    }

    pub(super) fn set_rate(&mut self, rate: u32) {
        self.rate = rate;
        self.source.set_rate(rate);
    }

    pub(super) fn restyle(&mut self, style: Style) {
        self.style = style;
    }

    pub(super) fn leave(&mut self, fade_ms: u32) {
        self.role = Role::Leaving;
        self.fade.aim(0.0, self.frames(fade_ms));
        self.fade.hurry(self.frames(fade_ms));
    }

    pub(super) fn pause(&mut self, fade_ms: u32) {
        if self.has_begun() {
            self.presence.aim(0.0, self.frames(fade_ms));
        } else {
            self.presence = Ramp::at(0.0);
        }
    }

    pub(super) fn unpause(&mut self, fade_ms: u32) {
        if self.has_begun() {
            self.presence.aim(1.0, self.frames(fade_ms));
        } else {
            self.presence = Ramp::at(1.0);
        }
    }

    pub(super) fn has_begun(&self) -> bool {
        self.elapsed > 0.0
    }

    pub(super) fn is_past_last_note(&self) -> bool {
        self.elapsed >= self.sound.seconds()
    }

    pub(super) fn is_over(&self) -> bool {
        let unheard = self.fade.is_silent() || self.presence.is_silent();
        let settled = self.last.iter().all(|sample| sample.abs() < 1e-5);
        (self.role == Role::Leaving && unheard) || (self.ended && settled)
    }

    pub(super) fn add_to(&mut self, mix: &mut Block, channel_volume: f32) {
        if self.presence.is_silent() {
            return;
        }
        let volume = channel_volume * f32::from(self.style.volume.min(200)) / 100.0;
        let sides = balance(f32::from(self.style.pan.clamp(-100, 100)) / 100.0);
        let glide = if self.has_begun() { self.frames(3 * QUICKEST_MS) } else { 0 };
        let before = self.gains();
        for (level, side) in self.levels.iter_mut().zip(sides) {
            level.aim(volume * side, glide);
        }
        for ramp in self.levels.iter_mut().chain([&mut self.fade, &mut self.presence]) {
            ramp.advance(BLOCK as u32);
        }
        let after = self.gains();
        for (index, (mixed, frame)) in mix.iter_mut().zip(self.next_block()).enumerate() {
            let along = (index + 1) as f32 / BLOCK as f32;
            for side in 0..2 {
                mixed[side] += frame[side] * (before[side] + (after[side] - before[side]) * along);
            }
        }
    }

    fn next_block(&mut self) -> Block {
        let speed = f64::from(self.style.pitch.clamp(25, 400)) / 100.0;
        self.elapsed += speed * BLOCK as f64 / f64::from(self.rate);
        let mut block = SILENCE;
        let filled = if self.ended { 0 } else { self.source.read(&mut block, speed) };
        self.ended = filled < BLOCK;
        self.last = block[..filled].last().copied().unwrap_or(self.last);
        for frame in &mut block[filled..] {
            self.last = self.last.map(|sample| sample * SETTLE);
            *frame = self.last;
        }
        block
    }

    fn gains(&self) -> Frame {
        self.levels.map(|level| level.level() * self.fade.level() * self.presence.level())
    }

    fn frames(&self, milliseconds: u32) -> u32 {
        (f64::from(milliseconds.max(QUICKEST_MS)) * f64::from(self.rate) / 1000.0) as u32
    }
}
