//! Commands for music, ambience, jingles and sound effects.

use super::Command;
use crate::script::compile::Compiler;
use crate::script::*;

pub(super) const COMMANDS: &[Command] = &[
    Command {
        name: "music",
        forms: &["music NAME [volume N] [pitch N] [pan N] [over TIME]"],
        about: "Plays music from `audio/music/` in a loop, fading it in over that time.",
        example: "music village volume 80 over 2",
        read: |c| {
            let (track, fade) = (Some(c.track("audio/music")?), c.over(0.0)?);
            does(c, SoundOp::Music { track, fade })
        },
    },
    Command {
        name: "stop music",
        forms: &["stop music [over TIME]"],
        about: "Fades the music out. The script does not wait.",
        example: "stop music over 3",
        read: |c| c.over(0.5).and_then(|fade| does(c, SoundOp::Music { track: None, fade })),
    },
    Command {
        name: "remember music",
        forms: &["remember music"],
        about: "Notes which music is playing, for `resume music`.",
        example: "remember music\nmusic boss",
        read: |c| does(c, SoundOp::RememberMusic),
    },
    Command {
        name: "resume music",
        forms: &["resume music"],
        about: "Plays the music that was remembered.",
        example: "resume music",
        read: |c| does(c, SoundOp::ResumeMusic),
    },
    Command {
        name: "ambience",
        forms: &["ambience NAME [volume N] [pitch N] [pan N] [over TIME]"],
        about: "Plays a loop from `audio/ambience/` under the music, until the hero leaves the map.",
        example: "ambience rain over 2",
        read: |c| {
            let (track, fade) = (Some(c.track("audio/ambience")?), c.over(0.5)?);
            does(c, SoundOp::Ambience { track, fade })
        },
    },
    Command {
        name: "stop ambience",
        forms: &["stop ambience [over TIME]"],
        about: "Fades the ambience out.",
        example: "stop ambience",
        read: |c| c.over(0.5).and_then(|fade| does(c, SoundOp::Ambience { track: None, fade })),
    },
    Command {
        name: "jingle",
        forms: &["jingle NAME [volume N] [pitch N]"],
        about: "Plays a short piece from `audio/jingles/`. The music pauses, and then goes on.",
        example: "jingle fanfare",
        read: |c| c.track("audio/jingles").and_then(|track| does(c, SoundOp::Jingle(track))),
    },
    Command {
        name: "sound",
        forms: &["sound NAME [volume N] [pitch N] [pan N]"],
        about: "Plays an effect from `audio/sounds/`.",
        example: "sound thunder pitch 80",
        read: |c| c.track("audio/sounds").and_then(|track| does(c, SoundOp::Effect(track))),
    },
    Command {
        name: "stop sounds",
        forms: &["stop sounds"],
        about: "Cuts off every effect that is playing.",
        example: "stop sounds",
        read: |c| does(c, SoundOp::StopEffects),
    },
    Command {
        name: "replace",
        forms: &[
            "replace music|ambience|jingle|sound NAME with NAME",
            "replace sprite NAME with NAME",
        ],
        about: "From now on, plays or draws the second wherever the first is named, by the game or by the engine. It changes a vehicle, or the jingle of victory. To undo it, replace the first with itself.",
        example: "replace jingle victory with fanfare\nreplace sprite boat with ship",
        read: replace,
    },
];

fn replace(c: &mut Compiler) -> Option<()> {
    let kinds = [
        ("music", Some("audio/music")),
        ("ambience", Some("audio/ambience")),
        ("jingle", Some("audio/jingles")),
        ("sound", Some("audio/sounds")),
        ("sprite", None),
    ];
    let Some(folder) = c.words.one_of("what to replace", &kinds)? else {
        let (old, (), new) = (c.words.id()?, c.words.need("with")?, c.words.id()?);
        return c.does(Op::Stage(Box::new(StageOp::ReplaceSprite(old, new))));
    };
    let (old, (), new) = (c.audio(folder)?, c.words.need("with")?, c.audio(folder)?);
    does(c, SoundOp::Replace(old, new))
}

fn does(c: &mut Compiler, op: SoundOp) -> Option<()> {
    c.does(Op::Sound(op))
}
