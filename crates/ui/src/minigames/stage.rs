//! The 320×240 stage that every mini-game is drawn on, and the furniture that they share.

use yusha_data::Palette;
use yusha_gfx::{Canvas, Color, Edge, Font, Image, Rect, Sprite, TextStyle};

use super::view::Stat;
use crate::Look;

/// The whole stage.
pub const STAGE: Rect = Rect::new(0, 0, 320, 240);
/// The stage has its own dark plaques, whatever the game's windows are like.
pub const COLORS: Palette = Palette::ON_DARK;
/// How far a board's frame reaches beyond the board.
pub const FRAME: i32 = 6;
/// From a plaque's edge to its content.
const PLAQUE: (i32, i32) = (6, 4);
/// The tallest font that plaques have room for.
const TALLEST_FONT: i32 = 16;

/// Draws in the stage's own pixels.
pub struct Stage<'a, 'c> {
    pub canvas: &'c mut Canvas,
    pub look: &'a Look,
    /// Where the stage's top left corner is on the canvas.
    pub origin: (i32, i32),
    /// The author's picture to lie behind the game.
    pub backdrop: Option<&'a Image>,
    /// The cell to mark, while the player has the move.
    pub cursor: Option<usize>,
    /// How far through its last step an action game is to be shown, in percent.
    pub progress: i32,
    /// Whether numbers go over the scenery: not under the card, nor where they would be shrunk.
    pub has_numbers: bool,
    /// Ticks since the program began.
    pub ticks: u64,
}

