//! Commands that put pictures, texts and gauges on the screen, and move them.

use super::Command;
use super::screen::tone;
use crate::Id;
use crate::motion::{Ease, Motion};
use crate::script::compile::Compiler;
use crate::script::*;

pub(super) const COMMANDS: &[Command] = &[
    Command {
        name: "show picture",
        forms: &[
            "show picture FILE [as NAME] [layer N] [frames N every TIME] [POSE] [(centred, right, on map, glow)]",
        ],
        about: "Shows a PNG or JPEG from `art/pictures/`, over earlier ones unless they have a higher `layer`; one of the same name is replaced. \
                A pose is any of `at X,Y` in pixels, `scale PERCENT[,PERCENT]`, `opacity PERCENT`, `angle DEGREES` and `tint TINT`. \
                The position is that of its top-left corner unless it is `centred` or `right`; `on map` scrolls it with the map.",
        example: "show picture lighthouse_dark as view at 160,120 scale 50 (centred)",
        read: |c| {
            let (file, spot) = c.words.file_name("the name of a picture in art/pictures/")?;
            let art = c.loader.art("art/pictures", &file, &spot);
            let name = if c.words.eat("as") { c.words.new_name("a name")?.0 } else { file };
            let name = shown(c, &name);
            let layer =
                if c.words.eat("layer") { c.words.whole(-9_999..=9_999)? as i16 } else { 0 };
            let (mut frames, mut ticks_per_frame) = (1, 1);
            if c.words.eat("frames") {
                frames = c.words.whole(1..=1000)? as u32;
                c.words.need("every")?;
                ticks_per_frame = c.fixed_time()?.into();
            }
            let (pose, [centred, right, on_map, glow]) =
                (pose(c)?, c.words.options(["centred", "right", "on map", "glow"])?);
            let content = Content::Picture { art: art?, frames, ticks_per_frame, glow };
            does(
                c,
                StageOp::Show {
                    name,
                    layer,
                    content,
                    anchor: anchor(centred, right),
                    on_map,
                    pose,
                },
            )
        },
    },
    Command {
        name: "show text",
        forms: &["show text NAME \"WORDS\" [POSE] [(centred, right, on map, window)]"],
        about: "Puts words on the screen until they are hidden. Show them again to bring their values up to date.",
        example: "show text score \"Coins: {coins}\" at 8,8 (window)",
        read: |c| {
            let (name, phrase, pose) = (new_name(c)?, c.quoted_phrase()?, pose(c)?);
            let [centred, right, on_map, window] =
                c.words.options(["centred", "right", "on map", "window"])?;
            does(
                c,
                StageOp::Show {
                    name,
                    layer: 0,
                    content: Content::Text { phrase, window },
                    anchor: anchor(centred, right),
                    on_map,
                    pose,
                },
            )
        },
    },
    Command {
        name: "show gauge",
        forms: &[
            "show gauge NAME VALUE of MOST [width PIXELS] [color COLOUR] [POSE] [(centred, right, on map)]",
        ],
        about: "Puts a bar on the screen. Text mode reads it out by its name.",
        example: "show gauge strain coins of 100 width 80 color yellow at 8,40",
        read: |c| {
            let (name, value) = (new_name(c)?, c.number()?);
            c.words.need("of")?;
            let most = c.number()?;
            let width = if c.words.eat("width") { c.number()? } else { Expr::Number(64) };
            let ink = if c.words.eat("color") || c.words.eat("colour") {
                c.words.one_of("a colour", &Ink::WORDS)?
            } else {
                Ink::Accent
            };
            let (pose, [centred, right, on_map]) =
                (pose(c)?, c.words.options(["centred", "right", "on map"])?);
            let content = Content::Gauge { value, most, width, ink };
            does(
                c,
                StageOp::Show {
                    name,
                    layer: 0,
                    content,
                    anchor: anchor(centred, right),
                    on_map,
                    pose,
                },
            )
        },
    },
    Command {
        name: "move picture",
        forms: &["move picture NAME POSE [over TIME] [(ease in, ease out)]"],
        about: "Moves, scales, fades, turns or tints a picture, a text or a gauge.",
        example: "move picture view to 160,60 scale 100 opacity 0 over 2 (ease out)",
        read: |c| {
            let (name, pose, ticks) = (name(c)?, pose(c)?, c.over(1.0)?);
            let ease = match c.words.options(["ease in", "ease out"])? {
                [false, false] => Ease::Steady,
                [true, false] => Ease::In,
                [false, true] => Ease::Out,
                [true, true] => Ease::Smooth,
            };
            c.does_for(
                Op::Stage(Box::new(StageOp::Move { name, pose, ticks: ticks.clone(), ease })),
                ticks,
            )
        },
    },
    Command {
        name: "animate picture",
        forms: &[
            "animate picture NAME drift X,Y [gravity X,Y]",
            "animate picture NAME bounce X,Y within WIDTH,HEIGHT",
            "animate picture NAME hop HEIGHT every TIME",
            "animate picture NAME circle X,Y every TIME",
            "animate picture NAME path X,Y then X,Y ... every TIME",
            "animate picture NAME still",
        ],
        about: "Keeps a picture, a text or a gauge moving about its position. Speeds are in pixels a second.",
        example: "animate picture view circle 0,3 every 2\nanimate picture view drift 40,-90 gravity 0,200",
        read: |c| {
            let name = name(c)?;
            let motion = if c.words.eat("still") { None } else { Some(motion(c)?) };
            does(c, StageOp::Animate { name, motion })
        },
    },
    Command {
        name: "hide picture",
        forms: &["hide picture NAME"],
        about: "Takes a picture off the screen.",
        example: "hide picture view",
        read: hide,
    },
    Command {
        name: "hide text",
        forms: &["hide text NAME"],
        about: "Takes a text off the screen.",
        example: "hide text score",
        read: hide,
    },
    Command {
        name: "hide gauge",
        forms: &["hide gauge NAME"],
        about: "Takes a gauge off the screen.",
        example: "hide gauge strain",
        read: hide,
    },
    Command {
        name: "hide pictures",
        forms: &["hide pictures"],
        about: "Takes every picture, text and gauge off the screen.",
        example: "hide pictures",
        read: |c| does(c, StageOp::Hide(None)),
    },
];

