//! Walking: to a goal on this map, through doors to another, or about in search of a fight.

use std::collections::{HashSet, VecDeque};

use yusha_data::map::Map;
use yusha_data::scenario::Target;
use yusha_data::{Dir, Id};
use yusha_rules::battle::Outcome;
use yusha_rules::{Command, Edit, Goal, Meeting, Prompt};

use super::player::{Player, Verdict};

/// Times that one walk may be broken off by battles and scenes.
const INTERRUPTIONS: usize = 1_000;
/// Doorsteps that the search for a way looks at.
const DOORSTEPS: usize = 5_000;
/// Steps after which a hunt is given up.
const HUNT: usize = 5_000;

impl Player {
    /// Goes to a target by any doors, and talks to it or steps onto it.
    pub fn go(&mut self, target: &Target) -> Verdict {
        self.take_control()?;
        let (map, goal) = self.meaning(target)?;
        let doors = self.way_to(map, goal).ok_or_else(|| self.no_way(map, goal))?;
        for door in doors {
            self.walk_to(door)?;
            while matches!(self.world.prompt(), Prompt::Battle(_)) {
                self.fend_off()?;
            }
        }
        match goal {
            Some(goal) => self.walk_to(goal),
            None if self.world.field().map == map => Ok(()),
            None => Err(self.no_way(map, goal)),
        }
    }

    /// Whether a target can be walked to, as the story stands.
    pub fn can_reach(&self, target: &Target) -> Verdict<bool> {
        let mut scout = self.clone();
        scout.take_control()?;
        let (map, goal) = scout.meaning(target)?;
        Ok(scout.way_to(map, goal).is_some())
    }

    /// The map and the goal that a name stands for here. This map's own come first.
    fn meaning(&self, target: &Target) -> Verdict<(Id<Map>, Option<Goal>)> {
        let (game, here) = (self.world.game(), self.world.field().map);
        let all: Vec<(Option<Id<Map>>, Goal)> = match target {
            &Target::Map(map) => return Ok((map, None)),
            &Target::Vehicle(vehicle) => vec![(None, Goal::Vehicle(vehicle))],
            Target::Events(all) => {
                all.iter().map(|&id| (game.events[id].map, Goal::Event(id))).collect()
            }
            Target::Cells(all) => all.iter().map(|&(map, pos)| (map, Goal::Cell(pos))).collect(),
        };
        match (all.iter().find(|(map, _)| map.is_none_or(|map| map == here)), &all[..]) {
            (Some(&(map, goal)), _) | (None, &[(map, goal)]) => {
                Ok((map.unwrap_or(here), Some(goal)))
            }
            (None, _) => {
                let maps: Vec<_> =
                    all.iter().filter_map(|(map, _)| Some(game.maps.key((*map)?))).collect();
                Err(format!("that name is on {}; put its map and a dot before it", maps.join(", ")))
            }
        }
    }

    fn no_way(&self, map: Id<Map>, goal: Option<Goal>) -> String {
        let key = self.world.game().maps.key(map);
        match goal {
            _ if map != self.world.field().map => format!("no open way leads there, on `{key}`"),
            Some(goal) if self.world.describe(goal).is_none() => {
                "it is not there now, or does nothing when it is met".into()
            }
            _ => "no open way leads there".into(),
        }
    }

