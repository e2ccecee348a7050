//! Commands that move people about, and change what the player may do.

use super::{Command, outside_battle};
use crate::Id;
use crate::field::Privilege;
use crate::map::Manner;
use crate::script::compile::{Compiler, Token};
use crate::script::*;

pub(super) const COMMANDS: &[Command] = &[
    Command {
        name: "go",
        forms: &["go [to] PLACE [facing DIRECTION] [(instant)]"],
        about: "Takes the party somewhere, behind a short fade unless it is `instant`. \
                On another map, its `on enter` scripts run before this one goes on.",
        example: "go village.gate\ngo village 3,4 facing up (instant)",
        read: |c| {
            outside_battle(c)?;
            if matches!(c.words.peek_at(1), Some(Token::Word(_) | Token::Whole(_)))
                && c.loader.defined::<crate::map::Map>("to").is_none()
            {
                c.words.eat("to");
            }
            let (to, [instant]) = (c.journey()?, c.words.options(["instant"])?);
            go(c, to, instant)
        },
    },
    Command {
        name: "move",
        forms: &["move WHO MOVE, ... [(if free, looping)]"],
        about: "Walks someone along a route, and waits until they are done. It sets off no events. A step into a wall is left out. \
                If someone is in the way it waits, then goes round, then passes through; with `if free` it leaves that step out too. \
                Nothing waits for a `looping` route, which goes on until the next `move` or `place` of the same person.",
        example: "move elder left 2, up, face toward hero, jump\nmove hero to gate\nmove me away from hero (if free)",
        read: |c| {
            let (who, route) = (c.who()?, c.route()?);
            walk(c, who, route)
        },
    },
    Command {
        name: "turn",
        forms: &["turn WHO DIRECTION"],
        about: "Turns someone on the spot.",
        example: "turn hero toward elder",
        read: |c| {
            let (who, mark) = (c.who()?, c.words.mark());
            let heading = c.heading()?;
            one_move(c, who, &format!("face {}", c.words.since(mark)), Move::Face(heading))
        },
    },
    Command {
        name: "place",
        forms: &["place WHO at PLACE [facing DIRECTION]"],
        about: "Puts someone somewhere at once. An event stays on its own map, and goes back when the hero leaves unless it is `lasting`.",
        example: "place elder at 3,4 facing up\nplace skiff at village.gate",
        read: |c| {
            let who = c.who()?;
            c.words.need("at")?;
            let spot = c.words.spot();
            let to = c.destination()?;
            if who == Who::Hero && to.map.is_some_and(|map| Some(map.index()) != c.owner.map) {
                let problem = crate::Diagnostic::error(
                    "script-syntax",
                    &spot,
                    "`place` cannot take the hero to another map",
                );
                return c.words.report(problem.help("write `go` and the place"));
            }
            does(c, FieldOp::Place(who, Box::new(to)))
        },
    },
    Command {
        name: "hide",
        forms: &["hide WHO", "hide followers"],
        about: "Stops drawing someone. They are still there.",
        example: "hide hero\nhide followers",
        read: |c| visible(c, false),
    },
    Command {
        name: "show",
        forms: &["show WHO", "show followers"],
        about: "Draws someone again.",
        example: "show hero",
        read: |c| visible(c, true),
    },
    Command {
        name: "vanish",
        forms: &["vanish [WHO]"],
        about: "Removes this event, or another, until the hero next enters the map.",
        example: "vanish",
        read: |c| {
            let spot = c.words.spot();
            match if c.words.is_empty() { Who::Me } else { c.who()? } {
                who @ (Who::Me | Who::Event(_) | Who::Numbered(_)) => does(c, FieldOp::Vanish(who)),
                _ => c.words.report(
                    crate::Diagnostic::error("script-syntax", &spot, "only an event can vanish")
                        .help("use `hide`"),
                ),
            }
        },
    },
    Command {
        name: "redraw",
        forms: &["redraw as MAP"],
        about: "Gives this map the tiles and the ground of another until the hero leaves, as for a town in ruins. Events stay as they are. It does nothing unless the two are the same size.",
        example: "redraw as village",
        read: |c| {
            c.words.need("as")?;
            c.words.id().and_then(|map| does(c, FieldOp::Redraw(map)))
        },
    },
    Command {
        name: "gather",
        forms: &["gather"],
        about: "Walks the followers into the hero.",
        example: "gather",
        read: |c| {
            does(c, FieldOp::Gather);
            wait_for(c, None)
        },
    },
    Command {
        name: "board",
        forms: &["board VEHICLE"],
        about: "Puts the party aboard a vehicle that is on this map.",
        example: "board skiff",
        read: |c| c.words.id().and_then(|vehicle| does(c, FieldOp::Board(vehicle))),
    },
    Command {
        name: "disembark",
        forms: &["disembark"],
        about: "Leaves the vehicle where it is, and puts the party on foot.",
        example: "disembark\nmove hero up",
        read: |c| does(c, FieldOp::Disembark),
    },
    Command {
        name: "forbid",
        forms: &["forbid saving|menu|encounters|dash|return|order|banners"],
        about: "Forbids something on every map, until `allow`.",
        example: "forbid encounters",
        read: |c| allow(c, false),
    },
    Command {
        name: "allow",
        forms: &["allow saving|menu|encounters|dash|return|order|banners"],
        about: "Ends a `forbid`. What the game or the map forbids stays forbidden.",
        example: "allow encounters",
        read: |c| allow(c, true),
    },
    Command {
        name: "start timer",
        forms: &["start timer TIME [then SCRIPT] [(hidden)]"],
        about: "Starts the countdown. It stands still in menus, shops and battles, so it never runs out there. \
                At 0 its script runs, as soon as no other holds the hero.",
        example: "start timer 90 then cave_in",
        read: |c| {
            let ticks = c.time()?;
            let then = if c.words.eat("then") { Some(c.words.id()?) } else { None };
            let [hidden] = c.words.options(["hidden"])?;
            does(c, FieldOp::StartTimer { ticks, then, shown: !hidden })
        },
    },
    Command {
        name: "stop timer",
        forms: &["stop timer"],
        about: "Stops the countdown. Its script does not run.",
        example: "stop timer",
        read: |c| does(c, FieldOp::StopTimer),
    },
];

