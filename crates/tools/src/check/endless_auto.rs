//! `endless-auto`: an automatic event that holds the hero for ever.

use yusha_data::map::{Event, Habit, Trigger};
use yusha_data::script::{
    Expr, Fact, FieldOp, Op, Operator, PartyOp, Query, SceneOp, Script, Slot, Subject as Whom,
};
use yusha_data::{Diagnostic, GameData, Id};

use super::logic::{Ranges, route_writes, writes};
use super::never_shown::in_force;
use super::{Subject, flow};

/// Whether an op leaves the map or the game, or takes an event away.
fn escapes(op: &Op) -> bool {
    matches!(
        op,
        Op::Field(FieldOp::Go(_) | FieldOp::Vanish(_) | FieldOp::StartTimer { then: Some(_), .. })
            | Op::Scene(SceneOp::Ending { .. } | SceneOp::GameOver)
    )
}

/// Whether the player would notice an op being run on every tick.
fn is_felt(op: &Op) -> bool {
    matches!(
        op,
        Op::Say(_)
            | Op::Ask(_)
            | Op::Wait(_)
            | Op::WaitForMoves(_)
            | Op::WaitForButton
            | Op::Scene(_)
            | Op::Party(PartyOp::Give(..))
    )
}

/// What decides whether an automatic script goes on.
#[derive(Default)]
struct Inputs {
    slots: Vec<Slot>,
    party: bool,
    /// Time, places, buttons or dice.
    restless: bool,
}

impl Inputs {
    fn add(&mut self, condition: &Expr) {
        condition.visit(&mut |expr| match expr {
            Expr::Read(Slot::Local(_)) => self.restless = true,
            Expr::Read(slot) => self.slots.push(*slot),
            Expr::Query(query) => match **query {
                Query::Gold
                | Query::Count(_)
                | Query::PartySize
                | Query::Defeated(_)
                | Query::Fact(Whom::Hero(_), Fact::InParty) => self.party = true,
                Query::OnMap(_) => {}
                _ => self.restless = true,
            },
            _ => {}
        });
    }
}

/// The conditions that stand between the start of a script and the first thing that is felt, in it
/// and in what it calls. `None` if nothing in it is felt.
fn guards(game: &GameData, script: Id<Script>) -> Option<Vec<&Expr>> {
    flow::ops(game, [script]).any(is_felt).then_some(())?;
    let mut guards = Vec::new();
    for script in flow::closure(game, [script]) {
        let ops = &game.scripts[script].ops;
        let early = flow::onward(ops, 0, is_felt).into_iter().filter_map(|at| ops.get(at));
        guards.extend(early.filter_map(|op| {
            if let Op::JumpUnless(condition, _) = op { Some(condition) } else { None }
        }));
    }
    Some(guards)
}

/// Whether nothing that can happen while a variant's automatic script runs will ever stop it.
fn is_endless(
    game: &GameData,
    event: &Event,
    nth: usize,
    script: Id<Script>,
    beside: &[Id<Script>],
) -> bool {
    let Some(guards) = guards(game, script) else { return false };
    let has_battle = flow::ops(game, [script])
        .any(|op| matches!(op, Op::Scene(SceneOp::Battle { .. } | SceneOp::Menu)));
    let elsewhere = flow::roaming(game).filter(|_| has_battle);
    let running: Vec<&Op> =
        flow::ops(game, beside.iter().copied().chain([script]).chain(elsewhere)).collect();
    if running.iter().any(|op| escapes(op)) {
        return false;
    }
    let own = &game.scripts[script].ops;
    if !flow::onward(own, 0, |_| false).contains(&own.len()) {
        return true;
    }
    let mut inputs = Inputs::default();
    in_force(&event.variants, nth)
        .map(|(condition, _)| condition)
        .chain(guards)
        .for_each(|condition| inputs.add(condition));
    // Setting a flag that must be on already changes nothing.
    let changes = |(slot, value): (Slot, Option<i32>)| {
        inputs.slots.contains(&slot)
            && value.is_none_or(|value| {
                let same = Expr::binary(Operator::Equal, Expr::Read(slot), Expr::Number(value));
                let other = if let Slot::Flag(_) = slot {
                    (Expr::Read(slot), value == 0)
                } else {
                    (same, false)
                };
                Ranges::default()
                    .can_hold(in_force(&event.variants, nth).chain([(&other.0, other.1)]))
            })
    };
    let patrols = event
        .map
        .into_iter()
        .flat_map(|map| flow::events_of(game, &game.maps[map]))
        .flat_map(|(_, other)| &other.variants);
    let patrols = patrols.filter_map(|variant| {
        if let Habit::Patrol(route) = variant.habit { Some(&game.routes[route]) } else { None }
    });
    !(inputs.restless
        || inputs.party && running.iter().any(|op| matches!(op, Op::Party(_) | Op::Scene(_)))
        || running
            .iter()
            .flat_map(|op| writes(game, op))
            .chain(patrols.flat_map(route_writes))
            .any(changes))
}

