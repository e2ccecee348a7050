//! Gathers a Tiled map's ground and what it draws, a layer at a time, within the limits.

use std::rc::Rc;

use foldhash::{HashMap, HashSet};
use yusha_gfx::Rect;

use super::ground::Ground;
use super::layers::{Chunk, Leaf};
use super::objects::Templates;
use super::placed::{Cells, Shown};
use super::shape::{Point, Shape};
use super::tile::UsedTile;
use super::tileset::{Gid, Tilesets, image_of, read_image};
use super::union;
use crate::tiles::scenery::Content;
use crate::tiles::{Layout, Scenery, Sheet, report_limit};
use crate::{Area, Cell, Loader, Mark, Pos, Spot, Terrain, limits};

/// Drawing anything at all takes about as long as drawing this many pixels.
const LEAST_DRAWN: i64 = 256;

/// A map that is being read, a layer at a time.
pub(super) struct Builder<'a> {
    pub loader: &'a Loader,
    tilesets: Tilesets,
    tiles: HashMap<u32, Option<Rc<UsedTile>>>,
    pub templates: Templates,
    cell_size: (i32, i32),
    /// Tiled's coordinates of our cell 0,0. They differ on an infinite map.
    corner: Pos,
    reversed: (bool, bool),
    pub terrain: Terrain,
    /// Whether each cell has anything to stand on.
    floored: Vec<bool>,
    pub marks: Vec<Mark>,
    pub mark_names: HashMap<String, usize>,
    sheets: HashSet<Sheet>,
    /// The pixels that drawing the whole map would touch.
    drawn: i64,
    /// The cells that shapes have been tried against.
    shaped: i64,
}

/// A tile in one of its flips, as one tile layer uses it.
struct Brush {
    shown: Shown,
    ground: Ground,
    /// What its collision shapes close, relative to its own cell.
    walls: Vec<(Pos, u8)>,
    uses: i64,
}

impl<'a> Builder<'a> {
    pub fn new(
        loader: &'a Loader,
        tilesets: Tilesets,
        cell_size: (i32, i32),
        area: Area,
        loops: (bool, bool),
        reversed: (bool, bool),
    ) -> Self {
        let cells = vec![Cell::default(); (area.width * area.height) as usize];
        Self {
            loader,
            tilesets,
            tiles: HashMap::default(),
            templates: HashMap::default(),
            cell_size,
            corner: area.corner,
            reversed,
            floored: vec![false; cells.len()],
            terrain: Terrain {
                width: area.width,
                height: area.height,
                loops_x: loops.0,
                loops_y: loops.1,
                cells,
            },
            marks: Vec::new(),
            mark_names: HashMap::default(),
            sheets: HashSet::default(),
            drawn: 0,
            shaped: 0,
        }
    }

    pub fn cell_size(&self) -> Point {
        (self.cell_size.0.into(), self.cell_size.1.into())
    }

    pub fn origin(&self) -> Point {
        (
            f64::from(self.corner.x) * self.cell_size().0,
            f64::from(self.corner.y) * self.cell_size().1,
        )
    }

    pub fn tile(&mut self, gid: Gid, spot: &Spot) -> Option<Rc<UsedTile>> {
        let (loader, tilesets) = (self.loader, &self.tilesets);
        let read = || UsedTile::read(loader, tilesets.tile(loader, gid, spot)?).map(Rc::new);
        self.tiles.entry(gid.number()).or_insert_with(read).clone()
    }

    pub fn count_drawn(&mut self, shown: &Shown, times: i64) {
        let Rect { w, h, .. } = shown.piece((0, 0), 0).bounds();
        let pixels = (i64::from(w) * i64::from(h)).max(LEAST_DRAWN);
        self.drawn = self.drawn.saturating_add(pixels.saturating_mul(times));
        self.sheets
            .extend(shown.frames.iter().map(|&(sheet, ..)| Sheet { tint: shown.tint, ..sheet }));
    }

    /// Whether shapes may be tried against this many more cells.
    fn may_shape(&mut self, cells: i64, spot: &Spot) -> bool {
        let limit = limits::LAYER_CELLS as i64;
        let before = self.shaped;
        self.shaped = before.saturating_add(cells);
        if before <= limit && self.shaped > limit {
            report_limit(
                self.loader,
                spot,
                format!("this map's shapes pass the limit of {limit} cells"),
            );
        }
        self.shaped <= limit
    }

    fn lay(&mut self, pos: Pos, ground: Ground) {
        if let Some(pos) = self.terrain.wrap(pos) {
            let index = self.terrain.index(pos);
            ground.lay_on(&mut self.terrain.cells[index]);
        }
    }

    /// Gives its ground to the cells of a shape that is measured in cells.
    pub fn lay_shape(&mut self, shape: &Shape, ground: Ground, spot: &Spot) {
        if !ground.matters() || !self.may_shape(shape.work(), spot) {
            return;
        }
        if ground.is_wall() {
            shape
                .walls()
                .into_iter()
                .for_each(|(pos, sides)| self.lay(pos, Ground::closing(sides)));
        } else {
            for pos in shape.cells() {
                self.lay(pos, ground);
            }
        }
    }

    fn brush(&mut self, leaf: &Leaf, gid: Gid, spot: &Spot) -> Option<Brush> {
        let (tile, cell) = (self.tile(gid, spot)?, self.cell_size());
        let placing =
            tile.place((0.0, cell.1), if tile.fills_cell { cell } else { tile.size }, gid.flip());
        let shapes =
            tile.collision(placing).map(|shape| shape.map(|(x, y)| (x / cell.0, y / cell.1)));
        let shapes = shapes.filter(|shape| self.may_shape(shape.work(), spot));
        Some(Brush {
            walls: shapes.flat_map(|shape| shape.walls()).collect(),
            shown: tile.shown(placing, 0.0, (0.0, 0.0), leaf.tint),
            ground: tile.ground.flipped(gid.flip()),
            uses: 0,
        })
    }

