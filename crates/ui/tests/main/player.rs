//! A stand-in for a person: presses buttons, reads models and takes screenshots.

use std::path::Path;
use std::sync::Arc;

use yusha_data::files::{Bundle, Layered};
use yusha_data::{Button, GameData, Loaded};
use yusha_gfx::Image;
use yusha_rules::Buttons;
use yusha_ui::{Memory, Model, Options, Play};

/// The languages that every screen is photographed in.
pub const LANGUAGES: [&str; 2] = ["en", "ja"];
/// Ticks after which whatever a test waits for is never going to come.
const PATIENCE: usize = 5000;

/// Loads files written as one string, each opened by `=== path`, over the stock set.
#[track_caller]
pub fn load(files: &str) -> Arc<GameData> {
    load_bundle(Bundle::from_text(files))
}

/// Loads a game over the stock set.
#[track_caller]
pub fn load_bundle(own: Bundle) -> Arc<GameData> {
    let loaded = read(own);
    loaded.game.clone().unwrap_or_else(|| panic!("{}", loaded.report()))
}

fn read(own: Bundle) -> Loaded {
    GameData::load(Layered { own, stock: Bundle::new(yusha_stock::ASSETS) })
}

/// Everything that text mode prints for these lines of input, from a new game on.
pub fn transcript(game: &Arc<GameData>, input: &str) -> String {
    let options = Options { at: Some(game.start), ..Options::default() };
    let (mut play, mut output) =
        (Play::new(game.clone(), Box::new(Memory::default()), options), Vec::new());
    yusha_ui::play_as_text(&mut play, input.as_bytes(), &mut output).unwrap();
    String::from_utf8(output).unwrap()
}

pub struct Player {
    pub play: Play,
    pub storage: Memory,
    language: String,
}

impl Player {
    pub fn with(game: &Arc<GameData>, storage: Memory, options: Options) -> Self {
        let language = options.language.clone().unwrap_or_else(|| game.settings.language.clone());
        Self {
            play: Play::new(game.clone(), Box::new(storage.clone()), options),
            storage,
            language,
        }
    }

    /// On the title screen, with these saves.
    pub fn at_title(game: &Arc<GameData>, language: &str, storage: Memory) -> Self {
        Self::with(game, storage, Options { language: Some(language.into()), ..Options::default() })
    }

    /// A few ticks into a new game.
    pub fn start(game: &Arc<GameData>, language: &str) -> Self {
        let options =
            Options { language: Some(language.into()), at: Some(game.start), ..Options::default() };
        let mut player = Self::with(game, Memory::default(), options);
        player.wait(2);
        player
    }

    pub fn hold(&mut self, buttons: impl Into<Buttons>, ticks: usize) -> &mut Self {
        let buttons = buttons.into();
        (0..ticks).for_each(|_| self.play.tick(buttons));
        self
    }

    pub fn wait(&mut self, ticks: usize) -> &mut Self {
        self.hold(Buttons::NONE, ticks)
    }

    /// One tick down and one up.
    pub fn press(&mut self, button: Button) -> &mut Self {
        self.hold(button, 1).wait(1)
    }

    #[track_caller]
    pub fn wait_until(&mut self, has_come: impl Fn(&Play) -> bool) -> &mut Self {
        for _ in 0..PATIENCE {
            if has_come(&self.play) {
                return self;
            }
            self.wait(1);
        }
        panic!("it never came; the screen is {:#?}", self.play.model());
    }

    /// Waits for a screen that has rows, and then long enough to have seen it.
    #[track_caller]
    pub fn wait_for_rows(&mut self) -> &mut Self {
        self.wait_until(|play| play.model().is_some_and(|(model, _)| !model.rows.is_empty()))
            .wait(20)
    }

    /// Lets a page be typed out, and turns it.
    pub fn read_on(&mut self) -> &mut Self {
        self.wait(200).press(Button::Confirm)
    }

    #[track_caller]
    pub fn model(&self) -> Model<()> {
        self.play.model().expect("a screen is open").0
    }

    /// The title and the lines of the top screen.
    #[track_caller]
    pub fn text(&self) -> String {
        let model = self.model();
        [model.title]
            .into_iter()
            .chain(model.lines)
            .collect::<Vec<_>>()
            .join("\n")
            .trim()
            .to_owned()
    }

    #[track_caller]
    pub fn labels(&self) -> Vec<String> {
        self.model().rows.into_iter().map(|row| row.label).collect()
    }

    /// The label of the row with the focus.
    pub fn focused(&self) -> Option<String> {
        let (model, focus) = self.play.model()?;
        model.rows.get(focus).map(|row| row.label.clone())
    }

    /// Moves the focus to a row with the arrows.
    #[track_caller]
    pub fn focus_on(&mut self, index: usize) -> &mut Self {
        self.wait_for_rows();
        for button in [Button::Down, Button::Right] {
            for _ in 0..self.labels().len() {
                if self.play.model().is_some_and(|(_, focus)| focus == index) {
                    return self;
                }
                self.press(button);
            }
        }
        panic!("row {index} of {:?} cannot be reached", self.labels());
    }

    /// Chooses the row with this index, which is the same in every language.
    #[track_caller]
    pub fn pick(&mut self, index: usize) -> &mut Self {
        self.focus_on(index).press(Button::Confirm)
    }

