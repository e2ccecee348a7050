//! Everyone but the party: finishing steps, and wandering, approaching, fleeing and patrolling.

use yusha_data::map::{Habit, Trigger, Variant};
use yusha_data::{Dir, GameData};

use super::HERO;
use super::passage::{Minding, Stepper, Way};
use super::route::main_direction;
use crate::Roll;
use crate::state::{Cx, State};

/// The mean pause between two steps of a stroll, in ticks.
const STROLL_REST: u16 = 90;

impl State {
    /// One tick for the vehicles and events that have something to do, in the order of their files.
    pub(crate) fn move_walkers(&mut self, cx: &mut Cx) {
        let mut kept = 0;
        for at in 0..self.field.awake.len() {
            let walker = self.field.awake[at];
            let one = &mut self.field.walkers[walker];
            let stays_awake = if one.is_moving() {
                one.gait.elapsed += 1;
                true
            } else if one.gait.rest > 0 && one.task.is_none() {
                one.halt();
                one.gait.rest -= 1;
                true
            } else {
                one.halt();
                self.decide(cx, walker)
            };
            self.field.awake[kept] = walker;
            kept += usize::from(stays_awake);
        }
        self.field.awake.truncate(kept);
    }

    /// Starts the next move of a walker that has none. Gives whether it may have more to do.
    fn decide(&mut self, cx: &mut Cx, walker: usize) -> bool {
        let game = cx.game;
        if self.field.walkers[walker].task.is_some() {
            self.follow_task(cx, walker);
        } else {
            let variant =
                self.field.variant(game, walker).filter(|variant| variant.habit != Habit::Stand);
            let Some(variant) =
                variant.filter(|_| self.field.walkers[walker].present && !self.is_still)
            else {
                return false;
            };
            if !self.is_held(game, walker, variant) {
                self.follow_habit(cx, walker, variant);
            }
        }
        let one = &mut self.field.walkers[walker];
        one.gait.elapsed += u16::from(one.is_moving());
        true
    }

    /// Whoever is being talked to stays put, and nothing hunts a hero who cannot run.
    #[inline]
    fn is_held(&self, game: &GameData, walker: usize, variant: &Variant) -> bool {
        let Some(main) = &self.scripts.main else { return false };
        matches!(variant.habit, Habit::Approach { .. })
            || main.event.is_some() && main.event == self.field.event_of(game, walker)
    }

    #[inline]
    fn follow_habit(&mut self, cx: &mut Cx, walker: usize, variant: &Variant) {
        let (game, from) = (cx.game, self.field.walkers[walker].pos);
        let to_hero = || self.field.terrain(game).offset(from, self.field.hero().pos);
        let sees = |sight: u16| Some(to_hero()).filter(|(x, y)| x.abs() + y.abs() <= sight.into());
        let (aim, range) = match variant.habit {
            Habit::Stand => return,
            Habit::Patrol(route) => return self.follow_patrol(cx, walker, route),
            Habit::Wander { range } => (None, range),
            Habit::Approach { sight } => (sees(sight), sight),
            Habit::Flee { sight } => (sees(sight).map(|(x, y)| (-x, -y)), sight),
        };
        // One roll gives both the direction and the pause.
        let roll = self.dice.wandering.below(Roll::Wander, 1 << 18);
        let (random, share) = (Dir::STRAIGHT[roll as usize & 3], roll >> 2);
        let mean = variant.rest.unwrap_or(if aim.is_some() { 0 } else { STROLL_REST });
        self.field.walkers[walker].gait.rest =
            (mean / 2).saturating_add(((u32::from(mean) * share) >> 16) as u16);
        match aim {
            Some((x, y)) => {
                let first = main_direction((x, y));
                let second =
                    if x.abs() > y.abs() { Dir::from_delta(0, y) } else { Dir::from_delta(x, 0) };
                let _ = [first, second, Some(random)]
                    .into_iter()
                    .flatten()
                    .any(|dir| self.try_step(game, walker, dir));
            }
            None if self.stays_near_home(game, walker, random, range) => {
                self.try_step(game, walker, random);
            }
            None => {}
        }
    }

    /// Whether a step keeps a walker within `range` of where it started, or brings it nearer.
    #[inline]
    fn stays_near_home(&self, game: &GameData, walker: usize, dir: Dir, range: u16) -> bool {
        let Some(home) = self.field.home(game, walker) else {
            return false;
        };
        let (x, y) = self.field.terrain(game).offset(home, self.field.walkers[walker].pos);
        let (dx, dy) = dir.delta();
        let along = x * dx + y * dy;
        along < range.into()
    }

    /// Gives whether the walker stepped, or ran into the hero.
    #[inline]
    fn try_step(&mut self, game: &GameData, walker: usize, dir: Dir) -> bool {
        let field = &self.field;
        let (from, pace) = (field.walkers[walker].pos, field.walkers[walker].look.pace);
        // A hunter walks through the followers, or it could never catch a hero who runs.
        let hunts =
            field.variant(game, walker).is_some_and(|variant| variant.on(Trigger::Touch).is_some());
        let stepper = Stepper {
            walker,
            craft: None,
            minding: if hunts { Minding::Everyone } else { Minding::Followers },
        };
        let is_trigger = |other| {
            field.variant(game, other).is_some_and(|variant| variant.on(Trigger::Step).is_some())
        };
        match field.way(game, stepper, from, dir) {
            way @ Way::Open(to) if !field.covering(game, to).any(is_trigger) => {
                self.field.walkers[walker].turn(dir);
                self.field.take(game, walker, way, dir, pace.into());
                if to == self.field.hero().pos {
                    self.touch(game, walker, HERO);
                }
                true
            }
            Way::Someone(HERO) => {
                self.field.walkers[walker].turn(dir);
                self.touch(game, walker, HERO);
                true
            }
            _ => false,
        }
    }

    /// A walker has run into another of its own accord.
    pub(super) fn touch(&mut self, game: &GameData, walker: usize, other: usize) {
        if other == HERO && self.has_control() && !self.is_flying(game) {
            self.trigger(game, walker, &[Trigger::Touch]);
        }
    }
}
