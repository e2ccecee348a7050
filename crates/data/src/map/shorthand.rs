//! Events: the plain kind, and chests, doors, signs and enemies, which take one line each.

use super::read_event::{Draft, body, check_place, handler};
use super::{Event, Habit, Height, Manner, Role, Trigger, Variant, roll};
use crate::party::Item;
use crate::script::commands::dialogue::notice;
use crate::script::commands::field::{go, stock_sound, walk};
use crate::script::commands::party::find;
use crate::script::compile::Compiler;
use crate::script::outline::Line;
use crate::script::*;
use crate::variable::Access;
use crate::{Dir, Id, Type};

/// Reads an event from its name on.
pub(super) fn event<'a>(c: &mut Compiler<'a>, line: &'a Line<'a>, role: Role) -> Option<()> {
    let (map, says_where) =
        (c.owner.map.map(|map| &c.catalog.maps[map]), c.words.peek_at(1).cloned());
    let (name, spot, place) = roll::heading(&mut c.words, map, role == Role::Door)?;
    c.owner.key = map.map_or(name.clone(), |map| format!("{}.{name}", map.key));
    let mut draft = Draft::of(c, c.loader.peek::<Event>(&c.owner.key)?);
    let (event, mut opened) = (draft.event, None);
    let heading_is_sound = place.is_some()
        || says_where != Some(crate::script::compile::Token::Word("at".into()))
        || map.is_none();
    let mut rest = || {
        match role {
            Role::Event => {}
            Role::Gate | Role::Lock => opened = Some(gate(c, &mut draft, line)?),
            Role::Chest => opened = Some(chest(c, &mut draft, line)?),
            Role::Sign => sign(c, &mut draft, line)?,
            Role::Door => door(c, &mut draft, line)?,
            Role::Enemy => enemy(c, &mut draft, line)?,
        }
        let condition =
            if c.words.eat("if") { Some(c.purely(|c| c.expression(Type::Flag))?) } else { None };
        c.words.end().map(|()| condition)
    };
    let condition = heading_is_sound.then(&mut rest).flatten().flatten();
    body(c, draft, &line.children, |own| {
        Vec::from_iter(opened.map(|(condition, empty)| opened_variant(own, condition, empty)))
    });
    if let Some(condition) = condition {
        let absent = Variant {
            key: "absent".into(),
            condition: Some(condition.negated()),
            gone: true,
            ..Variant::default()
        };
        c.out.events[event].variants.push(absent);
    }
    if heading_is_sound {
        check_place(c, event, &spot);
    }
    Some(())
}

fn says(c: &mut Compiler, speech: Speech) {
    c.emit(Op::Say(Box::new(notice(speech))));
}

/// The rows of a chest's or a door's sheet are the stages of its opening.
fn swing_open(c: &mut Compiler) {
    let stage = |dir| [(Move::Wait(3), 1), (Move::Face(Heading::Fixed(dir)), 1)];
    let moves = [Dir::Left, Dir::Right, Dir::Up].into_iter().flat_map(stage).collect();
    let route = c.add_route("open", Route { moves, skips_blocked: false, loops: false });
    walk(c, Who::Me, route);
}

/// `with LOOT`. Gives the condition of being open, and the script for then.
fn chest(c: &mut Compiler, draft: &mut Draft, line: &Line) -> Option<(Expr, Option<Id<Script>>)> {
    let opened = opened_flag(c)?;
    c.words.need("with")?;
    let mut read = None;
    let full = handler(c, &draft.variant, "talk", line, |c| {
        let Some((loot, amount)) = c.loot() else { return };
        read = unpack(c, opened, loot, amount);
    });
    read?;
    draft.variant.look.sprite = c.loader.peek("chest");
    (draft.variant.look.fixed, draft.variant.look.solid) = (true, true);
    draft.variant.scripts[Trigger::Talk as usize] = Some(full);
    Some((Expr::Read(opened), Some(empty_chest(c, line))))
}

fn opened_flag(c: &mut Compiler) -> Option<Slot> {
    c.variable(&format!("{}.opened", c.owner.key), Type::Flag, Access::Both, &c.words.spot())
}

/// `[needs ITEM]`.
fn gate(c: &mut Compiler, draft: &mut Draft, line: &Line) -> Option<(Expr, Option<Id<Script>>)> {
    let opened = opened_flag(c)?;
    let key = if c.words.eat("needs") { Some(c.words.id()?) } else { None };
    if key.is_some() {
        c.out.events[draft.event].role = Role::Lock;
    }
    shut_gate(c, &mut draft.variant, line, opened, key);
    Some((Expr::Read(opened), None))
}

/// Makes `variant` a door that opens when it is walked into. Its key is used up.
pub(crate) fn shut_gate(
    c: &mut Compiler,
    variant: &mut Variant,
    line: &Line,
    opened: Slot,
    key: Option<Id<Item>>,
) {
    let script = handler(c, variant, "step", line, |c| {
        if let Some(key) = key {
            needs_key(c, key);
            c.emit(Op::Party(PartyOp::Take(Loot::Item(key), Expr::Number(1))));
            stock_sound(c, "unlock");
        }
        stock_sound(c, "door");
        swing_open(c);
        c.emit(Op::Set(opened, Expr::Number(1)));
    });
    variant.look.sprite = c.loader.peek(if key.is_some() { "gate" } else { "door" });
    (variant.look.fixed, variant.look.solid) = (true, true);
    for trigger in [Trigger::Step, Trigger::Talk] {
        variant.scripts[trigger as usize] = Some(script);
    }
}

