//! Commands that change flags, numbers, texts and lists.

use super::Command;
use crate::Type;
use crate::script::compile::Compiler;
use crate::script::*;

pub(super) const COMMANDS: &[Command] = &[
    Command {
        name: "set",
        forms: &["set FLAG", "set NAME to VALUE", "set LIST[NUMBER] to VALUE"],
        about: "Turns a flag on, or gives a variable a value.",
        example: "set storm\nset my greeted\nset coins to coins * 2 + 1",
        read: set,
    },
    Command {
        name: "clear",
        forms: &["clear NAME"],
        about: "Turns a flag off, makes a number 0, or empties a text or a list.",
        example: "clear storm",
        read: |c| {
            let target = c.target()?;
            let (slot, kind) = c.slot(target, Type::Flag)?;
            let empty = match kind {
                Type::Flag | Type::Number => Expr::Number(0),
                Type::Text => Expr::Text(Box::new(c.phrase(&[], None, false)?)),
                Type::Numbers | Type::Texts => Expr::List(Vec::new()),
            };
            c.does(Op::Set(slot, empty))
        },
    },
    Command {
        name: "toggle",
        forms: &["toggle FLAG"],
        about: "Turns a flag on if it is off, and off if it is on.",
        example: "toggle lever",
        read: |c| {
            let slot = c.target_of(Type::Flag)?;
            c.does(Op::Set(slot, Expr::Read(slot).negated()))
        },
    },
    Command {
        name: "add",
        forms: &["add NUMBER to NAME", "add VALUE to LIST"],
        about: "Adds to a number, or puts a value at the end of a list.",
        example: "add 3 to coins\nadd \"Find the cat\" to quests",
        read: |c| adjust(c, "to", Operator::Add, ListOp::Push),
    },
    Command {
        name: "remove",
        forms: &["remove NUMBER from NAME", "remove VALUE from LIST"],
        about: "Subtracts from a number, or takes the first such value out of a list.",
        example: "remove 1 from coins\nremove \"Find the cat\" from quests",
        read: |c| adjust(c, "from", Operator::Subtract, ListOp::Remove),
    },
    Command {
        name: "remove entry",
        forms: &["remove entry NUMBER from LIST"],
        about: "Takes one entry out of a list. The first is 1.",
        example: "remove entry 1 from quests",
        read: |c| {
            let index = c.number()?;
            c.words.need("from")?;
            let (spot, target) = (c.words.spot(), c.target()?);
            match c.slot(target, Type::Numbers)? {
                (slot, Type::Numbers | Type::Texts) => {
                    c.does(Op::List(slot, ListOp::RemoveAt(index)))
                }
                (_, kind) => c.wrong_target(&spot, kind, "a list"),
            }
        },
    },
    Command {
        name: "let",
        forms: &["let NAME = VALUE"],
        about: "Makes a variable that lasts until the end of its block, and is no part of the story.",
        example: "let prize = random(1, 6) * 10\ngive prize gold",
        read: |c| {
            let (name, _) = c.free_name()?;
            let value = c.words.need("=").and_then(|()| c.any_expression());
            // Declared even if its value is wrong, so that its uses are not errors too.
            let local = c.named_local(name, value.as_ref().map_or(Type::Number, |(_, kind)| *kind));
            c.does(Op::Set(Slot::Local(local), value?.0))
        },
    },
];

fn set(c: &mut Compiler) -> Option<()> {
    let (spot, target) = (c.words.spot(), c.target()?);
    if c.words.is_empty() {
        return match c.slot(target, Type::Flag)? {
            (slot, Type::Flag) => c.does(Op::Set(slot, Expr::Number(1))),
            _ => c.words.expected("`to` and a value"),
        };
    }
    let index = if c.words.eat("[") { Some((c.number()?, c.words.need("]")?).0) } else { None };
    if !c.words.eat("=") {
        c.words.need("to")?;
    }
    let value = c.operand()?;
    let guess = if index.is_some() { Type::Numbers } else { value.kind().unwrap_or(Type::Number) };
    let (slot, kind) = c.slot(target, guess)?;
    let op = match (index, kind.entry()) {
        (None, _) => Op::Set(slot, c.settle(value, kind)?),
        (Some(index), Some(entry)) => Op::List(slot, ListOp::SetAt(index, c.settle(value, entry)?)),
        (Some(_), None) => return c.wrong_target(&spot, kind, "a list"),
    };
    c.does(op)
}

fn adjust(
    c: &mut Compiler,
    joint: &str,
    operator: Operator,
    on_list: fn(Expr) -> ListOp,
) -> Option<()> {
    let value = c.operand()?;
    c.words.need(joint)?;
    let (spot, target) = (c.words.spot(), c.target()?);
    let (slot, kind) =
        c.slot(target, if value.kind() == Some(Type::Text) { Type::Texts } else { Type::Number })?;
    let op = match kind.entry() {
        Some(entry) => Op::List(slot, on_list(c.settle(value, entry)?)),
        None if kind == Type::Number => {
            Op::Set(slot, Expr::binary(operator, Expr::Read(slot), c.settle(value, kind)?))
        }
        None => return c.wrong_target(&spot, kind, "a number or a list"),
    };
    c.does(op)
}
