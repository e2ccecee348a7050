//! Commands that change the whole screen, or play something over a person.

use super::Command;
use crate::Dir;
use crate::script::compile::{Compiler, Token};
use crate::script::*;

pub(super) const COMMANDS: &[Command] = &[
    Command {
        name: "fade out",
        forms: &["fade out [to COLOUR] [over TIME]"],
        about: "Fades the screen to black, or to `white`, `red` or a `#rrggbb`. Messages still show.",
        example: "fade out over 2",
        read: |c| {
            let colour = if c.words.eat("to") { colour(c)? } else { [0, 0, 0, 255] };
            timed(c, 0.5, |ticks| StageOp::Fade { colour, ticks })
        },
    },
    Command {
        name: "fade in",
        forms: &["fade in [over TIME]"],
        about: "Brings the screen back.",
        example: "fade in",
        read: |c| timed(c, 0.5, |ticks| StageOp::Fade { colour: [0; 4], ticks }),
    },
    Command {
        name: "tint",
        forms: &[
            "tint none|dusk|night|dark|sepia|grey [over TIME]",
            "tint RED,GREEN,BLUE[,GREY] [over TIME]",
        ],
        about: "Shifts the colours of the map, each by -255 to 255, until the next `tint`.",
        example: "tint night over 2\ntint 40,0,-40",
        read: |c| tone(c).and_then(|tone| timed(c, 1.0, |ticks| StageOp::Tint { tone, ticks })),
    },
    Command {
        name: "window",
        forms: &["window NAME", "window usual"],
        about: "From now on, draws windows in a skin from `art/windows/`, unless the player has chosen one of their own.",
        example: "window parchment",
        read: |c| {
            let skin = if c.words.eat("usual") { None } else { Some(c.art("art/windows")?) };
            c.does(Op::Stage(Box::new(StageOp::Window(skin))))
        },
    },
    Command {
        name: "flash",
        forms: &["flash [COLOUR] [STRENGTH%] [over TIME]"],
        about: "Flashes the screen.",
        example: "flash red 50%",
        read: |c| {
            let plain = c.words.is_empty()
                || c.words.sees("over")
                || matches!(c.words.peek(), Some(Token::Whole(_)));
            let mut colour = if plain { [255; 4] } else { colour(c)? };
            let percent = if matches!(c.words.peek(), Some(Token::Whole(_))) {
                c.words.whole(0..=100)?
            } else {
                70
            };
            c.words.eat("%");
            colour[3] = percent * 255 / 100;
            timed(c, 0.3, |ticks| StageOp::Flash { colour, ticks })
        },
    },
    Command {
        name: "shake",
        forms: &["shake [PIXELS] [over TIME]"],
        about: "Shakes the screen.",
        example: "shake 4 over 1",
        read: |c| {
            strength(c, 3)
                .and_then(|strength| timed(c, 0.5, |ticks| StageOp::Shake { strength, ticks }))
        },
    },
    Command {
        name: "weather",
        forms: &["weather clear|rain|storm|snow [STRENGTH] [over TIME]"],
        about: "Changes the weather, with a strength from 1 to 9. It shows on every map that is not `indoors`.",
        example: "weather rain 7 over 3",
        read: |c| {
            let kinds = [
                ("clear", Weather::Clear),
                ("rain", Weather::Rain),
                ("storm", Weather::Storm),
                ("snow", Weather::Snow),
            ];
            let (weather, strength) = (c.words.one_of("a weather", &kinds)?, strength(c, 5)?);
            timed(c, 0.0, |ticks| StageOp::Weather { weather, strength, ticks })
        },
    },
    Command {
        name: "pan",
        forms: &[
            "pan to WHO|X,Y [over TIME]",
            "pan DIRECTION CELLS [over TIME]",
            "pan back [over TIME]",
        ],
        about: "Glides the camera away from the hero, or back. It comes back by itself on another map.",
        example: "pan to elder over 2\npan up 3\npan back",
        read: |c| {
            let to = if c.words.eat("back") {
                Pan::Back
            } else if !c.words.eat("to") {
                Pan::By(c.words.one_of("`to`, `back` or a direction", &Dir::WORDS)?, c.number()?)
            } else if c.words.peek_word().is_some()
                && !matches!(c.words.peek_at(1), Some(Token::Sign(sign)) if *sign != "(")
            {
                Pan::ToWalker(c.who()?)
            } else {
                c.pair().map(|(x, y)| Pan::To(x, y))?
            };
            timed(c, 1.0, |ticks| StageOp::Pan { to, ticks })
        },
    },
    Command {
        name: "balloon",
        forms: &["balloon NAME [on WHO]"],
        about: "Shows a balloon from `art/balloons/` over this event, or someone else.",
        example: "balloon surprise on hero",
        read: |c| {
            let art = c.art("art/balloons")?;
            let who = if c.words.eat("on") { c.who()? } else { Who::Me };
            c.does_for(
                Op::Stage(Box::new(StageOp::Balloon(who, art))),
                Expr::Number(BALLOON_TICKS as i32),
            )
        },
    },
    Command {
        name: "effect",
        forms: &["effect NAME [on WHO]"],
        about: "Plays an animation from `art/effects/` over this event, someone else or, in a troop's script, a fighter.",
        example: "effect sparkle on hero",
        read: |c| {
            let art = c.art("art/effects")?;
            let target = match c.words.eat("on") {
                true if c.owner.in_battle || c.words.sees("enemy (") || c.words.sees("enemies") => {
                    Target::Fighter(c.subject()?)
                }
                true => Target::Walker(c.who()?),
                false => Target::Walker(Who::Me),
            };
            let (width, height) = c.loader.art_size(art);
            let ticks = (width / height.max(1)).max(1) * EFFECT_FRAME_TICKS as i32;
            c.does_for(Op::Stage(Box::new(StageOp::Effect(target, art))), Expr::Number(ticks))
        },
    },
];

