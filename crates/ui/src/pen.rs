//! Drawing in the interface's own pixels: windows, text and pictures in the game's theme.

use std::borrow::Cow;

use yusha_data::{Art, Button, Id, Palette};
use yusha_gfx::{Canvas, Color, Coverage, Edge, Rect, Sprite, TextStyle};

use crate::Look;
use crate::layer::UNROLLING;
use crate::look::{GAP, ICON};

/// What clicking a widget does. Rows need none: a screen's layout says where they are.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Target {
    Tab(usize),
    /// Scrolls the list so many lines down.
    Scroll(i32),
    /// Presses a button for one tick.
    Button(Button),
}

/// Draws on a canvas in the measures of a [`Look`].
pub struct Pen<'a> {
    /// The real screen, for scenes that are not scaled with the interface.
    pub canvas: &'a mut Canvas,
    pub look: &'a Look,
    /// Ticks since the program began, for whatever pulses or bobs.
    pub ticks: u64,
    /// How far the next tick is, from 0 to 1.
    pub between: f32,
    /// How far windows have unrolled, in percent. Until they have, nothing else is drawn.
    pub(crate) openness: i32,
    /// A point that has been clicked, and the last target that was placed on it.
    pub(crate) probe: Option<(i32, i32)>,
    pub(crate) found: Option<Target>,
}

impl<'a> Pen<'a> {
    /// A pen for one frame.
    pub fn new(canvas: &'a mut Canvas, look: &'a Look, ticks: u64, between: f32) -> Self {
        Self { canvas, look, ticks, between, openness: 100, probe: None, found: None }
    }

    /// Makes an area do something when it is clicked or tapped.
    pub fn target(&mut self, area: Rect, target: Target) {
        if self.probe.is_some_and(|(x, y)| area.contains(x, y)) {
            self.found = Some(target);
        }
    }

    /// Shows windows as far unrolled as they are at an age, in ticks.
    pub(crate) fn unroll(&mut self, age: u32) {
        self.openness = ((age.min(UNROLLING - 1) + 1) * 100 / UNROLLING) as i32;
    }

    /// An area in the pixels of the real screen.
    pub fn real(&self, area: Rect) -> Rect {
        area.scaled(self.look.scale)
    }

    /// Runs `draw` confined to an area.
    pub fn clipped(&mut self, area: Rect, draw: impl FnOnce(&mut Pen)) {
        let (area, Self { look, ticks, between, openness, probe, found, .. }) =
            (self.real(area), &*self);
        let (look, ticks, between, openness) = (*look, *ticks, *between, *openness);
        let (probe, found) = (*probe, *found);
        self.found = self.canvas.clipped(area, |canvas| {
            let mut pen = Pen { canvas, look, ticks, between, openness, probe, found };
            draw(&mut pen);
            pen.found
        });
    }

    /// Draws a window and returns where its content goes.
    pub fn window(&mut self, area: Rect) -> Rect {
        let skin = &self.look.skin;
        let shown = self.real(area.centered(area.w, area.h * self.openness / 100));
        self.canvas.draw_nine_slice(skin, skin.width() / 3, shown);
        self.look.inside(area)
    }

    /// Lays a colour over an area.
    pub fn fill(&mut self, area: Rect, color: Color) {
        if self.openness == 100 {
            self.canvas.fill(self.real(area), color);
        }
    }

    /// Darkens a band of the scene, with soft edges, for text that has no window.
    pub fn shade(&mut self, area: Rect) {
        let (dark, area) = (Palette::ON_DARK.shadow.with_alpha(170), self.real(area));
        let (top, rest) = area.split_top(area.h / 6);
        let (bottom, middle) = rest.split_bottom(area.h / 6);
        self.canvas.gradient(top, dark.with_alpha(0), dark);
        self.canvas.fill(middle, dark);
        self.canvas.gradient(bottom, dark, dark.with_alpha(0));
    }

    /// Starts a scene: the whole screen dark, under a picture if there is one.
    pub fn scenery(&mut self, picture: Option<Id<Art>>) {
        let picture = picture.map(|picture| self.look.image(picture));
        if picture.is_none_or(|picture| picture.coverage() != Coverage::Opaque) {
            self.canvas.clear(Palette::ON_DARK.shadow.mix(Color::BLACK, 128));
        }
        if let Some(picture) = picture {
            self.backdrop(picture);
        }
    }

    /// Draws text in a window from the top left of its line, and returns where it ends.
    pub fn text(&mut self, text: &str, x: i32, y: i32, color: Color) -> i32 {
        self.letters(text, x, y, color, Edge::Shadow(self.look.palette.shadow), 1)
    }

    /// Draws text straight on a scene, `size` times as large as usual, and returns where it ends.
    pub fn outlined(&mut self, text: &str, x: i32, y: i32, color: Color, size: i32) -> i32 {
        self.letters(text, x, y, color, Edge::Outline(Palette::ON_DARK.shadow), size)
    }

