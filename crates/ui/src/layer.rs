//! One open screen: its focus and scroll, and what the player's actions do to it.

use std::any::TypeId;

use yusha_data::{Button, Dir};

use crate::opened::{AnyScreen, Opened, Shape, Standing};
use crate::{Context, Layout, Manner, Model, Next, Pen, Screen};

/// Ticks that a window takes to unroll.
pub const UNROLLING: u32 = 4;
/// Ticks that confirm and cancel must rest before a wary screen takes them.
const WARINESS: u32 = 18;
/// The focus while no row has it.
const NO_FOCUS: usize = usize::MAX;

/// Something that the player does to the top screen, by any means.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Action {
    /// Chooses a row outright.
    Choose(usize),
    /// Chooses the focused row, or goes on if there are none.
    Confirm,
    Cancel,
    TurnTo(usize),
    /// Gives a typed answer.
    Enter(String),
    /// Moves the mouse to a point of the interface.
    Point(i32, i32),
    Click {
        x: i32,
        y: i32,
        by_finger: bool,
    },
    /// Scrolls a list down. If it all shows, `or_move` moves the focus instead.
    Scroll {
        lines: i32,
        or_move: bool,
    },
}

/// A screen of any kind, with the state that every screen has.
pub struct Layer {
    screen: Box<dyn AnyScreen>,
    kind: TypeId,
    /// The name of the screen's type, with its path.
    pub name: &'static str,
    pub manner: Manner,
    /// Both are empty until the first refresh, which comes as it opens.
    shape: Shape,
    layout: Layout,
    focus: usize,
    top: usize,
    age: u32,
    refused: bool,
    /// Ticks until it takes confirm and cancel.
    wariness: u32,
    /// Whether the player has moved the focus.
    is_heeded: bool,
}

impl Layer {
    pub fn new<S: Screen>(screen: S) -> Box<Self> {
        Self::of(Opened::boxed(screen), TypeId::of::<S>(), std::any::type_name::<S>(), S::MANNER)
    }

    fn of(
        screen: Box<dyn AnyScreen>,
        kind: TypeId,
        name: &'static str,
        manner: Manner,
    ) -> Box<Self> {
        Box::new(Self {
            screen,
            kind,
            name,
            manner,
            shape: Shape::default(),
            layout: Layout::Places(Vec::new()),
            focus: 0,
            top: 0,
            age: 0,
            refused: false,
            is_heeded: false,
            wariness: if manner.wary { WARINESS } else { 0 },
        })
    }

    pub fn is<S: Screen>(&self) -> bool {
        self.kind == TypeId::of::<S>()
    }

    pub fn is_stale(&self, cx: &Context) -> bool {
        self.screen.is_stale(cx)
    }

    pub fn corner(&self, between: f32, cx: &Context) -> Option<(i32, i32)> {
        self.screen.corner(between, cx)
    }

    /// Asks the screen for its model and layout again.
    pub fn refresh(&mut self, cx: &Context) {
        let was_empty = self.shape.rows == 0;
        (self.shape, self.layout) = self.screen.refresh(cx);
        if was_empty {
            self.focus = self.screen.first_focus(cx).unwrap_or(NO_FOCUS);
        }
        if self.focus != NO_FOCUS {
            self.focus = self.focus.min(self.shape.rows.saturating_sub(1));
            self.top = self.layout.scroll(self.top, self.focus, self.shape.rows);
        }
    }

    pub fn outline(&self) -> Option<(Model<()>, usize)> {
        Some((self.screen.outline()?, self.focus))
    }

    /// The row at a point of the interface.
    pub fn hit(&self, x: i32, y: i32) -> Option<usize> {
        self.layout.hit(x, y, self.top, self.shape.rows)
    }

    pub fn act(&mut self, action: Action, cx: &mut Context) -> Next {
        let shape = self.shape;
        cx.news.take_if(|_| !matches!(action, Action::Point(..)));
        match action {
            Action::Choose(index) => self.choose(index, cx),
            Action::Confirm if shape.rows == 0 => self.screen.proceed(cx),
            Action::Confirm => self.choose(self.focus, cx),
            Action::Cancel if shape.cancellable => {
                self.with_click("cancel", cx, &|screen, cx| screen.cancel(cx))
            }
            Action::TurnTo(tab) if tab < shape.tabs => {
                self.refused = false;
                self.screen.turn_to(tab, cx);
                cx.sound("cursor");
                Next::Stay
            }
            Action::Enter(typed) if shape.has_entry => self.screen.enter(&typed, cx),
            Action::Point(x, y) => {
                if let Some(index) = self.hit(x, y) {
                    self.focus_on(index, cx);
                }
                Next::Stay
            }
            Action::Click { x, y, by_finger } => {
                self.hit(x, y).map_or(Next::Stay, |index| self.click(index, by_finger, cx))
            }
            Action::Scroll { lines, or_move } => {
                self.scroll(lines, or_move, cx);
                Next::Stay
            }
            Action::Cancel | Action::TurnTo(_) | Action::Enter(_) => Next::Stay,
        }
    }

    /// Takes this tick's buttons.
    pub fn press(&mut self, cx: &mut Context) -> Next {
        if self.wariness > 0
            && (cx.input.pressed(Button::Confirm) || cx.input.pressed(Button::Cancel))
        {
            self.wariness = WARINESS;
            Next::Stay
        } else if cx.input.pressed(Button::Cancel) {
            self.act(Action::Cancel, cx)
        } else if cx.input.pressed(Button::Confirm) {
            self.act(Action::Confirm, cx)
        } else if let Some(focus) = self.screen.steer(self.focus, cx) {
            self.focus = focus;
            Next::Stay
        } else if self.adjust(cx) {
            Next::Stay
        } else if let Some(tab) = self.tab_wanted(cx) {
            self.act(Action::TurnTo(tab), cx)
        } else {
            self.move_focus(cx);
            Next::Stay
        }
    }

