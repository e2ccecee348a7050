//! The events that the engine writes for a generated floor: stairs, chests and doors.

use super::recipe::Prize;
use super::{LOOT_ROLLS, Piece, Plan, Purpose, Recipe};
use crate::map::shorthand::{empty_chest, opened_variant, shut_gate, unpack};
use crate::map::{Event, Height, Location, Trigger, Variant};
use crate::party::Item;
use crate::script::commands::field::{go, stock_sound};
use crate::script::compile::Compiler;
use crate::script::outline::Line;
use crate::script::{Destination, Expr, Loot, Op, Operator, Slot};
use crate::{Diagnostic, Id};

/// Reads a map's line `first person [THEME]`.
pub(crate) fn first_person(c: &mut Compiler, _: &Line) -> Option<()> {
    let floor = c.owner.map.and_then(|map| c.catalog.maps[map].floor.as_ref());
    let theme = match floor {
        _ if !c.words.is_empty() => c.words.id()?,
        Some((plan, _)) => plan.theme,
        None => c.loader.find("brick", &c.words.spot())?,
    };
    c.out.settings.first_person = Some(theme);
    Some(())
}

/// Stands for a floor's `generate` line, which comes after all its others.
pub(crate) fn generate<'a>(c: &mut Compiler<'a>, line: &'a Line<'a>) -> Option<()> {
    c.words.take_rest();
    let map = c.owner.map?;
    let draft = &c.catalog.maps[map];
    let (plan, recipe) = draft.floor.as_ref()?;
    c.out.settings.indoors = true;
    c.out.settings.privileges[crate::field::Privilege::Return as usize].get_or_insert(false);
    for (key, spot) in recipe.locks.iter().filter(|(key, _)| !c.catalog.key_items.contains(key)) {
        let name = &c.loader.keys::<Item>()[key.index()];
        let problem =
            Diagnostic::error("bad-dungeon", spot, "this key could be sold or thrown away");
        c.loader.report(problem.help(format!("add `key = true` to `[items.{name}]`")));
    }
    for piece in plan.pieces.iter().filter(|piece| piece.role.is_some()) {
        c.owner.key = format!("{}.{}", draft.key, piece.key);
        let Some(event) = c.loader.peek::<Event>(&c.owner.key) else { continue };
        let variants = match piece.purpose {
            Purpose::StairsUp | Purpose::StairsDown => {
                destination(c, map, (plan, recipe), piece).map(|to| stairs(c, line, piece, to))
            }
            Purpose::Lock(nth) => door(c, line, piece, Some(recipe.locks[nth].0)),
            Purpose::Door => door(c, line, piece, None),
            Purpose::Key(nth) => {
                let key =
                    Prize { loot: Loot::Item(recipe.locks[nth].0), least: 1, most: 1, weight: 1 };
                chest(c, line, piece, &[key])
            }
            _ => chest(c, line, piece, &recipe.loot),
        };
        if let Some(variants) = variants {
            c.out.events[event].variants = variants;
        }
    }
    Some(())
}

fn destination<'a>(
    c: &mut Compiler<'a>,
    map: usize,
    (plan, recipe): (&Plan, &'a Recipe<'a>),
    stairs: &Piece,
) -> Option<Destination> {
    let on_floor = |map: usize, place| {
        let places = &c.catalog.maps.get(map)?.places;
        Some(Location {
            map: Id::new(map),
            pos: places[places.find(place)?].area.corner,
            facing: None,
        })
    };
    let to = match stairs.purpose {
        Purpose::StairsUp if plan.depth == 1 => c.out.settings.exit?,
        Purpose::StairsUp => on_floor(map - 1, "end")?,
        _ if plan.depth < plan.floors => on_floor(map + 1, "start")?,
        _ => {
            c.start(recipe.beyond.as_ref()?);
            c.words.skip();
            c.words.forms = &["beyond PLACE"];
            c.location().filter(|_| c.words.end().is_some())?
        }
    };
    Some(Destination {
        map: Some(to.map),
        x: Expr::Number(to.pos.x),
        y: Expr::Number(to.pos.y),
        facing: to.facing,
    })
}

/// A thing that stays put, and runs what `build` emits on `trigger`.
fn thing(
    c: &mut Compiler,
    line: &Line,
    sprite: &str,
    trigger: Trigger,
    build: impl FnOnce(&mut Compiler),
) -> Variant {
    let mut variant = Variant::default();
    (variant.look.sprite, variant.look.fixed, variant.look.solid) =
        (c.loader.peek(sprite), true, true);
    let script = c.script(&format!("{} on use", c.owner.key), line, build);
    variant.scripts[trigger as usize] = Some(script);
    variant
}

fn stairs(c: &mut Compiler, line: &Line, piece: &Piece, to: Destination) -> Vec<Variant> {
    let mut stairs = thing(c, line, &piece.key, Trigger::Step, |c| {
        stock_sound(c, "stairs");
        go(c, to, false);
    });
    (stairs.look.solid, stairs.look.height) = (false, Height::Below);
    vec![stairs]
}

fn door(
    c: &mut Compiler,
    line: &Line,
    piece: &Piece,
    key: Option<Id<Item>>,
) -> Option<Vec<Variant>> {
    let (opened, mut shut) = (Slot::Flag(piece.opened?), Variant::default());
    shut_gate(c, &mut shut, line, opened, key);
    let open = opened_variant(&shut, Expr::Read(opened), None);
    Some(vec![shut, open])
}

/// What it holds was rolled with the floor, so loading a save does not change it.
fn chest(c: &mut Compiler, line: &Line, piece: &Piece, table: &[Prize]) -> Option<Vec<Variant>> {
    let opened = Slot::Flag(piece.opened?);
    let roll = piece.roll.map_or(Expr::Number(0), |roll| Expr::Read(Slot::Number(roll)));
    let shut = thing(c, line, "chest", Trigger::Talk, |c| {
        let total: i64 = table.iter().map(|prize| i64::from(prize.weight)).sum();
        let mut reached = 0;
        for prize in table {
            reached += i64::from(prize.weight);
            let bound = Expr::Number((reached * i64::from(LOOT_ROLLS) / total) as i32);
            let amount = match prize.most - prize.least {
                0 => Expr::Number(prize.least),
                spread => {
                    let more =
                        Expr::binary(Operator::Remainder, roll.clone(), Expr::Number(spread + 1));
                    Expr::binary(Operator::Add, Expr::Number(prize.least), more)
                }
            };
            c.only_if(Expr::binary(Operator::Less, roll.clone(), bound), |c| {
                unpack(c, opened, prize.loot, amount);
                c.emit(Op::Return(None));
            });
        }
    });
    let open = opened_variant(&shut, Expr::Read(opened), Some(empty_chest(c, line)));
    Some(vec![shut, open])
}
