//! The open screens, one on another: which takes the buttons, and which are drawn.

use crate::layer::{Action, Layer};
use crate::{Context, Next, Pen, Screen};

/// The open screens, from the bottom up.
#[derive(Default)]
pub struct Stack(Vec<Layer>);

impl Stack {
    pub fn top(&self) -> Option<&Layer> {
        self.0.last()
    }

    /// How many screens must close for the topmost of this kind to close, if one is open.
    pub fn depth_of<S: Screen>(&self) -> Option<usize> {
        self.0.iter().rev().position(Layer::is::<S>).map(|above| above + 1)
    }

    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    pub fn len(&self) -> usize {
        self.0.len()
    }

    pub fn lets_time_pass(&self) -> bool {
        self.top().is_some_and(|top| top.manner.lets_time_pass)
    }

    pub fn hides_map(&self) -> bool {
        self.0.iter().any(|layer| layer.manner.hides_map)
    }

    /// Opens and closes screens. Those that stay may show what has just changed.
    pub fn follow(&mut self, next: Next, cx: &Context) {
        let (closing, opening) = match next {
            Next::Stay => (0, None),
            Next::Close => (1, None),
            Next::Back(count) => (count, None),
            Next::CloseAll => (usize::MAX, None),
            Next::Open(count, layer) => (count, Some(*layer)),
        };
        self.0.truncate(self.0.len().saturating_sub(closing));
        self.0.extend(opening);
        self.0.truncate(self.0.iter().position(|layer| layer.is_stale(cx)).unwrap_or(usize::MAX));
        self.shown().for_each(|index| self.0[index].refresh(cx));
    }

    pub fn act(&mut self, action: Action, cx: &mut Context) {
        let next = self.0.last_mut().map_or(Next::Stay, |top| top.act(action, cx));
        self.follow(next, cx);
    }

    /// Gives the buttons to the top screen and then, unless they changed screens, time to all.
    pub fn tick(&mut self, cx: &mut Context) {
        let Some((top, beneath)) = self.0.split_last_mut() else { return };
        for layer in beneath {
            let _ = layer.tick(false, cx);
        }
        let asked = cx.questions_asked();
        let next = match top.press(cx) {
            // A screen whose question has just been answered must not answer the next one too.
            Next::Stay if asked == cx.questions_asked() && !top.is_stale(cx) => top.tick(true, cx),
            next => next,
        };
        self.follow(next, cx);
    }

    pub fn draw(&self, pen: &mut Pen, cx: &Context) {
        self.shown().for_each(|index| self.0[index].draw(index + 1 == self.0.len(), pen, cx));
    }

    /// The screens that are drawn: the top page and those on it, over any scene that it lies on.
    fn shown(&self) -> impl Iterator<Item = usize> + use<> {
        let page = self.0.iter().rposition(|layer| layer.manner.hides_screens).unwrap_or(0);
        let scene = self.0.iter().rposition(|layer| layer.manner.hides_map);
        scene.filter(|&scene| scene < page).into_iter().chain(page..self.0.len())
    }
}