impl<'a> Stage<'a, '_> {
    /// A picture from `art/minigames`.
    pub fn art(&self, name: &str) -> &'a Image {
        static MISSING: std::sync::LazyLock<Image> =
            std::sync::LazyLock::new(|| Image::filled(1, 1, Color::CLEAR));
        let art = self.look.game.assets.find_art("art/minigames", name);
        art.map_or(&*MISSING, |art| self.look.image(art))
    }

    /// An area of the stage as an area of the canvas.
    pub fn real(&self, area: Rect) -> Rect {
        area.offset(self.origin.0, self.origin.1)
    }

    /// Runs `draw` confined to an area.
    pub fn clipped(&mut self, area: Rect, draw: impl FnOnce(&mut Stage<'a, '_>)) {
        let Self { look, origin, backdrop, cursor, progress, has_numbers, ticks, .. } = *self;
        self.canvas.clipped(self.real(area), |canvas| {
            draw(&mut Stage {
                canvas,
                look,
                origin,
                backdrop,
                cursor,
                progress,
                has_numbers,
                ticks,
            })
        });
    }

    /// Draws a picture from its top left corner.
    #[inline]
    pub fn put<'s>(&mut self, sprite: impl Into<Sprite<'s>>, x: i32, y: i32) {
        self.canvas.draw(sprite, x + self.origin.0, y + self.origin.1);
    }

    /// Draws a picture round a point.
    #[inline]
    pub fn center<'s>(&mut self, sprite: impl Into<Sprite<'s>>, (x, y): (i32, i32)) {
        let sprite = sprite.into();
        let (w, h) = sprite.size();
        self.put(sprite, x - w / 2, y - h / 2);
    }

    /// Repeats a picture over an area, with one copy's corner at `x`, `y`.
    pub fn tile(&mut self, image: &Image, area: Rect, x: i32, y: i32) {
        self.canvas.draw_tiled(image, self.real(area), x + self.origin.0, y + self.origin.1);
    }

    pub fn fill(&mut self, area: Rect, color: Color) {
        self.canvas.fill(self.real(area), color);
    }

    /// Frames a board that has been drawn.
    pub fn frame(&mut self, board: Rect) {
        self.border("frame", board.inset(-FRAME, -FRAME));
    }

    /// Draws a plaque, and returns where its content goes.
    pub fn plaque(&mut self, area: Rect, is_lit: bool) -> Rect {
        self.border(if is_lit { "plaque_lit" } else { "plaque" }, area);
        area.inset(PLAQUE.0, PLAQUE.1)
    }

    /// Stretches a picture that is cut in nine over an area.
    pub fn border(&mut self, name: &str, area: Rect) {
        let skin = self.art(name);
        self.canvas.draw_nine_slice(skin, skin.width() / 3, self.real(area));
    }

    /// Puts the cursor's four corners round a cell. They breathe, and never blink.
    pub fn mark(&mut self, cell: Rect) {
        let (art, reach) = (self.art("cursor"), 2 + (self.ticks / 30 % 2) as i32);
        let (half, around) = (art.width() / 2, cell.inset(-reach, -reach));
        for (across, x) in [(0, around.x), (half, around.right() - half)] {
            for (down, y) in [(0, around.y), (half, around.bottom() - half)] {
                self.put(art.part(Rect::new(across, down, half, half)), x, y);
            }
        }
    }

    fn font(&self) -> &'a Font {
        static SMALL: Font = Font::SMALL;
        Some(self.look.font()).filter(|font| font.height() <= TALLEST_FONT).unwrap_or(&SMALL)
    }

    /// The height of a line of text.
    pub fn line(&self) -> i32 {
        self.font().height() + 2
    }

    /// The height of a plaque that holds this many lines.
    pub fn plaque_height(&self, lines: i32) -> i32 {
        lines * self.line() + 2 * PLAQUE.1
    }

    pub fn width(&self, text: &str) -> i32 {
        self.font().width(text)
    }

    /// Draws outlined text midway down an area: at its left, middle or right for `halves` of 0, 1
    /// or 2. Text that is too wide is tried in the small font, and then cut off.
    pub fn text(&mut self, text: &str, area: Rect, halves: i32, color: Color) {
        let small = Font::SMALL;
        let font = if self.width(text) <= area.w { self.font() } else { &small };
        let style = TextStyle { edge: Edge::Outline(COLORS.shadow), ..TextStyle::new(font, color) };
        let area = self.real(area);
        let x = area.x + (area.w - font.width(text)).max(0) * halves / 2;
        let y = area.y + (area.h - font.height()) / 2;
        self.canvas.clipped(area.inset(-2, -8), |canvas| canvas.draw_text(text, x, y, style));
    }

    /// Draws wrapped text in the middle of an area.
    pub fn paragraph(&mut self, text: &str, area: Rect, color: Color) {
        let (lines, height) = (self.font().wrap(text, area.w), self.line());
        let count = (lines.len() as i32).min(area.h / height);
        let block = area.centered(area.w, count * height);
        for (row, line) in (0..count).zip(lines) {
            self.text(line, Rect { y: block.y + row * height, h: height, ..block }, 1, color);
        }
    }

    /// Draws a plaque of numbers, each under its caption, up from the bottom of an area.
    pub fn stats(&mut self, stats: &[Stat], area: Rect) {
        let (line, height) = (self.line(), self.plaque_height(2 * stats.len() as i32));
        let mut rest = self.plaque(area.split_bottom(height).0, false);
        for (caption, value) in stats {
            self.text(caption, Rect { h: line, ..rest }, 0, COLORS.grey);
            self.text(value, Rect { y: rest.y + line, h: line, ..rest }, 2, COLORS.text);
            rest.y += 2 * line;
        }
    }

    /// Draws a bar that is `value / most` full, and empty only at 0.
    pub fn gauge(&mut self, area: Rect, (value, most): (i32, i32), color: Color) {
        self.fill(area.inset(-1, 0), COLORS.shadow);
        self.fill(area.inset(0, -1), COLORS.shadow);
        self.fill(area, COLORS.shadow.mix(color, 60));
        let full = i64::from(area.w) * i64::from(value.max(0));
        let bar =
            Rect { w: ((full + i64::from(most) - 1) / i64::from(most.max(1))) as i32, ..area };
        self.fill(bar, color);
        self.fill(bar.split_top(1).0, color.mix(Color::WHITE, 130));
        self.fill(bar.split_bottom(1).0, color.mix(COLORS.shadow, 80));
    }
}

/// One of the square frames that lie side by side in a picture.
#[inline]
pub fn square(strip: &Image, index: i32) -> Sprite<'_> {
    let side = strip.height();
    strip.part(Rect::new(index * side, 0, side, side))
}

/// The middle of an area.
pub fn middle(area: Rect) -> (i32, i32) {
    (area.x + area.w / 2, area.y + area.h / 2)
}
