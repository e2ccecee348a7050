//! A tile of a tileset as a map uses it: its frames, its ground and its collision shapes.

use std::sync::Arc;

use yusha_gfx::{Color, Flip, Rect};

use super::element::Element;
use super::ground::Ground;
use super::placed::Shown;
use super::shape::{Point, Shape, turned};
use super::tileset::SetTile;
use crate::Loader;
use crate::tiles::Sheet;

/// The properties that describe a mark.
const MARK_PROPERTIES: [&str; 3] = ["script", "facing", "allow"];

pub(super) struct UsedTile {
    pub frames: Arc<[(Sheet, Rect, u64)]>,
    /// In pixels.
    pub size: Point,
    pub class: Option<String>,
    /// What an object that shows it inherits of [`MARK_PROPERTIES`].
    pub properties: Vec<(&'static str, Element)>,
    pub ground: Ground,
    pub fills_cell: bool,
    pub alignment: Point,
    offset: Point,
    keeps_shape: bool,
    /// In its own pixels.
    collision: Vec<Shape>,
}

/// Where a tile lies, in pixels.
#[derive(Clone, Copy)]
pub(super) struct Placing {
    corner: Point,
    size: Point,
    flip: Flip,
}

impl UsedTile {
    pub fn read(loader: &Loader, tile: SetTile) -> Option<Self> {
        let (sheet, source) = tile.picture(loader)?;
        let mut end = 0;
        let frames = tile.frames(loader)?.into_iter().map(|(frame, length)| {
            end += u64::from(length);
            frame.picture(loader).map(|(sheet, source)| (sheet, source, end))
        });
        let frames: Arc<[_]> = frames.collect::<Option<_>>()?;
        let objects = tile
            .elements()
            .flat_map(|tile| tile.all("objectgroup"))
            .flat_map(|group| group.all("object"));
        let collision =
            objects.filter(|object| object.child("point").is_none()).filter_map(|object| {
                let get = |key| object.pixels(loader, key).unwrap_or(0.0);
                let (x, y, degrees) = (get("x"), get("y"), get("rotation"));
                let shape = Shape::read(loader, object, (get("width"), get("height")))?;
                Some(
                    shape
                        .map(|point| turned(point, degrees))
                        .map(|point| (point.0 + x, point.1 + y)),
                )
            });
        let property =
            |name| Some((name, tile.elements().find_map(|tile| tile.property(name))?.clone()));
        Some(Self {
            properties: MARK_PROPERTIES.into_iter().filter_map(property).collect(),
            frames: if frames.is_empty() { [(sheet, source, 0)].into() } else { frames },
            size: (source.w.max(1).into(), source.h.max(1).into()),
            class: tile.elements().find_map(|tile| tile.class()).map(str::to_owned),
            ground: tile
                .elements()
                .fold(Ground::default(), |ground, tile| ground.with(loader, tile)),
            fills_cell: tile.set.fills_cell,
            alignment: tile.set.alignment,
            offset: (tile.set.offset.0.into(), tile.set.offset.1.into()),
            keeps_shape: tile.set.keeps_shape,
            collision: collision.collect(),
        })
    }

    /// Stretches it over a box of `room` that has its bottom left corner at `foot`.
    pub fn place(&self, foot: Point, room: Point, flip: Flip) -> Placing {
        let mut scale = (room.0 / self.size.0, room.1 / self.size.1);
        if self.keeps_shape {
            scale = (scale.0.min(scale.1), scale.0.min(scale.1));
        }
        let swapped = |(w, h): Point| if flip.diagonal { (h, w) } else { (w, h) };
        let (room, size) = (swapped(room), swapped((self.size.0 * scale.0, self.size.1 * scale.1)));
        let x = foot.0 + (room.0 - size.0) / 2.0 + self.offset.0 * scale.0;
        let y = foot.1 - (room.1 + size.1) / 2.0 + self.offset.1 * scale.1;
        Placing { corner: (x, y), size, flip }
    }

    /// Its collision shapes, once it is placed.
    pub fn collision(
        &self,
        Placing { corner, size, flip }: Placing,
    ) -> impl Iterator<Item = Shape> {
        self.collision.iter().cloned().map(move |shape| {
            shape.map(|(x, y)| {
                let (x, y) = (x / self.size.0, y / self.size.1);
                let (x, y) = if flip.diagonal { (y, x) } else { (x, y) };
                let mirrored = |at: f64, flipped| if flipped { 1.0 - at } else { at };
                (
                    corner.0 + mirrored(x, flip.horizontal) * size.0,
                    corner.1 + mirrored(y, flip.vertical) * size.1,
                )
            })
        })
    }

    /// It is turned by `degrees` about 0,0 and then moved by `shift`.
    pub fn shown(&self, placing: Placing, degrees: f64, shift: Point, tint: Color) -> Shown {
        const FAR: f64 = 1e8;
        let Placing { corner, size: (w, h), flip } = placing;
        let (x, y) = turned((corner.0 + w / 2.0, corner.1 + h / 2.0), degrees);
        let span = |middle: f64, length: f64| {
            let round = |at: f64| (at + 0.5).floor().clamp(-FAR, FAR) as i32;
            (
                round(middle - length / 2.0),
                round(middle + length / 2.0) - round(middle - length / 2.0),
            )
        };
        let ((x, w), (y, h)) = (span(x + shift.0, w), span(y + shift.1, h));
        Shown {
            frames: self.frames.clone(),
            area: Rect::new(x, y, w, h),
            flip,
            degrees: (degrees % 360.0) as f32,
            above: self.ground.above,
            tint,
        }
    }
}
