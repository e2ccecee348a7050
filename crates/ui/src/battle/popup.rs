//! Numbers and words that spring from a fighter.
//!
//! Colour is never the only difference: a loss has a minus and bounces, a gain has a plus and
//! floats up, and a stat has an arrow and moves the way that it points.

use yusha_data::{Dir, Palette};
use yusha_gfx::{Canvas, Color, Edge, Image, Rect, TextStyle};
use yusha_rules::battle::FighterId;

use super::figures::arc;
use crate::lettering::{EMBER, GOLD, Metal};
use crate::{Look, Pen};

/// The cells of the picture of digits, from left to right.
const DIGITS: &str = "0123456789+-!";
const TICKS: u32 = 56;
const FADING: u32 = 10;

const STEEL: Metal = [Color::WHITE, Color::WHITE, Color::hex(0xfbf5e4), Color::hex(0xf0d594)];
const LEAF: Metal =
    [Color::hex(0xfbf5e4), Color::hex(0xd8f0a0), Color::hex(0xb4d65f), Color::hex(0x7cc850)];
const WATER: Metal =
    [Color::hex(0xfbf5e4), Color::hex(0xc2f0ea), Color::hex(0x8fd8f4), Color::hex(0x6cc4e0)];

/// What a popup stands for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Kind {
    Damage,
    Critical,
    /// Damage to a weak spot.
    Weakness,
    Healing,
    /// A loss, and a gain, of MP or TP.
    Sapped,
    Restored,
    Raised,
    Lowered,
    /// A word, such as "Miss".
    Remark,
}

pub struct Popup {
    pub on: FighterId,
    kind: Kind,
    picture: Image,
    age: u32,
    /// Pixels of the screen that later popups have pushed it up.
    lift: i32,
}

impl Popup {
    pub fn new(on: FighterId, kind: Kind, text: &str, look: &Look) -> Self {
        let metal = match kind {
            Kind::Damage | Kind::Remark => STEEL,
            Kind::Critical | Kind::Raised => GOLD,
            Kind::Weakness => EMBER,
            Kind::Healing => LEAF,
            Kind::Sapped | Kind::Restored | Kind::Lowered => WATER,
        };
        let size = look.scale * if kind == Kind::Critical { 2 } else { 1 };
        Self {
            on,
            kind,
            picture: emboss(&stencil(text, look), metal).enlarged(size),
            age: 0,
            lift: 0,
        }
    }

    pub fn make_way(&mut self) {
        self.lift += self.picture.height() * 3 / 4;
    }

    /// Moves on, and gives whether it is still to be seen.
    pub fn tick(&mut self) -> bool {
        self.age += 1;
        self.age < TICKS
    }

    /// Draws it with the middle of its foot at a pixel of the screen.
    pub fn draw(&self, (x, y): (i32, i32), pen: &mut Pen) {
        let (age, scale) = (self.age, pen.look.scale);
        let drift = (age as f32).sqrt() as i32 * 2;
        let rise = match self.kind {
            Kind::Healing | Kind::Restored | Kind::Raised => drift,
            Kind::Lowered => 12 - drift,
            Kind::Remark => arc(age, 12, 4),
            _ => arc(age, 16, 14) + arc(age.saturating_sub(16), 10, 4),
        };
        let (w, h) = (self.picture.width(), self.picture.height());
        let left = (x - w / 2).min(pen.canvas.width() - w).max(0);
        let top = y - h - rise * scale - self.lift;
        let opacity = ((TICKS - age).min(FADING) * 255 / FADING) as u8;
        pen.canvas.draw(self.picture.sprite().opacity(opacity), left, top);
        let (dir, color) = match self.kind {
            Kind::Raised => (Dir::Up, GOLD[1]),
            Kind::Lowered => (Dir::Down, WATER[2]),
            _ => return,
        };
        pen.arrow((left + w) / scale + 4, (top + h / 2) / scale, dir, color);
    }
}

/// Text as a white shape with room round it: numbers in the heavy digits, the rest in the font.
fn stencil(text: &str, look: &Look) -> Image {
    let digits = look.game.battle.digits.map(|digits| look.image(digits));
    let (font, cell) = (look.font(), digits.map_or(0, |strip| strip.width() / DIGITS.len() as i32));
    let height = font.height().max(digits.map_or(0, Image::height));
    let mut canvas = Canvas::new(look.width(text) + cell * text.len() as i32 + 2, height + 4);
    let style = TextStyle { edge: Edge::None, ..TextStyle::new(font, Color::WHITE) };
    let mut x = 1;
    for c in text.chars() {
        x = match digits.zip(DIGITS.find(c)) {
            Some((strip, index)) => {
                let whole = Rect::new(index as i32 * cell, 0, cell, strip.height());
                let part = Rect { y: 0, h: whole.h, ..strip.visible_bounds(whole) };
                canvas.draw(strip.part(part), x, 1 + (height - part.h) / 2);
                x + part.w + 1
            }
            None => canvas.draw_text(&c.to_string(), x, 2, style),
        };
    }
    canvas.image().crop(Rect { w: x + 1, ..canvas.bounds() })
}

/// A shape in bands of colour, with a heavy outline.
fn emboss(stencil: &Image, metal: Metal) -> Image {
    let Rect { y: top, h: height, .. } = stencil.visible_bounds(stencil.bounds());
    let inked = |x: i32, y: i32| stencil.color_at(x, y).a > 0;
    Image::from_fn(stencil.width(), stencil.height(), |x, y| {
        let is_edge = || (-1..=1).any(|dx| (-2..=1).any(|dy| inked(x + dx, y + dy)));
        match inked(x, y) {
            true => metal[((y - top) * 4 / height.max(1)).clamp(0, 3) as usize],
            false if is_edge() => Palette::ON_DARK.shadow,
            false => Color::CLEAR,
        }
    })
}