fn does(c: &mut Compiler, op: StageOp) -> Option<()> {
    c.does(Op::Stage(Box::new(op)))
}

fn hide(c: &mut Compiler) -> Option<()> {
    name(c).and_then(|name| does(c, StageOp::Hide(Some(name))))
}

fn anchor(centred: bool, right: bool) -> Anchor {
    match (centred, right) {
        (true, _) => Anchor::Centre,
        (_, true) => Anchor::TopRight,
        _ => Anchor::TopLeft,
    }
}

fn shown(c: &mut Compiler, name: &str) -> Id<Overlay> {
    c.out.shown.insert(name.to_owned());
    c.out.overlays.insert(name, Overlay)
}

fn new_name(c: &mut Compiler) -> Option<Id<Overlay>> {
    c.words.new_name("a name").map(|(name, _)| shown(c, &name))
}

/// The name of something that is shown elsewhere, perhaps in a file that is yet to be read.
fn name(c: &mut Compiler) -> Option<Id<Overlay>> {
    let (name, spot) = c.words.file_name("the name of a picture, text or gauge")?;
    let id = c.out.overlays.insert(&name, Overlay);
    c.out.named.push((name, spot));
    Some(id)
}

fn pose(c: &mut Compiler) -> Option<Pose> {
    let mut pose = Pose::default();
    loop {
        if c.words.eat("at") || c.words.eat("to") {
            pose.position = Some(c.pair()?);
        } else if c.words.eat("scale") {
            let across = percent(c)?;
            pose.scale =
                Some((across.clone(), if c.words.eat(",") { percent(c)? } else { across }));
        } else if c.words.eat("opacity") {
            pose.opacity = Some(percent(c)?);
        } else if c.words.eat("angle") {
            pose.angle = Some(c.number()?);
        } else if c.words.eat("tint") {
            pose.tone = Some(tone(c)?);
        } else {
            return Some(pose);
        }
    }
}

/// A number, or `50%`, where the sign is not a remainder.
fn percent(c: &mut Compiler) -> Option<Expr> {
    use crate::script::compile::Token;
    if let (Some(&Token::Whole(value)), Some(Token::Sign("%"))) =
        (c.words.peek(), c.words.peek_at(1))
    {
        c.words.skip();
        c.words.skip();
        return Some(Expr::Number(value));
    }
    c.number()
}

fn motion(c: &mut Compiler) -> Option<Motion> {
    const FAR: std::ops::RangeInclusive<i32> = -100_000..=100_000;
    let every =
        |c: &mut Compiler| c.words.need("every").and_then(|()| c.fixed_time()).map(u32::from);
    Some(if c.words.eat("drift") {
        let velocity = c.words.pair(FAR)?;
        Motion::Drift {
            velocity,
            acceleration: if c.words.eat("gravity") { c.words.pair(FAR)? } else { (0, 0) },
        }
    } else if c.words.eat("bounce") {
        let velocity = c.words.pair(FAR)?;
        c.words.need("within")?;
        Motion::Bounce { velocity, size: c.words.pair(0..=*FAR.end())? }
    } else if c.words.eat("hop") {
        Motion::Hop { height: c.words.whole(FAR)?, period: every(c)? }
    } else if c.words.eat("circle") {
        Motion::Circle { radius: c.words.pair(FAR)?, period: every(c)? }
    } else if c.words.eat("path") {
        let mut points = vec![c.words.pair(FAR)?];
        while c.words.eat("then") {
            points.push(c.words.pair(FAR)?);
        }
        Motion::Path { points, ticks_per_leg: every(c)? }
    } else {
        return c.words.unknown("a motion", ["drift", "bounce", "hop", "circle", "path", "still"]);
    })
}
