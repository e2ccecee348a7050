//! The last two frames of a sequence. A new one is painted only where it differs from the one whose
//! place it takes, so a screen that is mostly still costs next to nothing.

use crate::survey::Survey;
use crate::{Canvas, Color, Rect};

/// The most frames that are painted whole, while everything moves, before one is surveyed again.
const LONGEST_PAUSE: u32 = 31;

struct Frame {
    canvas: Canvas,
    /// What it shows, if that was surveyed.
    survey: Option<Survey>,
}

pub(crate) struct Film {
    latest: Frame,
    /// The last one that may have differed from it.
    before: Frame,
    /// The last two frames are the same outside this.
    changed: Rect,
    /// How many surveys in a row found that nearly everything had changed, and so for how many more
    /// frames none is made.
    busy: u32,
    pause: u32,
}

impl Film {
    /// Starts with a picture standing still.
    pub fn of(canvas: &Canvas) -> Self {
        let [latest, before] = [(); 2].map(|()| Frame { canvas: canvas.clone(), survey: None });
        Self { latest, before, changed: Rect::default(), busy: 0, pause: 0 }
    }

    pub fn black(width: i32, height: i32) -> Self {
        let mut black = Canvas::new(width, height);
        black.clear(Color::BLACK);
        Self::of(&black)
    }

    pub fn latest(&self) -> &Canvas {
        &self.latest.canvas
    }

    pub fn before(&self) -> &Canvas {
        if self.changed.is_empty() { self.latest() } else { &self.before.canvas }
    }

    /// Begins a frame that the caller paints whole. Gives it, and the one before.
    pub fn advance(&mut self) -> (&mut Canvas, &Canvas) {
        std::mem::swap(&mut self.latest, &mut self.before);
        (self.latest.survey, self.changed) = (None, self.latest().bounds());
        (&mut self.latest.canvas, &self.before.canvas)
    }

    /// Takes a frame from `draw`, which paints every pixel, and may be called twice to no more effect.
    pub fn repaint(&mut self, draw: &dyn Fn(&mut Canvas)) {
        if self.pause > 0 {
            self.pause -= 1;
            return draw(self.advance().0);
        }
        let survey = self.before.canvas.survey(draw);
        let (screen, [changed, stale]) = (
            self.latest().bounds(),
            [&self.latest, &self.before]
                .map(|frame| Some(survey.difference(frame.survey.as_ref()?))),
        );
        if let Some(Rect { w, h, .. }) = changed {
            self.busy =
                if 8 * w * h > 7 * screen.w * screen.h { (self.busy + 1).min(7) } else { 0 };
            // One cut is no reason to pause, and nor are two.
            self.pause = ((LONGEST_PAUSE + 1) >> (7 - self.busy)).saturating_sub(1);
        }
        if changed.is_none_or(|changed| !changed.is_empty()) {
            self.advance().0.clipped(stale.unwrap_or(screen), draw);
            self.latest.survey = Some(survey);
        }
        self.changed = changed.unwrap_or(screen);
    }

    /// Whether the latest frame differs from the one before.
    pub fn has_changed(&self) -> bool {
        !self.latest().image().rows(self.changed).eq(self.before().image().rows(self.changed))
    }
}

#[cfg(test)]
mod tests {
    use std::cell::Cell;

    use super::*;
    use crate::{Edge, Flip, Font, Image, TextStyle, Tone, Transform, Vision};

    const SIZE: (i32, i32) = (200, 150);

    /// A frame of every kind of drawing, in which each of `knobs` alters one thing.
    fn scene(canvas: &mut Canvas, knobs: &[i32; 16], picture: &Image) {
        let shade = |knob: usize| Color::rgba(60 * knobs[knob] as u8, 90, 200, 180);
        canvas.clear(Color::rgb(9, 9, 9));
        canvas.fill(Rect::new(30 + knobs[0], 5, 9, 30), shade(1));
        canvas.dot(63 + knobs[2], 64, Color::WHITE);
        let flip = if knobs[3] == 1 { Flip::HORIZONTAL } else { Flip::NONE };
        canvas.draw(picture.sprite().flip(flip).flash(shade(4)), 90, 20 * knobs[5] - 5);
        canvas.draw(picture.part(Rect::new(knobs[6], 0, 8, 8)), 170, 130);
        canvas.draw_scaled(picture, Rect::new(-10 - knobs[7], 100, 60 + knobs[7], 40));
        let degrees = 10.0 + knobs[8] as f32;
        canvas.draw_transformed(picture, Transform { degrees, ..Transform::centered(150.0, 60.0) });
        let edge =
            [Edge::None, Edge::Shadow(shade(9)), Edge::Outline(shade(9))][knobs[10] as usize];
        let style = TextStyle { font: &Font::SMALL, color: Color::WHITE, edge, scale: 2 };
        canvas.draw_text(["abc", "acb", "勇者"][knobs[11] as usize], 64, 96, style);
        canvas.clipped(Rect::new(0, 0, 40 + knobs[12], 20), |canvas| {
            canvas.tone(Tone { red: 20 + 30 * knobs[13] as i16, ..Tone::default() });
        });
        if knobs[14] == 2 && knobs[15] == 2 {
            Vision::Protanopia.simulate(canvas);
        }
    }

    #[test]
    fn every_frame_is_as_if_painted_whole() {
        let pattern =
            Image::from_fn(20, 20, |x, y| Color::rgba(12 * x as u8, 12 * y as u8, 0, 200));
        let (mut picture, mut film) = (Canvas::from(pattern), Film::black(SIZE.0, SIZE.1));
        let (mut knobs, mut dice) = ([0; 16], 1_u32);
        for frame in 0..3000 {
            dice = dice.wrapping_mul(1_664_525).wrapping_add(1_013_904_223);
            match dice as usize >> 27 {
                knob @ ..16 => knobs[knob] = (dice >> 16) as i32 % 3,
                16 => picture.dot(4, 4, Color::hex(dice)),
                _ => {}
            }
            let before = film.latest().clone();
            film.repaint(&|canvas| scene(canvas, &knobs, picture.image()));
            assert!(film.before().pixels() == before.pixels(), "frame {frame}");
            let mut whole = Canvas::new(SIZE.0, SIZE.1);
            scene(&mut whole, &knobs, picture.image());
            assert!(film.latest().pixels() == whole.pixels(), "frame {frame}");
            assert_eq!(film.has_changed(), film.before().pixels() != whole.pixels());
        }
    }

    #[test]
    fn only_what_changes_is_painted_even_after_everything_has() {
        let (mut film, painted) = (Film::black(SIZE.0, SIZE.1), Cell::new(Vec::new()));
        let mut clips = |ground: u32, dot: i32| {
            film.repaint(&|canvas| {
                painted.set([painted.take(), vec![canvas.clip()]].concat());
                canvas.clear(Color::hex(ground));
                canvas.dot(dot, 40, Color::WHITE);
            });
            painted.take()
        };
        let surveyed = (0..330).filter(|&frame| clips(frame, 0).len() == 2).count();
        assert!(surveyed < 33, "{surveyed}");
        (0..LONGEST_PAUSE + 3).for_each(|_| drop(clips(0, 0)));
        clips(0, 1);
        let screen = Rect::new(0, 0, SIZE.0, SIZE.1);
        assert_eq!(clips(0, 1), [screen]);
        assert_eq!(clips(0, 33), [screen, Rect::new(0, 32, 64, 32)]);
    }
}