/// Opens this chest, and gives what is in it.
pub(crate) fn unpack(c: &mut Compiler, opened: Slot, loot: Loot, amount: Expr) -> Option<()> {
    if let Loot::Item(item) = loot {
        // It stays shut, so that nothing is lost to a full bag.
        c.only_if(
            Expr::binary(Operator::Less, Expr::query(Query::Room(item)), amount.clone()),
            |c| {
                says(c, Speech::NoRoom(item));
                c.emit(Op::Return(None));
            },
        );
    }
    stock_sound(c, "chest");
    swing_open(c);
    c.emit(Op::Set(opened, Expr::Number(1)));
    find(c, loot, amount)
}

pub(crate) fn empty_chest(c: &mut Compiler, line: &Line) -> Id<Script> {
    c.script(&format!("{} when open on talk", c.owner.key), line, |c| says(c, Speech::Empty))
}

/// A chest that has been opened and says `empty` or, without that, a gate that lets anyone by.
pub(crate) fn opened_variant(
    shut: &Variant,
    condition: Expr,
    empty: Option<Id<Script>>,
) -> Variant {
    let mut open =
        Variant { key: "open".into(), condition: Some(condition), facing: Dir::Up, ..shut.clone() };
    open.scripts[Trigger::Talk as usize] = empty;
    if empty.is_none() {
        open.scripts[Trigger::Step as usize] = None;
        (open.look.solid, open.look.height) = (false, Height::Below);
    }
    open
}

/// `"WORDS"`.
fn sign(c: &mut Compiler, draft: &mut Draft, line: &Line) -> Option<()> {
    let mut read = None;
    let script = handler(c, &draft.variant, "talk", line, |c| {
        read = c.quoted_phrase().map(|words| says(c, Speech::Phrase(words)))
    });
    draft.variant.look.fixed = true;
    draft.variant.scripts[Trigger::Talk as usize] = Some(script);
    read
}

/// `to PLACE [needs ITEM] [(silent)]`.
fn door(c: &mut Compiler, draft: &mut Draft, line: &Line) -> Option<()> {
    c.words.need("to")?;
    let to = c.purely(Compiler::journey)?;
    let key = if c.words.eat("needs") { Some(c.words.id()?) } else { None };
    let [silent] = c.words.options(["silent"])?;
    let swings = line.children.iter().any(|line| line.keyword() == "sprite");
    let script = handler(c, &draft.variant, "step", line, |c| {
        if let Some(key) = key {
            needs_key(c, key);
        }
        if !silent {
            stock_sound(c, if swings || key.is_some() { "door" } else { "stairs" });
        }
        if swings {
            swing_open(c);
        }
        go(c, to, false);
        if swings {
            let shut = c.add_route(
                "shut",
                Route {
                    moves: vec![(Move::Face(Heading::Fixed(Dir::Down)), 1)],
                    skips_blocked: false,
                    loops: false,
                },
            );
            c.emit(Op::Field(FieldOp::Move(Who::Me, shut)));
        }
    });
    draft.variant.look.fixed = true;
    draft.variant.look.solid = key.is_some()
        && c.out.events[draft.event].area.is_some()
        && !c.out.events[draft.event].is_wide();
    draft.variant.scripts[Trigger::Step as usize] = Some(script);
    Some(())
}

/// `with TROOP`. It hunts the hero, and is back when they next enter the map.
fn enemy(c: &mut Compiler, draft: &mut Draft, line: &Line) -> Option<()> {
    c.words.need("with")?;
    let troop = c.words.id()?;
    let script = handler(c, &draft.variant, "touch", line, |c| {
        c.emit(Op::Scene(SceneOp::Battle { troop, can_flee: true, can_lose: false }));
        c.only_if(Expr::query(Query::Won), |c| {
            c.emit(Op::Field(FieldOp::Vanish(Who::Me)));
        });
        // A head start for a party that fled.
        let dazed = [
            Move::Change(Manner::Opacity(128)),
            Move::Change(Manner::Ghost(true)),
            Move::Wait(150),
        ];
        let awake = [Move::Change(Manner::Ghost(false)), Move::Change(Manner::Opacity(255))];
        let route = c.add_route(
            "dazed",
            Route {
                moves: dazed.into_iter().chain(awake).map(|one| (one, 1)).collect(),
                skips_blocked: false,
                loops: false,
            },
        );
        c.only_if(Expr::query(Query::Fled), |c| {
            c.emit(Op::Field(FieldOp::Move(Who::Me, route)));
        });
    });
    draft.variant.look.sprite = c.loader.peek("slime");
    draft.variant.look.marching = true;
    for trigger in [Trigger::Touch, Trigger::Talk] {
        draft.variant.scripts[trigger as usize] = Some(script);
    }
    draft.take_up(Habit::Approach { sight: 6 })
}

/// Ends the script at a lock, unless the party has the key.
fn needs_key(c: &mut Compiler, key: Id<Item>) {
    c.only_if(
        Expr::binary(Operator::Equal, Expr::query(Query::Count(key)), Expr::Number(0)),
        |c| {
            says(c, Speech::Locked);
            c.emit(Op::Return(None));
        },
    );
}
