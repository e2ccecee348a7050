//! The player's settings, and the file that remembers them.

use std::fmt::Write;

use yusha_audio::Channel;
use yusha_data::GameData;
use yusha_rules::minigame::Pace;

use crate::Storage;
use crate::controls::Bindings;

const FILE: &str = "settings.txt";
/// The value of a setting that is left to the game.
pub const STOCK: &str = "default";

/// How a player likes to play one game.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Preferences {
    pub language: Option<String>,
    /// A skin in `art/windows`, in place of the game's own.
    pub theme: Option<String>,
    pub large_text: bool,
    /// In percent. `None` shows each page at once.
    pub text_speed: Option<u32>,
    /// How fast a battle is played back, in percent.
    pub battle_speed: u32,
    /// How fast everything runs, in percent.
    pub game_speed: u32,
    pub minigame_speed: Pace,
    /// Whether the hero dashes unless the dash button is held.
    pub always_dash: bool,
    /// Whether a first-person view cuts from cell to cell.
    pub instant_steps: bool,
    pub flashes: bool,
    pub shaking: bool,
    /// In percent, by [`Channel`].
    pub volumes: [u8; Channel::ALL.len()],
    pub(crate) bindings: Bindings,
}

impl Default for Preferences {
    fn default() -> Self {
        Self {
            language: None,
            theme: None,
            large_text: false,
            text_speed: Some(100),
            battle_speed: 100,
            game_speed: 100,
            minigame_speed: Pace::Full,
            always_dash: false,
            instant_steps: false,
            flashes: true,
            shaking: true,
            volumes: [100; Channel::ALL.len()],
            bindings: Bindings::default(),
        }
    }
}

/// One line of the settings screen, and of the file.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Setting {
    Language,
    Theme,
    LargeText,
    TextSpeed,
    BattleSpeed,
    GameSpeed,
    MinigameSpeed,
    AlwaysDash,
    InstantSteps,
    Flashes,
    Shaking,
    Volume(Channel),
}

impl Setting {
    /// Each, with its name in the file and in the interface's text, in the screen's order.
    pub const WORDS: [(&str, Self); 15] = [
        ("language", Self::Language),
        ("text_speed", Self::TextSpeed),
        ("battle_speed", Self::BattleSpeed),
        ("always_dash", Self::AlwaysDash),
        ("music", Self::Volume(Channel::Music)),
        ("ambience", Self::Volume(Channel::Ambience)),
        ("jingles", Self::Volume(Channel::Jingle)),
        ("sounds", Self::Volume(Channel::Effect)),
        ("theme", Self::Theme),
        ("large_text", Self::LargeText),
        ("flashes", Self::Flashes),
        ("shaking", Self::Shaking),
        ("game_speed", Self::GameSpeed),
        ("minigame_speed", Self::MinigameSpeed),
        ("instant_steps", Self::InstantSteps),
    ];

    /// The values that it can take in a game, as the file writes them, from the least.
    pub fn values(self, game: &GameData) -> Vec<String> {
        fn all(values: impl IntoIterator<Item: ToString>) -> Vec<String> {
            values.into_iter().map(|value| value.to_string()).collect()
        }
        match self {
            Self::Language => all(game.words.languages()),
            Self::Theme => all([STOCK].into_iter().chain(game.theme.others.iter().map(|o| o.0))),
            Self::TextSpeed => all(["25", "50", "100", "200", "instant"]),
            Self::BattleSpeed => all([50, 75, 100, 150, 200, 400]),
            Self::GameSpeed => all([50, 75, 100, 150, 200]),
            Self::MinigameSpeed => all(Pace::ALL.into_iter().rev().map(Pace::percent)),
            Self::Volume(_) => all((0..=100).step_by(10)),
            _ => all(["off", "on"]),
        }
    }
}

impl Preferences {
    /// A setting's value, as the file writes it.
    pub(crate) fn get(&self, setting: Setting) -> String {
        let switch = |on| if on { "on" } else { "off" }.to_owned();
        match setting {
            Setting::Language => self.language.as_deref().unwrap_or(STOCK).to_owned(),
            Setting::Theme => self.theme.as_deref().unwrap_or(STOCK).to_owned(),
            Setting::LargeText => switch(self.large_text),
            Setting::TextSpeed => self.text_speed.map_or("instant".into(), |n| n.to_string()),
            Setting::BattleSpeed => self.battle_speed.to_string(),
            Setting::GameSpeed => self.game_speed.to_string(),
            Setting::MinigameSpeed => self.minigame_speed.percent().to_string(),
            Setting::AlwaysDash => switch(self.always_dash),
            Setting::InstantSteps => switch(self.instant_steps),
            Setting::Flashes => switch(self.flashes),
            Setting::Shaking => switch(self.shaking),
            Setting::Volume(channel) => self.volumes[channel as usize].to_string(),
        }
    }

    /// Gives a setting one of its [`Setting::values`].
    pub(crate) fn set(&mut self, setting: Setting, value: &str) {
        let (on, number) = (value == "on", value.parse::<u32>().ok());
        let (percent, name) = (number.unwrap_or(100), (value != STOCK).then(|| value.to_owned()));
        match setting {
            Setting::Language => self.language = name,
            Setting::Theme => self.theme = name,
            Setting::LargeText => self.large_text = on,
            Setting::TextSpeed => self.text_speed = number,
            Setting::BattleSpeed => self.battle_speed = percent,
            Setting::GameSpeed => self.game_speed = percent,
            Setting::MinigameSpeed => {
                let fits = |pace: &Pace| pace.percent() == percent as i32;
                self.minigame_speed = Pace::ALL.into_iter().find(fits).unwrap_or_default();
            }
            Setting::AlwaysDash => self.always_dash = on,
            Setting::InstantSteps => self.instant_steps = on,
            Setting::Flashes => self.flashes = on,
            Setting::Shaking => self.shaking = on,
            Setting::Volume(channel) => self.volumes[channel as usize] = percent as u8,
        }
    }

    /// Reads lines of `name = value`. One that makes no sense costs only its own setting.
    pub(crate) fn parse(text: &str, game: &GameData) -> Self {
        let lines = text.trim_start_matches('\u{feff}').lines().filter_map(|l| l.split_once('='));
        let lines: Vec<_> = lines.map(|(name, value)| (name.trim(), value.trim())).collect();
        let value_of = |wanted: &str| lines.iter().find(|line| line.0 == wanted).map(|line| line.1);
        let mut preferences = Self { bindings: Bindings::read(value_of), ..Self::default() };
        for (name, setting) in Setting::WORDS {
            let is_known = |value: &&str| setting.values(game).iter().any(|known| known == value);
            if let Some(value) = value_of(name).filter(is_known) {
                preferences.set(setting, value);
            }
        }
        preferences
    }

    pub(crate) fn to_text(&self) -> String {
        let settings = Setting::WORDS.map(|(name, setting)| (name, self.get(setting)));
        settings.into_iter().chain(self.bindings.lines()).fold(String::new(), |mut text, line| {
            let _ = writeln!(text, "{} = {}", line.0, line.1);
            text
        })
    }

    pub(crate) fn load(storage: &dyn Storage, game: &GameData) -> Self {
        let bytes = storage.read(FILE).ok().flatten().unwrap_or_default();
        Self::parse(&String::from_utf8_lossy(&bytes), game)
    }

    pub(crate) fn store(&self, storage: &mut dyn Storage) -> std::io::Result<()> {
        storage.write(FILE, self.to_text().as_bytes())
    }
}
