//! Commands that decide what runs next, and when.

use super::Command;
use crate::script::compile::{Compiler, Loop};
use crate::script::*;
use crate::variable::Access;
use crate::{Diagnostic, Type};

pub(super) const COMMANDS: &[Command] = &[
    Command {
        name: "if",
        forms: &["if CONDITION"],
        about: "Runs the lines under it if the condition holds.",
        example: "if has letter and not storm\n  Guard: Go right in.",
        read: |c| {
            let condition = c.condition();
            branch(c, condition, None)
        },
    },
    Command {
        name: "else",
        forms: &["else", "else if CONDITION"],
        about: "Follows an `if` or a `once`, and runs when that did not.",
        example: "if gold > 100\n  > Rich.\nelse if gold > 10\n  > Getting by.\nelse\n  > Broke.",
        read: |c| {
            c.words.fail("this `else` has no `if` before it", "indent it exactly like its `if`")
        },
    },
    Command {
        name: "once",
        forms: &["once [NAME]"],
        about: "Runs the lines under it the first time only. It keeps `my once`, or `my NAME`, so a second one in the same event needs a name.",
        example: "once\n  Elder: Take this.\n  find herb\nelse\n  Elder: Go carefully.",
        read: |c| {
            let (name, spot) = if c.words.is_empty() {
                ("once".into(), c.words.spot())
            } else {
                c.words.new_name("a name")?
            };
            let name = format!("{}.{name}", c.owner.key);
            if !c.onces.insert(name.clone()) {
                return c.words.fail(
                    "another `once` here has the same name",
                    "give this one a name of its own, such as `once gift`",
                );
            }
            let flag = c.variable(&name, Type::Flag, Access::Both, &spot)?;
            branch(c, Expr::Read(flag).negated(), Some(Op::Set(flag, Expr::Number(1))))
        },
    },
    Command {
        name: "repeat",
        forms: &["repeat", "repeat NUMBER [times]"],
        about: "Runs the lines under it that many times, or until a `break`.",
        example: "repeat 3 times\n  sound bump\n  wait 0.2",
        read: |c| {
            if c.words.is_empty() {
                return run_loop(c, c.here(), None, None);
            }
            let times = c.number()?;
            c.words.eat("times");
            let counter = c.local(Type::Number);
            count(c, counter, Expr::Number(1), times, None)
        },
    },
    Command {
        name: "while",
        forms: &["while CONDITION"],
        about: "Runs the lines under it again and again while the condition holds.",
        example: "while coins >= 10\n  remove 10 from coins\n  give herb",
        read: |c| {
            let top = c.here();
            let condition = c.condition();
            let exit = c.emit(Op::JumpUnless(condition, 0));
            run_loop(c, top, Some(exit), None)
        },
    },
    Command {
        name: "for",
        forms: &["for NAME in LIST", "for NAME from FIRST to LAST"],
        about: "Runs the lines under it once for each entry of a list, or each number.",
        example: "for quest in quests\n  > To do: {quest}\nfor n from 1 to party.size\n  > {member(n)} is ready.",
        read: for_each,
    },
    Command {
        name: "break",
        forms: &["break"],
        about: "Leaves the innermost loop.",
        example: "repeat\n  wait\n  if pressed confirm\n    break",
        read: |c| leave(c, |inner| &mut inner.breaks),
    },
    Command {
        name: "continue",
        forms: &["continue"],
        about: "Goes on to the innermost loop's next turn.",
        example: "for n from 1 to party.size\n  if not member(n).alive\n    continue\n  heal member(n) 10 hp",
        read: |c| leave(c, |inner| &mut inner.continues),
    },
    Command {
        name: "label",
        forms: &["label NAME"],
        about: "Marks a line for `goto`.",
        example: "label again\nElder: Shall I repeat that?\nask\n  \"Yes\"\n    goto again\n  \"No\"",
        read: |c| {
            let (name, spot) = c.words.new_name("a name")?;
            if let Some((_, first)) = c.body.labels.insert(name.clone(), (c.here(), spot.clone())) {
                c.loader.report_twice(&name, &spot, &first);
            }
            Some(())
        },
    },
    Command {
        name: "goto",
        forms: &["goto LABEL"],
        about: "Goes on from a label of the same script.",
        example: "goto farewell\n> Never shown.\nlabel farewell",
        read: |c| {
            let (name, spot) = c.words.name("a label")?;
            let jump = c.emit(Op::Jump(0));
            c.body.gotos.push((jump, name, spot));
            Some(())
        },
    },
    Command {
        name: "call",
        forms: &["call SCRIPT", "call SCRIPT(VALUE, ...)"],
        about: "Runs a shared script, then goes on. One that gives a value back can also stand in an expression; \
                such calls run first, left to right, even after an `and` that has failed.",
        example: "call reward(\"Fine work\", 50)\nif double(coins) > 10\n  > Plenty.",
        read: |c| c.call().map(drop),
    },
    Command {
        name: "return",
        forms: &["return VALUE"],
        about: "Ends a shared script that `gives` a value. One that ends without it gives 0, false or nothing.",
        example: "script triple(n) gives number\n  return n * 3",
        read: |c| {
            let value = match c.body.gives {
                Some(kind) => Some(c.expression(kind)?),
                None if c.words.is_empty() => None,
                None => {
                    return c.words.fail(
                        "this script gives nothing back",
                        "end its first line with `gives number`, or another type",
                    );
                }
            };
            c.does(Op::Return(value))
        },
    },
    Command {
        name: "stop",
        forms: &["stop"],
        about: "Ends this script. If another one called it, that one goes on.",
        example: "if storm\n  Ferryman: Not in this weather.\n  stop",
        read: |c| match c.words.is_empty() {
            true => c.does(Op::Return(None)),
            false => c.words.unknown("what to stop", ["music", "ambience", "sounds", "timer"]),
        },
    },
    Command {
        name: "wait",
        forms: &["wait [TIME]"],
        about: "Waits for that many seconds, or `ticks` (60 a second). Alone, it waits one tick.",
        example: "wait 1.5\nwait 10 ticks",
        read: |c| {
            let ticks = if c.words.is_empty() { Expr::Number(1) } else { c.time()? };
            c.does(Op::Wait(ticks))
        },
    },
    Command {
        name: "wait for",
        forms: &["wait for WHO", "wait for everyone", "wait for button"],
        about: "Waits until a `meanwhile move` has ended, or until confirm or cancel is pressed.",
        example: "meanwhile move elder left 3\nmeanwhile move hero left 3\nwait for everyone",
        read: |c| {
            if c.words.eat("button") {
                c.body.script.reads_buttons = true;
                return c.does(Op::WaitForButton);
            }
            let who = if c.words.eat("everyone") { None } else { Some(c.who()?) };
            c.does(Op::WaitForMoves(who))
        },
    },
    Command {
        name: "unconverted",
        forms: &["unconverted \"CODE\"", "  MORE CODE"],
        about: "Holds the place of code from another engine, which is never run and which `yusha check` lists. As a command it does nothing. As a condition it is false in play, and `yusha solve` tries it both ways.",
        example: "unconverted \"Quest.start(3)\"\nif unconverted \"Quest.done(3)\"\n  give herb",
        read: |c| {
            c.unconverted()?;
            c.children = &[];
            Some(())
        },
    },
    Command {
        name: "meanwhile",
        forms: &["meanwhile COMMAND"],
        about: "Starts a command that takes time, and goes on without waiting for it.",
        example: "meanwhile tint night over 3\nElder: It is getting dark.",
        read: |c| {
            if std::mem::replace(&mut c.meanwhile, true) {
                return c.words.expected("a command");
            }
            let spot = c.words.spot();
            super::command(c)?;
            match c.meanwhile {
                true => c.words.report(
                    Diagnostic::error(
                        "script-syntax",
                        &spot,
                        "this command cannot run `meanwhile`",
                    )
                    .help("take that word out"),
                ),
                false => Some(()),
            }
        },
    },
];

