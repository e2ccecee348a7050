//! Commands that change the party, its bag and its heroes.

use super::Command;
use super::dialogue::notice;
use crate::Type;
use crate::script::compile::Compiler;
use crate::script::*;

/// Reads what one part of a hero is changed to.
type ReadChange = fn(&mut Compiler) -> Option<Change>;

pub(super) const COMMANDS: &[Command] = &[
    Command {
        name: "give",
        forms: &["give [NUMBER] ITEM", "give NUMBER gold"],
        about: "Gives items or gold, without a word.",
        example: "give 2 herb\ngive 50 gold",
        read: |c| {
            let (loot, amount) = c.loot()?;
            does(c, PartyOp::Give(loot, amount))
        },
    },
    Command {
        name: "find",
        forms: &["find [NUMBER] ITEM", "find NUMBER gold"],
        about: "Gives items or gold, and tells the player so.",
        example: "find letter",
        read: |c| {
            let (loot, amount) = c.loot()?;
            find(c, loot, amount)
        },
    },
    Command {
        name: "take",
        forms: &["take [NUMBER] ITEM", "take NUMBER gold"],
        about: "Takes items or gold, as far as the party has them.",
        example: "take letter",
        read: |c| {
            let (loot, amount) = c.loot()?;
            does(c, PartyOp::Take(loot, amount))
        },
    },
    Command {
        name: "join",
        forms: &["join HERO"],
        about: "Adds a hero to the party.",
        example: "join mira",
        read: |c| c.words.id().and_then(|hero| does(c, PartyOp::Join(hero))),
    },
    Command {
        name: "leave",
        forms: &["leave HERO"],
        about: "Takes a hero out of the party. They keep their level and gear for when they join again.",
        example: "leave mira",
        read: |c| c.words.id().and_then(|hero| does(c, PartyOp::Leave(hero))),
    },
    Command {
        name: "heal",
        forms: &["heal WHOM", "heal WHOM NUMBER hp|mp|tp"],
        about: "Restores some points. Alone, it restores everything, cures every state and raises the fallen.",
        example: "heal party\nheal mira 20 mp",
        read: |c| {
            change(c, |c| if c.words.is_empty() { Some(Change::Recover) } else { points(c, 1) })
        },
    },
    Command {
        name: "hurt",
        forms: &["hurt WHOM NUMBER hp|mp|tp [(can fall)]"],
        about: "Takes points away. It leaves 1 HP unless they `can fall`.",
        example: "hurt party 10 hp",
        read: |c| change(c, |c| points(c, -1)),
    },
    Command {
        name: "inflict",
        forms: &["inflict STATE on WHOM"],
        about: "Adds a state.",
        example: "inflict poison on hero",
        read: |c| state(c, Change::Inflict),
    },
    Command {
        name: "cure",
        forms: &["cure STATE on WHOM"],
        about: "Removes a state.",
        example: "cure poison on party",
        read: |c| state(c, Change::Cure),
    },
    Command {
        name: "teach",
        forms: &["teach WHOM SKILL"],
        about: "Teaches a skill.",
        example: "teach mira fire",
        read: |c| change(c, |c| c.words.id().map(Change::Learn)),
    },
    Command {
        name: "unteach",
        forms: &["unteach WHOM SKILL"],
        about: "Makes a hero forget a skill.",
        example: "unteach mira fire",
        read: |c| change(c, |c| c.words.id().map(Change::Forget)),
    },
    Command {
        name: "raise",
        forms: &["raise WHOM NUMBER exp|level [(quietly)]", "raise WHOM NUMBER STAT"],
        about: "Adds experience, levels, or points of a stat for good. A hero in the party who gains a level gets the same window as after a battle, unless it is done `(quietly)`.",
        example: "raise party 100 exp\nraise mira 1 level (quietly)",
        read: |c| change(c, |c| growth(c, 1)),
    },
    Command {
        name: "lower",
        forms: &["lower WHOM NUMBER exp|level|STAT"],
        about: "The opposite of `raise`.",
        example: "lower hero 1 level",
        read: |c| change(c, |c| growth(c, -1)),
    },
    Command {
        name: "change",
        forms: &["change WHOM class|sprite|face|battler|name|description to VALUE"],
        about: "Changes a hero's class, looks, name or description.",
        example: "change mira sprite to cleric\nchange hero name to \"Sir {hero}\"",
        read: |c| {
            change(c, |c| {
                let parts: [(&str, ReadChange); 6] = [
                    ("class", |c| c.words.id().map(Change::Class)),
                    ("sprite", |c| c.words.id().map(Change::Sprite)),
                    ("face", |c| c.art("art/faces").map(Change::Face)),
                    ("battler", |c| c.art("art/battlers").map(Change::Battler)),
                    ("description", |c| c.expression(Type::Text).map(Change::Describe)),
                    ("name", |c| c.expression(Type::Text).map(Change::Rename)),
                ];
                let read = c.words.one_of("what to change", &parts)?;
                c.words.need("to")?;
                read(c)
            })
        },
    },
    Command {
        name: "equip",
        forms: &["equip WHOM ITEM"],
        about: "Puts on gear from the bag, if the hero can wear it.",
        example: "give sword\nequip hero sword",
        read: |c| change(c, |c| c.words.id().map(Change::Equip)),
    },
    Command {
        name: "unequip",
        forms: &["unequip WHOM ITEM", "unequip WHOM slot SLOT"],
        about: "Takes gear off, into the bag.",
        example: "unequip party sword",
        read: |c| {
            change(c, |c| match c.words.eat("slot") {
                true => c.words.id().map(Change::EmptySlot),
                false => c.words.id().map(Change::Unequip),
            })
        },
    },
    Command {
        name: "reset",
        forms: &["reset WHOM"],
        about: "Makes a hero as they were when the game began, apart from their name.",
        example: "reset mira\njoin mira",
        read: |c| change(c, |_| Some(Change::Reset)),
    },
    Command {
        name: "unlock",
        forms: &["unlock ALBUM_PICTURE"],
        about: "Adds a picture to the album, for every save of this game.",
        example: "unlock lighthouse_lit",
        read: |c| c.words.id().and_then(|entry| does(c, PartyOp::Unlock(entry))),
    },
];

