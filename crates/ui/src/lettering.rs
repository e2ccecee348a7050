//! Large gilded letters for the title, the ending and game over.

use yusha_data::Palette;
use yusha_gfx::{Canvas, Color, Edge, Font, Image, Rect, TextStyle};

use crate::Look;

/// The colours of letters from top to bottom.
pub type Metal = [Color; 4];

pub const GOLD: Metal =
    [Color::hex(0xfbf5e4), Color::hex(0xfde97a), Color::hex(0xeab132), Color::hex(0xd6803c)];
pub const EMBER: Metal =
    [Color::hex(0xf7c8a0), Color::hex(0xf58b58), Color::hex(0xd6503c), Color::hex(0x9c2b3c)];

/// A picture of a few words, centred, in as large letters as fit two lines of `width`.
pub fn letter(text: &str, width: i32, metal: Metal, look: &Look) -> Image {
    const MOST_LINES: usize = 4;
    let font =
        look.game.theme.font.resized(Font::LARGE.height()).unwrap_or_else(|| look.font().clone());
    let doubled = font.wrap(text, width / 2);
    let (size, mut lines) =
        if doubled.len() <= 2 { (2, doubled) } else { (1, font.wrap(text, width)) };
    lines.truncate(MOST_LINES);
    let spacing = (font.height() + 1) * size;
    let mut canvas = Canvas::new(width + 8, spacing * lines.len() as i32 + 6);
    for (row, line) in (0..).zip(lines) {
        let face = face(line, &font, size, metal);
        let (x, y) = ((canvas.width() - face.width()) / 2, 2 + row * spacing);
        let ink = face.sprite().flash(Palette::ON_DARK.shadow);
        for (dx, dy) in (-1..=1).flat_map(|dx| (-1..=size).map(move |dy| (dx, dy))) {
            canvas.draw(ink, x + dx, y + dy);
        }
        canvas.draw(&face, x, y);
    }
    canvas.into_image()
}

/// One line in bands of colour, with its diagonals smoothed if it is doubled.
fn face(line: &str, font: &Font, size: i32, metal: Metal) -> Image {
    let mut small = Canvas::new(font.width(line) + 1, font.height());
    small.draw_text(
        line,
        0,
        0,
        TextStyle { edge: Edge::None, ..TextStyle::new(font, Color::WHITE) },
    );
    let inked = |x: i32, y: i32| small.image().color_at(x, y).a > 127;
    let Rect { w, h, .. } = small.bounds();
    Image::from_fn(w * size, h * size, |x, y| {
        let covers = |x: i32| {
            let (cx, cy) = (x.div_euclid(size), y / size);
            let (dx, dy) = (x.rem_euclid(2) * 2 - 1, y % 2 * 2 - 1);
            let bridges =
                size == 2 && inked(cx + dx, cy) && inked(cx, cy + dy) && !inked(cx + dx, cy + dy);
            inked(cx, cy) || bridges
        };
        // Upright strokes are a pixel bolder than level ones, as a sign painter would have them.
        let band = (y * 6 / (h * size) - 1).clamp(0, 3) as usize;
        if covers(x) || size == 2 && covers(x - 1) { metal[band] } else { Color::CLEAR }
    })
}