/// The block that the current line decides about. Where there is none, the next line was most
/// likely meant to be indented.
fn governed(c: &mut Compiler) {
    if let Some(next) = c.siblings.first().filter(|next| next.keyword() != "else")
        && c.children.is_empty()
        && c.words.end().is_some()
    {
        let message = "this line always runs, as nothing is indented under the one above";
        let problem = Diagnostic::warning("empty-block", &c.source.of(next.text), message);
        c.loader.report(problem.help("indent it, or take out the line above"));
    }
    c.block();
}

/// The block under an `if` or a `once`, and the `else` lines after it.
fn branch(c: &mut Compiler, condition: Expr, first: Option<Op>) -> Option<()> {
    let mut skip = Some(c.emit(Op::JumpUnless(condition, 0)));
    first.map(|op| c.emit(op));
    governed(c);
    let mut exits = Vec::new();
    while let Some(failed) = skip
        && c.next_line_is("else")
    {
        exits.push(c.emit(Op::Jump(0)));
        c.land(failed);
        skip = c.words.eat("if").then(|| {
            let condition = c.condition();
            c.emit(Op::JumpUnless(condition, 0))
        });
        governed(c);
    }
    exits.into_iter().chain(skip).for_each(|jump| c.land(jump));
    Some(())
}

/// The block of a loop whose test starts at `top` and leaves by `exit`.
fn run_loop(
    c: &mut Compiler,
    top: usize,
    exit: Option<usize>,
    counter: Option<usize>,
) -> Option<()> {
    c.body.loops.push(Loop { breaks: exit.into_iter().collect(), continues: Vec::new() });
    governed(c);
    let done = c.body.loops.pop()?;
    for jump in done.continues {
        c.land(jump);
    }
    if let Some(counter) = counter.map(Slot::Local) {
        c.emit(Op::Set(counter, Expr::binary(Operator::Add, Expr::Read(counter), Expr::Number(1))));
    }
    c.emit(Op::Jump(top));
    for jump in done.breaks {
        c.land(jump);
    }
    Some(())
}

