//! How the interface looks and sounds: `[theme]` and `[title_screen]` in `game.toml`.

use std::collections::BTreeMap;

use yusha_gfx::{Color, Font, Image};

use crate::language::{by_language, for_language};
use crate::script::Ink;
use crate::toml::{Fields, Value};
use crate::{Art, Audio, Fonts, Id, Settings};

/// The screen that the stock art is drawn for. The interface grows by whole multiples of it.
const BASE_SCREEN: (i32, i32) = (320, 240);
/// An interface at least this large, once scaled, has room for the large font.
const ROOMY_SCREEN: (i32, i32) = (426, 320);

/// The look of windows and text.
#[derive(Clone, Debug)]
pub struct Theme {
    /// The window skin: a square cut in nine equal parts.
    pub window: Option<Id<Art>>,
    /// The stock skins that a player can choose in its place.
    pub others: Vec<(&'static str, Id<Art>)>,
    /// The font of the language that the game is in.
    pub font: Font,
    pub fonts: Fonts,
    /// How many pixels of the screen make one pixel of windows and text.
    pub scale: i32,
    /// The side of a portrait, in the interface's pixels.
    pub face_size: i32,
    /// Lines of text in a message window.
    pub message_lines: i32,
    pub palette: Palette,
    /// Sounds to play in place of the stock ones of these names.
    pub sounds: BTreeMap<String, Id<Audio>>,
    pub title_screen: TitleScreen,
}

/// The colours of the interface.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Palette {
    /// The middle of the window skin.
    pub window: Color,
    pub text: Color,
    pub shadow: Color,
    /// Captions, and what cannot be chosen.
    pub grey: Color,
    /// Titles and speakers.
    pub accent: Color,
    pub red: Color,
    pub green: Color,
    pub blue: Color,
    pub yellow: Color,
    pub violet: Color,
    pub hp: Color,
    pub mp: Color,
}

/// What the player sees and hears first.
#[derive(Clone, Debug)]
pub struct TitleScreen {
    pub picture: Option<Id<Art>>,
    /// Shown in place of the lettered title.
    pub logo: Option<Id<Art>>,
    /// The logos of languages that have their own, or none.
    pub(crate) logos: BTreeMap<String, Option<Id<Art>>>,
    /// Whether the game's title is lettered over the picture.
    pub lettering: bool,
    /// A line of small print at the bottom.
    pub footer: String,
    pub music: Option<Id<Audio>>,
}

impl Theme {
    /// The names of the skins that every game has.
    pub const STOCK_SKINS: [&str; 3] = ["blue", "parchment", "contrast"];

    pub(crate) fn read(manifest: &Fields, settings: &Settings) -> Self {
        let (loader, theme) = (manifest.loader(), manifest.get("theme").fields());
        let (width, height) = (settings.screen_width, settings.screen_height);
        let fitting_scale = (width / BASE_SCREEN.0).min(height / BASE_SCREEN.1).max(1);
        let scale = theme.get("scale").whole(1..=fitting_scale).unwrap_or(fitting_scale);
        let roomy = width / scale >= ROOMY_SCREEN.0 && height / scale >= ROOMY_SCREEN.1;
        let fonts = Fonts::read(&theme, if roomy { Font::LARGE } else { Font::SMALL });
        let window = theme.get("window").art("art/windows");
        loader.note("theme.window", theme.get("window").spot());
        let window = window.or_else(|| loader.art_if_any("art/windows", "blue"));
        let stock = |name| Some((name, loader.art_if_any("art/windows", name)?));
        let others = Self::STOCK_SKINS.into_iter().filter_map(stock);
        Self {
            window,
            others: others.filter(|&(_, skin)| Some(skin) != window).collect(),
            font: fonts.of(&settings.language).clone(),
            fonts,
            scale,
            face_size: theme.get("face_size").whole(16..=144).unwrap_or(48),
            message_lines: theme.get("message_lines").whole(1..=8).unwrap_or(3),
            palette: Palette::read(&theme.get("colors").fields(), window),
            sounds: theme.get("sounds").entries().filter_map(read_sound).collect(),
            title_screen: TitleScreen::read(&manifest.get("title_screen").fields()),
        }
    }
}

fn read_sound(value: Value) -> Option<(String, Id<Audio>)> {
    let replaced = value.loader.audio("audio/sounds", value.key(), value.spot());
    let sound = value.audio("audio/sounds");
    replaced.and(sound).map(|sound| (value.key().to_owned(), sound))
}