    pub fn tick(&mut self, on_top: bool, cx: &mut Context) -> Next {
        self.age = self.age.saturating_add(1);
        self.wariness = self.wariness.saturating_sub(1);
        if on_top {
            return self.screen.tick(cx);
        }
        self.screen.tick_beneath(cx);
        Next::Stay
    }

    pub fn draw(&self, on_top: bool, pen: &mut Pen, cx: &Context) {
        let Self { focus, top, refused, .. } = *self;
        if self.manner.unrolls {
            pen.unroll(self.age);
        }
        self.screen.draw(&self.layout, Standing { focus, top, active: on_top, refused }, pen, cx);
        pen.openness = 100;
    }

    /// Runs one of the screen's handlers, and plays `sound` unless the handler made its own.
    fn with_click(
        &mut self,
        sound: &str,
        cx: &mut Context,
        handle: &dyn Fn(&mut dyn AnyScreen, &mut Context) -> Next,
    ) -> Next {
        let before = cx.speaker.made();
        let next = handle(&mut *self.screen, cx);
        if self.manner.clicks && cx.speaker.made() == before {
            cx.sound(sound);
        }
        next
    }

    fn choose(&mut self, index: usize, cx: &mut Context) -> Next {
        if index >= self.shape.rows {
            return Next::Stay;
        }
        let refusal = self.screen.refusal(index);
        (self.focus, self.refused) = (index, refusal.is_some());
        if let Some(why) = refusal {
            cx.sound("refuse");
            cx.narrate(why.to_owned());
            return Next::Stay;
        }
        self.with_click("confirm", cx, &|screen, cx| screen.choose(index, cx))
    }

    fn focus_on(&mut self, index: usize, cx: &mut Context) {
        if index != self.focus {
            (self.focus, self.refused, cx.news) = (index, false, None);
            self.is_heeded = true;
            cx.sound("cursor");
        }
    }

    /// A wary screen may have opened under a mouse or a finger that is clicking through text. It
    /// takes a click only once the player has moved its focus.
    fn click(&mut self, index: usize, by_finger: bool, cx: &mut Context) -> Next {
        if self.wariness > 0 {
            self.wariness = WARINESS;
        } else if index == self.focus || !self.manner.wary || self.is_heeded {
            return self.choose(index, cx);
        } else if by_finger {
            self.focus_on(index, cx);
        }
        Next::Stay
    }

    fn scroll(&mut self, lines: i32, or_move: bool, cx: &mut Context) {
        let (layout, count, lines) = (&self.layout, self.shape.rows, lines as isize);
        let top = self.top.saturating_add_signed(lines).min(layout.scroll(
            usize::MAX,
            count.saturating_sub(1),
            count,
        ));
        let visible = layout.visible(top, count);
        let Some(last) = visible.clone().next_back() else { return };
        if top != self.top {
            (self.top, self.focus, self.refused) =
                (top, self.focus.clamp(visible.start, last), false);
        } else if or_move {
            self.focus_on(self.focus.saturating_add_signed(lines).clamp(visible.start, last), cx);
        }
    }

    /// Lets the screen have left or right for the focused row. Gives whether it took them.
    fn adjust(&mut self, cx: &mut Context) -> bool {
        match cx.input.direction() {
            Some((dir @ (Dir::Left | Dir::Right), _)) => {
                self.screen.adjust(self.focus, dir.delta().0 as isize, cx)
            }
            _ => false,
        }
    }

    /// The tab that this tick's buttons turn to.
    fn tab_wanted(&self, cx: &Context) -> Option<usize> {
        let Shape { rows, tabs, tab, .. } = Some(self.shape).filter(|shape| shape.tabs > 1)?;
        let sideways = self.layout.is_one_column() || rows == 0;
        let wants = |page, arrow| cx.input.pressed(page) || sideways && cx.input.pressed(arrow);
        let on = wants(Button::PageDown, Button::Right).then_some((tab + 1) % tabs);
        on.or(wants(Button::PageUp, Button::Left).then_some((tab + tabs - 1) % tabs))
    }

    fn move_focus(&mut self, cx: &mut Context) {
        let (layout, count) = (&self.layout, self.shape.rows);
        let screenful = layout.visible(0, count).len();
        let focus = match cx.input.direction() {
            Some((Dir::Up, _)) if self.focus == NO_FOCUS => count.saturating_sub(1),
            Some(_) if self.focus == NO_FOCUS => 0,
            None if self.focus == NO_FOCUS => NO_FOCUS,
            Some((Dir::Left | Dir::Right, _)) if layout.is_one_column() && self.shape.tabs > 1 => {
                self.focus
            }
            Some((dir, fresh)) => layout.step(self.focus, dir, count, fresh),
            None if cx.input.pressed(Button::PageUp) => self.focus.saturating_sub(screenful),
            None if cx.input.pressed(Button::PageDown) => {
                (self.focus + screenful).min(count.saturating_sub(1))
            }
            None => self.focus,
        };
        if focus != self.focus {
            self.wariness = 0;
            self.focus_on(focus, cx);
        }
    }
}
