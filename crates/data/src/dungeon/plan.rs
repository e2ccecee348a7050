//! What the generator is asked to make of one floor.

use super::{DungeonTheme, Lattice};
use crate::map::Role;
use crate::tiles::Tile;
use crate::{Area, Dir, Flag, Id, Number, Pos};

/// A cell of rock, among the cells of a floor or a room.
pub const WALL: u8 = 0;
/// A cell of bare floor. Higher numbers are [`Extra`]s.
pub const FLOOR: u8 = 1;
/// A chest's roll is below this.
pub const LOOT_ROLLS: i32 = 1_000_000;

/// One floor of a dungeon, before it has a shape.
#[derive(Debug)]
pub struct Plan {
    pub style: Style,
    pub lattice: Lattice,
    /// `None` makes a new floor on each visit.
    pub seed: Option<u64>,
    /// Which floor of the dungeon it is, from 1.
    pub depth: u32,
    /// How many floors the dungeon has.
    pub floors: u32,
    pub theme: Id<DungeonTheme>,
    /// How many of the ways that would close a loop are opened, in percent.
    pub shortcuts: u32,
    /// In the order of their cells in the kit, row by row.
    pub pieces: Vec<Piece>,
    pub extras: Vec<Extra>,
}

/// The kind of floor.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Style {
    Maze,
    /// Rooms and corridors.
    Rooms,
}

/// Something that the generator must find a place for.
#[derive(Debug)]
pub struct Piece {
    /// What a save calls it.
    pub key: String,
    /// Its cells in the kit.
    pub area: Area,
    pub purpose: Purpose,
    /// The role of the event that the engine makes for it, whose name is `key`.
    pub role: Option<Role>,
    /// The flag of a chest or a door, which a new floor clears.
    pub opened: Option<Id<Flag>>,
    /// The number that decides what a chest holds, which a new floor rolls.
    pub roll: Option<Id<Number>>,
}

/// What a [`Piece`] is, which decides where it may go.
#[derive(Debug, PartialEq, Eq)]
pub enum Purpose {
    /// The stairs up, or just a dead end on a top floor with no way out.
    StairsUp,
    /// The cell before the stairs up.
    Start,
    StairsDown,
    /// The cell before the stairs down.
    End,
    Chest,
    /// The chest with the key to the lock of the same number.
    Key(usize),
    /// Lock 0 guards the way on, and each further one the key to the one before.
    Lock(usize),
    /// A door with no lock. It is left out if the floor has too few doorways.
    Door,
    /// An author's event that may block the way, and so gets a dead end of its own.
    Fixture,
    /// An author's enemy or trap, on any open ground.
    Roamer,
    Room(Room),
}

impl Purpose {
    /// Whether it takes a dead end of its own.
    pub fn takes_nook(&self) -> bool {
        matches!(
            self,
            Self::StairsUp | Self::StairsDown | Self::Chest | Self::Key(_) | Self::Fixture
        )
    }
}

/// A room that the author drew. Its size is that of its piece.
#[derive(Debug, PartialEq, Eq)]
pub struct Room {
    /// Row by row: [`WALL`], [`FLOOR`], or 2 more than an index into [`Plan::extras`].
    pub cells: Vec<u8>,
    /// The open cells of its edge, each with the way out.
    pub entrances: Vec<(Pos, Dir)>,
}

/// What a letter of a room lays on the floor.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Extra {
    /// From the bottom up.
    pub tiles: Vec<Id<Tile>>,
    pub region: u8,
}

impl Plan {
    /// The index of the piece that a cell of the kit belongs to.
    #[inline]
    pub fn piece_at(&self, pos: Pos) -> Option<usize> {
        let order = |pos: Pos| (pos.y, pos.x);
        let after = self.pieces.partition_point(|piece| order(piece.area.corner) <= order(pos));
        after.checked_sub(1).filter(|&index| self.pieces[index].area.contains(pos))
    }

    /// The index of the first piece with a purpose.
    pub fn find(&self, purpose: &Purpose) -> Option<usize> {
        self.pieces.iter().position(|piece| piece.purpose == *purpose)
    }

    /// The index of the piece that the first lock guards: the stairs down, or else a room with one
    /// way in, or else a chest or an event.
    pub fn goal(&self) -> Option<usize> {
        let vault =
            || self.rooms().find(|(_, room)| room.entrances.len() == 1).map(|(index, _)| index);
        self.find(&Purpose::StairsDown)
            .or_else(vault)
            .or_else(|| self.find(&Purpose::Fixture))
            .or_else(|| self.find(&Purpose::Chest))
    }

    /// The fixed rooms, each with the index of its piece.
    pub fn rooms(&self) -> impl Iterator<Item = (usize, &Room)> + Clone {
        self.pieces.iter().enumerate().filter_map(|(index, piece)| match &piece.purpose {
            Purpose::Room(room) => Some((index, room)),
            _ => None,
        })
    }
}
