//! The title screen.

use yusha_data::Palette;
use yusha_gfx::{Color, Image, Rect};

use super::party::Album;
use super::{Settings, Slots};
use crate::lettering::{GOLD, letter};
use crate::{Context, Layout, Look, Manner, Model, Next, Page, Pen, Row, Screen};

/// What the title screen offers.
#[derive(Clone, Copy)]
pub enum Start {
    NewGame,
    Continue,
    Settings,
    Album,
    Quit,
}

/// The game's picture and name, over New game, Continue, Settings and Quit.
pub struct Title {
    lettering: Option<Image>,
    /// The language that it is lettered in.
    language: String,
    has_saves: bool,
}

impl Title {
    /// Starts the title's music too.
    pub fn new(cx: &mut Context) -> Self {
        let game = cx.game().clone();
        let screen = &game.theme.title_screen;
        cx.speaker.stop_jingle();
        cx.speaker.music(screen.music);
        Self {
            lettering: lettering(&cx.look),
            language: cx.look.language.clone(),
            has_saves: cx.saves.has_any(),
        }
    }
}

fn lettering(look: &Look) -> Option<Image> {
    let (game, width) = (&look.game, look.inside(look.desk()).w);
    game.theme.title_screen.lettering.then(|| letter(&game.settings.title, width, GOLD, look))
}

/// The window of a scene's few choices, at the bottom of the screen.
pub fn choices_window<C>(model: &Model<C>, look: &Look) -> Rect {
    let width = look.window_width(look.rows_width(&model.rows) + look.line / 2);
    let window = look.screen.centered(width, look.window_height(model.rows.len()));
    Rect { y: look.screen.h - window.h - look.line - 2, ..window }
}

impl Screen for Title {
    type Choice = Start;
    const MANNER: Manner = Manner::SCENE;

    fn model(&self, cx: &Context) -> Model<Start> {
        let look = &cx.look;
        let rows = [
            Row::new(look.word("title.new_game"), Start::NewGame),
            Row::new(look.word("title.continue"), Start::Continue)
                .refused((!self.has_saves).then(|| look.word("title.no_saves"))),
        ];
        let album = Album::has_any(cx).then(|| Row::new(look.word("menu.album"), Start::Album));
        let rows = rows.into_iter().chain(album).chain([
            Row::new(look.word("settings.title"), Start::Settings),
            Row::new(look.word("title.quit"), Start::Quit),
        ]);
        let rows = rows.filter(|row| cx.offers_quit || !matches!(row.choice, Start::Quit));
        Model::new(&cx.game().settings.title, rows).cancellable(false)
    }

    fn first_focus(&self, _: &Model<Start>, _: &Context) -> Option<usize> {
        Some(usize::from(self.has_saves))
    }

    fn layout(&self, model: &Model<Start>, cx: &Context) -> Layout {
        Layout::list(&cx.look, cx.look.inside(choices_window(model, &cx.look)))
    }

    fn tick_beneath(&mut self, cx: &mut Context) {
        if self.language != cx.look.language {
            (self.lettering, self.language) = (lettering(&cx.look), cx.look.language.clone());
        }
    }

    fn draw(&self, page: &Page<Start>, pen: &mut Pen, cx: &Context) {
        let (look, screen) = (&cx.look, &cx.game().theme.title_screen);
        pen.scenery(screen.picture);
        let mut sky = look.desk().split_top(look.screen.h * 2 / 5).0;
        if let Some(logo) = screen.logo {
            pen.fit(look.image(logo), sky);
            sky = Rect {
                y: sky.bottom(),
                h: self.lettering.as_ref().map_or(0, Image::height),
                ..sky
            };
        }
        if let Some(lettering) = &self.lettering {
            let place = sky.centered(lettering.width(), lettering.height());
            pen.picture(lettering, place.x, place.y);
        }
        if page.active {
            let x = (look.screen.w - look.width(&screen.footer)) / 2;
            pen.outlined(
                &screen.footer,
                x,
                look.screen.h - look.line - 1,
                Palette::ON_DARK.grey.mix(Color::WHITE, 60),
                1,
            );
            pen.window(choices_window(page.model, look));
            pen.rows(page);
        }
    }

    fn choose(&mut self, start: Start, cx: &mut Context) -> Next {
        match start {
            Start::NewGame => cx.new_game(None),
            Start::Continue => Next::open(Slots::for_loading(cx)),
            Start::Album => Next::open(Album::on_title()),
            Start::Settings => Next::open(Settings),
            Start::Quit => {
                cx.has_quit = true;
                Next::Stay
            }
        }
    }
}
