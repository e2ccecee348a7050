//! The hero under the player's hand: steering, walking, talking, and what a step sets off.

use serde::{Deserialize, Serialize};
use yusha_data::field::Privilege;
use yusha_data::map::Trigger;
use yusha_data::{Button, Dir, GameData, Pos};

use super::passage::{Minding, Stepper, Way};
use super::route::main_direction;
use super::{FOLLOWERS, HERO};
use crate::state::{Cx, State};
use crate::{Buttons, Event};

const MEETING: &[Trigger] = &[Trigger::Step, Trigger::Touch];

/// What the player's fingers have asked of the hero.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub(crate) struct Steering {
    pub held: Buttons,
    /// Those that went down on this tick.
    pub pressed: Buttons,
    /// The direction pressed last, which wins while two are held.
    pub latest: Option<Dir>,
    /// A tap or a confirm that came in the middle of a step, and is kept for its end.
    pub tapped: Option<Dir>,
    pub confirmed: bool,
    /// The same for a side-step in first person.
    pub aside: Option<Dir>,
    /// The direction in which the hero has bumped into something, so that it happens once a push.
    pub pushing: Option<Dir>,
    /// Whether the step being made is the player's, and so sets things off.
    pub own_step: bool,
}

impl State {
    /// Takes in this tick's buttons.
    pub(crate) fn read_buttons(&mut self, held: Buttons) {
        let in_control = self.has_control();
        let steering = &mut self.field.steering;
        (steering.pressed, steering.held) = (held.without(steering.held), held);
        if !in_control {
            (steering.tapped, steering.confirmed, steering.aside) = (None, false, None);
            return;
        }
        if let Some(dir) = steering.pressed.directions().last() {
            (steering.latest, steering.tapped, steering.pushing) = (Some(dir), Some(dir), None);
            self.field.errand = None;
        }
        steering.confirmed |= steering.pressed.has(Button::Confirm);
        steering.note_side_step();
    }

    /// One tick for the hero and the followers. Gives whether a step of the player's has ended.
    pub(crate) fn move_party(&mut self, cx: &mut Cx) -> bool {
        for walker in (HERO..FOLLOWERS.end).rev() {
            if !self.field.walkers[walker].is_moving() {
                self.field.walkers[walker].halt();
                self.follow_task(cx, walker);
            }
        }
        if self.field.gathering
            && FOLLOWERS.into_iter().all(|follower| !self.field.walkers[follower].is_moving())
        {
            let (hero, pace) = (self.field.hero().pos, self.pace(cx.game, HERO));
            let seen = FOLLOWERS.take(self.follower_count(cx.game));
            self.field.gathering =
                seen.into_iter().any(|follower| self.field.walkers[follower].pos != hero);
            if self.field.gathering {
                self.field.close_ranks(cx.game, pace)
            } else {
                self.field.stack_followers()
            }
        }
        if !self.field.hero().is_moving() && self.has_control() {
            self.obey(cx);
        }
        for one in &mut self.field.walkers[HERO..FOLLOWERS.end] {
            one.gait.elapsed += u16::from(one.is_moving());
        }
        !self.field.hero().is_moving() && std::mem::take(&mut self.field.steering.own_step)
    }

    fn obey(&mut self, cx: &mut Cx) {
        if std::mem::take(&mut self.field.steering.confirmed) {
            // The script that this starts must not see the same press.
            self.field.steering.pressed =
                self.field.steering.pressed.without(Button::Confirm.into());
            self.field.errand = None;
            self.interact(cx);
        } else if cx.game.maps[self.field.map].settings.first_person.is_some() {
            if !self.steer_in_first_person(cx) {
                self.run_errand(cx);
            }
        } else if let Some(dir) = self.steer(cx.game) {
            self.walk(cx, dir);
        } else {
            self.run_errand(cx);
        }
    }

    /// The direction that the buttons ask for.
    fn steer(&mut self, game: &GameData) -> Option<Dir> {
        let Steering { held, latest, .. } = self.field.steering;
        let is_held = |dir: &Dir| held.directions().any(|other| other == *dir);
        let first = self
            .field
            .steering
            .tapped
            .take()
            .or(latest.filter(is_held))
            .or(held.directions().next())?;
        let across = held.directions().find(|&dir| dir != first && dir != first.opposite());
        let Some(second) = across.filter(|_| game.field.diagonal) else { return Some(first) };
        let both =
            Dir::from_delta(first.delta().0 + second.delta().0, first.delta().1 + second.delta().1);
        // Against a wall, the hero slides along it.
        let (stepper, from) = (self.stepper(game, HERO), self.field.hero().pos);
        let is_open = |&dir: &Dir| {
            matches!(self.field.way(game, stepper, from, dir), Way::Open(_) | Way::Ledge(_))
        };
        both.into_iter().chain([first, second]).find(is_open).or(Some(first))
    }

    pub(crate) fn stepper(&self, game: &GameData, walker: usize) -> Stepper {
        let vehicle =
            if walker == HERO { self.story.riding } else { self.field.vehicle_of(walker) };
        let minding = if FOLLOWERS.contains(&walker) { Minding::Nobody } else { self.minding() };
        Stepper { walker, craft: vehicle.map(|vehicle| game.vehicles[vehicle].craft), minding }
    }

    /// Who is in the way.
    pub(super) fn minding(&self) -> Minding {
        if self.is_still { Minding::Standers } else { Minding::Everyone }
    }

