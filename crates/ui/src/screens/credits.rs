//! Text that scrolls up the screen.

use std::ops::Range;

use yusha_data::{Button, Palette};
use yusha_rules::{Command, Line};

use crate::prose::Prose;
use crate::{Context, Look, Manner, Model, Next, Page, Pen, Screen};

/// Ticks that the text takes to rise by one pixel.
const TICKS_A_PIXEL: i32 = 2;
/// How many times faster it goes while confirm is held.
const HURRY: i32 = 6;

/// Credits over the darkened map. Confirm hurries them and cancel skips them.
pub struct Credits {
    prose: Prose,
    lines: Vec<Range<usize>>,
    /// Ticks of scrolling so far.
    progress: i32,
}

impl Credits {
    pub fn new(line: &Line, look: &Look) -> Self {
        let prose = Prose::of(line, look);
        let lines = prose.wrap(0..prose.text.len(), look.inside(look.desk()).w, look);
        Self { prose, lines, progress: 0 }
    }

    fn spacing(look: &Look) -> i32 {
        look.line + 4
    }

    /// Ticks until the last line has left the screen.
    fn length(&self, look: &Look) -> i32 {
        (self.lines.len() as i32)
            .saturating_mul(Self::spacing(look))
            .saturating_add(look.screen.h)
            .saturating_mul(TICKS_A_PIXEL)
    }
}

impl Screen for Credits {
    type Choice = ();
    const MANNER: Manner =
        Manner { unrolls: false, clicks: false, wary: true, lets_time_pass: true, ..Manner::PAGE };

    fn model(&self, cx: &Context) -> Model<()> {
        Model::new("", []).lines(cx.is_text_mode().then(|| self.prose.words()))
    }

    fn cancel(&mut self, cx: &mut Context) -> Next {
        cx.answer(Command::Next)
    }

    fn tick(&mut self, cx: &mut Context) -> Next {
        if self.progress == 0 {
            cx.narrate(self.prose.words());
        }
        let hurries = cx.input.held(Button::Confirm) || cx.input.held(Button::Dash);
        self.progress = self.progress.saturating_add(if hurries { HURRY } else { 1 });
        if self.progress >= self.length(&cx.look) { self.cancel(cx) } else { Next::Stay }
    }

    fn draw(&self, _: &Page<()>, pen: &mut Pen, cx: &Context) {
        let (look, spacing) = (&cx.look, Self::spacing(&cx.look));
        let darkness = self.progress.min(self.length(look) - self.progress).clamp(0, 40) * 4;
        pen.canvas.fill(pen.canvas.bounds(), Palette::ON_DARK.shadow.with_alpha(darkness as u8));
        let top = look.screen.h - self.progress / TICKS_A_PIXEL;
        let first = (-top / spacing).max(0);
        for (index, line) in (first..).zip(
            self.lines.iter().skip(first as usize).take((look.screen.h / spacing + 2) as usize),
        ) {
            let x = (look.screen.w - self.prose.width(line.clone(), look)) / 2;
            self.prose.draw(line.clone(), x, top + index * spacing, true, pen);
        }
    }
}
