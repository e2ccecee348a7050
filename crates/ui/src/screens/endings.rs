//! The three ways in which a game stops: its ending, game over, and a fault in a script.

use yusha_data::{Art, Id, Palette};
use yusha_gfx::{Color, Image, Rect};
use yusha_rules::{Command, Prompt};

use super::Slots;
use super::title::choices_window;
use crate::lettering::{EMBER, GOLD, letter};
use crate::{Context, GAP, Layout, Manner, Model, Next, Page, Pen, Row, Screen};

/// Ticks that a last scene takes to come out of the dark. Until then it takes no press.
const DAWN: u32 = 80;

fn draw_dawn(age: u32, pen: &mut Pen) {
    let darkness = 255 - age.min(DAWN) * 255 / DAWN;
    pen.canvas.fill(pen.canvas.bounds(), Color::BLACK.with_alpha(darkness as u8));
}

/// The last picture, with "The End" or the ending's own name.
pub struct Ending {
    words: String,
    lettering: Image,
    picture: Option<Id<Art>>,
    age: u32,
}

impl Ending {
    pub fn new(ending: &yusha_rules::Ending, cx: &Context) -> Self {
        let look = &cx.look;
        let words = ending
            .words
            .as_ref()
            .map_or_else(|| look.word("ending.the_end"), |words| words.plain(&look.game));
        Self {
            lettering: letter(&words, look.inside(look.desk()).w, GOLD, look),
            words,
            picture: ending.picture,
            age: 0,
        }
    }
}

impl Screen for Ending {
    type Choice = ();
    const MANNER: Manner = Manner { wary: true, ..Manner::SCENE };

    fn model(&self, cx: &Context) -> Model<()> {
        if self.age < DAWN {
            return Model::busy();
        }
        let time = cx.look.phrase("ending.time", &[("time", &crate::look::clock(cx.play_ticks))]);
        Model::new(&self.words, []).lines([time])
    }

    fn draw(&self, page: &Page<()>, pen: &mut Pen, cx: &Context) {
        let screen = cx.look.screen;
        pen.scenery(self.picture);
        let (width, height) = (self.lettering.width(), self.lettering.height());
        let mut place = screen.centered(width, height);
        if self.picture.is_some() {
            // A band along the foot keeps the words clear of whatever the picture shows there.
            let band = screen.split_bottom(height + cx.look.line + 4 * GAP).0;
            pen.shade(Rect { h: band.h * 6 / 5, ..band });
            place.y = band.y + 2 * GAP;
        }
        pen.picture(&self.lettering, place.x, place.y);
        if let Some(time) = page.model.lines.first() {
            pen.outlined(
                time,
                (screen.w - cx.look.width(time)) / 2,
                place.bottom(),
                Palette::ON_DARK.text,
                1,
            );
            pen.press_mark(screen.w - 12, screen.h - 12);
        }
        draw_dawn(self.age, pen);
    }

    fn proceed(&mut self, cx: &mut Context) -> Next {
        if self.age < DAWN { Next::Stay } else { cx.back_to_title() }
    }

    fn cancel(&mut self, cx: &mut Context) -> Next {
        self.proceed(cx)
    }

    fn tick(&mut self, _: &mut Context) -> Next {
        self.age = self.age.saturating_add(1);
        Next::Stay
    }
}

/// What a player can do once the party has fallen.
#[derive(Clone, Copy)]
pub enum Afterwards {
    Retry,
    Load,
    Title,
}

/// The party has fallen.
pub struct GameOver {
    /// A game's own picture has its own words.
    lettering: Option<Image>,
    picture: Option<Id<Art>>,
    has_saves: bool,
    age: u32,
}

impl GameOver {
    pub fn new(cx: &Context) -> Self {
        let look = &cx.look;
        let find = |name| look.game.assets.find_art("art/pictures", name);
        let (own, width) = (find("game_over"), look.inside(look.desk()).w);
        let lettered = || letter(&look.word("game_over.title"), width, EMBER, look);
        Self {
            lettering: own.is_none().then(lettered),
            picture: own.or_else(|| find("fallen")),
            has_saves: cx.saves.has_any(),
            age: 0,
        }
    }
}

impl Screen for GameOver {
    type Choice = Afterwards;
    const MANNER: Manner = Manner { wary: true, ..Manner::SCENE };