    pub fn tile_layer(&mut self, leaf: &Leaf, chunks: &[Chunk]) -> Option<Cells> {
        let map =
            Area { corner: Pos::default(), width: self.terrain.width, height: self.terrain.height };
        let shift = |offset: f64, cell: f64| (offset / cell).round() as i32;
        let shift =
            (shift(leaf.offset.0, self.cell_size().0), shift(leaf.offset.1, self.cell_size().1));
        let mut cells = vec![0; self.terrain.cells.len()];
        let mut brushes: Vec<Brush> = Vec::new();
        let mut known: HashMap<Gid, usize> = HashMap::default();
        let mut sound = true;
        for chunk in chunks {
            for (pos, gid) in chunk.tiles() {
                let pos = Pos::new(pos.x - self.corner.x, pos.y - self.corner.y);
                if !map.contains(pos) {
                    continue;
                }
                if !known.contains_key(&gid) {
                    if known.len() >= limits::TILE_PILES
                        || self.loader.report.is_full(&chunk.holder.spot.source.path)
                    {
                        let message = format!(
                            "this layer passes the limit of {} different tiles",
                            limits::TILE_PILES
                        );
                        report_limit(self.loader, &chunk.holder.spot, message);
                        return None;
                    }
                    let brush = self.brush(leaf, gid, &chunk.holder.spot);
                    sound &= brush.is_some();
                    known.insert(gid, if brush.is_some() { brushes.len() } else { usize::MAX });
                    brushes.extend(brush);
                }
                let index = known[&gid];
                let Some(brush) = brushes.get_mut(index) else { continue };
                brush.uses += 1;
                cells[self.terrain.index(pos)] = index as u32 + 1;
                if leaf.is_fixed() {
                    self.paint(Pos::new(pos.x + shift.0, pos.y + shift.1), brush, leaf);
                }
            }
        }
        brushes
            .iter()
            .filter(|_| leaf.visible)
            .for_each(|brush| self.count_drawn(&brush.shown, brush.uses));
        let reach = brushes.iter().map(|brush| brush.shown.area).reduce(union).filter(|_| sound)?;
        let tiles = brushes.into_iter().map(|brush| brush.shown).collect();
        Some(Cells { tiles, cells, reach, reversed: self.reversed })
    }

    /// Gives a cell the ground of a tile and of its layer.
    fn paint(&mut self, pos: Pos, brush: &Brush, leaf: &Leaf) {
        let Some(pos) = self.terrain.wrap(pos) else { return };
        let index = self.terrain.index(pos);
        self.floored[index] = true;
        for ground in [leaf.ground, brush.ground].into_iter().filter(|ground| ground.matters()) {
            ground.lay_on(&mut self.terrain.cells[index]);
        }
        if !brush.walls.is_empty() && self.may_shape(brush.walls.len() as i64, &leaf.element.spot) {
            for &(at, sides) in &brush.walls {
                self.lay(Pos::new(pos.x + at.x, pos.y + at.y), Ground::closing(sides));
            }
        }
    }

    pub fn image_layer(&mut self, leaf: &Leaf) -> Option<Content> {
        let (sheet, Rect { w, h, .. }) = read_image(self.loader, image_of(leaf.element)?)?;
        let sheet = Sheet { tint: leaf.tint, ..sheet };
        let repeats = |key| leaf.element.flag(key).unwrap_or(false);
        let repeats = (repeats("repeatx"), repeats("repeaty"));
        let copies =
            |repeats, map: i32, side: i32| i64::from(if repeats { map / side + 1 } else { 1 });
        let copies = copies(repeats.0, self.terrain.width * self.cell_size.0, w)
            * copies(repeats.1, self.terrain.height * self.cell_size.1, h);
        self.drawn = self.drawn.saturating_add(copies * i64::from(w * h).max(LEAST_DRAWN));
        self.sheets.insert(sheet);
        // A map may be painted as one picture, with only its collision drawn in tiles.
        if leaf.is_fixed() && !leaf.ground.above {
            self.floored.fill(true);
        }
        Some(Content::Picture { sheet, size: (w, h), repeats })
    }

    pub fn finish(mut self, scenery: Scenery, spot: &Spot) -> Option<Layout> {
        /// What any map may draw, however small it is.
        const FREE: i64 = 1 << 29;
        let cell_pixels = i64::from(self.cell_size.0 * self.cell_size.1).max(LEAST_DRAWN);
        let sizes = self.sheets.iter().map(|sheet| self.loader.art_size(sheet.art));
        let excess = if sizes.map(|(w, h)| i64::from(w * h)).sum::<i64>() > limits::SHEET_PIXELS {
            format!("this map's pictures pass the limit of {} pixels", limits::SHEET_PIXELS)
        } else if self.drawn > FREE + limits::OVERDRAW * cell_pixels * self.floored.len() as i64 {
            format!("this map is drawn over more than the limit of {} times", limits::OVERDRAW)
        } else {
            let bare =
                self.terrain.cells.iter_mut().zip(&self.floored).filter(|(_, floored)| !**floored);
            bare.for_each(|(cell, _)| cell.closed = Cell::SOLID);
            return Some(Layout { terrain: self.terrain, marks: self.marks, scenery });
        };
        report_limit(self.loader, spot, excess);
        None
    }
}
