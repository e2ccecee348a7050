//! Which commands are allowed, and why the others are not.

use yusha_data::field::Privilege;
use yusha_data::{Button, MenuEntry};

use crate::party::PartyCommand;
use crate::town::Visit;
use crate::{Asking, Buttons, Command, Offer, Prompt, Question, Refusal, World};

impl World {
    /// Whether [`World::apply`] would take a command.
    #[inline]
    pub fn check(&self, command: &Command) -> Result<(), Refusal> {
        let (game, state) = (&*self.game, &self.state);
        let only_if = |fits: bool| if fits { Ok(()) } else { Err(Refusal::NotNow) };
        match (command, self.prompt()) {
            (Command::Edit(edit), _) => {
                only_if(self.trail.as_ref().is_none_or(|trail| trail.takes_edits))
                    .and_then(|()| state.check_edit(game, edit))
            }
            (Command::CountSave, _) => Ok(()),
            (
                Command::Tick(_) | Command::RunOn | Command::Wait,
                Prompt::Field | Prompt::Busy | Prompt::Buttons,
            ) => Ok(()),
            (Command::Tick(_), Prompt::Minigame(bout)) => only_if(bout.takes_ticks()),
            (Command::Minigame(command), _) => {
                state.minigame().ok_or(Refusal::NotNow)?.check(game, command)
            }
            // People move on under a message, but not under a menu or in a battle.
            (Command::Tick(_), Prompt::Asking(asking)) => only_if(
                state.is_on_field() && !matches!(asking.question, Question::Save | Question::Menu),
            ),
            (Command::Step(dir) | Command::Face(dir), Prompt::Field) => {
                only_if(state.is_at_rest() && game.field.allows(*dir))
            }
            (Command::Search, Prompt::Field) => only_if(state.is_at_rest()),
            (Command::WalkTo(goal), Prompt::Field) => {
                state.errand_to(game, *goal).map(drop).ok_or(Refusal::NoWay)
            }
            (Command::Run(script), _) => {
                only_if(self.menu().any(|entry| matches!(entry, MenuEntry::Script { script: listed, .. } if listed == script)))?;
                self.check_menu()
            }
            // What has just been bought can be put on at the counter.
            (
                Command::Party(command @ PartyCommand::Equip { .. }),
                Prompt::Visit(Visit::Shop(_)),
            ) => state.check_party(game, command),
            (Command::Party(command), _) => {
                self.check_menu().and_then(|()| state.check_party(game, command))
            }
            (_, Prompt::Asking(asking)) => state.check_answer(game, &asking.question, command),
            (Command::Visit(command), Prompt::Visit(visit)) => {
                state.check_visit(game, visit, command)
            }
            (Command::Battle(command), Prompt::Battle(battle)) => {
                state.check_battle(game, battle, command)
            }
            (Command::Retry, Prompt::GameOver { can_retry }) => only_if(can_retry),
            _ => Err(Refusal::NotNow),
        }
    }

    /// Whether what the menu offers can be done now.
    fn check_menu(&self) -> Result<(), Refusal> {
        match self.prompt() {
            Prompt::Asking(Asking { question: Question::Menu, .. }) => Ok(()),
            Prompt::Field if self.state.is_in_arena() => Ok(()),
            Prompt::Field if self.state.is_at_rest() => {
                self.allows(Privilege::Menu).then_some(()).ok_or(Refusal::NotHere)
            }
            _ => Err(Refusal::NotNow),
        }
    }

    /// The commands that fit the prompt, each with the reason if it would be refused. Where any
    /// number or text would do, one stands for all. Only an ended game has no legal one.
    pub fn options(&self) -> Vec<Offer> {
        let (game, state) = (&*self.game, &self.state);
        let (mut offers, mut commands) = (Vec::new(), Vec::new());
        match self.prompt() {
            Prompt::Field => {
                // One search of the map answers for every goal.
                let offer = |(goal, in_reach): (_, bool)| Offer {
                    command: Command::WalkTo(goal),
                    refusal: (!in_reach).then_some(Refusal::NoWay),
                };
                offers.extend(state.goals(game).into_iter().map(offer));
                commands.extend(game.field.directions().map(Command::Step));
                commands.extend([Command::Search, Command::Wait]);
                commands.extend(self.menu_commands());
            }
            Prompt::Busy => commands.push(Command::RunOn),
            Prompt::Buttons => {
                commands.extend(Button::WORDS.map(|(_, button)| Command::Tick(button.into())));
                commands.extend([Command::Tick(Buttons::NONE), Command::Wait]);
            }
            Prompt::Asking(Asking { question, .. }) => {
                match question {
                    Question::Next | Question::Credits(_) | Question::Save => {}
                    Question::Menu => commands.extend(self.menu_commands()),
                    Question::Choice(choice) => {
                        commands.extend((0..choice.answers.len()).map(Command::Choose))
                    }
                    Question::Item { .. } => {
                        let picks = game.items.ids().map(Command::PickItem);
                        commands.extend(picks.filter(|pick| self.check(pick).is_ok()))
                    }
                    Question::Number { value, .. } => commands.push(Command::EnterNumber(*value)),
                    Question::Text { value, .. } => {
                        commands.push(Command::EnterText((**value).into()))
                    }
                }
                commands.push(if self.check(&Command::Next).is_ok() {
                    Command::Next
                } else {
                    Command::Cancel
                });
            }
            Prompt::Battle(battle) => commands
                .extend(state.battle_commands(game, battle).into_iter().map(Command::Battle)),
            Prompt::Visit(visit) => {
                commands.extend(state.visit_commands(game, visit).into_iter().map(Command::Visit));
                if let Visit::Shop(_) = visit {
                    let fitting = state.party_commands(game).into_iter();
                    let fitting =
                        fitting.filter(|command| matches!(command, PartyCommand::Equip { .. }));
                    commands.extend(fitting.map(Command::Party));
                }
            }
            Prompt::Minigame(bout) => {
                if bout.takes_ticks() {
                    commands.extend(Button::WORDS.map(|(_, button)| Command::Tick(button.into())));
                    commands.push(Command::Tick(Buttons::NONE));
                }
                commands.extend(bout.commands(game).into_iter().map(Command::Minigame));
            }
            Prompt::GameOver { can_retry } => commands.extend(can_retry.then_some(Command::Retry)),
            Prompt::Ending(_) | Prompt::Fault(_) => {}
        }
        offers.extend(
            commands
                .into_iter()
                .map(|command| Offer { refusal: self.check(&command).err(), command }),
        );
        offers
    }

    fn menu_commands(&self) -> impl Iterator<Item = Command> {
        let scripts = self.menu().filter_map(|entry| {
            if let MenuEntry::Script { script, .. } = entry {
                Some(Command::Run(*script))
            } else {
                None
            }
        });
        self.state.party_commands(&self.game).into_iter().map(Command::Party).chain(scripts)
    }
}
