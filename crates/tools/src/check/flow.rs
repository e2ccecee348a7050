//! Which ops can follow which, and which scripts can call which.

use std::collections::BTreeSet;

use yusha_data::map::{Event, Map};
use yusha_data::party::Deed;
use yusha_data::script::{Ask, ChoiceOption, Expr, FieldOp, Op, Script};
use yusha_data::{GameData, Id, MenuEntry};

/// Some starts, and all that `next` leads to from them, however far.
pub(super) fn spread<T: Copy + Ord, I: IntoIterator<Item = T>>(
    starts: impl IntoIterator<Item = T>,
    next: impl Fn(T) -> I,
) -> BTreeSet<T> {
    let (mut seen, mut waiting) = (BTreeSet::new(), Vec::from_iter(starts));
    while let Some(one) = waiting.pop() {
        if seen.insert(one) {
            waiting.extend(next(one));
        }
    }
    seen
}

/// The ops that may run right after the one at `at`. One past the last op is the script's end.
pub(super) fn successors(ops: &[Op], at: usize) -> Vec<usize> {
    match ops.get(at) {
        None => Vec::new(),
        Some(&Op::Jump(to)) => vec![to],
        Some(&Op::JumpUnless(Expr::Number(holds), to)) => {
            vec![if holds == 0 { to } else { at + 1 }]
        }
        Some(&Op::JumpUnless(_, to)) => vec![at + 1, to],
        Some(Op::Return(_)) => vec![ops.len()],
        Some(Op::Ask(ask)) => match &**ask {
            Ask::Choice { options, cancel, after } => {
                let may_be_shut = options.iter().all(|option| option.condition.is_some());
                options
                    .iter()
                    .map(|option| option.target)
                    .chain(*cancel)
                    .chain(may_be_shut.then_some(*after))
                    .collect()
            }
            Ask::Item { cases, other, cancel } => {
                cases.iter().map(|&(_, to)| to).chain([*other, *cancel]).collect()
            }
            _ => vec![at + 1],
        },
        Some(_) => vec![at + 1],
    }
}

/// The ops that can run from `start` on, itself included, without passing one that `stops`.
pub(super) fn onward(ops: &[Op], start: usize, stops: impl Fn(&Op) -> bool) -> BTreeSet<usize> {
    spread(
        [start],
        |at| if ops.get(at).is_some_and(&stops) { Vec::new() } else { successors(ops, at) },
    )
}

/// The script that an op calls, or sets a timer for.
pub(super) fn callee(op: &Op) -> Option<Id<Script>> {
    match *op {
        Op::Call { script, .. } => Some(script),
        Op::Field(FieldOp::StartTimer { then, .. }) => then,
        _ => None,
    }
}

/// Some scripts, and all that they may set going.
pub(super) fn closure(
    game: &GameData,
    scripts: impl IntoIterator<Item = Id<Script>>,
) -> BTreeSet<Id<Script>> {
    spread(scripts, |script| game.scripts[script].ops.iter().filter_map(callee))
}

/// The scripts that hold such an op, or may set going one that does.
pub(super) fn leading_to(game: &GameData, is_it: impl Fn(&Op) -> bool) -> BTreeSet<Id<Script>> {
    let (mut callers, mut holders) = (vec![Vec::new(); game.scripts.len()], Vec::new());
    for (id, script) in game.scripts.iter() {
        script.ops.iter().filter_map(callee).for_each(|called| callers[called.index()].push(id));
        holders.extend(script.ops.iter().any(&is_it).then_some(id));
    }
    spread(holders, |script| callers[script.index()].iter().copied())
}

/// Every op of some scripts, and of all that they may set going.
pub(super) fn ops(
    game: &GameData,
    scripts: impl IntoIterator<Item = Id<Script>>,
) -> impl Iterator<Item = &Op> {
    closure(game, scripts).into_iter().flat_map(|script| &game.scripts[script].ops)
}

/// The answers of every choice in the game, with the script that asks it.
pub(super) fn choices(game: &GameData) -> impl Iterator<Item = (&Script, &[ChoiceOption])> {
    game.scripts.iter().flat_map(|(_, script)| {
        script.ops.iter().filter_map(move |op| {
            let Op::Ask(ask) = op else { return None };
            let Ask::Choice { options, .. } = &**ask else { return None };
            Some((script, &options[..]))
        })
    })
}

/// The scripts of all an event's variants.
pub(super) fn scripts_of(event: &Event) -> impl Iterator<Item = Id<Script>> {
    event.variants.iter().flat_map(|variant| variant.scripts).flatten()
}

/// A map's own events.
pub(super) fn events_of<'a>(
    game: &'a GameData,
    map: &Map,
) -> impl Iterator<Item = (Id<Event>, &'a Event)> + use<'a> {
    map.events.clone().map(Id::new).map(|event| (event, &game.events[event]))
}

/// The events that run on every map.
pub(super) fn global_events(game: &GameData) -> impl Iterator<Item = (Id<Event>, &Event)> {
    game.events.iter().take(game.global_events)
}

/// The scripts that may run on any map: those of global events, troops, items, skills and the menu.
pub(super) fn roaming(game: &GameData) -> impl Iterator<Item = Id<Script>> {
    let effects =
        game.actions().flat_map(|action| action.effects.iter().chain(&action.closing_effects));
    let used = effects
        .filter_map(|effect| if let Deed::Run(script) = effect.deed { Some(script) } else { None });
    let listed = game.menu.iter().filter_map(|entry| match *entry {
        MenuEntry::Script { script, .. } => Some(script),
        _ => None,
    });
    let in_battle = game.troop_scripts.iter().flatten().map(|one| one.script);
    global_events(game)
        .flat_map(|(_, event)| scripts_of(event))
        .chain(used)
        .chain(listed)
        .chain(in_battle)
}
