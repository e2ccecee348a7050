//! The pictures of a first-person view, made ready when they are first seen.

use std::collections::BTreeMap;

use yusha_data::dungeon::DungeonTheme;
use yusha_data::{Art, Assets, Id};
use yusha_gfx::{Color, Coverage, Image, Rect, Texture, Textures};

use super::cells::Picture;
use super::sight::WALL_HEIGHT;

/// A picture of up to this many pixels to a cell is smoothed, as it is seen much enlarged.
const COARSE: i32 = 24;

#[derive(Default)]
pub(super) struct Gallery {
    pub textures: Textures,
    /// Each with whether it hides what is behind it.
    walls: BTreeMap<(Id<Art>, i32), (Texture, bool)>,
    grounds: BTreeMap<Option<Id<Art>>, Texture>,
    cutouts: BTreeMap<(Id<Art>, [i32; 4]), Cutout>,
}

/// A frame with its clear margins cut off.
pub(super) struct Cutout {
    pub image: Image,
    /// The part of the frame that it covers, in the frame's own pixels.
    pub part: Rect,
}

/// One of the frames that lie side by side in a picture, each `shape` times as wide as it is high.
pub(super) fn frame_of(assets: &Assets, (art, frame): Picture, shape: f32) -> Rect {
    let image = assets.image(art);
    let frames = ((image.width() as f32 / (image.height() as f32 * shape)).round() as i32).max(1);
    let width = image.width() / frames;
    Rect::new(frame.among(frames) * width, 0, width, image.height())
}

impl Gallery {
    pub fn wall(&mut self, assets: &Assets, picture: Picture) -> (Texture, bool) {
        let (image, part) = (assets.image(picture.0), frame_of(assets, picture, 1.0 / WALL_HEIGHT));
        *self.walls.entry((picture.0, part.x)).or_insert_with(|| {
            (self.textures.wall(&image, part), image.coverage_of(part) == Coverage::Opaque)
        })
    }

    /// The theme's ceiling over its own floor, or over another.
    pub fn ground(
        &mut self,
        assets: &Assets,
        theme: &DungeonTheme,
        floor: Option<Id<Art>>,
    ) -> Texture {
        *self.grounds.entry(floor).or_insert_with(|| {
            let bare = || Image::filled(1, 1, theme.fog.mix(Color::WHITE, 40)).into();
            let image = |art: Option<Id<Art>>| art.map_or_else(bare, |art| assets.image(art));
            let (floor, ceiling) = (image(floor.or(theme.floor)), image(theme.ceiling));
            let side = image(theme.floor).height().max(ceiling.height()).max(32) as u32;
            self.textures.ground(&floor, &ceiling, side.next_power_of_two())
        })
    }

    /// `unit` is the frame's pixels to a cell's side.
    pub fn cutout(&mut self, assets: &Assets, art: Id<Art>, frame: Rect, unit: i32) -> &Cutout {
        self.cutouts.entry((art, [frame.x, frame.y, frame.w, frame.h])).or_insert_with(|| {
            let seen = assets.image(art).visible_bounds(frame);
            let image = assets.image(art).crop(seen);
            let image = if unit <= COARSE { smoothed(&image) } else { image };
            Cutout { image, part: seen.offset(-frame.x, -frame.y) }
        })
    }
}

/// Twice as large, with the steps of its diagonals filled in (the Scale2x rule).
fn smoothed(image: &Image) -> Image {
    Image::from_fn(2 * image.width(), 2 * image.height(), |x, y| {
        let (across, down) = (x % 2 * 2 - 1, y % 2 * 2 - 1);
        let near = |across, down| image.color_at(x / 2 + across, y / 2 + down);
        let beside = near(across, 0);
        let is_corner =
            beside == near(0, down) && beside != near(0, -down) && beside != near(-across, 0);
        if is_corner { beside } else { near(0, 0) }
    })
}
