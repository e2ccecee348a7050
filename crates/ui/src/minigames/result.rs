//! How a mini-game ended: a gilded word over the board, and the score.

use yusha_gfx::{Image, Rect};
use yusha_rules::minigame::{Phase, Verdict};

use super::menu::{Item, phase, rows};
use super::view::word;
use crate::lettering::{EMBER, GOLD, letter};
use crate::{Context, GAP, Layout, Look, Manner, Model, Next, Page, Pen, Screen};

/// The result. The board stays in sight behind it.
pub struct Outcome {
    headline: String,
    summary: Option<String>,
    lettering: Image,
}

impl Outcome {
    /// Plays the jingle too. `headline` is the key of words to use in place of the verdict's.
    pub fn new(
        verdict: Verdict,
        headline: Option<&str>,
        summary: String,
        cx: &mut Context,
    ) -> Self {
        let (key, jingle) = match verdict {
            Verdict::Won => (headline.unwrap_or("won"), Some("minigame_won")),
            Verdict::Lost if headline.is_some() => {
                (headline.unwrap_or_default(), Some("minigame_won"))
            }
            Verdict::Lost => ("lost", Some("minigame_lost")),
            Verdict::Skipped => ("skipped", None),
        };
        cx.speaker.music(None);
        jingle.into_iter().for_each(|jingle| cx.speaker.jingle(jingle));
        let headline = word(&cx.look, key);
        let metal = if key == "lost" { EMBER } else { GOLD };
        let lettering = letter(&headline, cx.look.desk().w - 8, metal, &cx.look);
        Self { headline, summary: jingle.map(|_| summary), lettering }
    }

    /// The window, at the bottom of the screen, and its rows.
    fn places(model: &Model<Item>, look: &Look) -> (Rect, Rect) {
        let text = model.lines.iter().map(|line| look.width(line)).max().unwrap_or(0);
        let width = look.window_width(text.max(look.rows_width(&model.rows)) + 2 * GAP);
        let height = look.window_height(model.lines.len() + model.rows.len()) + GAP;
        let window = look.desk().split_bottom(height).0.centered(width.min(look.desk().w), height);
        (window, look.inside(window).split_bottom(model.rows.len() as i32 * look.line).0)
    }
}

impl Screen for Outcome {
    type Choice = Item;
    const MANNER: Manner = Manner { wary: true, ..Manner::WINDOW };

    fn model(&self, cx: &Context) -> Model<Item> {
        let rows = rows(&[Item::Leave, Item::Again, Item::Quit], cx);
        Model::new(&self.headline, rows).lines(self.summary.clone()).cancellable(false)
    }

    fn is_stale(&self, cx: &Context) -> bool {
        !matches!(phase(cx), Some(Phase::Over(_)))
    }

    fn layout(&self, model: &Model<Item>, cx: &Context) -> Layout {
        Layout::list(&cx.look, Self::places(model, &cx.look).1)
    }

    fn draw(&self, page: &Page<Item>, pen: &mut Pen, cx: &Context) {
        let (look, (window, _)) = (&cx.look, Self::places(page.model, &cx.look));
        let (w, h) = (self.lettering.width(), self.lettering.height());
        let place = look.screen.centered(w, h);
        let place = Rect { y: place.y.min(window.y - h - look.line).max(0), ..place };
        pen.shade(Rect { x: 0, w: look.screen.w, ..place.inset(0, -8) });
        pen.picture(&self.lettering, place.x, place.y);
        let inside = pen.window(window);
        for (index, line) in page.model.lines.iter().enumerate() {
            pen.center(line, look.line_in(inside, index), look.palette.accent);
        }
        pen.rows(page);
    }

    fn choose(&mut self, item: Item, cx: &mut Context) -> Next {
        item.act(1, cx);
        Next::Stay
    }
}
