//! Pictures of whole maps, and of the screen at the end of a recording.

use std::sync::Arc;

use yusha_data::minigame::Minigame;
use yusha_data::tiles::{Scenery, Tile, Viewing};
use yusha_data::{Assets, Button, GameData, Id, Table};
use yusha_gfx::{Canvas, Image, MAX_IMAGE_PIXELS, MAX_IMAGE_SIDE, Rect};
use yusha_rules::{Buttons, Recording, ReplayError, World};
use yusha_ui::field::{FieldView, Painter};
use yusha_ui::{Look, Memory, Options, Pen, Play};

/// A map whose picture would be past the limits of an image.
#[derive(Debug, thiserror::Error)]
#[error(
    "the picture would be {0}x{1}, past the limit of {MAX_IMAGE_SIDE} pixels a side and \
     8192x8192 in all; split the map"
)]
pub struct TooLarge(i32, i32);

/// A map's layers as Tiled shows them: on a clear ground that grows to hold their offsets.
pub fn scenery(
    scenery: &Scenery,
    tiles: &Table<Tile>,
    assets: &Assets,
    objects: bool,
) -> Result<Image, TooLarge> {
    let bounds = scenery.picture_bounds();
    let mut canvas = canvas(bounds)?;
    let layers = scenery.layers.iter().filter(|layer| objects || !layer.holds_objects());
    let viewing = Viewing { tiles, tick: 0 };
    Painter::default().draw_layers(
        &mut canvas,
        assets,
        scenery,
        layers,
        &viewing,
        (-bounds.x, -bounds.y),
    );
    Ok(canvas.into_image())
}

/// The whole of the hero's map from above, with everyone on it.
pub fn map(world: &World) -> Result<Image, TooLarge> {
    let mut canvas = canvas(world.layout().scenery.bounds())?;
    FieldView::draw_whole_map(world, &mut canvas);
    Ok(canvas.into_image())
}

/// The screen where a recording ends, or where the game goes another way than it.
pub fn replay(
    game: Arc<GameData>,
    recording: Recording,
    language: Option<String>,
) -> (Image, Result<(), ReplayError>) {
    let options = Options { replay: Some(recording), language, ..Options::default() };
    let mut play = Play::new(game, Box::new(Memory::default()), options);
    while play.is_replaying() {
        play.tick(Buttons::NONE);
    }
    (play.screenshot(), play.replay_outcome().cloned().unwrap_or(Ok(())))
}

/// The screen of a mini-game whose card has been put away. An action game has then run for `frames`
/// with confirm held, or until it ended.
pub fn minigame(
    game: Arc<GameData>,
    id: Id<Minigame>,
    frames: u32,
    language: Option<String>,
) -> Image {
    under_way(game, id, frames, language).screenshot()
}

/// The play that [`minigame`] is a picture of.
pub(crate) fn under_way(
    game: Arc<GameData>,
    id: Id<Minigame>,
    frames: u32,
    language: Option<String>,
) -> Play {
    /// Ticks that the card takes to open and be ready for a press.
    const READING: usize = 30;
    let options = Options { minigame: Some(id), language, ..Options::default() };
    let mut play = Play::new(game, Box::new(Memory::default()), options);
    let confirm = Buttons::from(Button::Confirm);
    [Buttons::NONE; READING]
        .into_iter()
        .chain([confirm, Buttons::NONE])
        .for_each(|it| play.tick(it));
    for _ in 1..frames {
        if play.world().minigame().is_some_and(|bout| bout.takes_ticks()) {
            play.tick(confirm);
        }
    }
    play
}

/// The field as the player sees it, which may be in first person.
pub fn view(world: &World) -> Image {
    let (game, look) = (world.game(), Look::new(world.game().clone(), None));
    let mut canvas = Canvas::new(game.settings.screen_width, game.settings.screen_height);
    FieldView::new(world).draw(world, &mut Pen::new(&mut canvas, &look, 0, 1.0));
    canvas.into_image()
}

fn canvas(Rect { w, h, .. }: Rect) -> Result<Canvas, TooLarge> {
    let fits =
        w.max(h) as usize <= MAX_IMAGE_SIDE && w as u64 * h as u64 <= MAX_IMAGE_PIXELS as u64;
    if fits { Ok(Canvas::new(w, h)) } else { Err(TooLarge(w, h)) }
}

/// The screen as a player would see a world now, with any message written out.
pub fn moment(world: &World) -> Image {
    Play::showing(world.clone()).screenshot()
}
