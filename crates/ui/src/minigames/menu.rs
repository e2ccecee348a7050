//! The rows that the card, the pause menu and the result share, and the pause menu itself.

use yusha_data::minigame::Minigame;
use yusha_rules::Command;
use yusha_rules::minigame::{Bout, MinigameCommand, Pace, Phase};

use super::card::{Card, Guide};
use super::view::{phrase, word};
use crate::screens::Settings;
use crate::{Context, Model, Next, Row, Screen};

/// What a row of a mini-game's menus does.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Item {
    Start,
    Resume,
    Level,
    Speed,
    Guide,
    Settings,
    /// Turns the page of a card that is too long for the screen.
    More,
    Skip,
    GiveUp,
    Leave,
    Again,
    Quit,
}

impl Item {
    /// Its row, if the bout has a use for it.
    pub fn row(self, bout: &Bout, cx: &Context) -> Option<Row<Self>> {
        let look = &cx.look;
        let row = |key| Row::new(word(look, key), self);
        let needs_window = bout.is_action() && cx.is_text_mode();
        let refusal = needs_window.then(|| word(look, "needs_window"));
        let minigames = &cx.game().minigames;
        Some(match self {
            Self::Start => row("start").refused(refusal),
            Self::Resume => row("resume").refused(refusal),
            Self::Level if minigames[bout.minigame].levels.len() < 2 || needs_window => {
                return None;
            }
            Self::Level => row("level").value(level_name(&minigames[bout.level], cx)?),
            Self::Speed if cx.is_text_mode() => return None,
            Self::Speed => {
                row("speed").value(phrase(look, "percent", &[("count", &bout.pace().percent())]))
            }
            Self::Guide => row("guide"),
            Self::Settings => Row::new(look.word("settings.title"), self),
            Self::More => row("more"),
            Self::Skip => row("skip"),
            Self::GiveUp => row("give_up"),
            Self::Leave if !bout.is_alone => row("leave"),
            Self::Again if bout.is_alone => row("again"),
            Self::Quit if bout.is_alone => row("quit"),
            Self::Leave | Self::Again | Self::Quit => return None,
        })
    }

    /// Does what it stands for in the world. A row with a value goes `step` values on.
    pub fn act(self, step: isize, cx: &mut Context) {
        let Some(bout) = cx.world().minigame() else { return };
        let command = match self {
            Self::Start => MinigameCommand::Start,
            Self::Level => {
                let levels = &cx.game().minigames[bout.minigame].levels;
                MinigameCommand::Level(onward(levels, bout.level, step))
            }
            Self::Speed => MinigameCommand::Pace(onward(&Pace::ALL, bout.pace(), step)),
            Self::Skip => MinigameCommand::Skip,
            Self::GiveUp => MinigameCommand::GiveUp,
            Self::Leave => MinigameCommand::Leave,
            Self::Again => MinigameCommand::Again,
            Self::Quit => return cx.has_quit = true,
            Self::Resume | Self::Guide | Self::Settings | Self::More => return,
        };
        if matches!(self, Self::Skip | Self::Leave) && !bout.is_alone {
            // Before the script goes on, which may ask for music of its own.
            cx.restore_sound();
            cx.input.spend_all();
        } else if self == Self::Again {
            cx.speaker.stop_jingle();
        }
        let _ = cx.answer(Command::Minigame(command));
    }

    /// Lets left and right change its value, if it has one. Right is faster.
    pub fn adjust(self, by: isize, cx: &mut Context) -> bool {
        match self {
            Self::Level => self.act(by, cx),
            Self::Speed => self.act(-by, cx),
            _ => return false,
        }
        cx.sound("cursor");
        true
    }
}

/// The rows of those of `items` that have a use.
pub fn rows(items: &[Item], cx: &Context) -> Vec<Row<Item>> {
    let bout = cx.world().minigame();
    items.iter().filter_map(|item| item.row(bout?, cx)).collect()
}

/// The phase of the mini-game, if one is being played.
pub fn phase(cx: &Context) -> Option<Phase> {
    cx.world().minigame().map(|bout| bout.phase)
}

fn onward<T: Copy + PartialEq>(values: &[T], now: T, step: isize) -> T {
    let at = values.iter().position(|&value| value == now).unwrap_or(0) as isize;
    values[(at + step).rem_euclid(values.len() as isize) as usize]
}

/// A level's own name, or else the interface's word for its key, or else the key.
fn level_name(minigame: &Minigame, cx: &Context) -> Option<String> {
    let level = minigame.level.as_ref()?;
    let stock =
        || cx.look.word_if_any(&format!("minigame.levels.{}", level.key)).map(str::to_owned);
    Some(level.name.clone().or_else(stock).unwrap_or_else(|| level.key.replace('_', " ")))
}

/// The pause menu. No tick reaches the game while it is open.
pub struct Pause(fn(&Context) -> Guide);

impl Pause {
    const ITEMS: &[Item] = &[
        Item::Resume,
        Item::Guide,
        Item::Speed,
        Item::Settings,
        Item::Skip,
        Item::GiveUp,
        Item::Quit,
    ];

    pub fn new(guide: fn(&Context) -> Guide) -> Self {
        Self(guide)
    }
}

impl Screen for Pause {
    type Choice = Item;

    fn model(&self, cx: &Context) -> Model<Item> {
        let rows = rows(Self::ITEMS, cx);
        let can_resume = rows.first().is_some_and(|row| row.refusal.is_none());
        Model::new(word(&cx.look, "paused"), rows).cancellable(can_resume)
    }

    fn is_stale(&self, cx: &Context) -> bool {
        phase(cx) != Some(Phase::Playing)
    }

    fn choose(&mut self, item: Item, cx: &mut Context) -> Next {
        item.act(1, cx);
        match item {
            Item::Resume => Next::Close,
            Item::Guide => Next::open(Card::reminder(self.0(cx), cx)),
            Item::Settings => Next::open(Settings),
            _ => Next::Stay,
        }
    }

    fn adjust(&mut self, item: Item, by: isize, cx: &mut Context) -> bool {
        item.adjust(by, cx)
    }
}
