//! Fighting battles through the world's own commands.

use std::ops::Range;

use yusha_data::battle::Troop;
use yusha_data::party::Deed;
use yusha_data::{Button, GameData, Id};
use yusha_rules::battle::{BattleCommand, Outcome, Tactic, Terms};
use yusha_rules::{Buttons, Command, Edit, Event, Prompt, World};

use super::tally::{Scorer, Tally};

/// What a troop's scripts may ask for in one round before they count as never ending: answers and
/// button presses, or waits of ten minutes.
const ANSWERS: u32 = 5_000;
const LONG_WAIT: u32 = ANSWERS / 2;

/// The dice of one battle of a run. They depend on nothing else, so threads cannot change them.
pub(super) fn seed_of(run: u64, battle: u64) -> u64 {
    run.wrapping_mul(0x9e37_79b9_7f4a_7c15).wrapping_add(battle)
}

/// Fights the battles numbered `battles`, each with the party as it is in `arena`.
pub(super) fn trials(
    arena: &World,
    troop: Id<Troop>,
    tactic: Tactic,
    seed: u64,
    battles: Range<u64>,
) -> Result<Tally, String> {
    let (mut world, mut events, mut tally) = (arena.clone(), Vec::new(), Tally::default());
    let is_scripted = may_run_scripts(arena.game(), troop);
    for battle in battles {
        let trial = Edit::Trial { troop, terms: Terms::PRACTICE, seed: seed_of(seed, battle) };
        world.apply(&trial.into(), &mut events).map_err(|refusal| refusal.to_string())?;
        fight(&mut world, tactic, &mut events, &mut tally)?;
        // Practice leaves the party as it was, but a script may have changed the story.
        if is_scripted {
            world = arena.clone();
        }
    }
    Ok(tally)
}

fn may_run_scripts(game: &GameData, troop: Id<Troop>) -> bool {
    let mut effects =
        game.actions().filter(|it| it.in_battle).flat_map(|action| &action.closing_effects);
    game.troop_scripts.get(troop.index()).is_some_and(|scripts| !scripts.is_empty())
        || effects.any(|effect| matches!(effect.deed, Deed::Run(_)))
}

/// Plays out the battle that has just begun, whose events so far are in `events`, and counts it.
pub(super) fn fight(
    world: &mut World,
    tactic: Tactic,
    events: &mut Vec<Event>,
    tally: &mut Tally,
) -> Result<Outcome, String> {
    let mut scorer = Scorer::new(tally);
    let (mut asked, mut round, mut has_run_on) = (0, 0, false);
    let outcome = loop {
        events.iter().for_each(|event| scorer.watch(event));
        events.clear();
        if scorer.round != round {
            (asked, round) = (0, scorer.round);
        }
        let prompt = world.prompt();
        asked += if has_run_on && matches!(prompt, Prompt::Busy) { LONG_WAIT } else { 1 };
        let command = match prompt {
            Prompt::Battle(_) => Command::Battle(BattleCommand::Auto(tactic)),
            Prompt::Fault(fault) => return Err(fault.to_string()),
            Prompt::GameOver { .. } => break Outcome::Lost,
            _ if world.battle().is_none() => break scorer.outcome.unwrap_or(Outcome::Stopped),
            _ if asked > ANSWERS => return Err(format!("its script never ends, in round {round}")),
            Prompt::Busy => Command::RunOn,
            // Pressed and let go in turn, for a script that waits for a button.
            Prompt::Buttons if asked % 2 == 0 => Command::Tick(Button::Confirm.into()),
            Prompt::Buttons => Command::Tick(Buttons::NONE),
            _ => {
                let legal = world.options().into_iter().find(|offer| offer.refusal.is_none());
                legal.ok_or("its script asks something that has no answer")?.command
            }
        };
        world.apply(&command, events).map_err(|refusal| refusal.to_string())?;
        has_run_on = matches!(command, Command::RunOn);
    };
    scorer.finish(outcome);
    Ok(outcome)
}
