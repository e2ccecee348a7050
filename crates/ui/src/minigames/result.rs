//! How a mini-game ended: a gilded word over the board, and the score.

use yusha_gfx::{Image, Rect};
use yusha_rules::minigame::{Phase, Verdict};

use super::menu::{Item, phase, rows};
use super::view::word;
use crate::lettering::{EMBER, GOLD, letter};
use crate::{Context, GAP, Layout, Look, Manner, Model, Next, Page, Pen, Screen};

/// Ticks for which the gilded word is up, and that it takes to open and to close.
const BANNER: i32 = 130;
const FOLDING: i32 = 6;

/// The result. The word soon makes way, so that the board can be studied.
pub struct Outcome {
    headline: String,
    summary: Option<String>,
    lettering: Image,
    age: i32,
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
        if let Some(jingle) = jingle {
            cx.speaker.jingle(jingle);
        }
        let headline = word(&cx.look, key);
        let metal = if key == "lost" { EMBER } else { GOLD };
        let lettering = letter(&headline, cx.look.desk().w - 8, metal, &cx.look);
        Self { headline, summary: jingle.map(|_| summary), lettering, age: 0 }
    }

    fn texts(model: &Model<Item>) -> impl Iterator<Item = &String> {
        [&model.title].into_iter().chain(&model.lines)
    }

    /// The window, in the bottom right corner, and its rows.
    fn places(model: &Model<Item>, look: &Look) -> (Rect, Rect) {
        let text = Self::texts(model).map(|line| look.width(line)).max().unwrap_or(0);
        let width = look.window_width(text.max(look.rows_width(&model.rows)) + 2 * GAP);
        let height = look.window_height(Self::texts(model).count() + model.rows.len()) + GAP;
        let window = look.desk().split_bottom(height).0.split_right(width.min(look.desk().w)).0;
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
        let open = self.age.min(BANNER - self.age).clamp(0, FOLDING);
        let band = Rect { x: 0, w: look.screen.w, ..place.centered(w, (h + 16) * open / FOLDING) };
        pen.shade(band);
        pen.clipped(band, |pen| pen.picture(&self.lettering, place.x, place.y));
        let inside = pen.window(window);
        for (index, line) in Self::texts(page.model).enumerate() {
            let color = if index == 0 { look.palette.accent } else { look.palette.text };
            pen.center(line, look.line_in(inside, index), color);
        }
        pen.rows(page);
    }

    fn choose(&mut self, item: Item, cx: &mut Context) -> Next {
        item.act(1, cx);
        Next::Stay
    }

    fn tick(&mut self, _: &mut Context) -> Next {
        self.age = (self.age + 1).min(BANNER);
        Next::Stay
    }
}
