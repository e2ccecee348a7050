//! Gets the hero about: along the guide's rules, to whatever is worth a look, and up and down in
//! search of battles.

use yusha_data::script::{FieldOp, Op, SceneOp};
use yusha_data::{Button, Dir, Id, Pos};
use yusha_rules::survey::LONG_WAIT;
use yusha_rules::{Buttons, Command, Goal, Meeting, Roll};

use super::care::Service;
use super::guide::State;
use super::{Break, Doing, Haunt, Player};
use crate::solve::model::{Kind, Model, Stage, commands};
use crate::solve::relevance::called;

/// Steps after which a place counts as having no battles.
const MOST_PACES: u32 = 400;

impl Player<'_, '_> {
    fn act(&mut self, command: Command) -> Doing {
        self.give(command)?;
        self.settle()
    }

    /// One step, at a run if time is short.
    fn step(&mut self, dir: Dir) -> Doing {
        let world = self.world();
        let hurries =
            world.scope().timer().is_some() && world.map().settings.first_person.is_none();
        self.act(match hurries && Dir::STRAIGHT.contains(&dir) {
            true => Command::Tick(Buttons::from_iter([Button::toward(dir), Button::Dash])),
            false => Command::Step(dir),
        })
    }

    /// Walks to a cell of the zone that the hero is in.
    fn walk(&mut self, situation: usize, goal: Pos) -> Doing {
        let mut path =
            self.performer.path(self.guide.model, situation, goal).ok_or(Break::Rethink)?;
        let (map, battles) = (self.world().field().map, self.diary.battles);
        while let Some(dir) = path.pop() {
            let from = self.world().field().hero().pos;
            let expected = self.world().layout().terrain.wrap(from.step(dir));
            self.step(dir)?;
            if self.world().field().hero().pos == from {
                // Someone has wandered into the way. The engine knows how to wait and go round.
                let beyond =
                    path.iter().rev().take(3).fold(from.step(dir), |pos, &dir| pos.step(dir));
                let beyond = self.world().layout().terrain.wrap(beyond).ok_or(Break::Rethink)?;
                self.act(Command::WalkTo(Goal::Cell(beyond)))
                    .or_else(|_| self.act(Command::Wait))?;
            }
            let field = self.world().field();
            if field.map != map
                || Some(field.hero().pos) != expected
                || self.diary.battles != battles
            {
                return Err(Break::Rethink);
            }
        }
        Ok(())
    }

    /// Does what a rule of the hero's situation says.
    pub(super) fn perform(&mut self, rule: usize) -> Doing {
        let one = &self.guide.model.rules[rule];
        let (from, action) = (one.from, one.action.clone());
        match (&action.kind, action.stand) {
            (&Kind::Meet { event, .. }, _) => return self.act(Command::WalkTo(Goal::Event(event))),
            (Kind::Earn | Kind::Encounter(_), _) => return self.hunt(from).map(drop),
            (Kind::Idle, _) | (_, None) => {}
            (_, Some((pos, dir))) => {
                self.walk(from, pos)?;
                if action.kind != Kind::Step && self.world().field().hero().facing != dir {
                    self.give(Command::Face(dir))?;
                }
            }
        }
        match action.kind {
            Kind::Step => {
                let (before, dir) =
                    (self.world().scope().location(), action.stand.ok_or(Break::Rethink)?.1);
                self.step(dir)?;
                let now = self.world().scope().location();
                if (now.map, now.pos) == (before.map, before.pos) {
                    self.dawdle(16)
                } else {
                    Ok(())
                }
            }
            Kind::Repeat(round) => {
                self.intent = round.iter().copied().collect();
                Ok(())
            }
            Kind::Idle | Kind::Timer(_) | Kind::Elapse(_) | Kind::Patrol(..) => {
                self.dawdle(LONG_WAIT)
            }
            Kind::Fork(..) => {
                let nth = self.whim.below(Roll::Script, Button::WORDS.len() as u32) as usize;
                self.give(Command::Tick(Buttons::NONE))?;
                self.act(Command::Tick(Button::WORDS[nth].1.into()))
            }
            Kind::Use(act, town) => {
                self.give(Command::Party(
                    commands::usage(self.world(), act).ok_or(Break::Reload)?,
                ))?;
                commands::destination(self.world(), town)
                    .map_or(Ok(()), |choice| self.give(choice))?;
                self.settle()
            }
            Kind::Discard(item) => self
                .act(Command::Party(yusha_rules::party::PartyCommand::Discard { item, count: 1 })),
            ref kind => self.act(commands::plain(self.world(), kind).ok_or(Break::Reload)?),
        }?;
        // Parallel scripts must have their turn before the hero goes on.
        if self.guide.model.is_lively(self.world().field().map) { self.dawdle(2) } else { Ok(()) }
    }

