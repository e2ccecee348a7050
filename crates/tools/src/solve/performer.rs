//! Does the model's actions in a whole world, with every message and every step, and records it.

use std::collections::VecDeque;
use std::sync::Arc;

use yusha_data::script::Op;
use yusha_data::{Button, Dir, GameData, Pos};
use yusha_rules::survey::{Observer, Scope, Site, Steer};
use yusha_rules::{Buttons, Command, Edit, Event, Fate, Origin, Recording, Roll, World};

use super::model::{Model, Spot};
use super::relevance::Relevance;

/// A world, and all that has been done in it.
pub struct Performer {
    pub world: World,
    /// The world as it began, and what it was built from.
    first: (World, u64, Origin),
    commands: Vec<Command>,
    /// What the last command brought about.
    pub events: Vec<Event>,
    /// The forks that are to come, each with the way that it must go.
    pub forks: VecDeque<(Site, i32)>,
}

impl Performer {
    /// A new game in a still world, in which rolls and results may be assumed.
    pub fn of_witness(game: &Arc<GameData>) -> Self {
        Self::new(World::unstarted(game.clone(), 0), 0, Origin::Witness)
    }

    pub fn new(world: World, seed: u64, origin: Origin) -> Self {
        let (commands, events, forks) = Default::default();
        Self { first: (world.clone(), seed, origin), world, commands, events, forks }
    }

    pub fn checkpoint(&self) -> (World, usize) {
        (self.world.clone(), self.commands.len())
    }

    /// Forgets all that has been done since a checkpoint.
    pub fn go_back(&mut self, (world, commands): &(World, usize)) {
        self.world = world.clone();
        self.commands.truncate(*commands);
    }

    /// Does it all again, and shows the world after each command. Gives the last world.
    pub fn again(&self, mut see: impl FnMut(&Command, &World, &[Event])) -> World {
        let (mut world, mut events) = (self.first.0.clone(), Vec::new());
        for command in &self.commands {
            events.clear();
            world.apply(command, &mut events).expect("the rules are deterministic");
            see(command, &world, &events);
        }
        world
    }

    pub fn recording(&self) -> Recording {
        let (first, seed, origin) = &self.first;
        let mut recording = Recording::new(first.game(), *seed);
        recording.begin(*seed, origin.clone(), first);
        let last = self.again(|command, world, _| recording.note(command, world));
        recording.seal(&last);
        recording
    }

    /// Gives a command, and `None` if it is refused.
    pub fn apply(&mut self, command: impl Into<Command>) -> Option<()> {
        let command = command.into();
        self.events.clear();
        self.world.apply(&command, &mut self.events).ok()?;
        self.commands.push(command);
        Some(())
    }

    /// Gives a command, having assumed the rolls that make the forks go their way. A tick holds
    /// whichever button does that.
    pub fn steer(&mut self, command: impl Into<Command>, relevance: &Relevance) -> Option<()> {
        let command = command.into();
        if self.forks.is_empty() {
            return self.apply(command);
        }
        let presses = Button::WORDS.map(|(_, button)| Command::Tick(button.into()));
        let is_tick = command == Command::Tick(Buttons::NONE);
        let rehearse = |command: Command| {
            let mut rehearsal = Rehearsal {
                relevance,
                forks: self.forks.clone(),
                rolls: Vec::new(),
                is_astray: false,
            };
            self.world.clone().apply_observed(&command, &mut Vec::new(), &mut rehearsal).ok()?;
            (!rehearsal.is_astray).then_some((command, rehearsal))
        };
        let ways = [command].into_iter().chain(presses.into_iter().filter(|_| is_tick));
        let (command, rehearsal) =
            ways.filter_map(rehearse).min_by_key(|(_, it)| it.forks.len())?;
        self.forks = rehearsal.forks;
        rehearsal
            .rolls
            .into_iter()
            .try_for_each(|fate| self.apply(Edit::Assume(Roll::Script, fate)))?;
        self.apply(command)
    }

    /// The shortest way to a cell that keeps to a situation's zone, last step first.
    pub fn path(&self, model: &Model, situation: usize, goal: Pos) -> Option<Vec<Dir>> {
        let (scope, (zones, spot)) = (model.world(situation).scope(), model.zones(situation));
        let start = self.world.field().hero().pos;
        let steps = |from: Pos| {
            let dirs = Dir::STRAIGHT.into_iter().filter(move |_| matches!(spot, Spot::Zone(_)));
            dirs.filter_map(move |dir| {
                Some((zones.plain_step(scope, zones.craft, from, dir)?, dir))
            })
        };
        let cost = |to: Pos| 1 + 8 * u32::from(scope.terrain().cell(to).damage > 0);
        let inside = |&from: &Pos| {
            steps(from)
                .filter(|(to, _)| zones.holds(scope, spot, *to))
                .map(|(to, _)| (to, cost(to)))
        };
        let (cells, _) =
            pathfinding::directed::dijkstra::dijkstra(&start, inside, |&pos| pos == goal)?;
        cells
            .windows(2)
            .rev()
            .map(|pair| steps(pair[0]).find(|&(to, _)| to == pair[1]).map(|it| it.1))
            .collect()
    }
}

/// Tries a command out, to see which rolls it makes and which forks it passes.
struct Rehearsal<'a> {
    relevance: &'a Relevance,
    forks: VecDeque<(Site, i32)>,
    rolls: Vec<Fate>,
    /// Whether a script that holds the hero went another way than it must.
    is_astray: bool,
}

impl Observer for Rehearsal<'_> {
    fn before(&mut self, site: Site, scope: Scope) -> Steer {
        let wanted = self
            .forks
            .front()
            .filter(|fork| fork.0 == site && self.relevance.marks(site))
            .map(|fork| fork.1);
        let (went, steer) = match &scope.game.scripts[site.script].ops[site.op] {
            Op::Roll { low, high, .. } => {
                let (low, high) = (scope.number(low), scope.number(high));
                let value = wanted.unwrap_or(low.min(high));
                self.rolls
                    .extend((low != high).then_some(Fate::Nth(value.abs_diff(low.min(high)))));
                (value, Steer::Roll(value))
            }
            Op::JumpUnless(condition, _) => ((scope.number(condition) != 0).into(), Steer::Run),
            _ => (0, Steer::Run),
        };
        if wanted == Some(went) {
            self.forks.pop_front();
        }
        self.is_astray |= wanted.is_some_and(|wanted| wanted != went) && scope.parallel.is_none();
        steer
    }
}
