//! A search with no reductions, to hold the solver to: single steps, every op, every roll, and every
//! variable in the state.

use std::collections::HashMap;
use std::sync::Arc;

use yusha_data::script::Op;
use yusha_data::{Dir, GameData};
use yusha_rules::battle::Outcome;
use yusha_rules::party::PartyCommand;
use yusha_rules::survey::{Observer, Part, Premise, Scope, Site, Steer};
use yusha_rules::{Buttons, Command, Edit, Prompt, Question, World};
use yusha_tools::solve::Verdict;

/// Ticks with no change after which parallel scripts count as having done all that they will.
const QUIET_TICKS: u32 = 9;

/// Gives each roll the next of some offsets, and notes the first roll that has none.
struct Dice<'a> {
    offsets: &'a [i32],
    faces: Option<i32>,
}

impl Observer for Dice<'_> {
    fn before(&mut self, site: Site, scope: Scope) -> Steer {
        let Op::Roll { low, high, .. } = &scope.game.scripts[site.script].ops[site.op] else {
            return Steer::Run;
        };
        let (low, high) = (scope.number(low), scope.number(high));
        let Some((offset, rest)) = self.offsets.split_first() else {
            self.faces.get_or_insert(high - low + 1);
            return Steer::Roll(low);
        };
        self.offsets = rest;
        Steer::Roll(low + offset)
    }
}

/// Everything in the story, and where everyone is.
fn story(world: &World) -> Vec<i32> {
    let (game, story) = (world.game(), world.story());
    let mut key =
        vec![world.field().map.index() as i32, story.party.gold(), story.riding.is_some().into()];
    key.extend(game.variables.flags.ids().map(|flag| i32::from(story.flag(flag))));
    key.extend(game.variables.numbers.ids().map(|number| story.number(number)));
    key.extend(game.items.ids().map(|item| story.party.count(item) as i32));
    let walkers = world.field().walkers();
    key.extend(
        [&walkers[0]]
            .into_iter()
            .chain(&walkers[8..])
            .flat_map(|it| [it.pos.x, it.pos.y, it.present.into()]),
    );
    key
}

fn key(world: &World) -> (Vec<i32>, String) {
    let (game, scope) = (world.game(), world.scope());
    let moorings: Vec<_> = game.vehicles.ids().map(|it| scope.piece(Part::Mooring(it))).collect();
    let vanished = game
        .events
        .ids()
        .filter(|&it| scope.piece(Part::Vanished(it)) == yusha_rules::survey::Piece::Number(1));
    let strands: Vec<_> =
        world.strands().filter(|it| it.parallel.is_none() || it.is_asleep()).collect();
    let facing = (!matches!(world.prompt(), Prompt::Field)).then_some(world.field().hero().facing);
    let open: Vec<bool> = (0..2).map(|nth| world.check(&Command::Choose(nth)).is_ok()).collect();
    let prompt = std::mem::discriminant(&world.prompt());
    (
        story(world),
        format!(
            "{:?}",
            (moorings, vanished.collect::<Vec<_>>(), strands, scope.timer(), facing, open, prompt)
        ),
    )
}

/// Gives commands and runs on to the next decision. `None` if one is refused.
fn run(world: &World, commands: &[Command], dice: &mut Dice) -> Option<World> {
    let (mut world, events) = (world.clone(), &mut Vec::new());
    commands.iter().try_for_each(|command| world.apply_observed(command, events, dice).ok())?;
    let (mut quiet, mut before) = (0, Vec::new());
    loop {
        let (tick, is_lively) =
            (Command::Tick(Buttons::NONE), world.strands().any(|it| it.parallel.is_some()));
        let now = story(&world);
        quiet = if now == before && world.scope().is_settled() { quiet + 1 } else { 0 };
        before = now;
        let is_quiet = world.scope().is_settled() && (!is_lively || quiet >= QUIET_TICKS);
        let command = match world.prompt() {
            Prompt::Busy if world.battle().is_none() => tick,
            Prompt::Field | Prompt::Asking(_) if !is_quiet => tick,
            Prompt::Asking(it)
                if matches!(it.question, Question::Next) && world.scope().timer().is_none() =>
            {
                quiet = 0;
                Command::Next
            }
            _ => return Some(world),
        };
        world.apply_observed(&command, events, dice).unwrap();
    }
}

