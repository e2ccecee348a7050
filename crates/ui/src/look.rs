//! A game's theme and words, made ready for one screen size and one language.

use std::fmt::Display;
use std::sync::Arc;

use yusha_data::{Art, GameData, Id, Palette, Wording};
use yusha_gfx::{Color, Font, Image, Rect};

use crate::held::Held;
use crate::{Preferences, Row};

/// From a window's edge to its content, across and down.
pub const PADDING: (i32, i32) = (8, 7);
/// From a window to the edge of the screen.
pub const MARGIN: i32 = 4;
/// The side of an icon.
pub const ICON: i32 = 12;
/// The icons that screens use of their own accord, which an export therefore keeps.
pub const ICONS: &[&str] = &[
    "auto", "bag", "clock", "coin", "door", "down", "heal", "potion", "repeat", "shield", "sort",
    "star", "sword", "up", "wing",
];
/// Likewise the effects. A state also has the effect of its own name.
pub const EFFECTS: &[&str] =
    &["buff", "claw", "debuff", "heal", "hit", "poison", "shield", "slash", "smoke", "sparkle"];
/// Room at the left of a row for the cursor's pointer.
pub const POINTER: i32 = 10;
/// The least room between things on one line.
pub const GAP: i32 = 3;

/// Measures and words for screens.
///
/// Every measure is in the interface's own pixels, each of which is [`Look::scale`] pixels of the
/// screen, so that a layout for 320×240 also suits a large screen.
pub struct Look {
    pub game: Arc<GameData>,
    pub palette: Palette,
    pub scale: i32,
    /// The whole screen.
    pub screen: Rect,
    /// The height of a row or a line of text.
    pub line: i32,
    pub language: String,
    /// Whether the player allows flashes of light, and whether shaking.
    pub flashes: bool,
    pub shaking: bool,
    /// Whether steps and turns in first person show no motion.
    pub instant_steps: bool,
    font: Font,
    /// The window skin, already scaled.
    pub(crate) skin: Image,
    /// The skin that a script has asked for.
    pub(crate) window: Option<Id<Art>>,
    wording: Wording,
    pub(crate) held: Held,
}

impl Look {
    /// The look of a game in a language; by default, in the game's own.
    pub fn new(game: Arc<GameData>, language: Option<&str>) -> Self {
        let language = language.map(str::to_owned);
        Self::preferred(game, &Preferences { language, ..Preferences::default() })
    }

    /// The look of a game as a player likes it.
    pub fn preferred(game: Arc<GameData>, preferences: &Preferences) -> Self {
        Self::with_window(game, preferences, None)
    }

    /// The same with another skin than the theme's. The player's own choice still comes first.
    pub(crate) fn with_window(
        game: Arc<GameData>,
        preferences: &Preferences,
        window: Option<Id<Art>>,
    ) -> Self {
        let language = preferences.language.as_ref().unwrap_or(&game.settings.language).clone();
        let game = game.in_language(&language);
        let (theme, settings) = (&game.theme, &game.settings);
        let chosen =
            theme.others.iter().find(|other| preferences.theme.as_deref() == Some(other.0));
        let chosen = chosen.map(|&(_, skin)| skin).or(window).map(|skin| game.assets.image(skin));
        let (font, scale) = match preferences.large_text {
            true => larger(&theme.font, theme.scale),
            false => (theme.font.clone(), theme.scale),
        };
        let plain = || Image::filled(3, 3, theme.palette.window);
        let skin = chosen.clone().or_else(|| theme.window.map(|skin| game.assets.image(skin)));
        Self {
            palette: chosen.as_deref().map_or(theme.palette, Palette::on),
            scale,
            screen: Rect::new(0, 0, settings.screen_width / scale, settings.screen_height / scale),
            line: font.height() + 2,
            flashes: preferences.flashes,
            shaking: preferences.shaking,
            instant_steps: preferences.instant_steps,
            wording: game.words.wording(&language),
            skin: skin.map_or_else(plain, |skin| scaled_skin(&skin, scale)),
            held: Held::new(&game.assets),
            window,
            font,
            language,
            game,
        }
    }

    /// The interface's text for a key.
    pub fn word(&self, key: &str) -> String {
        self.phrase(key, &[])
    }

    /// The interface's text for a key, filled: `phrase("menu.gold", &[("count", &gold)])`.
    pub fn phrase(&self, key: &str, values: &[(&str, &dyn Display)]) -> String {
        let text = self.wording.fill(key, values);
        debug_assert!(text.is_some(), "the stock interface text lacks `{key}`");
        text.unwrap_or_else(|| key.to_owned())
    }

    /// The interface's text for a key that need not exist.
    pub fn word_if_any(&self, key: &str) -> Option<&str> {
        self.wording.get(key)
    }

