//! Walking a route, for a script or on patrol.

use yusha_data::map::Manner;
use yusha_data::script::{Heading, Move, Route, Who};
use yusha_data::{Dir, GameData, Id, Pos};

use super::passage::{Minding, Stepper, Way};
use super::{FOLLOWERS, Field, HERO, Progress, Task};
use crate::state::{Cx, State};
use crate::{Event, Roll};

/// Ticks that a scripted walk waits behind someone before it goes round.
const PATIENCE: u16 = 30;

/// How a move went this tick.
enum Went {
    /// It took no time, so the next one follows at once.
    Instantly,
    /// It has been made once more, and takes time.
    Once,
    /// It is wholly made, and takes time.
    Wholly,
    NotYet,
}

/// What a walker does about someone in its way.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Temper {
    /// It waits, goes round, then passes through, so that the script always goes on.
    Insists,
    Skips,
    Waits,
}

impl State {
    /// Sets a walker on a script's route, in place of any that it was on.
    pub(crate) fn start_route(&mut self, cx: &mut Cx, walker: usize, route: Id<Route>) {
        let one = &mut self.field.walkers[walker];
        // Being hidden or shown does not interrupt a walk.
        if let [(Move::Change(manner @ Manner::Hidden(_)), _)] = cx.game.routes[route].moves[..] {
            return one.look.change(manner);
        }
        let progress = Progress { is_endless: cx.game.routes[route].loops, ..Progress::default() };
        (one.task, one.gait.turned_from) = (Some(Box::new(Task { route, progress })), None);
        if walker == HERO {
            self.field.errand = None;
        }
        self.field.wake(walker);
        // Turns and changes of look show at once. Waits are counted when the walkers move.
        let waits = matches!(cx.game.routes[route].moves.first(), Some((Move::Wait(_), _)));
        if !self.field.walkers[walker].is_moving() && !waits {
            self.follow_task(cx, walker);
        }
    }

    /// Goes on with the script's route of a walker that is not moving.
    pub(super) fn follow_task(&mut self, cx: &mut Cx, walker: usize) {
        let Some(mut task) = self.field.walkers[walker].task.take() else { return };
        let route = &cx.game.routes[task.route];
        let temper = if route.skips_blocked { Temper::Skips } else { Temper::Insists };
        self.follow(cx, walker, route, &mut task.progress, temper);
        let one = &mut self.field.walkers[walker];
        one.gait.scripted = one.is_moving() && !route.loops;
        if route.loops {
            task.progress.index %= route.moves.len().max(1) as u32;
            task.progress.is_endless = true;
        }
        one.task = Some(task).filter(|task| (task.progress.index as usize) < route.moves.len());
    }

    /// Goes on with the patrol of a walker that is not moving.
    pub(super) fn follow_patrol(&mut self, cx: &mut Cx, walker: usize, route: Id<Route>) {
        let mut progress = self.field.walkers[walker].patrol.take().unwrap_or_default();
        let route = &cx.game.routes[route];
        if progress.index as usize >= route.moves.len() {
            *progress = Progress::default();
        }
        let temper = if route.skips_blocked { Temper::Skips } else { Temper::Waits };
        self.follow(cx, walker, route, &mut progress, temper);
        self.field.walkers[walker].patrol = Some(progress);
    }

    fn follow(
        &mut self,
        cx: &mut Cx,
        walker: usize,
        route: &Route,
        progress: &mut Progress,
        temper: Temper,
    ) {
        while let Some(&(one, times)) = route.moves.get(progress.index as usize) {
            let went =
                self.make(cx, walker, one, times.saturating_sub(progress.done), progress, temper);
            if let Went::Once = went {
                progress.done = progress.done.saturating_add(1);
            }
            if matches!(went, Went::Instantly | Went::Wholly)
                || matches!(went, Went::Once) && progress.done >= times
            {
                *progress = Progress { index: progress.index + 1, ..Progress::default() };
            }
            if !matches!(went, Went::Instantly) {
                return;
            }
        }
    }

