//! The commands that actions come to, in whichever world they are done.

use yusha_data::map::Map;
use yusha_data::party::Item;
use yusha_data::script::{Ask, Op};
use yusha_data::{Button, Id};
use yusha_rules::battle::{Act, Outcome};
use yusha_rules::party::PartyCommand;
use yusha_rules::survey::{Premise, Site};
use yusha_rules::{Buttons, Command, Edit, Fate, Prompt, Question, Roll, Speech, World};

use super::actions::{Kind, uncertain_drops};

/// The one command that an action is, if it is one and fits the world.
pub fn plain(world: &World, kind: &Kind) -> Option<Command> {
    let (game, party) = (&**world.game(), world.party());
    Some(match *kind {
        Kind::Search => Command::Search,
        Kind::Menu(script) => Command::Run(script),
        Kind::Timer(ticks) => Premise::Timer(ticks).into(),
        Kind::Elapse(event) => Premise::Elapse(event).into(),
        Kind::Tally(tally) => Edit::Tally(tally).into(),
        Kind::Answer(ref command) => command.clone(),
        Kind::Visit(ref command) => Command::Visit(command.clone()),
        Kind::Choose(index) => {
            Command::Choose(answers(world)?.iter().position(|it| it.index == index)?)
        }
        Kind::Equip(nth, item) => {
            let member = *party
                .order()
                .iter()
                .collect::<std::collections::BTreeSet<_>>()
                .into_iter()
                .nth(nth)?;
            let slot = game.items[item].gear.as_ref()?.slot;
            Command::Party(PartyCommand::Equip { member, slot, item: Some(item) })
        }
        Kind::Unequip(item) => party.marching().find_map(|(member, hero)| {
            let slot = game.slots.ids().find(|&slot| hero.body().gear(slot) == Some(item))?;
            Some(Command::Party(PartyCommand::Equip { member, slot, item: None }))
        })?,
        _ => return None,
    })
}

fn answers(world: &World) -> Option<&[yusha_rules::Answer]> {
    match world.prompt() {
        Prompt::Asking(yusha_rules::Asking { question: Question::Choice(choice), .. }) => {
            Some(&choice.answers)
        }
        _ => None,
    }
}

/// A way to use an item or a skill that would be taken.
pub fn usage(world: &World, act: Act) -> Option<PartyCommand> {
    let members = || world.party().order().iter().copied();
    let targets = || [None].into_iter().chain(members().map(Some));
    let ways = members().flat_map(|user| {
        targets().map(move |target| match act {
            Act::Item(item) => PartyCommand::UseItem { item, target },
            Act::Skill(skill) => PartyCommand::UseSkill { user, skill, target },
        })
    });
    ways.into_iter().find(|way| world.check(&Command::Party(*way)).is_ok())
}

/// The answer that names a town, if the world is asking where to return to.
pub fn destination(world: &World, town: Option<Id<Map>>) -> Option<Command> {
    let Prompt::Asking(asking) = world.prompt() else { return None };
    asking.message.as_ref().filter(|message| message.speech == Speech::WhereTo)?;
    let nth =
        answers(world)?.iter().position(|it| world.story().towns.get(it.index).copied() == town);
    Some(nth.map_or(Command::Cancel, Command::Choose))
}

/// What ends a battle unfought, with a bit of `drops` for each uncertain drop. The decision is last.
pub fn ending_battle(world: &World, outcome: Outcome, drops: u32) -> Vec<Command> {
    let troop = world.battle().map(|battle| battle.troop()).filter(|_| outcome == Outcome::Won);
    let rolls =
        troop.into_iter().flat_map(|troop| uncertain_drops(world.game(), troop)).enumerate();
    let fate = |nth| {
        if drops.checked_shr(nth as u32).unwrap_or(0) & 1 == 1 { Fate::Yes } else { Fate::No }
    };
    let assumed = rolls.map(|(nth, _)| Edit::Assume(Roll::Drop, fate(nth)));
    assumed.chain([Edit::Decide(outcome)]).map(Command::from).collect()
}

/// Confirm, if a script is waiting for a press, and otherwise no button.
pub fn nudge(world: &World) -> Buttons {
    let mut waits =
        world.strands().filter_map(|strand| strand.last().filter(|_| strand.parallel.is_none()));
    let is_press =
        |site: Site| matches!(world.game().scripts[site.script].ops[site.op], Op::WaitForButton);
    if waits.any(is_press) { Button::Confirm.into() } else { Buttons::NONE }
}

/// An item that the script which is asking for one does not name.
pub fn unnamed_item(world: &World, will_do: impl Fn(Id<Item>) -> bool) -> Option<Id<Item>> {
    let (game, site) = (world.game(), world.prompt_site()?);
    let Op::Ask(ask) = &game.scripts[site.script].ops[site.op] else { return None };
    let Ask::Item { cases, .. } = &**ask else { return None };
    let mut listed = game.items.ids().filter(|&item| !game.items[item].hidden);
    listed.find(|&item| will_do(item) && cases.iter().all(|case| case.0 != item))
}
