//! Commands that start a battle, or act inside one.

use super::{Command, outside_battle};
use crate::script::*;

pub(super) const COMMANDS: &[Command] = &[
    Command {
        name: "battle",
        forms: &["battle TROOP [(can flee, can lose)]"],
        about: "Fights a troop. Afterwards `won`, `lost` and `fled` say how it went. \
                Unless the party `can lose`, a defeat ends this script and does what the game's defeat rule says.",
        example: "battle slimes (can lose)\nif lost\n  Guard: Come back when you are stronger.",
        read: |c| {
            outside_battle(c)?;
            let (troop, [can_flee, can_lose]) =
                (c.words.id()?, c.words.options(["can flee", "can lose"])?);
            c.does(Op::Scene(SceneOp::Battle { troop, can_flee, can_lose }))
        },
    },
    Command {
        name: "battle music",
        forms: &["battle music NAME [volume N] [pitch N]", "battle music usual"],
        about: "Sets the music of the battles from now on.",
        example: "battle music boss",
        read: |c| {
            let track = if c.words.eat("usual") { None } else { Some(c.track("audio/music")?) };
            c.does(Op::Sound(SoundOp::BattleMusic(track)))
        },
    },
    Command {
        name: "backdrop",
        forms: &["backdrop NAME", "backdrop usual"],
        about: "Sets the backdrop of battles until the hero leaves the map.",
        example: "backdrop cave",
        read: |c| {
            let art = if c.words.eat("usual") { None } else { Some(c.art("art/backdrops")?) };
            c.does(Op::Stage(Box::new(StageOp::Backdrop(art))))
        },
    },
    Command {
        name: "force",
        forms: &["force WHOM to use SKILL [on WHOM]"],
        about: "In a battle, makes a fighter use a skill at once.",
        example: "force enemy(1) to use fire on hero",
        read: |c| {
            let user = c.subject()?;
            c.words.need("to use")?;
            let skill = c.words.id()?;
            let target = if c.words.eat("on") { Some(c.subject()?) } else { None };
            c.does(Op::Battle(BattleOp::Force { user, skill, target }))
        },
    },
    Command {
        name: "reveal",
        forms: &["reveal enemy(NUMBER)", "reveal enemies"],
        about: "In a battle, brings in a member of the troop that started hidden.",
        example: "reveal enemy(2)",
        read: |c| c.subject().and_then(|enemy| c.does(Op::Battle(BattleOp::Appear(enemy)))),
    },
    Command {
        name: "transform",
        forms: &["transform enemy(NUMBER) into ENEMY"],
        about: "In a battle, turns an enemy into another.",
        example: "transform enemy(1) into slime",
        read: |c| {
            let subject = c.subject()?;
            c.words.need("into")?;
            let enemy = c.words.id()?;
            c.does(Op::Battle(BattleOp::Transform(subject, enemy)))
        },
    },
    Command {
        name: "end battle",
        forms: &["end battle"],
        about: "Breaks off the battle once this script ends. It counts as fled.",
        example: "end battle",
        read: |c| c.does(Op::Battle(BattleOp::End)),
    },
];
