//! Who is to be drawn, and as what.

use yusha_data::map::Height;
use yusha_data::{Area, GameData, Id, Sprite};

use super::{FOLLOWERS, HERO, Walker};
use crate::World;
use crate::state::State;

/// A walker that can be seen.
#[derive(Clone, Copy, Debug)]
pub struct Figure<'a> {
    pub index: usize,
    /// Its place, facing, opacity and walk cycle. Its own sprite and height may be overruled below.
    pub walker: &'a Walker,
    pub sprite: Id<Sprite>,
    pub height: Height,
    /// The party in an airship, which is drawn aloft over its shadow.
    pub flying: bool,
    /// The party in any vehicle, whose frames play even while it stands.
    pub riding: bool,
}

impl State {
    /// How many followers are seen.
    pub(crate) fn follower_count(&self, game: &GameData) -> usize {
        let walks =
            self.story.followers && self.story.riding.is_none() && !self.field.hero().look.hidden;
        if walks {
            self.story.party.marching().len().min(game.party.fighters).saturating_sub(1)
        } else {
            0
        }
    }
}

impl World {
    /// How a walker looks, if it can be seen.
    #[inline]
    pub fn figure(&self, index: usize) -> Option<Figure<'_>> {
        let (game, state) = (&*self.game, &self.state);
        let walker = state
            .field
            .walkers
            .get(index)
            .filter(|walker| walker.present && !walker.look.hidden)?;
        let figure = |sprite| Figure {
            index,
            walker,
            sprite: state.stage.sprites.get(&sprite).copied().unwrap_or(sprite),
            height: walker.look.height,
            flying: false,
            riding: false,
        };
        if index >= FOLLOWERS.end {
            return walker.look.sprite.map(figure);
        }
        if let (HERO, Some(vehicle)) = (index, state.story.riding) {
            let (flying, sprite) = (state.is_flying(game), game.vehicles[vehicle].look.sprite?);
            return Some(Figure {
                height: if flying { Height::Above } else { Height::Level },
                flying,
                riding: true,
                ..figure(sprite)
            });
        }
        // A follower who has not yet stepped out of the one in front would only blur them.
        let is_stacked = index > HERO
            && walker.fine_position(0) == state.field.walkers[index - 1].fine_position(0);
        if index > state.follower_count(game) || is_stacked {
            return None;
        }
        walker.look.sprite.or_else(|| state.marching_sprite(game, index)).map(figure)
    }

    /// Calls `see` for everyone who can be seen on some cells, in no order. On a looping map the
    /// area may reach past the seam. The cost follows the area or the crowd, whichever is smaller.
    pub fn figures_in<'a>(&'a self, area: Area, mut see: impl FnMut(Figure<'a>)) {
        let (field, terrain) = (&self.state.field, &self.layout().terrain);
        let width = if terrain.loops_x { area.width.min(terrain.width) } else { area.width };
        let height = if terrain.loops_y { area.height.min(terrain.height) } else { area.height };
        let mut visit = |index| self.figure(index).map(&mut see);
        if field.walkers.len() > 2 * (width * height) as usize {
            let cells = Area { width, height, ..area }.cells().filter_map(|pos| terrain.wrap(pos));
            cells.flat_map(|pos| field.on(pos)).for_each(|index| _ = visit(index));
            return;
        }
        let within = |at: i32, from: i32, size: i32, loops: Option<i32>| {
            (0..size).contains(&loops.map_or(at - from, |round| (at - from).rem_euclid(round)))
        };
        let (round_x, round_y) =
            (terrain.loops_x.then_some(terrain.width), terrain.loops_y.then_some(terrain.height));
        for (index, walker) in field.walkers.iter().enumerate() {
            if within(walker.pos.x, area.corner.x, width, round_x)
                && within(walker.pos.y, area.corner.y, height, round_y)
            {
                visit(index);
            }
        }
    }
}
