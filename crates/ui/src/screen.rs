//! What a screen must provide. Focus, scrolling, buttons, sounds and text mode come with it.

use yusha_data::Button;
use yusha_gfx::Rect;

use crate::layer::Layer;
use crate::{Context, Layout, Look, Model, Page, Pen};

/// One step of the interface: a list to choose from, or something to read or watch.
///
/// A screen with several steps (an item, then a hero) opens another screen for each.
pub trait Screen: 'static {
    /// What a row stands for.
    type Choice: Clone;

    /// How it sits among the other screens.
    const MANNER: Manner = Manner::WINDOW;

    /// What it says and offers now. This is asked again on every tick and after every action.
    fn model(&self, cx: &Context) -> Model<Self::Choice>;

    /// The row that has the focus when it opens. With none, confirm does nothing until an arrow is pressed.
    fn first_focus(&self, _model: &Model<Self::Choice>, _cx: &Context) -> Option<usize> {
        Some(0)
    }

    /// Whether what it was opened for is over. It then closes, with every screen on top of it.
    fn is_stale(&self, _cx: &Context) -> bool {
        false
    }

    /// Drops what the world has outdated. It comes before each call of [`Screen::model`].
    fn prepare(&mut self, _cx: &Context) {}

    /// Where its rows lie. By default, in a window in the middle, under the title and the lines.
    fn layout(&self, model: &Model<Self::Choice>, cx: &Context) -> Layout {
        Layout::list(&cx.look, Dialog::fit(model, &cx.look).rows)
    }

    /// Draws it. Draw a window at the layout's area, then [`Pen::rows`], then whatever else.
    /// It may be called twice for one frame, and must draw the same both times.
    fn draw(&self, page: &Page<Self::Choice>, pen: &mut Pen, _cx: &Context) {
        let Dialog { window, text, .. } = Dialog::fit(page.model, pen.look);
        pen.window(window);
        pen.paragraph(&Dialog::text(page.model), text, pen.look.palette.text);
        pen.rows(page);
    }

    /// If it is a scene that scrolls, the pixel of that scene at the top left of the screen. The
    /// flash guard needs it to tell scrolling from flashing.
    fn corner(&self, _between: f32, _cx: &Context) -> Option<(i32, i32)> {
        None
    }

    /// The player chose a row that is not refused. The confirm sound plays unless this makes one.
    fn choose(&mut self, _choice: Self::Choice, _cx: &mut Context) -> Next {
        Next::Stay
    }

    /// The player pressed confirm, and there are no rows.
    fn proceed(&mut self, _cx: &mut Context) -> Next {
        Next::Stay
    }

    /// The player pressed cancel, and the model is cancellable.
    fn cancel(&mut self, _cx: &mut Context) -> Next {
        Next::Close
    }

    /// The player turned to another of the model's tabs.
    fn turn_to(&mut self, _tab: usize, _cx: &mut Context) {}

    /// The player pressed left (-1) or right (1) on a row. Gives whether the screen has a use for
    /// that, such as changing the row's value; if not, the focus moves as usual.
    fn adjust(&mut self, _choice: Self::Choice, _by: isize, _cx: &mut Context) -> bool {
        false
    }

    /// The player typed an answer, which fits the model's entry.
    fn enter(&mut self, _typed: &str, _cx: &mut Context) -> Next {
        Next::Stay
    }

    /// Takes this tick's buttons, confirm and cancel apart, in a way of its own, and gives the row
    /// that then has the focus. With `None`, they move the focus as usual.
    fn steer(&mut self, _focus: usize, _cx: &mut Context) -> Option<usize> {
        None
    }

    /// One tick has passed, and this screen is on top. [`Context::input`] has the buttons.
    fn tick(&mut self, _cx: &mut Context) -> Next {
        Next::Stay
    }

    /// One tick has passed, and another screen is on top.
    fn tick_beneath(&mut self, _cx: &mut Context) {}
}