    fn make(
        &mut self,
        cx: &mut Cx,
        walker: usize,
        one: Move,
        left: u16,
        progress: &mut Progress,
        temper: Temper,
    ) -> Went {
        match one {
            Move::Step(_) | Move::Backward if !progress.path.is_empty() => {
                return self.follow_path(cx, walker, progress, temper);
            }
            Move::Step(heading) => {
                let Some(dir) = self.heading(cx.game, walker, heading) else {
                    return Went::Instantly;
                };
                self.field.walkers[walker].turn(dir);
                let straight_on = matches!(heading, Heading::Fixed(_) | Heading::Turned(0));
                let left = if straight_on { left } else { 0 };
                return self.step(cx, walker, dir, left, progress, temper);
            }
            Move::Backward => {
                let dir = self.field.walkers[walker].facing.opposite();
                return self.step(cx, walker, dir, left, progress, temper);
            }
            Move::To(goal) => {
                if progress.path.is_empty() {
                    let goal = self.field.locate(cx.game, goal).unwrap_or(goal);
                    progress.path = self.path_to(cx.game, walker, goal, temper);
                }
                return self.follow_path(cx, walker, progress, temper);
            }
            Move::Jump(x, y) => {
                self.jump(cx.game, walker, (x.into(), y.into()));
                return Went::Wholly;
            }
            Move::Wait(ticks) => {
                progress.done = progress.done.saturating_add(1);
                return if progress.done >= ticks { Went::Wholly } else { Went::NotYet };
            }
            Move::Face(heading) => {
                if let Some(dir) = self.heading(cx.game, walker, heading) {
                    self.field.walkers[walker].facing = dir;
                }
            }
            Move::Change(manner) => self.field.walkers[walker].look.change(manner),
            Move::Sound(track) => cx.events.push(Event::Sound(track)),
            Move::SetFlag(flag, on) => self.stale |= self.story.set_flag(flag, on),
        }
        Went::Instantly
    }

    /// One step of a run that has `left` to go; 0 if the run is not straight, and so has no known end.
    fn step(
        &mut self,
        cx: &mut Cx,
        walker: usize,
        dir: Dir,
        left: u16,
        progress: &mut Progress,
        temper: Temper,
    ) -> Went {
        let (game, from) = (cx.game, self.field.walkers[walker].pos);
        let stepper = self.stepper(game, walker);
        let mut way = self.field.way(game, stepper, from, dir);
        if let Way::Someone(other) = way {
            if temper == Temper::Waits {
                self.touch(game, walker, other);
                return Went::NotYet;
            } else if temper == Temper::Insists && left > 0 {
                progress.blocked = progress.blocked.saturating_add(1);
                if progress.blocked < PATIENCE {
                    return Went::NotYet;
                }
                let (x, y) = dir.delta();
                let end = Pos::new(from.x + x * i32::from(left), from.y + y * i32::from(left));
                if let Some(path) = self.field.detour(game, stepper, end) {
                    progress.path = path;
                    return self.follow_path(cx, walker, progress, temper);
                }
                let heedless = Stepper { minding: Minding::Nobody, ..stepper };
                way = self.field.way(game, heedless, from, dir);
            }
        }
        let pace = self.pace(game, walker);
        if self.field.take(game, walker, way, dir, pace) { Went::Once } else { Went::Instantly }
    }