    fn dawdle(&mut self, ticks: u32) -> Doing {
        (0..ticks).try_for_each(|_| self.act(Command::Tick(Buttons::NONE)))
    }

    /// After a reload, lets a little time pass, so that things do not go just as before.
    pub(super) fn fidget(&mut self) {
        let ticks = self.whim.below(Roll::Script, LONG_WAIT);
        // Whatever comes of it is met on the next turn.
        let _ = self.dawdle(ticks);
    }

    /// Walks up and down in the hero's zone until there has been a battle. Gives whether there was one.
    fn hunt(&mut self, situation: usize) -> Doing<bool> {
        let model = &*self.guide.model;
        let (hero, battles) = (self.world().field().hero().pos, self.diary.battles);
        let distance = |pos: &Pos| pos.steps_to(hero);
        let Some(ground) = hunting_grounds(model, situation).min_by_key(distance) else {
            return Ok(false);
        };
        let (scope, (zones, spot)) = (model.world(situation).scope(), model.zones(situation));
        let beside = Dir::STRAIGHT
            .into_iter()
            .filter_map(|dir| zones.plain_step(scope, zones.craft, ground, dir));
        let Some(beside) = beside
            .filter(|&to| zones.holds(scope, spot, to))
            .min_by_key(|&to| scope.terrain().cell(to).damage)
        else {
            return Ok(false);
        };
        for goal in [ground, beside].into_iter().cycle().take(MOST_PACES as usize) {
            match self.walk(situation, goal) {
                Err(Break::Rethink) if self.diary.battles > battles => return Ok(true),
                result => result?,
            }
        }
        Ok(false)
    }

    /// Takes one rule's way toward a place. Gives whether the hero is in its zone already, and `None`
    /// if there is no safe way there.
    pub(super) fn head_for(&mut self, state: &State, haunt: Haunt) -> Option<Doing<bool>> {
        let is_there = |model: &Model, at: usize| {
            let (world, (zones, spot)) = (model.world(at), model.zones(at));
            let is_anywhere = world.map().plan.is_some();
            world.field().map == haunt.map
                && (is_anywhere || zones.holds(world.scope(), spot, haunt.pos))
        };
        Some(match self.guide.walk_to(state, is_there, |_, _| true)? {
            Some(rule) => self.perform(rule).map(|()| false),
            None => Ok(true),
        })
    }

    /// Talks to someone on this map, and notes what use they are.
    pub(super) fn call_on(&mut self, event: Id<yusha_data::map::Event>) -> Doing {
        let (map, was_hurt) = (self.world().field().map, self.is_hurt());
        self.visited = None;
        self.act(Command::WalkTo(Goal::Event(event)))?;
        let heals = self.visited.is_none() && was_hurt && !self.is_hurt();
        let (field, offers) =
            (self.world().field(), self.visited.or(heals.then_some(Service::Healing)));
        let (pos, is_there) = (field.hero().pos, field.map == map);
        self.haunts.retain(|haunt| haunt.event != Some(event));
        self.haunts.extend(offers.filter(|_| is_there).map(|offers| Haunt {
            map,
            pos,
            event: Some(event),
            offers,
        }));
        Ok(())
    }

    /// Fights for experience, if it has been beaten at this level. Gives whether it did anything.
    pub(super) fn train(&mut self, state: &State) -> Doing<bool> {
        let is_maxed = self
            .world()
            .party()
            .marching()
            .all(|(_, hero)| hero.to_next_level(&self.game).is_none());
        if self.world().party().level() >= self.wanted_level || is_maxed {
            return Ok(false);
        }
        while let Some(&ground) = self.haunts.iter().rfind(|haunt| haunt.offers == Service::Battles)
        {
            let experience = |player: &Self| {
                player
                    .world()
                    .party()
                    .marching()
                    .map(|(_, it)| i64::from(it.experience()))
                    .sum::<i64>()
            };
            let before = experience(self);
            match self.head_for(state, ground).transpose()? {
                Some(false) => return Ok(true),
                Some(true) if self.hunt(state.0)? && experience(self) > before => return Ok(true),
                _ => self
                    .haunts
                    .retain(|haunt| haunt.offers != Service::Battles || haunt.map != ground.map),
            }
        }
        let is_wild = |model: &Model, at: usize| hunting_grounds(model, at).next().is_some();
        match self.guide.walk_to(state, is_wild, |_, _| true) {
            Some(Some(rule)) => self.perform(rule).map(|()| true),
            Some(None)
                if self.hunt(state.0)?
                    && self.haunts.iter().any(|it| it.offers == Service::Battles) =>
            {
                Ok(true)
            }
            _ => {
                let foe = self
                    .goals()
                    .find(|&(_, meeting)| meeting == Meeting::Fight)
                    .map(|(event, _)| event);
                self.wanted_level = if foe.is_some() { self.wanted_level } else { 1 };
                foe.map_or(Ok(false), |event| self.call_on(event).map(|()| true))
            }
        }
    }

