//! Getting on and off boats, ships and airships.

use yusha_data::map::{Craft, Vehicle};
use yusha_data::{Dir, GameData, Id, Pos};

use super::passage::{Minding, Stepper};
use super::{Field, HERO};
use crate::Event;
use crate::state::{Cx, State};

/// Ticks over which one piece of music gives way to another.
const MUSIC_FADE: u32 = 20;

impl State {
    pub(crate) fn is_flying(&self, game: &GameData) -> bool {
        self.story.riding.is_some_and(|vehicle| game.vehicles[vehicle].craft == Craft::Airship)
    }

    /// The first vehicle on a cell that flies, or the first that sails.
    pub(super) fn vehicle_at(&self, game: &GameData, pos: Pos, flies: bool) -> Option<Id<Vehicle>> {
        let vehicles = self.field.on(pos).filter_map(|walker| self.field.vehicle_of(walker));
        vehicles.filter(|&vehicle| (game.vehicles[vehicle].craft == Craft::Airship) == flies).min()
    }

    /// The cell that a step from a boat or a ship would put the party ashore on.
    pub(crate) fn shore(
        &self,
        game: &GameData,
        from: Pos,
        dir: Dir,
        minding: Minding,
    ) -> Option<Pos> {
        let to = self.field.terrain(game).wrap(from.step(dir)).filter(|_| !dir.is_diagonal())?;
        let (ground, on_foot) =
            (self.field.ground(game, to), Stepper { walker: HERO, craft: None, minding });
        (!ground.closes(dir.opposite())
            && ground.ledge.is_none()
            && self.field.blocker(game, on_foot, to).is_none())
        .then_some(to)
    }

    pub(crate) fn can_land(&self, game: &GameData, pos: Pos) -> bool {
        let ground = self.field.ground(game, pos);
        let is_taken = self.field.covering(game, pos).any(|walker| walker >= super::FOLLOWERS.end);
        ground.is_footing() && !ground.no_landing && !is_taken
    }

    /// Walking into a boat boards it, and sailing into the shore leaves it. Gives the cell stepped to.
    pub(super) fn change_craft(&mut self, cx: &mut Cx, dir: Dir) -> Option<Pos> {
        let (game, from) = (cx.game, self.field.hero().pos);
        if self.story.riding.is_none() {
            return self
                .field
                .bump(game, from, dir)
                .filter(|&to| self.vehicle_at(game, to, false).is_some());
        }
        let to = self.shore(game, from, dir, self.minding()).filter(|_| !self.is_flying(game))?;
        self.disembark(cx);
        Some(to)
    }

    /// A step that ends on a boat or a ship boards it.
    pub(super) fn finish_boarding(&mut self, cx: &mut Cx) {
        if let (None, Some(vehicle)) =
            (self.story.riding, self.vehicle_at(cx.game, self.field.hero().pos, false))
        {
            self.board(cx, vehicle);
        }
    }

    /// What confirm does when there is nobody to talk to. Gives whether it did anything.
    pub(super) fn use_vehicle(&mut self, cx: &mut Cx) -> bool {
        let (game, from, facing) = (cx.game, self.field.hero().pos, self.field.hero().facing);
        let ahead = self.field.terrain(game).wrap(from.step(facing));
        let changes_craft = match self.story.riding {
            Some(_) => self.shore(game, from, facing, self.minding()).is_some(),
            None => ahead.is_some_and(|pos| self.vehicle_at(game, pos, false).is_some()),
        };
        let airship = [Some(from), ahead]
            .into_iter()
            .flatten()
            .find_map(|pos| self.vehicle_at(game, pos, true));
        match airship.filter(|_| self.story.riding.is_none()) {
            Some(airship) => self.board(cx, airship),
            None if changes_craft => self.walk(cx, facing),
            None => return false,
        }
        true
    }

    pub(super) fn land(&mut self, cx: &mut Cx) {
        match self.can_land(cx.game, self.field.hero().pos) {
            true => self.disembark(cx),
            false => cx.events.push(Event::Bump),
        }
    }

    /// Puts the party aboard a vehicle, if it is on this map.
    pub(crate) fn board(&mut self, cx: &mut Cx, vehicle: Id<Vehicle>) {
        let walker = Field::vehicle_walker(vehicle);
        if !self.field.walkers[walker].present {
            return;
        }
        self.disembark(cx);
        let pos = self.field.walkers[walker].pos;
        if pos != self.field.hero().pos {
            self.field.walkers[HERO].halt();
            self.field.put(HERO, pos);
        }
        self.field.set_present(walker, false);
        self.field.stack_followers();
        self.story.riding = Some(vehicle);
        if let Some(track) = cx.game.vehicles[vehicle].music {
            self.stage.walking_music = self.stage.music;
            self.play_music(cx, Some(track), MUSIC_FADE);
        }
    }

    /// Leaves the vehicle on the hero's cell.
    pub(crate) fn disembark(&mut self, cx: &mut Cx) {
        let Some(vehicle) = self.story.riding.take() else { return };
        let (walker, pos, facing) =
            (Field::vehicle_walker(vehicle), self.field.hero().pos, self.field.hero().facing);
        self.field.put(walker, pos);
        self.field.set_present(walker, true);
        self.field.walkers[walker].facing = facing;
        self.field.stack_followers();
        if cx.game.vehicles[vehicle].music.is_some() {
            let track = self.stage.walking_music.take();
            self.play_music(cx, track, MUSIC_FADE);
        }
    }
}