    /// The ticks that a walker's step takes, without dashing.
    pub(super) fn pace(&self, game: &GameData, walker: usize) -> u16 {
        let ridden = self
            .story
            .riding
            .filter(|_| walker == HERO)
            .map(|vehicle| &game.vehicles[vehicle].look);
        ridden.unwrap_or(&self.field.walkers[walker].look).pace.into()
    }

    /// One step of the player's, or a bump into what is in the way.
    pub(crate) fn walk(&mut self, cx: &mut Cx, dir: Dir) {
        let (game, from) = (cx.game, self.field.hero().pos);
        self.field.walkers[HERO].turn(dir);
        let mut way = self.field.way(game, self.stepper(game, HERO), from, dir);
        if !matches!(way, Way::Open(_) | Way::Ledge(_)) {
            let through = self.field.terrain(game).wrap(from.step(dir));
            let through = through.filter(|_| self.liberties.through_walls);
            way = self.change_craft(cx, dir).or(through).map_or(way, Way::Open);
        }
        let dashes = self.field.steering.held.has(Button::Dash)
            && self.story.riding.is_none()
            && self.allows(game, Privilege::Dash);
        let pace = (self.pace(game, HERO) >> u8::from(dashes)).max(2);
        if self.field.take(game, HERO, way, dir, pace) {
            (self.field.steering.own_step, self.field.steering.pushing) = (true, None);
            if let Way::Ledge(_) = way {
                cx.events.push(Event::Leap);
            }
        } else if self.field.steering.pushing.replace(dir) != Some(dir) {
            let met = !self.is_flying(game)
                && self
                    .field
                    .bump(game, from, dir)
                    .is_some_and(|to| self.trigger_at(game, to, MEETING));
            if !met {
                cx.events.push(Event::Bump);
            }
        }
    }

    /// The cells that the hero talks to, in order: the one ahead, and the one across a counter.
    pub(crate) fn earshot(
        &self,
        game: &GameData,
        from: Pos,
        dir: Dir,
    ) -> impl Iterator<Item = Pos> + use<> {
        let terrain = self.field.terrain(game);
        let ahead = terrain.wrap(from.step(dir));
        let across = ahead
            .filter(|&pos| terrain.cell(pos).counter)
            .and_then(|pos| terrain.wrap(pos.step(dir)));
        ahead.into_iter().chain(across)
    }

    /// The confirm button: talk, search, or get on or off a vehicle.
    pub(crate) fn interact(&mut self, cx: &mut Cx) {
        let (game, from, facing) = (cx.game, self.field.hero().pos, self.field.hero().facing);
        if self.is_flying(game) {
            return self.land(cx);
        }
        let sides = facing.parts().into_iter().flat_map(|(a, b)| [a, b]);
        let cells: Vec<Pos> = [facing]
            .into_iter()
            .chain(sides)
            .flat_map(|dir| self.earshot(game, from, dir))
            .chain([from])
            .collect();
        if !cells.into_iter().any(|pos| self.trigger_at(game, pos, &[Trigger::Talk]))
            && !self.use_vehicle(cx)
        {
            cx.events.push(Event::NothingThere);
        }
    }

    /// What the end of one of the player's steps sets off.
    pub(crate) fn finish_step(&mut self, cx: &mut Cx) {
        let (game, pos) = (cx.game, self.field.hero().pos);
        self.clock.steps = self.clock.steps.saturating_add(1);
        self.finish_boarding(cx);
        if self.is_flying(game) {
            return;
        }
        if self.story.riding.is_none() && !self.is_still {
            self.party_step(cx, self.field.ground(game, pos).damage);
        }
        if self.is_on_field() && self.field.hero().pos == pos {
            self.trigger_at(game, pos, MEETING);
            self.settle(cx);
            if self.has_control() && self.field.hero().pos == pos && !self.is_still {
                self.risk_encounter(cx);
            }
        }
    }

    /// Starts the scripts of the events on a cell. Talking reaches only one of them.
    fn trigger_at(&mut self, game: &GameData, pos: Pos, triggers: &[Trigger]) -> bool {
        let answers = |&walker: &usize| {
            self.field
                .variant(game, walker)
                .filter(|_| !self.stands_aside(game, walker))
                .is_some_and(|variant| triggers.iter().any(|&t| variant.on(t).is_some()))
        };
        let mut found: Vec<usize> = self.field.covering(game, pos).filter(answers).collect();
        found.sort_unstable_by_key(|&walker| (!self.field.walkers[walker].look.blocks(), walker));
        found.truncate(if triggers == [Trigger::Talk] { 1 } else { usize::MAX });
        found.iter().for_each(|&walker| self.trigger(game, walker, triggers));
        !found.is_empty()
    }

    /// Queues the script for the first of `triggers` that an event has, and turns it to the hero.
    pub(crate) fn trigger(&mut self, game: &GameData, walker: usize, triggers: &[Trigger]) {
        let script = self
            .field
            .variant(game, walker)
            .and_then(|variant| triggers.iter().find_map(|&trigger| variant.on(trigger)));
        let Some(script) = script else { return };
        self.scripts.queue(script, self.field.event_of(game, walker));
        let to_hero =
            self.field.terrain(game).offset(self.field.walkers[walker].pos, self.field.hero().pos);
        let one = &mut self.field.walkers[walker];
        if let Some(dir) = main_direction(to_hero).filter(|_| !one.look.fixed && one.look.blocks())
        {
            one.gait.turned_from.get_or_insert(one.facing);
            one.facing = dir;
        }
    }
}