fn does(c: &mut Compiler, op: FieldOp) -> Option<()> {
    c.does(Op::Field(op))
}

pub(crate) fn go(c: &mut Compiler, to: Destination, instant: bool) -> Option<()> {
    if !instant {
        does(c, FieldOp::Curtain);
    }
    does(c, FieldOp::Go(Box::new(to)))
}

/// Starts a route, and waits for it unless the line began with `meanwhile`.
pub(crate) fn walk(c: &mut Compiler, who: Who, route: Id<Route>) -> Option<()> {
    does(c, FieldOp::Move(who, route));
    wait_for(c, Some(who))
}

fn wait_for(c: &mut Compiler, who: Option<Who>) -> Option<()> {
    if std::mem::take(&mut c.meanwhile) { Some(()) } else { c.does(Op::WaitForMoves(who)) }
}

/// Plays one of the engine's own sounds, if the game has it.
pub(crate) fn stock_sound(c: &mut Compiler, name: &str) {
    if let Some(audio) = c.loader.audio_if_any("audio/sounds", name) {
        c.emit(Op::Sound(SoundOp::Effect(Track::plain(audio))));
    }
}

fn one_move(c: &mut Compiler, who: Who, written: &str, one: Move) -> Option<()> {
    let route =
        c.add_route(written, Route { moves: vec![(one, 1)], skips_blocked: false, loops: false });
    walk(c, who, route)
}

fn visible(c: &mut Compiler, shown: bool) -> Option<()> {
    if c.words.eat("followers") {
        return does(c, FieldOp::Followers(shown));
    }
    let who = c.who()?;
    c.meanwhile = true;
    one_move(
        c,
        who,
        if shown { "not hidden" } else { "hidden" },
        Move::Change(Manner::Hidden(!shown)),
    )
}

fn allow(c: &mut Compiler, allowed: bool) -> Option<()> {
    let privilege = c.words.one_of("something to allow or forbid", &Privilege::WORDS)?;
    does(c, FieldOp::Allow(privilege, allowed))
}