/// A change that takes `over TIME`, or else `default` seconds.
fn timed(c: &mut Compiler, default: f64, op: impl FnOnce(Expr) -> StageOp) -> Option<()> {
    let ticks = c.over(default)?;
    c.does_for(Op::Stage(Box::new(op(ticks.clone()))), ticks)
}

fn strength(c: &mut Compiler, default: i32) -> Option<Expr> {
    if c.words.is_empty() || c.words.sees("over") {
        Some(Expr::Number(default))
    } else {
        c.number()
    }
}

fn colour(c: &mut Compiler) -> Option<[i32; 4]> {
    let [red, green, blue] = match c.words.peek() {
        Some(&Token::Colour(rgb)) => {
            c.words.skip();
            rgb
        }
        _ => c.words.one_of(
            "a colour or `#rrggbb`",
            &[("black", [0; 3]), ("white", [255; 3]), ("red", [214, 80, 60])],
        )?,
    };
    Some([red, green, blue, 255].map(i32::from))
}

pub(super) fn tone(c: &mut Compiler) -> Option<[i32; 4]> {
    const TONES: [(&str, [i32; 4]); 7] = [
        ("none", [0; 4]),
        ("dusk", [24, -24, -36, 0]),
        ("night", [-72, -60, -8, 70]),
        ("dark", [-68, -68, -60, 0]),
        ("sepia", [30, 0, -40, 200]),
        ("grey", [0, 0, 0, 255]),
        ("gray", [0, 0, 0, 255]),
    ];
    if c.words.peek_word().is_some() {
        return c.words.one_of("a tint", &TONES);
    }
    let (red, green) = c.words.pair(-255..=255)?;
    c.words.need(",")?;
    Some([
        red,
        green,
        c.words.whole(-255..=255)?,
        if c.words.eat(",") { c.words.whole(0..=255)? } else { 0 },
    ])
}
