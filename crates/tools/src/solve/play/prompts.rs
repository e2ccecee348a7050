//! Answers whatever the world asks, until the player has the hero again.

use yusha_data::Button;
use yusha_rules::battle::{Act, BattleCommand, BattleEvent, Order, Outcome};
use yusha_rules::minigame::{MinigameCommand, Phase, Verdict};
use yusha_rules::town::VisitCommand;
use yusha_rules::{Buttons, Command, Event, Prompt, Question, Roll};

use super::care::Service;
use super::{Break, Doing, Haunt, Player};
use crate::sim::careful;
use crate::solve::model::{Kind, commands};

/// Commands after which a script counts as never letting go.
const PATIENCE: u32 = 200_000;

impl Player<'_, '_> {
    /// Goes on until the hero stands on a cell, under the player's control. A defeat on the way is a
    /// reason to think again.
    pub(super) fn settle(&mut self) -> Doing {
        let (mut aim, mut was_beaten) = (None, false);
        for nth in 1..PATIENCE {
            let (world, tick) = (self.world(), Command::Tick(Buttons::NONE));
            let map = world.field().map;
            let is_deadly = world.battle().is_some_and(|battle| !battle.terms().can_lose);
            let command = match world.prompt() {
                Prompt::Field if world.field().hero().is_moving() || world.is_on_errand() => tick,
                Prompt::Field => return if was_beaten { Err(Break::Rethink) } else { Ok(()) },
                Prompt::Ending(_) => return Err(Break::Ending),
                Prompt::GameOver { .. } | Prompt::Fault(_) => return Err(Break::Reload),
                Prompt::Busy if nth % 2 == 0 => Command::Tick(commands::nudge(world)),
                Prompt::Busy => tick,
                Prompt::Buttons => self.press_something(),
                Prompt::Asking(asking) => match asking.question {
                    Question::Next | Question::Credits(_) | Question::Save | Question::Menu => {
                        Command::Next
                    }
                    _ => self.decide(),
                },
                Prompt::Battle(_) => {
                    let aim = *aim.get_or_insert_with(|| self.aim_of_battle());
                    self.order(aim)
                }
                Prompt::Visit(_) => {
                    self.visit()?;
                    continue;
                }
                Prompt::Minigame(_) => self.play_minigame(),
            };
            self.give(command).map_err(|_| Break::Reload)?;
            let ending = self.performer.events.iter().find_map(|event| match event {
                Event::Battle(BattleEvent::Ended(outcome)) => Some(*outcome),
                _ => None,
            });
            if let Some(outcome) = ending {
                was_beaten |= self.after_battle(outcome, map, is_deadly);
                aim = None;
            }
            if nth % 1024 == 0 && !self.guide.budget.allows(self.guide.model) {
                return Err(Break::OutOfBudget);
            }
        }
        Err(Break::Reload)
    }

    /// Gives whether the battle was a defeat.
    fn after_battle(
        &mut self,
        outcome: Outcome,
        map: yusha_data::Id<yusha_data::map::Map>,
        is_deadly: bool,
    ) -> bool {
        let (world, is_defeat) = (&self.performer.world, outcome == Outcome::Lost && is_deadly);
        if outcome == Outcome::Lost {
            self.wanted_level = world.party().level() + 1;
        }
        if is_defeat {
            self.diary.note_defeat(map);
            self.setbacks += 1;
            // If the last hunting ground is this one, it is too hard for now.
            let is_random = self.world().strands().all(|it| it.parallel.is_some());
            let grounds = self.haunts.iter().filter(|it| it.offers == Service::Battles).count();
            self.haunts.retain(|it| {
                it.offers != Service::Battles || it.map != map || grounds == 1 || !is_random
            });
        } else if outcome == Outcome::Won
            && world
                .map()
                .encounters(world.layout().terrain.cell(world.field().hero().pos).region)
                .is_some()
        {
            let ground =
                Haunt { map, pos: world.field().hero().pos, event: None, offers: Service::Battles };
            self.haunts.retain(|it| it.offers != Service::Battles || it.map != map);
            self.haunts.push(ground);
        }
        is_defeat
    }

    fn is_relevant(&self) -> bool {
        self.world().prompt_site().is_some_and(|site| self.guide.model.relevance.marks(site))
    }

    /// What the model would have the player do at a relevant prompt.
    pub(super) fn advice(&mut self) -> Option<Kind> {
        let state = self.is_relevant().then(|| self.guide.locate(&self.performer.world))??;
        let from_here =
            self.intent.iter().position(|&rule| self.guide.model.rules[rule].from == state.0);
        let rule = match from_here {
            Some(at) => self.intent.drain(..=at).next_back()?,
            None => self.guide.next(&state)?.rule,
        };
        Some(self.guide.model.rules[rule].action.kind.clone())
    }

