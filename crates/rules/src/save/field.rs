//! The hero's map and everyone on it, by text ids.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};
use yusha_data::map::{Location, Look, locate};
use yusha_data::{Dir, GameData, Pos};

use super::dungeon::SavedFloor;
use super::{Loss, footing};
use crate::Story;
use crate::field::{
    Danger, Errand, FOLLOWERS, Field, Gait, Goal, HERO, Progress, Steering, Task, Walker,
};
use crate::state::{Dice, State};

#[derive(Clone, Debug, Serialize, Deserialize)]
pub(super) struct SavedField {
    map: String,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    drawn_as: Option<String>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    floor: Option<SavedFloor>,
    /// A hash of the ground, which tells whether the map has been redrawn since.
    ground: String,
    /// The hero, then the followers.
    party: Vec<SavedWalker>,
    vehicles: BTreeMap<String, SavedWalker>,
    events: BTreeMap<String, SavedWalker>,
    steering: Steering,
    errand: Option<Errand<Goal<String, String>>>,
    danger: Danger,
    gathering: bool,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
struct SavedWalker {
    pos: Pos,
    facing: Dir,
    /// Where its file put it. If that has changed, the author has moved it, and it starts afresh.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    home: Option<Pos>,
    /// The text of the variant's condition.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    variant: Option<String>,
    /// Only if a script changed it, so that an update's new looks show in old saves.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    look: Option<Look<String>>,
    gait: Gait,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    task: Option<Task<String>>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    patrol: Option<Progress>,
}

impl<E, V> Goal<E, V> {
    fn renamed<F, W>(
        self,
        event: impl FnOnce(E) -> Option<F>,
        vehicle: impl FnOnce(V) -> Option<W>,
    ) -> Option<Goal<F, W>> {
        match self {
            Self::Cell(pos) => Some(Goal::Cell(pos)),
            Self::Event(old) => event(old).map(Goal::Event),
            Self::Vehicle(old) => vehicle(old).map(Goal::Vehicle),
        }
    }
}

impl SavedField {
    pub fn of(game: &GameData, field: &Field) -> Self {
        let saved = |walker: usize| {
            let Walker { pos, facing, look, gait, task, patrol, .. } = &field.walkers[walker];
            SavedWalker {
                pos: *pos,
                facing: *facing,
                home: field
                    .home(game, walker)
                    .or(mooring(game, field, walker).filter(|at| at == pos)),
                variant: field.variant(game, walker).map(|variant| variant.key.clone()),
                look: (*look != field.own_look(game, walker))
                    .then(|| look.renamed(|sprite| Some(game.sprites.key(sprite).to_owned()))),
                gait: *gait,
                task: task.as_ref().map(|task| Task {
                    route: game.routes.key(task.route).to_owned(),
                    progress: task.progress.clone(),
                }),
                patrol: patrol.as_deref().cloned(),
            }
        };
        let errand = |errand: &Errand| {
            let goal = errand.goal.renamed(
                |event| Some(game.events.key(event).to_owned()),
                |vehicle| Some(game.vehicles.key(vehicle).to_owned()),
            )?;
            Some(Errand { goal, path: errand.path.clone(), delay: errand.delay })
        };
        Self {
            map: game.maps.key(field.map).to_owned(),
            drawn_as: (field.drawn_as != field.map)
                .then(|| game.maps.key(field.drawn_as).to_owned()),
            floor: game.maps[field.map]
                .plan
                .as_ref()
                .zip(field.floor())
                .map(|(plan, floor)| SavedFloor::of(plan, floor)),
            ground: footing::survey(field.terrain(game)),
            party: (HERO..FOLLOWERS.end).map(saved).collect(),
            vehicles: game
                .vehicles
                .ids()
                .map(|id| (game.vehicles.key(id).to_owned(), saved(Field::vehicle_walker(id))))
                .collect(),
            events: field
                .event_walkers()
                .filter_map(|walker| {
                    Some((game.events.key(field.event_of(game, walker)?).to_owned(), saved(walker)))
                })
                .collect(),
            steering: field.steering,
            errand: field.errand.as_ref().and_then(errand),
            danger: field.danger,
            gathering: field.gathering,
        }
    }

    /// Whether the game no longer has the map.
    pub fn is_gone(&self, game: &GameData) -> bool {
        game.maps.recall(&self.map).is_none()
    }

