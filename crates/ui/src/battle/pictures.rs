//! Pictures that are made once for a battle: the backdrop at the screen's size, and small likenesses.

use yusha_data::party;
use yusha_data::{Art, Dir, Id, Palette};
use yusha_gfx::{Canvas, Color, Coverage, Image, Rect};

use super::plan::Plan;
use crate::{Context, Look, Pen};

/// The row of a stock backdrop on which the nearest enemies stand.
const STOCK_FLOOR: i32 = 170;

/// How many times as large a picture is drawn: stock art grows with the screen, and a game's own
/// was drawn for it.
pub fn zoom_of(art: Id<Art>, plan: &Plan, look: &Look) -> i32 {
    look.game.assets.unit(art).map_or(1, |_| plan.zoom)
}

/// Asks for the enemies' pictures before copies are made of them, and gives whether any is blank.
/// A web page fetches a picture when it is first asked for, and stands still until it has come.
pub fn send_for_enemies(cx: &Context) -> bool {
    let Some(battle) = cx.world().battle().filter(|_| !cx.is_text_mode()) else { return false };
    let pictures = (battle.enemies() | battle.hidden())
        .filter_map(|id| cx.game().enemies[battle.fighter(id).enemy()?].picture);
    pictures.filter(|&art| cx.look.image(art).coverage() == Coverage::Empty).count() > 0
}

/// Likewise asks for the heroes' walking sprites, which their likenesses are cut from.
pub fn send_for_heroes(cx: &Context) {
    let Some(battle) = cx.world().battle().filter(|_| !cx.is_text_mode()) else { return };
    for member in battle.heroes().filter_map(|id| battle.fighter(id).member()) {
        if let Some(sprite) = cx.world().party().member(member).look(cx.game()).sprite {
            cx.look.image(cx.game().sprites[sprite].art);
        }
    }
}

/// The backdrop, covering the screen. A stock one keeps whole pixels, and its floor under the feet.
pub fn backdrop(art: Option<Id<Art>>, plan: &Plan, look: &Look) -> Image {
    let settings = &look.game.settings;
    let mut canvas = Canvas::new(settings.screen_width, settings.screen_height);
    let screen = canvas.bounds();
    match art.filter(|&art| look.game.assets.unit(art).is_some()).map(|art| look.image(art)) {
        Some(image) => {
            let zoom = ((screen.w - 1) / image.width()).max((screen.h - 1) / image.height()) + 1;
            let area = screen.centered(image.width() * zoom, image.height() * zoom);
            let y = (plan.arena.bottom() - STOCK_FLOOR * zoom).clamp(screen.h - area.h, 0);
            canvas.draw_scaled(image, Rect { y, ..area });
        }
        None => Pen::new(&mut canvas, look, 0, 0.0).scenery(art),
    }
    canvas.into_image()
}

/// A picture at a smaller size, with every pixel solid or clear so that it keeps a hard edge.
pub fn shrunk(image: &Image, width: i32, height: i32) -> Image {
    let soft = image.shrunk(width.max(1), height.max(1));
    Image::from_fn(soft.width(), soft.height(), |x, y| match soft.color_at(x, y) {
        color if color.a < 128 => Color::CLEAR,
        color => color.with_alpha(255),
    })
}

/// A picture no larger than a square.
fn within(image: Image, side: i32) -> Image {
    let longest = image.width().max(image.height());
    match longest <= side {
        true => image.enlarged((side / longest.max(1)).max(1)),
        false => shrunk(&image, image.width() * side / longest, image.height() * side / longest),
    }
}

/// An enemy in a square of `side` screen pixels. Only the tips of a long one are cut off.
pub fn enemy_likeness(picture: &Image, side: i32) -> Image {
    let seen = picture.visible_bounds(picture.bounds());
    let longest = (seen.w.min(seen.h) * 5 / 4).max(1);
    within(picture.crop(seen.centered(seen.w.clamp(1, longest), seen.h.clamp(1, longest))), side)
}

/// The head of a hero's walking sprite, in a square of `side` screen pixels.
pub fn hero_likeness(hero: party::Look, side: i32, look: &Look) -> Image {
    let Some(sprite) = hero.sprite.map(|sprite| &look.game.sprites[sprite]) else {
        return Image::filled(1, 1, Color::CLEAR);
    };
    let sheet = look.image(sprite.art);
    let seen = sheet.visible_bounds(sprite.frame(Dir::Down, sprite.stand).0);
    within(sheet.crop(Rect { h: seen.w.min(seen.h).max(1), w: seen.w.max(1), ..seen }), side)
}

/// What stands in for an enemy that has no picture: a shade with two eyes.
pub fn shade() -> Image {
    Image::from_fn(36, 40, |x, y| {
        let (dx, dy) = (2 * x - 35, 2 * (18 - y).max(0));
        let is_eye = (7..13).contains(&dx.abs()) && (15..21).contains(&y);
        match dx * dx + dy * dy < 35 * 35 && y < 36 + (x % 9 - 4).abs() {
            true if is_eye => Palette::ON_DARK.accent,
            true => Palette::ON_DARK.shadow,
            false => Color::CLEAR,
        }
    })
}

/// The shadow on the ground under something this wide, in pixels that are `zoom` across.
pub fn shadow(width: i32, zoom: i32) -> Image {
    let (w, h) = ((width / zoom).max(4), (width / zoom / 5).max(3));
    let ellipse = Image::from_fn(w, h, |x, y| {
        let (dx, dy) = ((2 * x + 1 - w) as f32 / w as f32, (2 * y + 1 - h) as f32 / h as f32);
        if dx * dx + dy * dy <= 1.0 { Palette::ON_DARK.shadow.with_alpha(70) } else { Color::CLEAR }
    });
    ellipse.enlarged(zoom)
}
