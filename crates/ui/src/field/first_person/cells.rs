//! What each cell of any map looks like from inside it: a wall, or a floor and what stands on it.

use yusha_data::dungeon::DungeonTheme;
use yusha_data::map::Role;
use yusha_data::tiles::Tile;
use yusha_data::{Art, Cell, Dir, Id, Pos};
use yusha_rules::World;
use yusha_rules::field::FOLLOWERS;

/// How long each frame of a wall stays.
const FLICKER_TICKS: u64 = 9;
/// What blocks more cells than this is a building.
const LARGEST_PROP: usize = 4;

/// One of the pictures that lie side by side in a file.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) enum Frame {
    /// Counting round and round.
    Playing(u32),
    /// From 0, shut, to 3, open.
    Opening(u8),
}

impl Frame {
    /// The rows of a door's or a chest's sheet are the stages of its opening.
    pub fn of(facing: Dir) -> Self {
        Self::Opening(facing as u8 % 4)
    }

    pub fn among(self, frames: i32) -> i32 {
        match self {
            Self::Playing(count) => (count % frames as u32) as i32,
            Self::Opening(stage) => (i32::from(stage) * (frames - 1) + 1) / 3,
        }
    }
}

pub(super) type Picture = (Id<Art>, Frame);

/// How one cell looks.
#[derive(Clone, Copy)]
pub(super) enum Sight {
    Wall(Picture),
    Open {
        /// In place of the theme's own.
        floor: Option<Id<Art>>,
        /// What spans the cell through its middle: a door, stairs or a counter.
        panel: Option<Picture>,
        /// A tile that stands on it, such as a barrel.
        prop: Option<Id<Tile>>,
        /// Its fenced sides, as in [`Cell::closed`].
        fences: u8,
    },
}

/// The hero's map under a theme.
#[derive(Clone, Copy)]
pub(super) struct Cells<'a> {
    pub world: &'a World,
    pub theme: &'a DungeonTheme,
    pub clock: u64,
}

pub(super) fn picture_for<T: PartialEq + Copy>(table: &[(T, Id<Art>)], key: T) -> Option<Id<Art>> {
    table.iter().find(|(own, _)| *own == key).map(|&(_, art)| art)
}

impl Cells<'_> {
    pub fn sight(self, pos: Pos) -> Sight {
        let (Self { world, theme, .. }, layout) = (self, self.world.layout());
        let Some(pos) = layout.terrain.wrap(pos) else {
            return Sight::Wall((theme.walls[0], Frame::Playing(0)));
        };
        let cell = world.ground(pos);
        let scramble =
            (pos.x as u32).wrapping_mul(0x9E37_79B1) ^ (pos.y as u32).wrapping_mul(0x85EB_CA6B);
        let scramble = (scramble ^ scramble >> 15).wrapping_mul(0xC2B2_AE35) >> 16;
        let playing =
            |art| (art, Frame::Playing((self.clock / FLICKER_TICKS) as u32 % (1 << 24) + scramble));
        let themed = layout.scenery.tiles_at(pos).find_map(|tile| picture_for(&theme.tiles, tile));
        let themed = themed.or_else(|| picture_for(&theme.tags, cell.tag)).map(playing);
        let (door, doorway) = self.doors(pos);
        let marked = door.or(themed).or(doorway);
        let prop = (marked.is_none() && !cell.counter).then(|| self.prop(pos, cell)).flatten();
        if cell.is_wall() && prop.is_none() {
            return Sight::Wall(
                marked
                    .unwrap_or_else(|| playing(theme.walls[scramble as usize % theme.walls.len()])),
            );
        }
        let floor = match cell {
            Cell { boat: true, .. } | Cell { ship: true, .. } if cell.is_solid() => theme.water,
            Cell { damage: 1.., .. } => theme.hazard,
            _ => None,
        };
        let barrier = theme.counter.filter(|_| cell.counter || cell.ledge.is_some()).map(playing);
        let fences = if cell.is_solid() || barrier.is_some() { 0 } else { cell.closed };
        Sight::Open { floor, panel: marked.or(barrier), prop, fences }
    }

    /// Litter, or an obstacle that is small and whose picture does not fill its cells.
    fn prop(self, pos: Pos, cell: Cell) -> Option<Id<Tile>> {
        let (game, scenery) = (self.world.game(), &self.world.layout().scenery);
        if !cell.is_solid() {
            return scenery.tiles_at(pos).find(|tile| self.theme.overhead.litter.contains(tile));
        }
        let is_prop = |tile: Id<Tile>| {
            let strip = game.tiles[tile].strip().filter(|strip| strip.edges.is_none());
            game.tiles[tile].footprint() <= LARGEST_PROP
                && strip.is_some_and(|strip| {
                    let block = strip.block(0, 0);
                    game.assets.image(strip.art).color_at(block.x, block.y).a == 0
                })
        };
        let obstacles = || scenery.obstacles_at(&game.tiles, pos);
        obstacles().next().filter(|_| obstacles().all(is_prop))
    }

    /// The panel of an event on a cell, and the doorway of one that leads away and has no sprite.
    fn doors(self, pos: Pos) -> (Option<Picture>, Option<Picture>) {
        let (game, field) = (self.world.game(), self.world.field());
        let (mut door, mut doorway) = (None, None);
        for walker in field.covering(game, pos).filter(|&walker| walker >= FOLLOWERS.end) {
            let is_exit = || {
                field
                    .event_of(game, walker)
                    .is_some_and(|event| game.events[event].role == Role::Door)
            };
            match self.world.figure(walker) {
                Some(figure) => {
                    let panel = picture_for(&self.theme.panels, figure.sprite);
                    door = door.or(panel.map(|art| (art, Frame::of(figure.walker.facing))));
                }
                None if is_exit() && !field.walkers()[walker].look.hidden => {
                    doorway = self.theme.doorway.map(|art| (art, Frame::Playing(0)));
                }
                None => {}
            }
        }
        (door, doorway)
    }

    /// The axis that a cell's panel lies across: it spans from wall to wall, or else along a row of
    /// its own kind, or else it faces an eye that is this far off.
    pub fn panel_axis(self, pos: Pos, from_eye: [f32; 2]) -> usize {
        let is_side = |dir| {
            let cell = self.world.layout().terrain.cell(pos.step(dir));
            u8::from(cell.is_solid() || cell.ledge.is_some())
        };
        match (is_side(Dir::Left) + is_side(Dir::Right))
            .cmp(&(is_side(Dir::Up) + is_side(Dir::Down)))
        {
            std::cmp::Ordering::Greater => 1,
            std::cmp::Ordering::Less => 0,
            std::cmp::Ordering::Equal => usize::from(from_eye[1].abs() >= from_eye[0].abs()),
        }
    }
}
