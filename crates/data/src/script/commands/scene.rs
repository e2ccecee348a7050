//! Commands that open a screen of the engine's, or end the game.

use super::{Command, outside_battle};
use crate::script::compile::{Compiler, Token};
use crate::script::*;

pub(super) const COMMANDS: &[Command] = &[
    Command {
        name: "shop",
        forms: &["shop SHOP"],
        about: "Opens a shop from `data/`.",
        example: "Merchant: Have a look.\nshop general",
        read: |c| c.words.id().and_then(|shop| open(c, SceneOp::Shop(shop))),
    },
    Command {
        name: "inn",
        forms: &["inn PRICE"],
        about: "Offers a night's rest.",
        example: "inn 5 * party.size",
        read: |c| {
            let price = c.number()?;
            c.words.eat("gold");
            open(c, SceneOp::Inn(price))
        },
    },
    Command {
        name: "church",
        forms: &["church"],
        about: "Offers to revive and cure. A party that is defeated wakes where it last did this, if the game's rules say so.",
        example: "church",
        read: |c| open(c, SceneOp::Church),
    },
    Command {
        name: "tavern",
        forms: &["tavern"],
        about: "Lets the player register new heroes, take heroes in and leave them.",
        example: "tavern",
        read: |c| open(c, SceneOp::Tavern),
    },
    Command {
        name: "minigame",
        forms: &["minigame ID"],
        about: "Plays a mini-game from `minigames/`, or one level of it: `reversi.hard`. \
                Afterwards one of `won`, `lost` and `skipped` is true, and `minigame.score` is the score. \
                Any mini-game can be skipped, so let the story go on when it is `not lost`.",
        example: "minigame janken\nif not lost\n  Guard: You may pass.\nif won\n  give 10 * minigame.score gold",
        read: |c| c.words.id().and_then(|minigame| open(c, SceneOp::Minigame(minigame))),
    },
    Command {
        name: "open save",
        forms: &["open save"],
        about: "Opens the save screen, even where saving is forbidden.",
        example: "Priest: Shall I write down your journey?\nopen save",
        read: |c| open(c, SceneOp::Save),
    },
    Command {
        name: "open menu",
        forms: &["open menu"],
        about: "Opens the menu.",
        example: "open menu",
        read: |c| open(c, SceneOp::Menu),
    },
    Command {
        name: "ending",
        forms: &["ending [\"WORDS\"] [picture NAME]"],
        about: "The player has finished the game. Shows the words, or \"The End\", and goes back to the title.",
        example: "ending \"The light is home.\" picture lighthouse_lit",
        read: |c| {
            let name = if matches!(c.words.peek(), Some(Token::Quoted(_))) {
                Some(c.quoted_phrase()?)
            } else {
                None
            };
            let picture = if c.words.eat("picture") { Some(c.art("art/pictures")?) } else { None };
            c.does(Op::Scene(SceneOp::Ending { name, picture }))
        },
    },
    Command {
        name: "game over",
        forms: &["game over"],
        about: "The player has lost the game.",
        example: "game over",
        read: |c| c.does(Op::Scene(SceneOp::GameOver)),
    },
];

fn open(c: &mut Compiler, scene: SceneOp) -> Option<()> {
    outside_battle(c)?;
    c.does(Op::Scene(scene))
}