    /// The hero `is_adrift` if what they rode is gone.
    pub fn restore(
        &self,
        game: &GameData,
        mut story: Story,
        is_adrift: bool,
        dice: Dice,
        losses: &mut Vec<Loss>,
    ) -> State {
        let Some((map, hero)) = game.maps.recall(&self.map).zip(self.party.first()) else {
            losses.push(Loss::Moved);
            let town = story.towns.last().and_then(|&town| game.maps[town].settings.town);
            story.riding = None;
            let refuge = story.church.or(town).unwrap_or(game.start);
            return State::on_arrival(game, story, dice, refuge);
        };
        let floor =
            game.maps[map].plan.as_ref().map(|plan| self.floor.as_ref()?.restore(game, plan));
        if let (Some(None), Ok(start)) = (&floor, locate(&game.maps, game.maps.key(map))) {
            losses.push(Loss::Moved);
            return State::on_arrival(game, story, dice, start);
        }
        let at = Location { map, pos: Pos::default(), facing: Some(hero.facing) };
        let mut state = State::with(Field::new(game, &story, at, floor.flatten()), story, dice);
        if let Some(like) = self.drawn_as.as_ref().and_then(|key| game.maps.recall(key)) {
            state.field.redraw(game, like);
        }
        let vehicles = self.vehicles.iter().filter_map(|(key, saved)| {
            Some((Field::vehicle_walker(game.vehicles.recall(key)?), saved))
        });
        let events: Vec<_> = self
            .events
            .iter()
            .filter_map(|(key, saved)| {
                Some((state.field.event_walker(game, game.events.recall(key)?)?, saved))
            })
            .collect();
        for (walker, saved) in (HERO..FOLLOWERS.end).zip(&self.party).chain(vehicles).chain(events)
        {
            let mooring = saved.home.and(mooring(game, &state.field, walker));
            if saved.home == state.field.home(game, walker).or(mooring) {
                saved.restore(game, &mut state, walker);
            }
        }
        let errand = |saved: &Errand<Goal<String, String>>| {
            let goal = saved
                .goal
                .clone()
                .renamed(|key| game.events.recall(&key), |key| game.vehicles.recall(&key))?;
            Some(Errand { goal, path: saved.path.clone(), delay: saved.delay })
        };
        let field = &mut state.field;
        (field.steering, field.errand, field.danger, field.gathering) =
            (self.steering, self.errand.as_ref().and_then(errand), self.danger, self.gathering);
        let terrain = field.terrain(game);
        let is_redrawn = footing::survey(terrain) != self.ground;
        if (is_redrawn || is_adrift || terrain.wrap(hero.pos) != Some(hero.pos))
            && footing::rescue(game, &mut state, hero.pos)
        {
            losses.push(Loss::Moved);
        }
        if is_redrawn {
            Self::refloat_vehicles(game, &mut state.field);
        }
        state
    }

    /// Moves the vehicles on a redrawn map to the nearest cells that hold them.
    fn refloat_vehicles(game: &GameData, field: &mut Field) {
        for (id, vehicle) in game.vehicles.iter() {
            let (walker, terrain) = (Field::vehicle_walker(id), field.terrain(game));
            let one = Some(&field.walkers[walker]).filter(|one| one.present);
            if let Some(to) =
                one.and_then(|one| footing::berth(terrain, one.pos, Some(vehicle.craft)))
            {
                field.put(walker, to);
            }
        }
    }
}

/// Where on this map a vehicle's file moors it. That is its home only for as long as it lies there.
fn mooring(game: &GameData, field: &Field, walker: usize) -> Option<Pos> {
    let start = game.vehicles[field.vehicle_of(walker)?].start?;
    (start.map == field.map).then_some(start.pos)
}

impl SavedWalker {
    fn restore(&self, game: &GameData, state: &mut State, walker: usize) {
        if let Some(event) = state.field.event_of(game, walker) {
            let variant = game.events[event]
                .variants
                .iter()
                .position(|variant| Some(&variant.key) == self.variant.as_ref() && !variant.gone);
            state.put_in_variant(game, walker, variant);
        }
        let field = &mut state.field;
        if field.terrain(game).wrap(self.pos) == Some(self.pos) {
            field.put(walker, self.pos);
        }
        let is_drawable = |key: &String| game.recall_sprite(key).is_some();
        let look = self.look.clone().filter(|look| look.sprite.as_ref().is_none_or(is_drawable));
        let look = look.map(|look| look.renamed(|key| game.recall_sprite(&key)));
        let look =
            look.filter(|look| look.pace > 0).unwrap_or_else(|| field.own_look(game, walker));
        let task = self.task.as_ref().and_then(|task| {
            Some(Box::new(Task {
                route: game.routes.recall(&task.route)?,
                progress: task.progress.clone(),
            }))
        });
        let gait = Gait { elapsed: self.gait.elapsed.min(self.gait.duration), ..self.gait };
        let one = &mut field.walkers[walker];
        (one.facing, one.look, one.gait, one.task, one.patrol) =
            (self.facing, look, gait, task, self.patrol.clone().map(Box::new));
        field.wake(walker);
    }
}