fn does(c: &mut Compiler, op: PartyOp) -> Option<()> {
    c.does(Op::Party(op))
}

/// Gives something, with a sound and a message.
pub(crate) fn find(c: &mut Compiler, loot: Loot, amount: Expr) -> Option<()> {
    // Worked out once: giving may change what it reads.
    let kept = Slot::Local(c.local(Type::Number));
    c.emit(Op::Set(kept, amount));
    does(c, PartyOp::Give(loot, Expr::Read(kept)));
    super::field::stock_sound(c, if loot == Loot::Gold { "coin" } else { "item" });
    c.does(Op::Say(Box::new(notice(Speech::Found(loot, Expr::Read(kept))))))
}

fn change(c: &mut Compiler, read: impl FnOnce(&mut Compiler) -> Option<Change>) -> Option<()> {
    let (subject, change) = (c.subject()?, read(c)?);
    does(c, PartyOp::Change(subject, change))
}

fn state(c: &mut Compiler, change: fn(crate::Id<crate::party::State>) -> Change) -> Option<()> {
    let state = c.words.id()?;
    c.words.need("on")?;
    let subject = c.subject()?;
    does(c, PartyOp::Change(subject, change(state)))
}

fn signed(c: &mut Compiler, sign: i32) -> Option<Expr> {
    Some(Expr::binary(Operator::Multiply, c.number()?, Expr::Number(sign)))
}

fn points(c: &mut Compiler, sign: i32) -> Option<Change> {
    let amount = signed(c, sign)?;
    Some(match c.words.one_of("`hp`, `mp` or `tp`", &[("hp", 'h'), ("mp", 'm'), ("tp", 't')])? {
        'h' => Change::Hp { amount, can_fall: c.words.options(["can fall"])?[0] },
        'm' => Change::Mp(amount),
        _ => Change::Tp(amount),
    })
}

fn growth(c: &mut Compiler, sign: i32) -> Option<Change> {
    let amount = signed(c, sign)?;
    let Some(is_exp) = c.words.eat_one(&[("exp", true), ("level", false), ("levels", false)])
    else {
        return Some(Change::Grow(c.words.id()?, amount));
    };
    let [quietly] = c.words.options(["quietly"])?;
    Some(if is_exp { Change::Exp { amount, quietly } } else { Change::Level { amount, quietly } })
}
