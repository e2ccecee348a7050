//! A game's icon, for its window, its program and its page.

use std::sync::Arc;

use yusha_data::{Dir, GameData};
use yusha_gfx::{Canvas, Image, Rect};
use yusha_rules::World;
use yusha_rules::field::HERO;

/// The picture that `game.toml` names, or else the hero, as large as fits in a square.
pub fn icon(game: &Arc<GameData>, side: i32) -> Image {
    let named = game.settings.icon.map(|art| (art, game.assets.image(art).bounds()));
    let hero = || {
        let world = World::new(game.clone(), 0, &mut Vec::new());
        let sprite = &game.sprites[world.figure(HERO)?.sprite];
        Some((sprite.art, sprite.frame(Dir::Down, sprite.stand).0))
    };
    let mut canvas = Canvas::new(side, side);
    if let Some((art, part)) = named.or_else(hero) {
        let longest = part.w.max(part.h).max(1);
        // Pixel art is enlarged by a whole number.
        let room = if longest <= side { side / longest * longest } else { side };
        let (w, h) = (part.w * room / longest, part.h * room / longest);
        let area = Rect::new((side - w) / 2, (side - h) / 2, w, h);
        canvas.draw_scaled(game.assets.image(art).part(part), area);
    }
    canvas.into_image()
}