    /// What can be done at a relevant prompt without losing the way to an ending.
    fn safe_kinds(&mut self) -> Vec<Kind> {
        let state = self.is_relevant().then(|| self.guide.locate(&self.performer.world)).flatten();
        let rules = state
            .filter(|state| self.guide.is_hopeful(state))
            .map(|state| self.guide.safe_rules(&state));
        rules
            .into_iter()
            .flatten()
            .map(|rule| self.guide.model.rules[rule].action.kind.clone())
            .collect()
    }

    fn any_option(&mut self) -> Command {
        let mut options = self.world().options();
        options.retain(|offer| offer.refusal.is_none());
        let nth = self.whim.below(Roll::Script, options.len() as u32) as usize;
        options.into_iter().nth(nth).map_or(Command::Next, |offer| offer.command)
    }

    fn decide(&mut self) -> Command {
        let advised = self.advice().and_then(|kind| commands::plain(self.world(), &kind));
        let mut ways = advised.into_iter().chain([Command::Cancel]);
        ways.find(|command| self.world().check(command).is_ok())
            .unwrap_or_else(|| self.any_option())
    }

    fn press_something(&mut self) -> Command {
        let nth = self.whim.below(Roll::Script, 3 * Button::WORDS.len() as u32) as usize;
        Command::Tick(Button::WORDS.get(nth).map_or(Buttons::NONE, |&(_, button)| button.into()))
    }

    /// It fights to win, unless the story cannot go on from a victory.
    fn aim_of_battle(&mut self) -> Outcome {
        let reads_result = self
            .world()
            .prompt_site()
            .is_some_and(|site| self.guide.model.relevance.slice(site.script).reads_result);
        let safe = if reads_result { self.safe_kinds() } else { Vec::new() };
        let is_safe = |aim: &Outcome| {
            safe.iter().any(|kind| matches!(kind, Kind::Outcome(outcome, _) if outcome == aim))
        };
        [Outcome::Won, Outcome::Fled, Outcome::Lost]
            .into_iter()
            .find(is_safe)
            .unwrap_or(Outcome::Won)
    }

    fn order(&mut self, aim: Outcome) -> Command {
        let world = self.world();
        let wanted = match aim {
            Outcome::Fled => Some(Command::Battle(BattleCommand::Flee)),
            Outcome::Lost => {
                Some(Command::Battle(BattleCommand::Order(Order { act: Act::GUARD, target: None })))
            }
            _ => None,
        };
        let planned = wanted.filter(|it| world.check(it).is_ok()).or_else(|| careful(world));
        // After a reload the dice are as they were, so the same orders would lose again.
        let is_stuck =
            self.setbacks > 1 && world.battle().is_some_and(|battle| battle.round() <= 1);
        planned
            .filter(|_| !is_stuck || self.whim.below(Roll::Script, 2) == 0)
            .unwrap_or_else(|| self.any_option())
    }

    /// It skips where the story allows that, and otherwise tries its luck.
    fn play_minigame(&mut self) -> Command {
        let phase = self.world().minigame().map(|bout| bout.phase);
        let safe = if phase == Some(Phase::Card) { self.safe_kinds() } else { Vec::new() };
        let is_safe = |verdict| {
            safe.iter().any(|kind| matches!(kind, Kind::Tally(tally) if tally.verdict == verdict))
        };
        let wants_skip = match self.advice().filter(|_| phase == Some(Phase::Card)) {
            Some(Kind::Tally(tally)) => {
                tally.verdict == Verdict::Skipped
                    || is_safe(Verdict::Skipped) && self.setbacks % 2 == 1
            }
            _ => true,
        };
        Command::Minigame(match phase {
            Some(Phase::Card) if wants_skip => MinigameCommand::Skip,
            Some(Phase::Card) => MinigameCommand::Start,
            Some(Phase::Over(_)) => MinigameCommand::Leave,
            _ => loop {
                match self.any_option() {
                    Command::Minigame(
                        MinigameCommand::Skip | MinigameCommand::GiveUp | MinigameCommand::Pace(_),
                    ) => {}
                    command => return command,
                }
            },
        })
    }

    /// Does what the story needs at a counter, then its own business, and leaves.
    fn visit(&mut self) -> Doing {
        while let Some(Kind::Visit(command)) =
            self.advice().filter(|it| *it != Kind::Visit(VisitCommand::Exit))
        {
            if self.give(Command::Visit(command)).is_err()
                || !matches!(self.world().prompt(), Prompt::Visit(_))
            {
                break;
            }
        }
        self.do_business()?;
        if matches!(self.world().prompt(), Prompt::Visit(_)) {
            self.give(Command::Visit(VisitCommand::Exit))
        } else {
            Ok(())
        }
    }
}
