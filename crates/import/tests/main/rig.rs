//! A small project that a test changes, and the game that it becomes.

use std::collections::BTreeMap;
use std::fs;
use std::sync::Arc;

use serde_json::{Value, json};
use tempfile::TempDir;
use yusha_data::files::{Bundle, Folder, Layered};
use yusha_data::{Care, Diagnostic, GameData, Severity};
use yusha_import::{ImportError, Report, import};
use yusha_rules::{Asking, Command, Prompt, Question, Speech, World};

/// The tile size of every project here, which keeps its pictures small.
pub const TILE: i32 = 8;
/// The first tile of A5, which every map is floored with.
pub const FLOOR: i32 = 1536;

pub struct Project {
    /// The files in `data/`, by their stems.
    pub data: BTreeMap<String, Value>,
    /// Any other files. They replace those of `data`.
    pub files: BTreeMap<String, Vec<u8>>,
}

/// Commands from `[code, indent, parameters...]`.
pub fn list(commands: Value) -> Value {
    let commands = commands.as_array().unwrap().iter().map(|line| line.as_array().unwrap());
    commands
        .map(|line| json!({ "code": line[0], "indent": line[1], "parameters": line[2..] }))
        .collect()
}

/// A page that is talked to and has no picture, with some keys changed.
pub fn page(commands: Value, changes: Value) -> Value {
    let page = json!({ "trigger": 0, "priorityType": 0, "walkAnime": true, "moveSpeed": 4, "list": list(commands) });
    changed(page, changes)
}

pub fn changed(mut row: Value, changes: Value) -> Value {
    row.as_object_mut().unwrap().extend(changes.as_object().unwrap().clone());
    row
}

pub fn skill(id: i32, name: &str, formula: &str) -> Value {
    json!({ "id": id, "name": name, "stypeId": 0, "scope": 1, "occasion": 1, "successRate": 100, "repeats": 1,
        "damage": { "type": 1, "formula": formula, "elementId": 0, "variance": 0 } })
}

/// Five cells by four of floor.
pub fn map() -> Value {
    let data: Vec<i32> = (0..120).map(|at| if at < 20 { FLOOR } else { 0 }).collect();
    json!({ "width": 5, "height": 4, "tilesetId": 1, "data": data, "events": [null] })
}

impl Project {
    pub fn new() -> Self {
        let mut flags = vec![0x600; 8192];
        flags[0] = 0x10;
        let actor = |name| json!({ "name": name, "classId": 1, "initialLevel": 1 });
        let data = json!({
            "System": { "gameTitle": "Trial", "tileSize": TILE, "startMapId": 1, "startX": 1, "startY": 1,
                "partyMembers": [1], "switches": ["", "Gate Open", "嵐", ""], "variables": ["", "Coins", "Where", "", ""],
                "elements": ["", "Blunt", "Fire"], "equipTypes": ["", "Weapon", "Shield"], "weaponTypes": ["", "Sword"],
                "currencyUnit": "G" },
            "Actors": [null, actor("Rin"), actor("Mira")],
            "Classes": [null, { "name": "Scout", "expParams": [30, 20, 30, 30], "params": vec![[0, 50, 60]; 8] }],
            "Skills": [null, skill(1, "Hit", "a.atk * 4 - b.def * 2"), skill(2, "Brace", "0")],
            "Items": [null, { "name": "Herb", "itypeId": 1, "price": 8 }, { "name": "Pass", "itypeId": 2 }],
            "Weapons": [null, { "name": "Blade", "etypeId": 1 }],
            "Armors": [null],
            "Enemies": [null, { "name": "Bat", "params": [400, 0, 30, 10, 1, 1, 1, 1] }],
            "Troops": [null, { "name": "Bats", "members": [{ "enemyId": 1, "x": 400, "y": 300 }] }],
            "States": [null, { "id": 1, "name": "Down" }, { "id": 2, "name": "Poison" }],
            "Animations": [null],
            "Tilesets": [null, { "name": "Town", "flags": flags, "tilesetNames": ["", "", "", "", "Floor", "Things"] }],
            "CommonEvents": [null],
            "MapInfos": [null, { "name": "Village" }, { "name": "洞窟" }],
            "Map001": map(),
            "Map002": map(),
        });
        Self {
            data: data.as_object().unwrap().clone().into_iter().collect(),
            files: BTreeMap::new(),
        }
    }

    /// A project that runs some commands once, as it begins. They belong to event 1.
    pub fn running(commands: Value) -> Self {
        let done = page(
            json!([]),
            json!({ "conditions": { "selfSwitchValid": true, "selfSwitchCh": "D" } }),
        );
        let all = [vec![json!([123, 0, "D", 0])], commands.as_array().unwrap().clone()].concat();
        let mut project = Self::new();
        project.event(1, "Opening", (0, 0), vec![page(all.into(), json!({ "trigger": 3 })), done]);
        project
    }

    pub fn at(&mut self, file: &str) -> &mut Value {
        self.data.get_mut(file).unwrap()
    }

    pub fn push(&mut self, file: &str, row: Value) -> &mut Self {
        self.at(file).as_array_mut().unwrap().push(row);
        self
    }

    pub fn event(
        &mut self,
        map: i32,
        name: &str,
        (x, y): (i32, i32),
        pages: Vec<Value>,
    ) -> &mut Self {
        let events = self.at(&format!("Map{map:03}"))["events"].as_array_mut().unwrap();
        events.push(json!({ "name": name, "x": x, "y": y, "pages": pages }));
        self
    }

