//! Turns names and the world's events into cues for the mixer.

use std::collections::BTreeMap;
use std::sync::Arc;

use yusha_audio::{Channel, Cue, Style};
use yusha_data::script::Track;
use yusha_data::{Art, Audio, GameData, Id};
use yusha_rules::{Event, Stage};

/// Cues that are kept when no shell takes them.
const CUES_KEPT: usize = 256;
/// The fade between the music of two screens.
const CROSSFADE_MS: u32 = 400;

/// Collects what should be heard until the shell takes it.
pub struct Speaker {
    game: Arc<GameData>,
    /// Sounds are read only when a shell takes their cues, so a run with no speaker reads none.
    orders: Vec<Order>,
    /// How many sounds and jingles there have been.
    made: u64,
    /// The sounds of the effects that are playing, each with the ticks until it is due.
    waiting: Vec<(u32, Track)>,
    /// What scripts have replaced, and with what.
    replaced: BTreeMap<Id<Audio>, Id<Audio>>,
}

enum Order {
    Play(Channel, Option<Track>, u32),
    Interrupt(Track),
    Resume,
    Volume(Channel, u8),
}

impl Speaker {
    pub(crate) fn new(game: Arc<GameData>) -> Self {
        Self { game, orders: Vec::new(), made: 0, replaced: BTreeMap::new(), waiting: Vec::new() }
    }

    /// Plays a sound from `audio/sounds`, or the one that the theme puts in its place.
    pub fn sound(&mut self, name: &str) {
        let replacement = self.game.theme.sounds.get(name).copied();
        if let Some(audio) =
            replacement.or_else(|| self.game.assets.find_audio("audio/sounds", name))
        {
            self.effect(audio);
        }
    }

    /// Plays a sound that the game's data names.
    pub fn effect(&mut self, audio: Id<Audio>) {
        self.once(Channel::Effect, Track::plain(audio));
    }

    /// Plays the sounds of an effect as their frames come up.
    pub(crate) fn play_along(&mut self, effect: Id<Art>) {
        for sound in self.game.assets.animation(effect).iter().flat_map(|cels| &cels.sounds) {
            // An effect on several at once is heard once.
            if !self.waiting.contains(sound) && self.waiting.len() < CUES_KEPT {
                self.waiting.push(*sound);
            }
        }
    }

    pub(crate) fn tick(&mut self) {
        let due: Vec<_> = self.waiting.extract_if(.., |(ticks, _)| *ticks == 0).collect();
        for (_, track) in due {
            self.once(Channel::Effect, track);
        }
        self.waiting.iter_mut().for_each(|(ticks, _)| *ticks -= 1);
    }

    /// Plays a piece from `audio/jingles`. The music waits for it.
    pub fn jingle(&mut self, name: &str) {
        if let Some(audio) = self.game.assets.find_audio("audio/jingles", name) {
            self.once(Channel::Jingle, Track::plain(audio));
        }
    }

    /// Changes to a screen's own music, or to silence, and ends the ambience.
    pub fn music(&mut self, music: Option<Id<Audio>>) {
        self.order(Order::Resume);
        self.order(Order::Play(Channel::Music, music.map(Track::plain), CROSSFADE_MS));
        self.order(Order::Play(Channel::Ambience, None, CROSSFADE_MS));
    }

    /// Stops a battle's music, for a jingle or for silence. The map's music stays kept.
    pub(crate) fn end_battle_music(&mut self, jingle: Option<Id<Audio>>) {
        self.order(Order::Play(Channel::Music, None, CROSSFADE_MS));
        if let Some(audio) = jingle {
            self.once(Channel::Jingle, Track::plain(audio));
        }
    }

    /// Cuts a jingle short.
    pub fn stop_jingle(&mut self) {
        self.order(Order::Play(Channel::Jingle, None, CROSSFADE_MS));
    }

    /// What has not been heard yet is dropped, as its ids are those of the old version.
    pub(crate) fn change_game(&mut self, game: Arc<GameData>) {
        self.orders.retain(|order| matches!(order, Order::Volume(..)));
        self.game = game;
    }