    /// The fewest doors after which the hero is on `map` and can walk to `goal`. Each door is tried
    /// on a copy of the world, so that a guard who turns the hero back counts as a wall.
    fn way_to(&self, map: Id<Map>, goal: Option<Goal>) -> Option<Vec<Goal>> {
        let is_there = |scout: &Self| {
            let can_walk = |goal| scout.world.check(&Command::WalkTo(goal)).is_ok();
            scout.world.field().map == map && goal.is_none_or(can_walk)
        };
        if is_there(self) {
            return Some(Vec::new());
        }
        let mut scout = self.clone();
        scout.apply(Edit::Encounters(false)).ok()?;
        scout.is_scouting = true;
        let (mut seen, mut queue) = (HashSet::new(), VecDeque::from([(scout, Vec::new())]));
        while let Some((scout, way)) = queue.pop_front().filter(|_| seen.len() < DOORSTEPS) {
            for door in scout.doors() {
                let mut next = scout.clone();
                if next.walk_to(door).and_then(|()| next.win_battles()).is_err() {
                    continue;
                }
                let way = [&way[..], &[door]].concat();
                if is_there(&next) {
                    return Some(way);
                }
                let field = next.world.field();
                if seen.insert((field.map, field.hero().pos))
                    && matches!(next.world.prompt(), Prompt::Field)
                {
                    queue.push_back((next, way));
                }
            }
        }
        None
    }

    fn doors(&self) -> Vec<Goal> {
        let events = self.world.map().events.clone().map(|index| Goal::Event(Id::new(index)));
        events
            .filter(|&goal| matches!(self.world.describe(goal), Some((Meeting::Enter(_), _))))
            .collect()
    }

    fn win_battles(&mut self) -> Verdict {
        while matches!(self.world.prompt(), Prompt::Battle(_)) {
            self.act(Edit::Decide(Outcome::Won))?;
        }
        Ok(())
    }

    /// Walks to a goal on this map, setting out again after whatever stops the hero on the way.
    fn walk_to(&mut self, goal: Goal) -> Verdict {
        let map = self.world.field().map;
        for _ in 0..INTERRUPTIONS {
            self.take_control().map_err(|_| format!("on the way there, {}", self.situation()))?;
            if self.world.field().map != map {
                return Err("on the way there, the hero was sent to another map".into());
            }
            self.arrived = None;
            self.apply(Command::WalkTo(goal)).map_err(|_| self.no_way(map, Some(goal)))?;
            self.settle()?;
            self.deal_with_battle(self.arrived == Some(true))?;
            match self.arrived {
                Some(true) => return Ok(()),
                Some(false) => return Err("someone stood in the way, and never moved".into()),
                None => {}
            }
        }
        Err("something turns the hero back every time".into())
    }

    /// Fights a battle that has broken out, unless it may be what the step was for.
    fn deal_with_battle(&mut self, has_arrived: bool) -> Verdict {
        match self.world.prompt() {
            Prompt::Battle(battle) if has_arrived && battle.terms().opening.is_some() => Ok(()),
            Prompt::Battle(_) if self.is_scouting => self.win_battles(),
            Prompt::Battle(_) => self.fend_off(),
            _ => Ok(()),
        }
    }

    pub fn walk(&mut self, dir: Dir, steps: u32) -> Verdict {
        (0..steps).try_for_each(|_| {
            self.take_control()?;
            self.act(Command::Step(dir))?;
            self.deal_with_battle(true)
        })
    }

    /// Paces between two cells until a battle comes, and fights it.
    pub fn hunt(&mut self) -> Verdict {
        self.take_control()?;
        let place = |player: &Self| (player.world.field().map, player.world.field().hero().pos);
        let is_quiet = |&dir: &Dir| {
            let mut scout = self.clone();
            let paced = scout.apply(Edit::Encounters(false)).and_then(|()| scout.walk(dir, 1));
            let has_moved = place(&scout).0 == place(self).0 && place(&scout) != place(self);
            paced.and_then(|()| scout.walk(dir.opposite(), 1)).is_ok()
                && has_moved
                && place(&scout) == place(self)
                && scout.said.len() == self.said.len()
        };
        let dir =
            Dir::STRAIGHT.into_iter().find(is_quiet).ok_or("there is no room to walk about")?;
        self.outcome = None;
        for _ in 0..HUNT / 2 {
            self.walk(dir, 1)?;
            self.walk(dir.opposite(), 1)?;
            if self.outcome.is_some() {
                return Ok(());
            }
        }
        Err(format!("no battle came in {HUNT} steps"))
    }
}