impl Palette {
    /// For dark windows, and for text straight on a scene.
    pub const ON_DARK: Self = Self {
        window: Color::hex(0x20306e),
        text: Color::hex(0xfbf5e4),
        shadow: Color::hex(0x1b1528),
        grey: Color::hex(0xaab3cf),
        accent: Color::hex(0xfde97a),
        red: Color::hex(0xffa896),
        green: Color::hex(0xb4e67a),
        blue: Color::hex(0x8fd8f4),
        yellow: Color::hex(0xfde97a),
        violet: Color::hex(0xeba3ef),
        hp: Color::hex(0x7cc850),
        mp: Color::hex(0x5cb8ec),
    };

    /// For light windows.
    pub const ON_LIGHT: Self = Self {
        window: Color::hex(0xf0d594),
        text: Color::hex(0x40222f),
        shadow: Color::rgba(0x73, 0x40, 0x31, 0x30),
        grey: Color::hex(0x6b5044),
        accent: Color::hex(0x9c2b3c),
        red: Color::hex(0x9c1c1c),
        green: Color::hex(0x1f5c3a),
        blue: Color::hex(0x27509b),
        yellow: Color::hex(0x805000),
        violet: Color::hex(0x6d3b96),
        hp: Color::hex(0x69ab48),
        mp: Color::hex(0x4f9fd3),
    };

    /// The colour that scripts mean by an ink.
    pub fn ink(&self, ink: Ink) -> Color {
        match ink {
            Ink::Plain => self.text,
            Ink::Accent => self.accent,
            Ink::Red => self.red,
            Ink::Green => self.green,
            Ink::Blue => self.blue,
            Ink::Yellow => self.yellow,
            Ink::Violet => self.violet,
            Ink::Grey => self.grey,
        }
    }

    /// The colours that can best be read on a window skin.
    pub fn on(skin: &Image) -> Self {
        let window = skin.color_at(skin.width() / 2, skin.height() / 2).with_alpha(255);
        let is_light = Self::ON_LIGHT.text.contrast(window) > Self::ON_DARK.text.contrast(window);
        Self { window, ..if is_light { Self::ON_LIGHT } else { Self::ON_DARK } }
    }

    fn read(colors: &Fields, window: Option<Id<Art>>) -> Self {
        let on_skin = |skin| Self::on(&colors.loader().assets.borrow().image(skin));
        let base = window.map_or(Self::ON_DARK, on_skin);
        let color = |key, default| {
            let own = read_color(colors.get(key));
            own.inspect(|_| {
                colors.loader().note(format!("theme.colors.{key}"), colors.get(key).spot())
            })
            .unwrap_or(default)
        };
        Self {
            window: base.window,
            text: color("text", base.text),
            shadow: color("shadow", base.shadow),
            grey: color("grey", base.grey),
            accent: color("accent", base.accent),
            red: color("red", base.red),
            green: color("green", base.green),
            blue: color("blue", base.blue),
            yellow: color("yellow", base.yellow),
            violet: color("violet", base.violet),
            hp: color("hp", base.hp),
            mp: color("mp", base.mp),
        }
    }
}

fn read_color(value: Value) -> Option<Color> {
    let text = value.text()?;
    Color::parse(text).or_else(|| {
        value.reject(
            format!("`{text}` is not a colour"),
            "write it like \"#fde97a\": red, green and blue in hexadecimal",
        )
    })
}

impl TitleScreen {
    /// Takes a language's own logo. With none, the title is lettered.
    pub(crate) fn translate(&mut self, language: &str) {
        if let Some(&logo) = for_language(&self.logos, language) {
            (self.logo, self.lettering) =
                (logo, logo.is_none() || self.lettering && self.logo.is_some());
        }
    }

    fn read(fields: &Fields) -> Self {
        let loader = fields.loader();
        let (picture, music) = (fields.get("picture"), fields.get("music"));
        let logo = fields.get("logo").art("art/pictures");
        Self {
            picture: match picture.text() {
                Some("") => None,
                Some(name) => loader.art("art/pictures", name, picture.spot()),
                None => loader.art_if_any("art/pictures", "title"),
            },
            logo,
            logos: by_language(fields.get("logos"), |logo| match logo.text()? {
                "" => Some(None),
                _ => logo.art("art/pictures").map(Some),
            }),
            lettering: fields.get("lettering").flag().unwrap_or(logo.is_none()),
            footer: fields.get("footer").text().unwrap_or_default().to_owned(),
            music: match music.text() {
                Some("") => None,
                Some(name) => loader.audio("audio/music", name, music.spot()),
                None => loader.audio_if_any("audio/music", "title"),
            },
        }
    }
}
