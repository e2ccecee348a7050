//! `solve`, on small games with known answers, on random ones and on large ones.

mod brute_force;
mod invention;
mod large;
mod playing;
mod random;
mod roving;
mod sample;
mod traps;
mod unknowns;

use std::sync::Arc;
use std::time::Duration;

use yusha_data::GameData;
use yusha_data::files::{Bundle, Layered};
use yusha_tools::solve::{Options, Report, Verdict, solve};

const LEGEND: &str = "ground grass\n[legend]\n# = rock\n~ = water\nv = ledge\n";

const TABLES: &str = r#"
[items.key]
name = "Key"
key = true
[items.herb]
name = "Herb"
price = 10
[items.gem]
name = "Gem"
price = 40
[enemies.rat]
name = "Rat"
gold = 3
stats = { max_hp = 1 }
[enemies.ghost]
name = "Ghost"
stats = { max_hp = 1 }
drops = [{ item = "gem", chance = 50 }]
[enemies.dummy]
name = "Dummy"
stats = { max_hp = 1 }
[troops.dummy]
enemies = ["dummy"]
[troops.rat]
enemies = ["rat"]
[troops.ghost]
enemies = ["ghost"]
[shops.store]
goods = ["herb"]
[shops.jeweller]
goods = ["gem"]
"#;

/// A game's files. The hero starts at 0,0 of the map `a`.
#[derive(Clone, Debug, Default)]
pub struct Folder {
    settings: String,
    files: Vec<(String, String)>,
}

impl Folder {
    /// `rows` have spaces between them: `.` is grass, `#` rock, `~` water and `v` a ledge.
    pub fn map(self, name: &str, rows: &str, events: &str) -> Self {
        let grid = format!("{LEGEND}[layer]\n{}\n", rows.replace(' ', "\n"));
        self.file(&format!("maps/{name}.map"), &grid).file(&format!("maps/{name}.yusha"), events)
    }

    pub fn file(mut self, path: &str, text: &str) -> Self {
        self.files.push((path.into(), text.into()));
        self
    }

    pub fn settings(self, settings: &str) -> Self {
        Self { settings: settings.into(), ..self }
    }

    pub fn load(&self) -> Arc<GameData> {
        let manifest =
            format!("id = \"test\"\ntitle = \"Test\"\nstart = \"a,0,0\"\n{}", self.settings);
        let own = [("game.toml", &*manifest), ("data/tables.toml", TABLES)];
        let own = own.into_iter().chain(self.files.iter().map(|(path, text)| (&**path, &**text)));
        let loaded = GameData::load(Layered {
            own: own.fold(Bundle::default(), |all, (path, text)| all.with(path, text)),
            stock: Bundle::new(yusha_stock::ASSETS),
        });
        loaded.game.clone().unwrap_or_else(|| panic!("{}", loaded.report()))
    }

    pub fn solve(&self) -> Report {
        solved(&self.load())
    }

    /// Checks the verdict, and that each of `words` is in the report.
    #[track_caller]
    pub fn expect(&self, verdict: Verdict, words: &[&str]) -> Report {
        let report = self.solve();
        let text = report.to_string();
        assert_eq!(report.verdict, verdict, "{text}");
        words.iter().for_each(|word| assert!(text.contains(word), "no `{word}` in:\n{text}"));
        report
    }
}

/// A game of one map.
pub fn one_map(rows: &str, events: &str) -> Folder {
    Folder::default().map("a", rows, events)
}

/// The report on a game, every witness of which has been replayed from its bytes.
pub fn solved(game: &Arc<GameData>) -> Report {
    let report =
        solve(game, &Options { budget: Duration::from_secs(600), ..Options::default() }, &|_| {});
    for witness in &report.witnesses {
        let recording = yusha_rules::Recording::read(game, &witness.recording.to_bytes()).unwrap();
        recording.replay(game).unwrap();
    }
    report
}
