//! A map's tree of layers as a flat list, each with what its groups pass down to it.

use yusha_gfx::Color;

use super::element::Element;
use super::encoding::decode;
use super::ground::Ground;
use super::shape::Point;
use super::tileset::Gid;
use crate::tiles::scenery::Content;
use crate::tiles::{Layer, report_limit};
use crate::{Area, Loader, Pos, limits};

/// A tile, object or image layer.
#[derive(Clone, Copy)]
pub(super) struct Leaf<'a> {
    pub element: &'a Element,
    pub offset: Point,
    pub tint: Color,
    pub ground: Ground,
    pub visible: bool,
    parallax: Point,
    opacity: f64,
}

impl<'a> Leaf<'a> {
    /// Every layer of a map, from the bottom up.
    pub fn all(loader: &Loader, map: &'a Element) -> Vec<Self> {
        let root = Self {
            element: map,
            offset: (0.0, 0.0),
            tint: Color::WHITE,
            ground: Ground::default(),
            visible: true,
            parallax: (1.0, 1.0),
            opacity: 1.0,
        };
        let mut leaves = Vec::new();
        root.gather(loader, &mut leaves);
        leaves
    }

    fn gather(self, loader: &Loader, leaves: &mut Vec<Self>) {
        for element in &self.element.children {
            match element.name.as_str() {
                "group" => self.inner(loader, element).gather(loader, leaves),
                "layer" | "objectgroup" | "imagelayer" => leaves.push(self.inner(loader, element)),
                _ => {}
            }
        }
    }

    fn inner(self, loader: &Loader, element: &'a Element) -> Self {
        // Before Tiled 0.15, an image layer had a position instead of an offset.
        let old = |key| (element.name == "imagelayer").then(|| element.pixels(loader, key))?;
        let offset =
            |key, old_key| element.pixels(loader, key).or_else(|| old(old_key)).unwrap_or(0.0);
        let factor = |key| element.number(loader, key, -100.0..=100.0).unwrap_or(1.0);
        // Tiled ignores a tint that has no `#`.
        let tint = element.get("tintcolor").filter(|tint| tint.starts_with('#'));
        let tint = tint.and_then(|_| element.color(loader, "tintcolor")).unwrap_or(Color::WHITE);
        let times = |a: u8, b: u8| ((u32::from(a) * u32::from(b) + 127) / 255) as u8;
        let Color { r, g, b, a } = self.tint;
        let name = element.get("name").unwrap_or_default();
        let near = |at: f64| at.clamp(-1e7, 1e7);
        let sane = |factor: f64| factor.clamp(-100.0, 100.0);
        Self {
            element,
            offset: (
                near(self.offset.0 + offset("offsetx", "x")),
                near(self.offset.1 + offset("offsety", "y")),
            ),
            tint: Color::rgba(
                times(r, tint.r),
                times(g, tint.g),
                times(b, tint.b),
                times(a, tint.a),
            ),
            ground: self.ground.with_layer_name(name).with(loader, element),
            visible: self.visible && element.flag("visible").unwrap_or(true),
            parallax: (
                sane(self.parallax.0 * factor("parallaxx")),
                sane(self.parallax.1 * factor("parallaxy")),
            ),
            opacity: self.opacity * element.number(loader, "opacity", 0.0..=1.0).unwrap_or(1.0),
        }
    }

    /// Whether it keeps its place on the map, as ground must.
    pub fn is_fixed(&self) -> bool {
        self.parallax == (1.0, 1.0)
    }

    /// The layer to draw, given where the map's top left cell is for its content.
    pub fn layer(&self, content: Content, origin: Point) -> Layer {
        let drift = |name| {
            let speed = self.element.property(name).and_then(|p| p.value().parse::<f32>().ok());
            speed
                .filter(|speed| speed.is_finite())
                .map_or(0.0, |speed| speed.clamp(-2000.0, 2000.0))
        };
        let round = |at: f64| (at + 0.5).floor() as i32;
        Layer {
            offset: (round(self.offset.0 - origin.0), round(self.offset.1 - origin.1)),
            parallax: (self.parallax.0 as f32, self.parallax.1 as f32),
            drift: (drift("drift_x"), drift("drift_y")),
            // Tiled rounds opacity down, twice.
            opacity: (((self.opacity * 256.0) as u32 * 255) >> 8) as u8,
            above: self.ground.above,
            content,
        }
    }

    /// The tiles of a tile layer. `left` is how many more cells the map's layers may hold.
    pub fn chunks(&self, loader: &Loader, map: (i32, i32), left: &mut usize) -> Vec<Chunk<'a>> {
        const FAR: i32 = 100_000;
        let Some(data) = self.element.child("data") else { return Vec::new() };
        let mut read = |sized: &Element, holder: &'a Element| {
            let side = |key, whole| sized.number(loader, key, 0..=FAR).unwrap_or(whole);
            let at = |key| sized.number(loader, key, -FAR..=FAR).unwrap_or(0);
            let (width, height) = (side("width", map.0), side("height", map.1));
            let count = usize::try_from(i64::from(width) * i64::from(height)).ok();
            let Some(rest) = count.and_then(|count| left.checked_sub(count)) else {
                let message =
                    format!("this map's layers pass the limit of {} cells", limits::LAYER_CELLS);
                report_limit(loader, &sized.spot, message);
                return None;
            };
            *left = rest;
            let area = Area { corner: Pos::new(at("x"), at("y")), width, height };
            Some(Chunk { area, gids: decode(loader, data, holder, count?)?, holder })
        };
        match data.child("chunk") {
            Some(_) => data.all("chunk").filter_map(|chunk| read(chunk, chunk)).collect(),
            // An empty layer of an infinite map has no chunks.
            None if data.text.trim().is_empty() => Vec::new(),
            None => read(self.element, data).into_iter().collect(),
        }
    }
}

/// A rectangle of a tile layer.
pub(super) struct Chunk<'a> {
    area: Area,
    gids: Vec<u32>,
    pub holder: &'a Element,
}

impl Chunk<'_> {
    /// The cells that hold a tile.
    pub fn tiles(&self) -> impl Iterator<Item = (Pos, Gid)> {
        let cells = self.area.cells().zip(self.gids.iter().map(|&gid| Gid(gid)));
        cells.filter(|(_, gid)| gid.number() != 0)
    }
}
