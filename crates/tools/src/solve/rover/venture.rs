//! Does one thing in the rover's world, and answers whatever comes of it until the hero is free again.

use yusha_data::script::{Expr, Op, Slot};
use yusha_data::{Dir, Pos};
use yusha_rules::battle::{Act, Outcome};
use yusha_rules::survey::{Part, Piece, Premise, Site};
use yusha_rules::town::VisitCommand;
use yusha_rules::{Buttons, Command, Edit, Prompt, World};

use super::pilot::Pilot;
use crate::solve::model::{Kind, Odds, Stage, commands, decisions};
use crate::solve::relevance::{called, leaves, operands};

/// Ticks and answers that one venture may take: in all, and with no op that it has not run already.
const MOST_MOMENTS: u32 = 30_000;
const MOST_DULL_MOMENTS: u32 = 400;
/// Dull moments after which a script must be waiting for another's long wait, or for the timer.
const PATIENCE: u32 = 20;
/// How many of each thing that the story needs are bought in a shop.
const STOCK: u32 = 10;

pub struct Venture<'a> {
    pub world: World,
    pub pilot: Pilot<'a>,
    /// The troop's scripts that have run in the present battle.
    troop_scripts: Vec<usize>,
}

impl<'a> Venture<'a> {
    pub fn new(world: World, pilot: Pilot<'a>) -> Self {
        Self { world, pilot, troop_scripts: Vec::new() }
    }

    fn apply(&mut self, command: impl Into<Command>) -> Option<()> {
        self.world.apply_observed(&command.into(), &mut Vec::new(), &mut self.pilot).ok()
    }

    /// Gives the stage that it ends in, or `None` if it cannot be done or never ends.
    pub fn run(&mut self, kind: &Kind, stand: Option<(Pos, Dir)>) -> Option<Stage> {
        if let Some((pos, facing)) = stand {
            let at = yusha_data::map::Location {
                pos,
                facing: Some(facing),
                ..self.world.scope().location()
            };
            self.apply(Premise::Recall(vec![(Part::Hero, Piece::Place(Some(at)))]))?;
        }
        self.begin(kind)?;
        let (mut dull, mut ops) = (0, 0);
        for _ in 0..MOST_MOMENTS {
            let is_settled = self.world.scope().is_settled();
            let is_busy = std::mem::take(&mut self.pilot.is_busy) || !is_settled;
            let is_new = std::mem::replace(&mut ops, self.pilot.ops.len()) < ops;
            dull = if is_new { 0 } else { dull + u32::from(is_settled) };
            match Stage::of(&self.world) {
                Some(stage) if stage.is_over() => return Some(stage),
                Some(Stage::Rest) if !is_busy || dull > MOST_DULL_MOMENTS => {
                    return Some(Stage::Rest);
                }
                _ if dull > MOST_DULL_MOMENTS => return None,
                None if dull > 0 && dull % PATIENCE == 0 => self.hurry()?,
                Some(Stage::Rest) | None => self.apply(Command::Tick(Buttons::NONE))?,
                Some(stage) => self.answer(stage)?,
            }
        }
        None
    }

    fn begin(&mut self, kind: &Kind) -> Option<()> {
        match *kind {
            Kind::Begin => self.apply(Premise::Arrive)?,
            Kind::Idle => {}
            Kind::Step => self.apply(Command::Step(self.world.field().hero().facing))?,
            Kind::Meet { event, talk } => self.apply(Premise::Meet { event, talk })?,
            Kind::Earn => self.apply(Edit::Gold(self.pilot.game.party.max_gold))?,
            Kind::Encounter(troop) => self.apply(Edit::Battle(troop))?,
            Kind::Fork(site, ..) => self.pilot.forced = Some(site),
            Kind::Use(act, town) => {
                self.apply(match (commands::usage(&self.world, act), act) {
                    (Some(command), _) => Command::Party(command),
                    (None, Act::Skill(skill)) if self.pilot.relevance.may_learn(skill) => {
                        Premise::Cast(skill, town).into()
                    }
                    (None, _) => return None,
                })?;
                commands::destination(&self.world, town).map_or(Some(()), |it| self.apply(it))?;
            }
            _ => self.apply(commands::plain(&self.world, kind)?)?,
        }
        self.pilot.is_busy = true;
        self.pilot.wake();
        Some(())
    }

    /// Ends a long wait of a parallel script's, or else runs the timer out.
    fn hurry(&mut self) -> Option<()> {
        let sleeper = self.world.strands().find(|it| it.is_asleep()).and_then(|it| it.parallel);
        self.pilot.wake();
        self.apply(sleeper.map_or(Premise::Timer(0), Premise::Elapse))
            .or_else(|| self.apply(Command::Tick(Buttons::NONE)))
    }