    /// A sum of money with its unit.
    pub fn gold(&self, amount: impl Display) -> String {
        self.phrase("common.gold", &[("count", &amount)])
    }

    /// How many of an item there are, as a list shows it.
    pub fn count(&self, count: impl Display) -> String {
        self.phrase("common.count", &[("count", &count)])
    }

    /// A number after its name, as text mode says it.
    pub fn figure(&self, name: &str, value: impl Display) -> String {
        self.phrase("common.figure", &[("name", &name), ("value", &value)])
    }

    /// Several things in a row, with the language's comma between them.
    pub fn list(&self, things: impl IntoIterator<Item = String>) -> String {
        things.into_iter().collect::<Vec<_>>().join(&self.word("text.comma"))
    }

    /// Someone's words, as one plain text.
    pub fn speech(&self, speaker: Option<&str>, words: &str) -> String {
        let said = |name| self.phrase("message.speech", &[("speaker", &name), ("words", &words)]);
        speaker.map_or_else(|| words.to_owned(), said)
    }

    /// One of the [`ICONS`]: the stock one, or the game's own of that name.
    pub fn icon(&self, name: &str) -> Option<Id<Art>> {
        debug_assert!(ICONS.contains(&name), "exports would leave out the icon `{name}`");
        self.game.assets.find_art("art/icons", name)
    }

    /// The pixels of a picture.
    pub fn image(&self, art: Id<Art>) -> &Image {
        self.held.image(&self.game.assets, art)
    }

    /// The font of windows.
    pub fn font(&self) -> &Font {
        &self.font
    }

    /// The width of a line of text.
    pub fn width(&self, text: &str) -> i32 {
        self.font().width(text)
    }

    /// The width that a row needs, cursor and all.
    pub fn row_width<C>(&self, row: &Row<C>) -> i32 {
        let icon = if row.icon.is_some() { ICON + GAP } else { 0 };
        let value = if row.value.is_empty() { 0 } else { self.width(&row.value) + 4 * GAP };
        POINTER + icon + self.width(&row.label) + value + GAP
    }

    /// The width that the widest of some rows needs.
    pub fn rows_width<C>(&self, rows: &[Row<C>]) -> i32 {
        rows.iter().map(|row| self.row_width(row)).max().unwrap_or(0)
    }

    /// The height of a window that holds this many lines.
    pub fn window_height(&self, lines: usize) -> i32 {
        lines as i32 * self.line + 2 * PADDING.1
    }

    /// The width of a window that holds content this wide.
    pub fn window_width(&self, content: i32) -> i32 {
        content + 2 * PADDING.0
    }

    /// Where a window's content goes.
    pub fn inside(&self, window: Rect) -> Rect {
        window.inset(PADDING.0, PADDING.1)
    }

    /// The part of the screen that windows use: all but a margin.
    pub fn desk(&self) -> Rect {
        self.screen.inset(MARGIN, MARGIN)
    }

    /// The middle of the desk, for screens of several windows, which should not sprawl.
    pub fn workspace(&self) -> Rect {
        let (desk, em) = (self.desk(), self.font().height());
        desk.centered(desk.w.min(34 * em), desk.h.min(26 * em))
    }

    /// The line of this index within an area.
    pub fn line_in(&self, area: Rect, index: usize) -> Rect {
        Rect { y: area.y + index as i32 * self.line, h: self.line, ..area }
    }

    /// The pale tint of the window that the cursor has.
    pub fn cursor_color(&self) -> Color {
        self.palette.window.mix(Color::WHITE, 190)
    }
}

/// A number of ticks as hours, minutes and seconds.
pub fn clock(ticks: u64) -> String {
    let seconds = ticks / 60;
    format!("{}:{:02}:{:02}", seconds / 3600, seconds / 60 % 60, seconds % 60)
}

/// The next size of text up: a font, and the interface's scale.
fn larger(font: &Font, scale: i32) -> (Font, i32) {
    let (small, large) = (Font::SMALL.height(), Font::LARGE.height());
    let finer = match font.height() {
        height if height < large => font.resized(large).map(|font| (font, scale)),
        height if small * (scale + 1) > height * scale => {
            font.resized(small).map(|font| (font, scale + 1))
        }
        height if height > large => font.resized(height * 4 / 3).map(|font| (font, scale)),
        _ => None,
    };
    finer.unwrap_or_else(|| (font.clone(), scale + 1))
}

/// A skin much larger than the stock one was drawn for the real screen, and stays as it is.
fn scaled_skin(skin: &Image, scale: i32) -> Image {
    const LARGEST_SMALL_SKIN: i32 = 36;
    skin.enlarged(if skin.width().max(skin.height()) <= LARGEST_SMALL_SKIN { scale } else { 1 })
}
