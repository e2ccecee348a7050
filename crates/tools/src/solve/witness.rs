//! Plays a way that the model has found, with nothing skipped, to be sure of it and to record it.

use yusha_rules::battle::Outcome;
use yusha_rules::minigame::{Tally, Verdict};
use yusha_rules::party::PartyCommand;
use yusha_rules::survey::{LONG_WAIT, Part, Premise};
use yusha_rules::town::VisitCommand;
use yusha_rules::{Buttons, Command, Edit, Prompt, Question, Recording, World};

use super::flood::Step;
use super::model::{Kind, Model, Rule, Stage, commands};
use super::performer::Performer;

/// Ticks and commands that may pass between two decisions.
const PATIENCE: u32 = 100_000;
/// Ticks for which a script that never lets go is shown.
const HELD_TICKS: u32 = 20 * LONG_WAIT;

/// A recording of the way, if playing it does end in the state that the model says.
pub fn replay(model: &mut Model, steps: &[Step]) -> Option<Recording> {
    let mut witness =
        Witness { performer: Performer::of_witness(&model.game), model, heading: None };
    let is_fork =
        |model: &Model, step: &Step| matches!(model.rules[step.rule].action.kind, Kind::Fork(..));
    for run in steps.chunk_by(|_, next| is_fork(witness.model, next)).collect::<Vec<_>>() {
        witness.perform(run)?;
    }
    let (last, Witness { performer, model, .. }) = (steps.last()?, witness);
    let (world, to) = (&performer.world, model.rules[last.rule].to?);
    let is_there = match model.stage(to).clone() {
        Stage::Rest => model.is_at(world, to) && Stage::of(world) == Some(Stage::Rest),
        stage @ Stage::Fault(_) => Stage::of(world) == Some(stage),
        _ => world.strands().any(|strand| strand.parallel.is_none()),
    };
    let values = model.variables.read_all(&model.relevance, world.scope());
    let expected = last.values.iter().copied().chain(std::iter::repeat(0));
    let agrees = values.into_iter().zip(expected).all(|(found, expected)| found == expected);
    (is_there && agrees).then(|| performer.recording())
}

struct Witness<'a> {
    performer: Performer,
    model: &'a mut Model,
    /// The situation that the action in hand leads to.
    heading: Option<usize>,
}

