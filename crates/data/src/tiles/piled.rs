//! Layouts that a program makes, from a few piles of tiles and a choice of one for each cell.

use super::grid::{Grid, GridBuilder};
use super::scenery::Content;
use super::{Layer, Layout, Scenery, Tile};
use crate::{Area, Id, Pos, Table, Terrain};

impl Layout {
    /// `chosen` holds an index into `piles` for each cell, in rows of `width`. A pile lists its
    /// tiles from the bottom up. What passes a limit of text grids is left out.
    pub(crate) fn piled(
        tiles: &Table<Tile>,
        tile_size: i32,
        width: i32,
        piles: &[Vec<Id<Tile>>],
        chosen: &[u16],
    ) -> Self {
        let height = chosen.len() as i32 / width;
        let mut builder = GridBuilder::new(tiles, Terrain { width, height, ..Terrain::default() });
        let (flat, stamps): (Vec<Vec<_>>, Vec<Vec<_>>) = piles
            .iter()
            .map(|pile| pile.iter().partition(|&&tile| !tiles[tile].is_stamp()))
            .unzip();
        builder.fill(&flat, chosen);
        for (pos, &pile) in (Area { corner: Pos::default(), width, height }).cells().zip(chosen) {
            for &stamp in &stamps[usize::from(pile)] {
                let _ = builder.lay(stamp, pos);
            }
        }
        let (grid, terrain) = builder.finish();
        let scenery = Scenery {
            cell_size: (tile_size, tile_size),
            size: (width, height),
            loops: (false, false),
            background: None,
            parallax_origin: None,
            layers: vec![Layer::new(Content::Grid(grid))],
            margins: [0; 4],
        };
        Self { terrain, marks: Vec::new(), scenery }
    }
}

impl Scenery {
    fn grids(&self) -> impl Iterator<Item = &Grid> {
        self.layers.iter().filter_map(|layer| match &layer.content {
            Content::Grid(grid) => Some(grid),
            _ => None,
        })
    }

    /// The named tiles on a cell of the map, from the top down. A Tiled map has none.
    pub fn tiles_at(&self, pos: Pos) -> impl Iterator<Item = Id<Tile>> {
        self.grids().flat_map(move |grid| grid.tiles(pos))
    }

    /// Those of them that nobody can pass there.
    pub fn obstacles_at(&self, tiles: &Table<Tile>, pos: Pos) -> impl Iterator<Item = Id<Tile>> {
        self.grids().flat_map(move |grid| grid.obstacles(tiles, pos))
    }
}