    /// What the player can see and get to on this map, nearest first.
    fn goals(&self) -> impl Iterator<Item = (Id<yusha_data::map::Event>, Meeting)> {
        self.world().options().into_iter().filter_map(|offer| match offer.command {
            Command::WalkTo(goal @ Goal::Event(event)) if offer.refusal.is_none() => {
                Some((event, self.world().describe(goal)?.0))
            }
            _ => None,
        })
    }

    /// Opens a chest, talks to someone or looks into a house that it has not yet. Whatever leads to
    /// a battle or far away is left to the guide. Gives whether it did anything.
    pub(super) fn look_around(&mut self, state: &State) -> Doing<bool> {
        let (game, world) = (self.game.clone(), self.world());
        if world.scope().timer().is_some() || !self.intent.is_empty() {
            return Ok(false);
        }
        let is_momentous = |op: &Op| {
            matches!(
                op,
                Op::Field(FieldOp::Go(_))
                    | Op::Scene(
                        SceneOp::Battle { .. } | SceneOp::Ending { .. } | SceneOp::GameOver
                    )
            )
        };
        let fresh = self.goals().find_map(|(event, meeting)| {
            let variant =
                world.field().variant(&game, world.field().event_walker(&game, event)?)?;
            let talk =
                variant.on(yusha_data::map::Trigger::Talk).filter(|_| meeting != Meeting::Fight)?;
            let is_calm = !called(&game, talk)
                .any(|script| game.scripts[script].ops.iter().any(is_momentous));
            let is_safe = meeting == Meeting::Open
                || self.guide.knows_all()
                || !self.guide.model.relevance.slice(talk).acts;
            let key =
                (event, if meeting == Meeting::Open { String::new() } else { variant.key.clone() });
            (is_calm && is_safe && !self.seen.contains(&key)).then_some(key)
        });
        if let Some(key) = fresh {
            let battles = self.diary.battles;
            let result = self.call_on(key.0);
            // A random battle ends the walk there, which is then taken up again.
            self.seen.extend((self.diary.battles == battles).then_some(key));
            return result.map(|()| true);
        }
        let has_service = |model: &Model, at: usize| {
            let map = model.world(at).field().map;
            let mut scripts = game.maps[map]
                .events
                .clone()
                .flat_map(|it| &game.events[Id::new(it)].variants)
                .flat_map(|it| it.scripts)
                .flatten();
            let serves = |op: &Op| {
                matches!(op, Op::Scene(SceneOp::Shop(_) | SceneOp::Inn(_) | SceneOp::Church))
            };
            *model.stage(at) == Stage::Rest
                && scripts.any(|script| {
                    called(&game, script).any(|it| game.scripts[it].ops.iter().any(serves))
                })
        };
        let rules = self.guide.safe_rules(state);
        let is_new = |rule: &usize| {
            let one = &self.guide.model.rules[*rule];
            let is_unseen = |to: usize| {
                self.diary
                    .areas
                    .iter()
                    .all(|(map, _)| *map != self.guide.model.world(to).field().map)
            };
            one.action.kind == Kind::Step
                && one.to.is_some_and(|to| is_unseen(to) && has_service(self.guide.model, to))
        };
        let door = rules.into_iter().find(is_new);
        door.map_or(Ok(false), |rule| self.perform(rule).map(|()| true))
    }
}

/// The cells of a situation on which there are random battles.
fn hunting_grounds(model: &Model, situation: usize) -> impl Iterator<Item = Pos> {
    let (world, (zones, spot)) = (model.world(situation), model.zones(situation));
    let is_wild = |pos: &Pos| {
        let cell = world.layout().terrain.cell(*pos);
        cell.damage == 0
            && world.map().encounters(cell.region).is_some_and(|table| !table.troops.is_empty())
    };
    let cells = if world.map().settings.encounters.is_empty() {
        Vec::new()
    } else {
        zones.cells(&spot).to_vec()
    };
    cells.into_iter().filter(is_wild)
}