/// The scripts that may run on an event's map while its own automatic one holds the hero.
fn beside(game: &GameData, id: Id<Event>) -> Vec<Id<Script>> {
    let event = &game.events[id];
    let is_present =
        |other: &Event| other.map.is_none() || event.map.is_none() || other.map == event.map;
    let others = game
        .events
        .iter()
        .filter(|&(other, one)| other != id && is_present(one))
        .flat_map(|(_, one)| &one.variants);
    let automatic = others
        .flat_map(|variant| [Trigger::Auto, Trigger::Parallel].map(|trigger| variant.on(trigger)));
    automatic
        .chain(event.variants.iter().map(|variant| variant.on(Trigger::Parallel)))
        .flatten()
        .collect()
}

pub(super) fn find(subject: &Subject) -> Vec<Diagnostic> {
    let (game, mut found) = (&**subject.game, Vec::new());
    for (id, event) in game.events.iter() {
        for (nth, variant) in event.variants.iter().enumerate().filter(|(_, variant)| !variant.gone)
        {
            // Most end by themselves, which is quickly seen.
            if let Some(script) = variant.on(Trigger::Auto)
                && is_endless(game, event, nth, script, &[])
                && is_endless(game, event, nth, script, &beside(game, id))
                && !flow::closure(game, [script])
                    .into_iter()
                    .any(|one| subject.index.unconverted.contains(&game.scripts[one].file))
            {
                let spot =
                    subject.index.line(&game.scripts[script].file, game.scripts[script].line);
                let problem = Diagnostic::warning(
                    "endless-auto",
                    &spot,
                    "this runs again and again, and the player never gets control back",
                );
                found.push(problem.help(
                    "end it with `set my done` and add a variant `when my done`, or use `on enter`",
                ));
            }
        }
    }
    found
}

#[cfg(test)]
mod tests {
    use crate::check::rig::{assert_finds, event};

    #[track_caller]
    fn check(files: &str, expected: &[&str]) {
        assert_finds("endless-auto", files, expected);
    }

    #[test]
    fn a_scene_that_nothing_turns_off() {
        check(&event("auto", "> Welcome."), &[":2 `set my done`"]);
        check(&event("auto", "> Welcome.\nset seen"), &[":2"]);
        check(&event("auto if not seen", "> Welcome.\nset sen"), &[":2"]);
        check(&event("auto", "> Welcome.\nif gold > 5\n  take 1 gold"), &[":2"]);
        check("event one\n  when storm\n    on auto\n      > Thunder.\n      set storm", &[":3"]);
        check(&(event("auto", "set my done\nrepeat\n  wait 1") + "  when my done"), &[":2"]);
    }

    #[test]
    fn every_way_of_ending_one_is_seen() {
        check(&(event("auto", "> Welcome.\nset my done") + "  when my done"), &[]);
        check(&event("auto if not seen", "> Welcome.\nset seen"), &[]);
        check(&event("auto if gold < 5", "find 5 gold"), &[]);
        check(&event("auto if hero.x = 2", "move hero left"), &[]);
        check(&event("auto", "> Welcome.\nvanish"), &[]);
        check(&event("auto", "> Goodbye.\nending"), &[]);
        check(&event("auto", "set x to hero.x"), &[]);
        check(&event("auto", "> Welcome.\nunconverted \"finish()\""), &[]);
        check(
            "event one\n  when storm\n    on auto\n      call calm\n=== scripts/a.yusha\nscript calm\n  > Hush.\n  clear storm",
            &[],
        );
        check(&(event("auto if not late", "wait 1") + "on parallel\n  wait 5\n  set late"), &[]);
    }
}