    fn answer(&mut self, stage: Stage) -> Option<()> {
        let mut kinds = decisions(&self.world, self.pilot.relevance, stage.clone());
        let site = self.world.prompt_site();
        match stage {
            Stage::Visit(_) => return self.visit(&kinds),
            Stage::Battle { .. } => return self.fight(kinds, site),
            Stage::Number(..) => {
                kinds.extend(site.into_iter().flat_map(|it| self.likely_numbers(it)))
            }
            _ => {}
        }
        let answers = kinds.iter().filter_map(|kind| commands::plain(&self.world, kind));
        let mut answers: Vec<Command> = answers.filter(|it| self.world.check(it).is_ok()).collect();
        let way =
            site.filter(|_| answers.len() > 1).map_or(0, |it| self.pilot.pick(it, answers.len()));
        self.begin(&Kind::Answer((!answers.is_empty()).then(|| answers.swap_remove(way))?))
    }

    /// The numbers that the asking script goes on to read, as one of them is likely the answer.
    fn likely_numbers(&self, site: Site) -> Vec<Kind> {
        let (game, scope) = (self.pilot.game, self.world.scope());
        let ops = called(game, site.script).flat_map(|script| &game.scripts[script].ops);
        let read =
            ops.filter(|op| matches!(op, Op::JumpUnless(..))).flat_map(operands).flat_map(leaves);
        let numbers: std::collections::BTreeSet<i32> = read
            .filter(|it| matches!(it, Expr::Read(Slot::Number(_))))
            .map(|it| scope.number(it))
            .collect();
        numbers.into_iter().map(|number| Kind::Answer(Command::EnterNumber(number))).collect()
    }

    /// Buys what the story needs, or stays the night, and leaves.
    fn visit(&mut self, kinds: &[Kind]) -> Option<()> {
        for kind in kinds {
            match *kind {
                Kind::Visit(VisitCommand::Buy { item, .. })
                    if self.pilot.relevance.tracks(Part::Item(item)) =>
                {
                    (self.world.party().count(item)..STOCK).try_for_each(|_| self.begin(kind));
                }
                Kind::Visit(VisitCommand::Stay | VisitCommand::TakeAlong(_)) => {
                    _ = self.begin(kind)
                }
                _ => {}
            }
        }
        let is_there = matches!(self.world.prompt(), Prompt::Visit(_));
        if is_there { self.begin(&Kind::Visit(VisitCommand::Exit)) } else { Some(()) }
    }

    /// Runs each of the troop's scripts that could be due, and then decides the battle.
    fn fight(&mut self, kinds: Vec<Kind>, site: Option<Site>) -> Option<()> {
        let (game, troop) = (self.pilot.game, self.world.battle()?.troop());
        for kind in &kinds {
            let &Kind::TroopScript(nth) = kind else { continue };
            let one = &game.troop_scripts[troop.index()][nth];
            let is_barred = one
                .condition
                .as_ref()
                .is_some_and(|it| self.pilot.rules_out(self.world.scope(), it));
            if !is_barred && !self.troop_scripts.contains(&nth) {
                self.troop_scripts.push(nth);
                return self.apply(Premise::TroopScript(one.script));
            }
        }
        self.troop_scripts.clear();
        let mut outcomes = vec![Outcome::Won];
        if site.is_some_and(|site| self.pilot.relevance.slice(site.script).reads_result) {
            outcomes.extend(kinds.iter().filter_map(|kind| match *kind {
                Kind::Outcome(outcome, _) if outcome != Outcome::Won => Some(outcome),
                _ => None,
            }));
        }
        let outcome = outcomes[site.map_or(0, |site| self.pilot.pick(site, outcomes.len()))];
        let ending = commands::ending_battle(&self.world, outcome, u32::MAX);
        ending.into_iter().try_for_each(|command| self.begin(&Kind::Answer(command)))
    }

    /// What can be done only because of the scripts that are running now.
    pub fn chances(&self) -> Vec<(Site, Kind)> {
        let sleepers = self.world.strands().filter(|strand| strand.is_asleep());
        let waits = sleepers.filter_map(|it| Some((it.last()?, Kind::Elapse(it.parallel?))));
        let timer = self.world.scope().timer().and_then(|(_, then)| then);
        let timer = timer.map(|script| (Site { script, op: 0 }, Kind::Timer(0)));
        let polled =
            self.pilot.polled.iter().map(|&site| (site, Kind::Fork(site, 1, Odds::Buttons)));
        let acts = |(site, _): &(Site, Kind)| self.pilot.relevance.slice(site.script).acts;
        waits.chain(timer).chain(polled).filter(acts).collect()
    }
}