/// A loop that counts from `first` to `last`, which is worked out once. `each` starts every turn.
fn count(
    c: &mut Compiler,
    counter: usize,
    first: Expr,
    last: Expr,
    each: Option<Op>,
) -> Option<()> {
    let limit = Slot::Local(c.local(Type::Number));
    c.emit(Op::Set(limit, last));
    c.emit(Op::Set(Slot::Local(counter), first));
    let within =
        Expr::binary(Operator::AtMost, Expr::Read(Slot::Local(counter)), Expr::Read(limit));
    let top = c.emit(Op::JumpUnless(within, 0));
    each.map(|op| c.emit(op));
    run_loop(c, top, Some(top), Some(counter))
}

fn for_each(c: &mut Compiler) -> Option<()> {
    let (name, _) = c.free_name()?;
    if c.words.eat("from") {
        let first = c.number()?;
        c.words.need("to")?;
        let last = c.number()?;
        let counter = c.named_local(name, Type::Number);
        count(c, counter, first, last, None)?;
    } else {
        c.words.need("in")?;
        let list = c.operand()?;
        let (list, kind) = c.list(list)?;
        // A copy, so that the block may change the list that it is going through.
        let copy =
            Slot::Local(c.local(if kind == Type::Text { Type::Texts } else { Type::Numbers }));
        c.emit(Op::Set(copy, list));
        let (counter, entry) = (c.local(Type::Number), c.named_local(name, kind));
        let take = Op::Set(
            Slot::Local(entry),
            Expr::Entry(kind, Box::new([Expr::Read(copy), Expr::Read(Slot::Local(counter))])),
        );
        count(c, counter, Expr::Number(1), Expr::Length(Box::new(Expr::Read(copy))), Some(take))?;
    }
    c.body.names.pop().map(drop)
}

fn leave(c: &mut Compiler, jumps: fn(&mut Loop) -> &mut Vec<usize>) -> Option<()> {
    let jump = c.emit(Op::Jump(0));
    match c.body.loops.last_mut() {
        Some(inner) => jumps(inner).push(jump),
        None => {
            return c.words.fail("this is not inside a loop", "to end the script, write `stop`");
        }
    }
    Some(())
}