/// How a screen sits among the others.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Manner {
    /// Whether the screens beneath it are not drawn.
    pub hides_screens: bool,
    /// Whether it paints every pixel, so that the map need not be drawn.
    pub hides_map: bool,
    /// Whether its windows unroll as it opens.
    pub unrolls: bool,
    /// Whether confirm and cancel make their sounds.
    pub clicks: bool,
    /// Whether it ignores confirm and cancel until they have rested for a moment, as a screen must
    /// that can come up under a player who is mashing through text.
    pub wary: bool,
    /// Whether people on the map move on while it is on top.
    pub lets_time_pass: bool,
    /// What the mouse's other button presses.
    pub aside: Button,
    /// What is held for as long as the mouse or a finger steers.
    pub grip: Option<Button>,
    /// Whether keys and pad buttons come to [`Screen::enter`] by name, and do nothing else.
    pub listens: bool,
}

impl Manner {
    /// A window over what is there already.
    pub const WINDOW: Self = Self {
        hides_screens: false,
        hides_map: false,
        unrolls: true,
        clicks: true,
        wary: false,
        lets_time_pass: false,
        aside: Button::Cancel,
        grip: None,
        listens: false,
    };
    /// Windows that stand in for those beneath, with the map or the scene still behind them.
    pub const PAGE: Self = Self { hides_screens: true, ..Self::WINDOW };
    /// A picture that fills the screen.
    pub const SCENE: Self = Self { hides_map: true, unrolls: false, ..Self::PAGE };
}

/// What happens after a screen has acted.
#[must_use]
pub enum Next {
    Stay,
    /// Closes this screen.
    Close,
    /// Closes this many screens, this one included.
    Back(usize),
    /// Closes every screen. Whatever the world waits for then gets its screen afresh.
    CloseAll,
    /// Closes this many screens and then opens one; see [`Next::open`] and [`Next::replace`].
    Open(usize, Box<Layer>),
}

impl Next {
    /// Opens a screen on top of this one.
    pub fn open(screen: impl Screen) -> Self {
        Self::Open(0, Layer::new(screen))
    }

    /// Opens a screen in place of this one.
    pub fn replace(screen: impl Screen) -> Self {
        Self::open(screen).after_closing(1)
    }

    /// The same, once this many more screens have closed.
    pub fn after_closing(self, count: usize) -> Self {
        match self {
            Self::Stay => Self::Back(count),
            Self::Close => Self::Back(count.saturating_add(1)),
            Self::Back(more) => Self::Back(count.saturating_add(more)),
            Self::CloseAll => Self::CloseAll,
            Self::Open(more, screen) => Self::Open(count.saturating_add(more), screen),
        }
    }
}

/// The places in a window that is as large as its content, in the middle of the screen.
struct Dialog {
    window: Rect,
    text: Rect,
    rows: Rect,
}

impl Dialog {
    const WIDEST_TEXT: i32 = 240;
    const NARROWEST: i32 = 56;

    fn text<C>(model: &Model<C>) -> String {
        let title = Some(&model.title).filter(|title| !title.is_empty());
        title.into_iter().chain(&model.lines).map(String::as_str).collect::<Vec<_>>().join("\n")
    }

    fn fit<C>(model: &Model<C>, look: &Look) -> Self {
        let (room, text) = (look.inside(look.desk()), Self::text(model));
        let lines = look.font().wrap(&text, room.w.min(Self::WIDEST_TEXT));
        let widest = lines.iter().map(|line| look.width(line)).max().unwrap_or(0);
        let width = widest.max(look.rows_width(&model.rows)).max(Self::NARROWEST).min(room.w);
        let gap = if lines.is_empty() || model.rows.is_empty() { 0 } else { crate::GAP };
        let most_lines = ((room.h - gap) / look.line) as usize;
        let text_lines = lines.len().min(most_lines - model.rows.len().min(2));
        let row_lines = model.rows.len().min(most_lines - text_lines);
        let height = look.window_height(text_lines + row_lines) + gap;
        let window = look.screen.centered(look.window_width(width), height);
        let (text, rest) = look.inside(window).split_top(text_lines as i32 * look.line);
        Self { window, text, rows: rest.split_top(gap).1 }
    }
}