    /// Puts a tile on a layer of the first map.
    pub fn paint(&mut self, layer: usize, (x, y): (usize, usize), tile: i32) -> &mut Self {
        self.at("Map001")["data"][layer * 20 + y * 5 + x] = tile.into();
        self
    }

    pub fn file(&mut self, path: &str, bytes: impl Into<Vec<u8>>) -> &mut Self {
        self.files.insert(path.into(), bytes.into());
        self
    }

    /// Writes the project into `project/ROOT` of a new folder.
    pub fn write(&self, root: &str) -> TempDir {
        let folder = tempfile::tempdir().unwrap();
        let data = self
            .data
            .iter()
            .map(|(stem, json)| (format!("data/{stem}.json"), json.to_string().into_bytes()));
        for (path, bytes) in data.chain(self.files.clone()) {
            let path = folder.path().join("project").join(root).join(path);
            fs::create_dir_all(path.parent().unwrap()).unwrap();
            fs::write(path, bytes).unwrap();
        }
        folder
    }

    pub fn refusal(&self) -> ImportError {
        let folder = self.write("");
        let error =
            import(&folder.path().join("project"), &folder.path().join("game")).unwrap_err();
        assert!(!folder.path().join("game").exists());
        error
    }

    #[track_caller]
    pub fn import(&self) -> Imported {
        Imported::from(self.write(""))
    }
}

/// A game that has loaded with no errors.
pub struct Imported {
    folder: TempDir,
    pub report: Report,
    pub game: Arc<GameData>,
    pub warnings: Vec<Diagnostic>,
}

impl Imported {
    #[track_caller]
    pub fn from(folder: TempDir) -> Self {
        let root = folder.path().join("game");
        let report = import(&folder.path().join("project"), &root).unwrap();
        let files =
            Layered { own: Folder::open(&root).unwrap(), stock: Bundle::new(yusha_stock::ASSETS) };
        let loaded = GameData::load_with(files, Care::Decode);
        let errors =
            loaded.diagnostics.iter().filter(|problem| problem.severity == Severity::Error);
        let errors: String = errors.map(|problem| problem.render(false) + "\n").collect();
        let game = loaded.game.unwrap_or_else(|| panic!("{errors}"));
        Self { folder, report, game, warnings: loaded.diagnostics }
    }

    pub fn bytes(&self, path: &str) -> Vec<u8> {
        fs::read(self.folder.path().join("game").join(path))
            .unwrap_or_else(|why| panic!("{path}: {why}"))
    }

    pub fn text(&self, path: &str) -> String {
        String::from_utf8(self.bytes(path)).unwrap()
    }

    /// Checks that a file has some lines in a row, however they are indented.
    #[track_caller]
    pub fn has(&self, path: &str, lines: &str) -> &Self {
        let flat = |text: &str| {
            text.lines().map(|line| format!("\n{}", line.trim())).collect::<String>() + "\n"
        };
        assert!(
            flat(&self.text(path)).contains(&flat(lines)),
            "{lines}\n\nis not in\n\n{}",
            self.text(path)
        );
        self
    }

    /// Checks that a note has some words in its place and some in its message.
    #[track_caller]
    pub fn notes(&self, place: &str, words: &str) -> &Self {
        let notes = &self.report.notes;
        assert!(
            notes.iter().any(|note| note.place.contains(place) && note.message.contains(words)),
            "{notes:#?}"
        );
        self
    }

    pub fn play(&self) -> Play {
        let mut play = Play {
            world: World::new(self.game.clone(), 1, &mut Vec::new()).for_tools(),
            said: Vec::new(),
        };
        play.then(Command::RunOn);
        play
    }
}

pub struct Play {
    pub world: World,
    pub said: Vec<String>,
}

impl Play {
    /// Gives a command, and then reads on and fights until there is something else to decide.
    #[track_caller]
    pub fn then(&mut self, command: impl Into<Command>) -> &mut Self {
        let _ = self.world.apply(&command.into(), &mut Vec::new());
        for _ in 0..500 {
            let next = match self.world.prompt() {
                Prompt::Busy => Command::RunOn,
                Prompt::Battle(_) => Command::Battle(yusha_rules::battle::BattleCommand::Auto(
                    yusha_rules::battle::Tactic::Auto,
                )),
                Prompt::Asking(Asking { message: Some(message), question: Question::Next }) => {
                    if let Speech::Line(line) = &message.speech {
                        self.said.push(line.plain(self.world.game()));
                    }
                    Command::Next
                }
                Prompt::Fault(fault) => panic!("{fault}"),
                _ => return self,
            };
            self.world.apply(&next, &mut Vec::new()).unwrap();
        }
        panic!("the game never rests");
    }

    #[track_caller]
    pub fn walk(&mut self, dir: yusha_data::Dir) -> (i32, i32) {
        self.then(Command::Step(dir)).then(Command::RunOn).at().1
    }

    pub fn at(&self) -> (&str, (i32, i32)) {
        let pos = self.world.field().hero().pos;
        (self.world.game().maps.key(self.world.field().map), (pos.x, pos.y))
    }

    #[track_caller]
    pub fn number(&self, name: &str) -> i32 {
        self.world.story().number(self.world.game().variables.numbers.find(name).unwrap())
    }
}