impl Witness<'_> {
    fn world(&self) -> &World {
        &self.performer.world
    }

    fn give(&mut self, command: impl Into<Command>) -> Option<()> {
        self.performer.steer(command, &self.model.relevance)
    }

    /// Does an action, with the forks that follow from it.
    fn perform(&mut self, run: &[Step]) -> Option<()> {
        let Rule { from, action, .. } = &self.model.rules[run[0].rule];
        let (from, action) = (*from, action.clone());
        if let Some((pos, _)) = action.stand.filter(|_| action.kind != Kind::Idle) {
            self.heading = None;
            for dir in self.performer.path(self.model, from, pos)?.into_iter().rev() {
                self.give(Command::Step(dir))?;
                self.run_on()?;
            }
        }
        let forks = run.iter().filter_map(|step| match self.model.rules[step.rule].action.kind {
            Kind::Fork(site, value, _) => Some((site, value)),
            _ => None,
        });
        self.performer.forks = forks.collect();
        self.heading = self.model.rules[run[run.len() - 1].rule].to;
        if let Some((_, dir)) =
            action.stand.filter(|_| !matches!(action.kind, Kind::Step | Kind::Idle))
        {
            self.performer.apply(Command::Face(dir))?;
        }
        self.act(&action.kind, action.stand.map(|it| it.1), &run[0])?;
        self.run_on()
    }

    fn act(&mut self, kind: &Kind, dir: Option<yusha_data::Dir>, step: &Step) -> Option<()> {
        let wanted =
            |part| self.model.variables.find(part).map_or(0, |variable| step.values[variable]);
        match *kind {
            Kind::Begin => self.give(Premise::Arrive),
            Kind::Idle | Kind::Fork(..) => Some(()),
            Kind::TroopScript(nth) => {
                let troop = self.world().battle()?.troop();
                self.give(Premise::TroopScript(
                    self.model.game.troop_scripts[troop.index()][nth].script,
                ))
            }
            Kind::Step => self.give(Command::Step(dir?)),
            Kind::Meet { event, talk } => self.give(Premise::Meet { event, talk }),
            Kind::Earn | Kind::Repeat(_) => self.give(Edit::Gold(wanted(Part::Gold))),
            Kind::Encounter(troop) => self.give(Edit::Battle(troop)),
            Kind::Fall => {
                let region =
                    self.world().layout().terrain.cell(self.world().field().hero().pos).region;
                self.give(Edit::Battle(
                    self.world().map().encounters(region)?.troops.first()?.troop,
                ))?;
                self.give(Edit::Decide(Outcome::Lost))
            }
            Kind::Discard(item) => {
                let count = self
                    .world()
                    .party()
                    .count(item)
                    .saturating_sub(wanted(Part::Item(item)) as u32);
                self.give(Command::Party(PartyCommand::Discard { item, count }))
            }
            Kind::Use(act, town) => {
                self.give(match (commands::usage(self.world(), act), act) {
                    (None, yusha_rules::battle::Act::Skill(skill)) => {
                        Premise::Cast(skill, town).into()
                    }
                    (usage, _) => Command::Party(usage?),
                })?;
                commands::destination(self.world(), town)
                    .map_or(Some(()), |choice| self.give(choice))
            }
            Kind::PickOther => {
                let item = commands::unnamed_item(self.world(), |item| {
                    !self.model.relevance.tracks(Part::Item(item))
                })?;
                self.give(Edit::Give(item, 1))?;
                self.give(Command::PickItem(item))
            }
            Kind::Outcome(outcome, drops) => commands::ending_battle(self.world(), outcome, drops)
                .into_iter()
                .try_for_each(|it| self.give(it)),
            _ => self.give(commands::plain(self.world(), kind)?),
        }
    }

    /// Lets time pass, and answers what is irrelevant, up to the next decision that the model knows.
    fn run_on(&mut self) -> Option<()> {
        let mut calm = 0;
        for ticks in 0..PATIENCE {
            if self.heading.is_some_and(|to| *self.model.stage(to) == Stage::Held)
                && ticks == HELD_TICKS
            {
                return Some(());
            }
            let (world, tick) = (self.world(), Command::Tick(Buttons::NONE));
            let is_relevant =
                world.prompt_site().is_none_or(|site| self.model.relevance.marks(site));
            let has_forks = !self.performer.forks.is_empty();
            // Parallel scripts get the time that the model gave them.
            let is_lively = self.model.is_lively(world.field().map);
            let may_wait = world.check(&tick).is_ok()
                && (!world.scope().is_settled() || is_lively && calm < 2 * LONG_WAIT);
            calm = if world.scope().is_settled() { calm + 1 } else { 0 };
            let command = match world.prompt() {
                Prompt::Ending(_) | Prompt::GameOver { .. } | Prompt::Fault(_) => return Some(()),
                Prompt::Field if has_forks || may_wait => tick,
                Prompt::Field => return Some(()),
                Prompt::Asking(_) if may_wait => tick,
                Prompt::Asking(asking) => match asking.question {
                    Question::Next if !has_forks && self.is_awaited() => return Some(()),
                    Question::Next | Question::Credits(_) | Question::Save | Question::Menu => {
                        Command::Next
                    }
                    Question::Text { is_name: true, .. } => Command::Cancel,
                    _ if is_relevant => return Some(()),
                    _ => {
                        world.options().into_iter().rfind(|offer| offer.refusal.is_none())?.command
                    }
                },
                Prompt::Battle(_) | Prompt::Visit(_) | Prompt::Minigame(_) if is_relevant => {
                    return Some(());
                }
                Prompt::Battle(_) => Edit::Decide(Outcome::Won).into(),
                Prompt::Visit(_) => Command::Visit(VisitCommand::Exit),
                Prompt::Minigame(_) => {
                    Edit::Tally(Tally { verdict: Verdict::Skipped, score: 0 }).into()
                }
                // Blows that nobody ordered must not decide a battle whose result is assumed.
                Prompt::Busy if self.is_battle_open() && is_relevant => return Some(()),
                Prompt::Busy if self.is_battle_open() => Edit::Decide(Outcome::Won).into(),
                Prompt::Busy | Prompt::Buttons if ticks % 2 == 0 || has_forks => tick,
                // Some scripts wait for a press.
                Prompt::Busy | Prompt::Buttons => Command::Tick(commands::nudge(world)),
            };
            calm = if matches!(command, Command::Tick(_)) { calm } else { 0 };
            self.give(command)?;
        }
        None
    }

    fn is_battle_open(&self) -> bool {
        matches!(Stage::of(self.world()), Some(Stage::Battle { .. }))
    }

    /// Whether the message that is up is the one at which the model stops.
    fn is_awaited(&self) -> bool {
        let at = |world: &World| world.prompt_site();
        self.heading.is_some_and(|to| {
            *self.model.stage(to) == Stage::Asking && at(self.model.world(to)) == at(self.world())
        })
    }
}