    /// Chooses the row with this label.
    #[track_caller]
    pub fn choose(&mut self, label: &str) -> &mut Self {
        let labels = self.wait_for_rows().labels();
        let index = labels.iter().position(|row| row == label);
        self.pick(index.unwrap_or_else(|| panic!("no `{label}` among {labels:?}")))
    }

    /// Lets real time pass, a sixtieth of a second a frame, with whatever the devices hold.
    pub fn run(&mut self, frames: usize) -> &mut Self {
        (0..frames).for_each(|_| _ = self.play.frame(yusha_ui::TICK));
        self
    }

    /// Strikes a key of the keyboard.
    pub fn key(&mut self, code: &str) -> &mut Self {
        self.play.key_down(code, "");
        self.play.key_up(code);
        self.run(2)
    }

    /// Moves the mouse to a pixel and clicks.
    pub fn click(&mut self, (x, y): (i32, i32)) -> &mut Self {
        self.play.mouse_moved(x, y);
        self.play.mouse_pressed(yusha_ui::MouseButton::Primary);
        self.play.mouse_released();
        self.run(4)
    }

    /// A pixel of the row with this label.
    #[track_caller]
    pub fn place_of(&self, label: &str) -> (i32, i32) {
        let (index, (w, h)) =
            (self.labels().iter().position(|row| row == label), self.play.screen_size());
        let mut pixels = (0..h).step_by(2).flat_map(|y| (0..w).step_by(4).map(move |x| (x, y)));
        let found = pixels.find(|&(x, y)| index.is_some() && self.play.row_at(x, y) == index);
        found.unwrap_or_else(|| panic!("`{label}` of {:?} is not on the screen", self.labels()))
    }

    pub fn position(&self) -> yusha_data::Pos {
        self.play.world().field().hero().pos
    }

    /// A few ticks into a new game, with these lines in the settings file.
    pub fn with_settings(game: &Arc<GameData>, settings: &str) -> Self {
        let mut storage = Memory::default();
        yusha_ui::Storage::write(&mut storage, "settings.txt", settings.as_bytes()).unwrap();
        let mut player =
            Self::with(game, storage, Options { at: Some(game.start), ..Options::default() });
        player.wait(2);
        player
    }

    pub fn frame(&self) -> Image {
        self.play.screenshot()
    }

    /// Compares the screen with `tests/screens/NAME.LANGUAGE.png`. `YUSHA_BLESS=1` writes that file.
    #[track_caller]
    pub fn screenshot(&mut self, name: &str) -> &mut Self {
        let file = format!("{name}.{}.png", self.language);
        let (golden, frame) =
            (Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/screens").join(&file), self.frame());
        if std::fs::read(&golden).is_ok_and(|bytes| Image::decode(&bytes).as_ref() == Ok(&frame)) {
            return self;
        }
        let blessing = std::env::var_os("YUSHA_BLESS").is_some_and(|value| value == "1");
        let path = if blessing {
            golden.clone()
        } else {
            Path::new(env!("CARGO_TARGET_TMPDIR")).join(&file)
        };
        std::fs::write(&path, frame.to_png()).unwrap();
        assert!(
            blessing,
            "{} differs from {}; if it looks right, run again with YUSHA_BLESS=1",
            path.display(),
            golden.display()
        );
        self
    }
}

/// A small meadow with three heroes on it. The hero starts at 10,6, facing an event's cell at 10,7.
/// `files` goes on with `game.toml`, and may then open other files, such as `maps/here.yusha`.
#[track_caller]
pub fn meadow(files: &str) -> Arc<GameData> {
    load_bundle(meadow_files(files))
}

/// The [`meadow`], whether or not it has errors.
pub fn meadow_loaded(files: &str) -> Loaded {
    read(meadow_files(files))
}

fn meadow_files(files: &str) -> Bundle {
    let row = |y| if y == 6 { "..........S.........\n" } else { "....................\n" };
    let rows: String = (0..15).map(row).collect();
    Bundle::from_text(&format!(
        "=== maps/here.map\n[legend]\n. = grass\nS = grass @start\n[layer]\n{rows}\
         === data/meadow.toml\n{HEROES}\n\
         === game.toml\nid = \"test\"\ntitle = \"The Salt Road\"\nstart = \"here\"\n\
         party = {{ heroes = [\"rin\", \"bram\", \"mira\"], gold = 120 }}\n{files}"
    ))
}

const HEROES: &str = r#"
[heroes]
rin = { name = "Rin", sprite = "hero", face = "hero" }
bram = { name = "Bram", sprite = "warrior", face = "warrior" }
mira = { name = "Mira", sprite = "mage", face = "mage" }
[items]
herb = { name = "Herb", icon = "herb" }
letter = { name = "Sealed letter", icon = "letter" }
"#;

/// The meadow, with an elder who runs this script when the hero talks to him.
#[track_caller]
pub fn elder(script: &str) -> Arc<GameData> {
    meadow(&elder_file(script))
}

/// The file of [`elder`], for a game that needs more.
pub fn elder_file(script: &str) -> String {
    let script: String = script.lines().map(|line| format!("    {line}\n")).collect();
    format!(
        "=== maps/here.yusha\nname \"Windy Meadow\"\nevent elder at 10,7\n  sprite elder\n  on talk\n{script}"
    )
}

/// A player who has just talked to the [`elder`].
#[track_caller]
pub fn talk(script: &str, language: &str) -> Player {
    let mut player = Player::start(&elder(script), language);
    player.press(Button::Confirm);
    player
}