    pub(crate) fn set_volume(&mut self, channel: Channel, percent: u8) {
        self.order(Order::Volume(channel, percent));
    }

    pub(crate) fn made(&self) -> u64 {
        self.made
    }

    /// Plays what a world that has just begun or been loaded should sound like.
    pub(crate) fn restore(&mut self, stage: &Stage) {
        self.replaced = stage.sounds.clone();
        self.order(Order::Resume);
        self.stop_jingle();
        self.order(Order::Play(Channel::Music, stage.music, CROSSFADE_MS));
        self.order(Order::Play(Channel::Ambience, stage.ambience, CROSSFADE_MS));
    }

    pub(crate) fn hear(&mut self, event: &Event) {
        let milliseconds = |ticks: u32| ticks.saturating_mul(50) / 3;
        match *event {
            Event::Music { track, fade } => {
                self.order(Order::Play(Channel::Music, track, milliseconds(fade)))
            }
            Event::Ambience { track, fade } => {
                self.order(Order::Play(Channel::Ambience, track, milliseconds(fade)))
            }
            Event::Jingle(track) => self.once(Channel::Jingle, track),
            Event::Sound(track) => self.once(Channel::Effect, track),
            Event::SoundReplaced(old, new) => _ = self.replaced.insert(old, new),
            Event::Effect { art, .. } | Event::FighterEffect { art, .. } => self.play_along(art),
            Event::StopSounds => self.order(Order::Play(Channel::Effect, None, 0)),
            Event::BattleBegan { music: Some(track), .. } => self.order(Order::Interrupt(track)),
            Event::BattleEnded => self.order(Order::Resume),
            Event::Bump => self.sound("bump"),
            Event::Leap => self.sound("jump"),
            _ => {}
        }
    }

    fn once(&mut self, channel: Channel, track: Track) {
        self.made += 1;
        self.order(Order::Play(channel, Some(track), 0));
    }

    fn order(&mut self, order: Order) {
        if self.orders.len() >= CUES_KEPT {
            self.orders.remove(0);
        }
        self.orders.push(order);
    }

    pub(crate) fn take_cues(&mut self) -> Vec<Cue> {
        let ready = self.take_ready();
        let sound = |audio| self.game.assets.sound(*self.replaced.get(&audio).unwrap_or(&audio));
        let style = |Track { volume, pitch, pan, .. }| Style { volume, pitch, pan };
        let cue = |order| {
            Some(match order {
                Order::Play(channel, None, fade_ms) => Cue::Stop { channel, fade_ms },
                Order::Play(channel, Some(track), fade_ms) => {
                    Cue::Play { channel, sound: sound(track.audio)?, style: style(track), fade_ms }
                }
                Order::Interrupt(track) => {
                    Cue::Interrupt { sound: sound(track.audio)?, style: style(track) }
                }
                Order::Volume(channel, percent) => Cue::Volume { channel, percent },
                Order::Resume => Cue::Resume { fade_ms: CROSSFADE_MS },
            })
        };
        ready.into_iter().filter_map(cue).collect()
    }

    /// Leaves the orders whose sounds are being downloaded. Effects are each on their own, but the
    /// other orders must keep their turns, or a battle could resume music that had not begun.
    fn take_ready(&mut self) -> Vec<Order> {
        let mut ready = Vec::new();
        for order in std::mem::take(&mut self.orders) {
            let (channel, track) = match order {
                Order::Play(channel, track, _) => (Some(channel), track),
                Order::Interrupt(track) => (None, Some(track)),
                Order::Resume => (None, None),
                Order::Volume(..) => {
                    ready.push(order);
                    continue;
                }
            };
            let is_effect = |order: &Order| matches!(order, Order::Play(Channel::Effect, ..));
            if !is_effect(&order) || track.is_none() {
                self.orders
                    .retain(|old| !matches!(old, Order::Play(same, ..) if channel == Some(*same)));
            }
            let is_late = track.is_some_and(|track| self.game.assets.is_on_its_way(track.audio));
            let is_behind = !is_effect(&order) && !self.orders.iter().all(is_effect);
            if is_late || is_behind { &mut self.orders } else { &mut ready }.push(order);
        }
        ready
    }
}
