//! The ops for music and sound.

use yusha_data::script::{SoundOp, Track};

use super::Thread;
use crate::state::{Cx, State};
use crate::{Cause, Event};

impl State {
    pub(super) fn change_sound(
        &mut self,
        cx: &mut Cx,
        thread: &Thread,
        op: &SoundOp,
    ) -> Result<(), Cause> {
        match op {
            SoundOp::Music { track, fade } => {
                let fade = self.work_out(cx, thread, |eval| eval.ticks(fade))?;
                // A battle has music of its own, and the field's comes back after it.
                match self.battle() {
                    Some(_) => cx.events.push(Event::Music { track: *track, fade }),
                    None => self.play_music(cx, *track, fade),
                }
            }
            SoundOp::Ambience { track, fade } => {
                let fade = self.work_out(cx, thread, |eval| eval.ticks(fade))?;
                self.play_ambience(cx, *track, fade);
            }
            SoundOp::Jingle(track) => cx.events.push(Event::Jingle(*track)),
            SoundOp::Effect(track) => cx.events.push(Event::Sound(*track)),
            SoundOp::StopEffects => cx.events.push(Event::StopSounds),
            SoundOp::BattleMusic(track) => self.stage.battle_music = *track,
            &SoundOp::Replace(old, new) => {
                self.stage.sounds.insert(old, new);
                cx.events.push(Event::SoundReplaced(old, new));
            }
            SoundOp::RememberMusic => self.stage.remembered_music = self.stage.music,
            SoundOp::ResumeMusic => self.play_music(cx, self.stage.remembered_music, 30),
        }
        Ok(())
    }

    /// Music that is already playing goes on.
    pub(crate) fn play_music(&mut self, cx: &mut Cx, track: Option<Track>, fade: u32) {
        if std::mem::replace(&mut self.stage.music, track) != track {
            cx.events.push(Event::Music { track, fade });
        }
    }

    pub(crate) fn play_ambience(&mut self, cx: &mut Cx, track: Option<Track>, fade: u32) {
        if std::mem::replace(&mut self.stage.ambience, track) != track {
            cx.events.push(Event::Ambience { track, fade });
        }
    }
}