    fn follow_path(
        &mut self,
        cx: &mut Cx,
        walker: usize,
        progress: &mut Progress,
        temper: Temper,
    ) -> Went {
        let Some(&dir) = progress.path.last() else { return Went::Instantly };
        let (game, from) = (cx.game, self.field.walkers[walker].pos);
        let stepper = self.stepper(game, walker);
        self.field.walkers[walker].turn(dir);
        let mut way = self.field.way(game, stepper, from, dir);
        if let Way::Someone(other) = way {
            progress.blocked = progress.blocked.saturating_add(1);
            match temper {
                Temper::Skips => return Went::Instantly,
                Temper::Waits => {
                    self.touch(game, walker, other);
                    return Went::NotYet;
                }
                Temper::Insists if progress.blocked < PATIENCE => return Went::NotYet,
                Temper::Insists => {}
            }
            // One try at going round, so that two who dodge each other cannot do so for ever.
            let end = progress.path.iter().fold(from, |pos, &dir| pos.step(dir));
            if progress.blocked == PATIENCE
                && let Some(path) = self.field.detour(game, stepper, end)
            {
                progress.path = path;
                return Went::NotYet;
            }
            way = self.field.way(game, Stepper { minding: Minding::Nobody, ..stepper }, from, dir);
        }
        if way == Way::Wall {
            way = self.field.terrain(game).wrap(from.step(dir)).map_or(Way::Wall, Way::Open);
        }
        let pace = self.pace(game, walker);
        self.field.take(game, walker, way, dir, pace);
        progress.path.pop();
        if progress.path.is_empty() { Went::Wholly } else { Went::NotYet }
    }

    /// A jump clears everything, but one that would leave the map is made on the spot.
    fn jump(&mut self, game: &GameData, walker: usize, by: (i32, i32)) {
        let from = self.field.walkers[walker].pos;
        let landing = self.field.terrain(game).wrap(Pos::new(from.x + by.0, from.y + by.1));
        let (to, by) = landing.map_or((from, (0, 0)), |to| (to, by));
        if let Some(dir) = main_direction(by) {
            self.field.walkers[walker].turn(dir);
        }
        self.field.step_to(game, walker, to, by, 16 + 4 * by.0.abs().max(by.1.abs()) as u16, true);
    }

    /// `None` if it points at someone who is not here, or at the walker's own cell.
    fn heading(&mut self, game: &GameData, walker: usize, heading: Heading) -> Option<Dir> {
        let (from, facing) = (self.field.walkers[walker].pos, self.field.walkers[walker].facing);
        let toward = |who: Who| {
            let other = self.walker_of(game, who, self.field.event_of(game, walker))?;
            main_direction(self.field.terrain(game).offset(from, self.field.walkers[other].pos))
        };
        match heading {
            Heading::Fixed(dir) => Some(dir),
            Heading::Turned(quarters) => {
                Some((0..quarters).fold(facing, |dir, _| dir.turned_right()))
            }
            Heading::Toward(who) => toward(who),
            Heading::Away(who) => toward(who).map(Dir::opposite),
            Heading::Random => {
                Some(Dir::STRAIGHT[self.dice.wandering.below(Roll::Wander, 4) as usize])
            }
        }
    }

    /// The walker that a script's name for someone stands for, if it is on this map.
    pub(crate) fn walker_of(
        &self,
        game: &GameData,
        who: Who,
        me: Option<Id<yusha_data::map::Event>>,
    ) -> Option<usize> {
        match who {
            Who::Hero => Some(HERO),
            Who::Follower(nth) => FOLLOWERS.clone().nth(nth),
            Who::Me => self.field.event_walker(game, me?),
            Who::Event(event) => self.field.event_walker(game, event),
            Who::Numbered(number) => self
                .field
                .event_walkers()
                .find(|&walker| self.field.number_of(game, walker) == number),
            Who::Vehicle(vehicle) if self.story.riding == Some(vehicle) => Some(HERO),
            Who::Vehicle(vehicle) => Some(Field::vehicle_walker(vehicle))
                .filter(|&walker| self.field.walkers[walker].present),
        }
    }
}

/// The one of the four directions that an offset mostly points in.
pub(super) fn main_direction((x, y): (i32, i32)) -> Option<Dir> {
    if x.abs() > y.abs() { Dir::from_delta(x, 0) } else { Dir::from_delta(0, y) }
}