    /// Draws text with any edge and size, and returns where it ends.
    pub fn letters(
        &mut self,
        text: &str,
        x: i32,
        y: i32,
        color: Color,
        edge: Edge,
        size: i32,
    ) -> i32 {
        if self.openness < 100 {
            return x;
        }
        let style =
            TextStyle { font: self.look.font(), color, edge, scale: self.look.scale * size };
        let at = self.real(Rect::new(x, y.saturating_add(size), 0, 0));
        self.canvas.draw_text(text, at.x, at.y, style) / self.look.scale
    }

    /// Draws text at the left of an area, midway down, cut short if it is too long.
    pub fn left(&mut self, text: &str, area: Rect, color: Color) {
        self.aligned(text, area, color, 0);
    }

    /// Draws text in the middle of an area.
    pub fn center(&mut self, text: &str, area: Rect, color: Color) {
        self.aligned(text, area, color, 1);
    }

    /// Draws text at the right of an area.
    pub fn right(&mut self, text: &str, area: Rect, color: Color) {
        self.aligned(text, area, color, 2);
    }

    fn aligned(&mut self, text: &str, area: Rect, color: Color, halves: i32) {
        let text = shortened(self.look, text, area.w);
        let x = area.x + (area.w - self.look.width(&text)) * halves / 2;
        self.text(&text, x, area.y + (area.h - self.look.line) / 2, color);
    }

    /// Draws a grey caption at the left of an area and its value at the right.
    pub fn pair(&mut self, caption: &str, value: &str, area: Rect) {
        let room = area.w - self.look.width(value) - GAP;
        self.left(caption, Rect { w: room, ..area }, self.look.palette.grey);
        self.right(value, area, self.look.palette.text);
    }

    /// Draws as many lines of wrapped text as fit an area, and returns how many that was.
    pub fn paragraph(&mut self, text: &str, area: Rect, color: Color) -> usize {
        let look = self.look;
        let (lines, room) = (look.font().wrap(text, area.w), (area.h / look.line).max(1) as usize);
        for (index, line) in lines.iter().enumerate().take(room) {
            let cut = if index + 1 == room && lines.len() > room { "…" } else { "" };
            self.left(&format!("{line}{cut}"), look.line_in(area, index), color);
        }
        lines.len().min(room)
    }

    /// Draws a picture made for the interface's pixels, from its top left corner.
    pub fn picture<'s>(&mut self, sprite: impl Into<Sprite<'s>>, x: i32, y: i32) {
        let sprite = sprite.into();
        let (w, h) = sprite.size();
        self.stretch(sprite, Rect::new(x, y, w, h));
    }

    /// Draws a picture over the whole of an area.
    pub fn stretch<'s>(&mut self, sprite: impl Into<Sprite<'s>>, area: Rect) {
        if self.openness == 100 {
            self.canvas.draw_scaled(sprite.into(), self.real(area));
        }
    }

    /// Draws a picture of any size in the middle of an area: enlarged by a whole number of times
    /// up to the interface's scale, or shrunk to fit.
    pub fn fit<'s>(&mut self, sprite: impl Into<Sprite<'s>>, area: Rect) {
        let sprite = sprite.into();
        if let Some(place) = self.fitted(sprite, area) {
            self.canvas.draw_scaled(sprite, place);
        }
    }

    /// Where on the canvas [`Self::fit`] draws a picture, if it does.
    pub fn fitted<'s>(&self, sprite: impl Into<Sprite<'s>>, area: Rect) -> Option<Rect> {
        let ((w, h), area) = (sprite.into().size(), self.real(area));
        if self.openness < 100 || w == 0 || h == 0 {
            return None;
        }
        let (w, h) = match (area.w / w).min(area.h / h).min(self.look.scale) {
            times @ 1.. => (w * times, h * times),
            _ if area.w * h < area.h * w => (area.w, h * area.w / w),
            _ => (w * area.h / h, area.h),
        };
        Some(area.centered(w, h))
    }

    /// Covers the whole screen with a picture, cropping what does not fit its shape.
    pub fn backdrop<'s>(&mut self, sprite: impl Into<Sprite<'s>>) {
        let (sprite, screen) = (sprite.into(), self.canvas.bounds());
        let (w, h) = sprite.size();
        self.canvas.draw_scaled(sprite, screen.covered_by(w, h));
    }

    /// Draws an icon on the line whose top is `y`.
    pub fn icon(&mut self, icon: Id<Art>, x: i32, y: i32) {
        self.fit(self.look.image(icon), Rect::new(x, y + (self.look.line - ICON) / 2, ICON, ICON));
    }

    /// Draws a portrait from its top left corner.
    pub fn face(&mut self, face: Id<Art>, x: i32, y: i32) {
        let size = self.look.game.theme.face_size;
        self.fit(self.look.image(face), Rect::new(x, y, size, size));
    }
}

/// The text, ending in an ellipsis if it is wider than `width`.
fn shortened<'t>(look: &Look, text: &'t str, width: i32) -> Cow<'t, str> {
    if look.width(text) <= width {
        return text.into();
    }
    let mut room = width - look.width("..");
    let fits = |c: &char| {
        room -= look.font().advance(*c);
        room >= 0
    };
    (text.chars().take_while(fits).collect::<String>() + "..").into()
}