    fn model(&self, cx: &Context) -> Model<Afterwards> {
        if self.age < DAWN {
            return Model::busy();
        }
        let can_retry = matches!(cx.world().prompt(), Prompt::GameOver { can_retry: true });
        let row = |key, choice| Row::new(cx.look.word(key), choice);
        let rows = [
            can_retry.then(|| row("game_over.retry", Afterwards::Retry)),
            self.has_saves.then(|| row("game_over.load", Afterwards::Load)),
            Some(row("common.to_title", Afterwards::Title)),
        ];
        Model::new(cx.look.word("game_over.title"), rows.into_iter().flatten()).cancellable(false)
    }

    fn layout(&self, model: &Model<Afterwards>, cx: &Context) -> Layout {
        Layout::list(&cx.look, cx.look.inside(choices_window(model, &cx.look)))
    }

    fn draw(&self, page: &Page<Afterwards>, pen: &mut Pen, cx: &Context) {
        let screen = cx.look.screen;
        pen.scenery(self.picture);
        if let Some(lettering) = &self.lettering {
            let sky = screen.split_top(screen.h * 3 / 4).0;
            let place = sky.centered(lettering.width(), lettering.height());
            pen.picture(lettering, place.x, place.y);
        }
        draw_dawn(self.age, pen);
        if page.active && !page.model.busy {
            pen.window(choices_window(page.model, &cx.look));
            pen.rows(page);
        }
    }

    fn choose(&mut self, choice: Afterwards, cx: &mut Context) -> Next {
        match choice {
            Afterwards::Retry => {
                cx.restore_sound();
                cx.apply(Command::Retry).map_or(Next::Stay, |()| Next::Close)
            }
            Afterwards::Load => Next::open(Slots::for_loading(cx)),
            Afterwards::Title => cx.back_to_title(),
        }
    }

    fn tick(&mut self, cx: &mut Context) -> Next {
        if self.age == 0 {
            cx.speaker.music(None);
            cx.speaker.jingle("game_over");
            if !cx.can_suspend() {
                cx.give_up_playing();
                self.has_saves = cx.saves.has_any();
            }
        }
        self.age = self.age.saturating_add(1);
        Next::Stay
    }
}

/// A script had to be stopped. This tells the author where, and the player that no save is harmed.
pub struct Fault(pub yusha_rules::Fault);

impl Fault {
    /// The window, and the place of each of the model's lines in it.
    fn places(model: &Model<()>, cx: &Context) -> (Rect, Vec<Rect>) {
        let look = &cx.look;
        let width = look.inside(look.desk()).w.min(24 * look.font().height());
        let texts = [&model.title].into_iter().chain(&model.lines);
        let heights: Vec<i32> = texts
            .map(|text| look.font().wrap(text, width).len().min(4) as i32 * look.line + 2 * GAP)
            .collect();
        let window = look.screen.centered(
            look.window_width(width),
            heights.iter().sum::<i32>() + look.window_height(1),
        );
        let mut rest = look.inside(window);
        let mut place = |height| {
            let place;
            (place, rest) = rest.split_top(height);
            place
        };
        (window, heights.into_iter().chain([look.line]).map(&mut place).collect())
    }
}

impl Screen for Fault {
    type Choice = ();
    const MANNER: Manner = Manner { wary: true, ..Manner::PAGE };

    fn model(&self, cx: &Context) -> Model<()> {
        let (look, fault) = (&cx.look, &self.0);
        let place = look.phrase("fault.place", &[("file", &fault.file), ("line", &fault.line)]);
        Model::new(look.word("fault.title"), [Row::new(look.word("common.to_title"), ())]).lines([
            place,
            fault.cause.to_string(),
            look.word("fault.saves_are_safe"),
        ])
    }

    fn layout(&self, model: &Model<()>, cx: &Context) -> Layout {
        Layout::list(&cx.look, Self::places(model, cx).1.pop().unwrap_or_default())
    }

    fn draw(&self, page: &Page<()>, pen: &mut Pen, cx: &Context) {
        let (palette, (window, places)) = (cx.look.palette, Self::places(page.model, cx));
        pen.window(window);
        let texts = [&page.model.title].into_iter().chain(&page.model.lines);
        for ((text, place), color) in
            texts.zip(places).zip([palette.red, palette.accent, palette.text, palette.grey])
        {
            pen.paragraph(text, place, color);
        }
        pen.rows(page);
    }

    fn choose(&mut self, (): (), cx: &mut Context) -> Next {
        cx.back_to_title()
    }

    fn cancel(&mut self, cx: &mut Context) -> Next {
        cx.back_to_title()
    }
}
