//! A screen and its latest model, behind a trait that knows rows only by their numbers. The work of
//! a [`Layer`](crate::layer::Layer) is then compiled once, and not for each kind of screen.

use crate::{Context, Layout, Model, Next, Page, Pen, Screen};

/// What moving about in a model depends on.
#[derive(Clone, Copy, Default)]
pub struct Shape {
    pub rows: usize,
    pub tabs: usize,
    pub tab: usize,
    pub cancellable: bool,
    pub has_entry: bool,
}

/// Where the player is in a screen; see [`Page`].
pub struct Standing {
    pub focus: usize,
    pub top: usize,
    pub active: bool,
    pub refused: bool,
}

/// The methods are those of [`Screen`].
pub trait AnyScreen {
    fn refresh(&mut self, cx: &Context) -> (Shape, Layout);
    fn first_focus(&self, cx: &Context) -> Option<usize>;
    fn outline(&self) -> Option<Model<()>>;
    fn refusal(&self, row: usize) -> Option<&str>;
    fn is_stale(&self, cx: &Context) -> bool;
    fn corner(&self, between: f32, cx: &Context) -> Option<(i32, i32)>;
    fn draw(&self, layout: &Layout, standing: Standing, pen: &mut Pen, cx: &Context);
    fn choose(&mut self, row: usize, cx: &mut Context) -> Next;
    fn adjust(&mut self, row: usize, by: isize, cx: &mut Context) -> bool;
    fn proceed(&mut self, cx: &mut Context) -> Next;
    fn cancel(&mut self, cx: &mut Context) -> Next;
    fn turn_to(&mut self, tab: usize, cx: &mut Context);
    fn enter(&mut self, typed: &str, cx: &mut Context) -> Next;
    fn steer(&mut self, focus: usize, cx: &mut Context) -> Option<usize>;
    fn tick(&mut self, cx: &mut Context) -> Next;
    fn tick_beneath(&mut self, cx: &mut Context);
}

pub struct Opened<S: Screen> {
    screen: S,
    /// Absent only until the first refresh.
    model: Option<Model<S::Choice>>,
}

impl<S: Screen> Opened<S> {
    pub fn boxed(screen: S) -> Box<dyn AnyScreen> {
        Box::new(Self { screen, model: None })
    }

    fn choice(&self, row: usize) -> Option<S::Choice> {
        Some(self.model.as_ref()?.rows.get(row)?.choice.clone())
    }
}

impl<S: Screen> AnyScreen for Opened<S> {
    fn refresh(&mut self, cx: &Context) -> (Shape, Layout) {
        self.screen.prepare(cx);
        let model = self.model.insert(self.screen.model(cx));
        let shape = Shape {
            rows: model.rows.len(),
            tabs: model.tabs.len(),
            tab: model.tab,
            cancellable: model.cancellable,
            has_entry: model.entry.is_some(),
        };
        (shape, self.screen.layout(model, cx))
    }

    fn first_focus(&self, cx: &Context) -> Option<usize> {
        self.screen.first_focus(self.model.as_ref()?, cx)
    }

    fn outline(&self) -> Option<Model<()>> {
        self.model.as_ref().map(Model::outline)
    }

    fn refusal(&self, row: usize) -> Option<&str> {
        self.model.as_ref()?.rows.get(row)?.refusal.as_deref()
    }

    fn is_stale(&self, cx: &Context) -> bool {
        self.screen.is_stale(cx)
    }

    fn corner(&self, between: f32, cx: &Context) -> Option<(i32, i32)> {
        self.screen.corner(between, cx)
    }

    fn draw(&self, layout: &Layout, standing: Standing, pen: &mut Pen, cx: &Context) {
        let Standing { focus, top, active, refused } = standing;
        if let Some(model) = &self.model {
            self.screen.draw(&Page { model, layout, focus, top, active, refused }, pen, cx);
        }
    }

    fn choose(&mut self, row: usize, cx: &mut Context) -> Next {
        self.choice(row).map_or(Next::Stay, |choice| self.screen.choose(choice, cx))
    }

    fn adjust(&mut self, row: usize, by: isize, cx: &mut Context) -> bool {
        self.choice(row).is_some_and(|choice| self.screen.adjust(choice, by, cx))
    }

    fn proceed(&mut self, cx: &mut Context) -> Next {
        self.screen.proceed(cx)
    }

    fn cancel(&mut self, cx: &mut Context) -> Next {
        self.screen.cancel(cx)
    }

    fn turn_to(&mut self, tab: usize, cx: &mut Context) {
        self.screen.turn_to(tab, cx);
    }

    fn enter(&mut self, typed: &str, cx: &mut Context) -> Next {
        self.screen.enter(typed, cx)
    }

    fn steer(&mut self, focus: usize, cx: &mut Context) -> Option<usize> {
        self.screen.steer(focus, cx)
    }

    fn tick(&mut self, cx: &mut Context) -> Next {
        self.screen.tick(cx)
    }

    fn tick_beneath(&mut self, cx: &mut Context) {
        self.screen.tick_beneath(cx);
    }
}
