//! A map's layers on the screen, under people and over them.

use std::cell::RefCell;
use std::ops::Range;

use yusha_data::GameData;
use yusha_data::motion::SECOND;
use yusha_data::tiles::{Layer, Piece, Scenery, Viewing};
use yusha_gfx::{Canvas, Color, Rect};

use super::Painter;
use super::camera::round;
use super::window::{Level, Subject, Window};

/// Each window takes a screen or two of memory. Further bands are drawn afresh on every frame.
const MOST_WINDOWS: usize = 3;

/// Neighbouring layers that move with the map, or one layer that does not.
struct Band {
    layers: Range<usize>,
    window: Option<Window>,
}

pub(super) struct Layers(Vec<Band>);

/// One frame's view of a map.
#[derive(Clone, Copy)]
pub(super) struct Shot<'a> {
    pub game: &'a GameData,
    pub scenery: &'a Scenery,
    pub painter: &'a RefCell<Painter>,
    pub view: Rect,
    /// In ticks, with a fraction.
    pub time: f64,
}

impl Layers {
    /// For one picture of any size.
    pub fn drawn_once(scenery: &Scenery) -> Self {
        Self(vec![Band { layers: 0..scenery.layers.len(), window: None }])
    }

    /// For frame after frame on a screen.
    pub fn kept(scenery: &Scenery, screen: Rect) -> Self {
        let (mut start, mut windows) = (0, 0);
        let bands = scenery.layers.chunk_by(|a, b| a.is_fixed() && b.is_fixed()).map(|layers| {
            let ground = (start == 0).then(|| background(scenery));
            let kept = layers[0].is_fixed() && windows < MOST_WINDOWS;
            (start, windows) = (start + layers.len(), windows + usize::from(kept));
            let window = kept.then(|| Window::new(screen, scenery.cell_size, ground));
            Band { layers: start - layers.len()..start, window }
        });
        Self(bands.collect())
    }

    pub fn forget(&mut self) {
        self.0.iter_mut().filter_map(|band| band.window.as_mut()).for_each(Window::forget);
    }

    /// Draws one level. The lower one comes first, and paints every pixel.
    pub fn draw(&mut self, canvas: &mut Canvas, shot: Shot, level: Level) {
        if level == Level::Below && self.0.first().is_none_or(|band| band.window.is_none()) {
            canvas.clear(background(shot.scenery));
        }
        for band in &mut self.0 {
            let layers = &shot.scenery.layers[band.layers.clone()];
            let Some(window) = &mut band.window else {
                layers.iter().for_each(|layer| draw_afresh(canvas, shot, layer, level));
                continue;
            };
            if level == Level::Below {
                window.refresh(&Shown { shot, layers }, shot.view, shot.time as u64);
            }
            window.draw(canvas, shot.view, level);
        }
    }
}

fn background(scenery: &Scenery) -> Color {
    let color = scenery.background.unwrap_or(Color::BLACK);
    Color::BLACK.mix(color.with_alpha(255), color.a)
}

fn draw_afresh(canvas: &mut Canvas, shot: Shot, layer: &Layer, level: Level) {
    let (shown, view) = (Shown { shot, layers: std::slice::from_ref(layer) }, shot.view);
    let area = if layer.is_fixed() { view.intersect(shown.bounds()) } else { view };
    if area.is_empty() || layer.above && level == Level::Below {
        return;
    }
    canvas.clipped(area.offset(-view.x, -view.y), |canvas| {
        shown.pieces(area, &mut |piece, opacity| {
            if piece.above == (level == Level::Above) {
                shown.draw(canvas, &piece, (-view.x, -view.y), opacity);
            }
        });
    });
}

/// Some layers in one frame.
struct Shown<'a> {
    shot: Shot<'a>,
    layers: &'a [Layer],
}

impl Shown<'_> {
    /// Where a layer's top left corner is on the map.
    fn corner(&self, layer: &Layer) -> (i32, i32) {
        /// Keeps sums of pixels from overflowing, however long something has drifted.
        const FAR: f64 = (1 << 28) as f64;
        let Shot { scenery, view, time, .. } = self.shot;
        let middle = |start: i32, size: i32| f64::from(start) + f64::from(size / 2);
        let scrolled = match scenery.parallax_origin {
            Some((x, y)) => {
                (middle(view.x, view.w) - f64::from(x), middle(view.y, view.h) - f64::from(y))
            }
            None => (view.x.into(), view.y.into()),
        };
        let shift = |scrolled: f64, parallax: f32, drift: f32| {
            let drifted = f64::from(drift) * time / f64::from(SECOND);
            round((scrolled * (1.0 - f64::from(parallax)) + drifted) % FAR)
        };
        (
            layer.offset.0 + shift(scrolled.0, layer.parallax.0, layer.drift.0),
            layer.offset.1 + shift(scrolled.1, layer.parallax.1, layer.drift.1),
        )
    }
}

impl Subject for Shown<'_> {
    fn pieces(&self, area: Rect, out: &mut dyn FnMut(Piece, u8)) {
        let viewing = Viewing { tiles: &self.shot.game.tiles, tick: self.shot.time as u64 };
        for layer in self.layers {
            let (x, y) = self.corner(layer);
            self.shot.scenery.pieces(layer, area.offset(-x, -y), &viewing, &mut |piece| {
                let (area, above) = (piece.area.offset(x, y), piece.above || layer.above);
                out(Piece { area, above, ..piece }, layer.opacity);
            });
        }
    }

    fn draw(&self, canvas: &mut Canvas, piece: &Piece, corner: (i32, i32), opacity: u8) {
        self.shot.painter.borrow_mut().draw(canvas, &self.shot.game.assets, piece, corner, opacity);
    }

    fn bounds(&self) -> Rect {
        let (map, loops) = (self.shot.scenery.bounds(), self.shot.scenery.loops);
        let span = |loops, size| if loops { (i32::MIN / 2, i32::MAX) } else { (0, size) };
        let ((x, w), (y, h)) = (span(loops.0, map.w), span(loops.1, map.h));
        Rect::new(x, y, w, h)
    }
}
