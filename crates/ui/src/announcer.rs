//! What a screen reader should say as a game is played with buttons: whatever is new in the model.

use crate::text_mode::describe;
use crate::{Model, Play};

/// Remembers what has been said.
#[derive(Default)]
pub struct Announcer {
    shown: Option<(Model<()>, usize)>,
}

/// What is new since the last frame.
#[derive(Debug, Default, PartialEq, Eq)]
pub struct News {
    /// To be spoken, in order.
    pub lines: Vec<String>,
    /// Every row of the screen, if they have changed, for the player to look through.
    pub rows: Option<Vec<String>>,
}

impl Announcer {
    /// Call it once a frame. It takes the play's narration.
    pub fn news(&mut self, play: &mut Play) -> News {
        let mut news = News { lines: play.take_narration(), rows: None };
        let now = play.model().filter(|(model, _)| !model.busy);
        if now == self.shown {
            return news;
        }
        let look = &play.cx.look;
        let [(said, rows_before, focus_before), (texts, rows, focus)] =
            [&self.shown, &now].map(|shown| {
                let Some((model, focus)) = shown else { return Default::default() };
                let texts =
                    [&model.title].into_iter().chain(model.tabs.get(model.tab)).chain(&model.lines);
                let rows: Vec<String> = model.rows.iter().map(|row| describe(row, look)).collect();
                let focus = rows.get(*focus).map(|row| {
                    look.phrase(
                        "web.position",
                        &[("row", row), ("number", &(focus + 1)), ("total", &rows.len())],
                    )
                });
                (texts.filter(|text| !text.is_empty()).collect::<Vec<_>>(), rows, focus)
            });
        // A clock would talk over all else, so digits that change in a menu at rest are no news.
        let is_at_rest =
            now.as_ref().zip(self.shown.as_ref()).is_some_and(|((now, _), (then, _))| {
                (&now.title, now.tab, now.entry) == (&then.title, then.tab, None)
                    && focus == focus_before
            });
        let gist = |text: &str| text.replace(|c: char| c.is_ascii_digit() && is_at_rest, "");
        let is_new = |text: &&String| said.iter().all(|old| gist(old) != gist(text));
        news.lines.extend(texts.into_iter().filter(is_new).cloned());
        news.lines.extend(focus.filter(|focus| focus_before.as_ref() != Some(focus)));
        news.rows = Some(rows).filter(|rows| *rows != rows_before);
        self.shown = now;
        news
    }
}