fn moves(world: &World) -> Vec<Vec<Command>> {
    let game = world.game();
    let mut moves: Vec<Vec<Command>> = match world.prompt() {
        Prompt::Field => {
            let steps = Dir::WORDS.map(|(_, dir)| vec![Command::Step(dir)]);
            let searches = Dir::STRAIGHT.map(|dir| vec![Command::Face(dir), Command::Search]);
            let discards = game
                .items
                .ids()
                .map(|item| vec![Command::Party(PartyCommand::Discard { item, count: 1 })]);
            steps.into_iter().chain(searches).chain(discards).collect()
        }
        _ if world.battle().is_some() => [Outcome::Won, Outcome::Lost, Outcome::Fled]
            .map(|it| vec![Edit::Decide(it).into()])
            .into(),
        _ => world.options().into_iter().map(|offer| vec![offer.command]).collect(),
    };
    if matches!(world.prompt(), Prompt::Field | Prompt::Asking(_)) {
        moves.push(vec![Premise::Timer(0).into()]);
        moves.extend(
            world
                .strands()
                .filter(|it| it.is_asleep())
                .flat_map(|it| it.parallel)
                .map(|it| vec![Premise::Elapse(it).into()]),
        );
    }
    moves.retain(|commands| world.check(&commands[0]).is_ok());
    moves
}

/// Every world that some commands can lead to.
fn outcomes(world: &World, commands: &[Command]) -> Vec<World> {
    let (mut worlds, mut untried) = (Vec::new(), vec![Vec::new()]);
    while let Some(offsets) = untried.pop() {
        let mut dice = Dice { offsets: &offsets, faces: None };
        let after = run(world, commands, &mut dice);
        match dice.faces {
            Some(faces) => {
                untried.extend((0..faces).map(|offset| [&offsets[..], &[offset]].concat()))
            }
            None => worlds.extend(after),
        }
    }
    worlds
}

/// The states from which one of `goals` can be reached.
fn leading_to(sources: &[Vec<usize>], goals: impl Iterator<Item = usize>) -> Vec<bool> {
    let (mut found, mut due) = (vec![false; sources.len()], goals.collect::<Vec<_>>());
    while let Some(state) = due.pop() {
        if !std::mem::replace(&mut found[state], true) {
            due.extend(&sources[state]);
        }
    }
    found
}

pub struct Truth {
    pub verdict: Verdict,
    stuck: HashMap<(Vec<i32>, String), bool>,
}

impl Truth {
    /// Whether a world's state can be reached, and no ending can be from there.
    pub fn is_stuck(&self, world: &World) -> bool {
        outcomes(world, &[]).iter().all(|settled| self.stuck.get(&key(settled)) == Some(&true))
    }
}

pub fn search(game: &Arc<GameData>) -> Truth {
    let mut worlds = vec![World::unstarted(game.clone(), 0)];
    let (mut known, mut sources, mut at) = (HashMap::new(), vec![Vec::new()], 0);
    while at < worlds.len() {
        let world = worlds[at].clone();
        for commands in if at == 0 { vec![vec![Premise::Arrive.into()]] } else { moves(&world) } {
            for after in outcomes(&world, &commands) {
                let state = *known.entry(key(&after)).or_insert_with(|| {
                    worlds.push(after);
                    sources.push(Vec::new());
                    worlds.len() - 1
                });
                sources[state].push(at);
            }
        }
        at += 1;
    }
    let those = |is_wanted: fn(Prompt) -> bool| {
        let worlds = &worlds;
        (1..worlds.len()).filter(move |&state| is_wanted(worlds[state].prompt()))
    };
    let winning = leading_to(&sources, those(|it| matches!(it, Prompt::Ending(_))));
    let released = leading_to(
        &sources,
        those(|it| matches!(it, Prompt::Ending(_) | Prompt::GameOver { .. } | Prompt::Field)),
    );
    let is_stuck = |state: usize| {
        !(if matches!(worlds[state].prompt(), Prompt::Field) { &winning } else { &released })[state]
    };
    let verdict = match winning[0] {
        false => Verdict::Impossible,
        true if (1..worlds.len()).any(is_stuck) => Verdict::DeadEnds,
        true => Verdict::Safe,
    };
    Truth { verdict, stuck: known.into_iter().map(|(key, state)| (key, is_stuck(state))).collect() }
}
