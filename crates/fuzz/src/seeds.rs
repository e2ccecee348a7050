//! What the cases start from: the project's own games, music and reference.

use std::cell::OnceCell;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use yusha_data::GameData;
use yusha_data::files::{Bundle, Files, Folder, Layered};
use yusha_data::script::reference::{self, Entry};

use crate::case::{Case, Tree};

pub struct Seeds {
    /// A small game with a row for every name in the script reference, and one of every key.
    pub workshop: Tree,
    /// The starters and the examples.
    pub games: Vec<Tree>,
    pub sample: Tree,
    pub stock: Tree,
    pub reference: Vec<Entry>,
    /// The folders of the games that `buttons` plays.
    played: Vec<PathBuf>,
    pub presses: usize,
    /// Of the workshop, the sample and `games`, likewise.
    loaded: Vec<OnceCell<Arc<GameData>>>,
}

impl Seeds {
    pub fn gather(played: &[PathBuf], presses: usize) -> Self {
        let starters = tree(&Bundle::new(yusha_stock::STARTER));
        let examples = Path::new(env!("CARGO_MANIFEST_DIR")).join("../../examples");
        let examples = tree(&Folder::open(&examples).expect("the repository has examples"));
        let games: Vec<Tree> = [starters, examples].iter().flat_map(games_in).collect();
        Self {
            workshop: written(include_str!("../seeds/workshop.txt")),
            loaded: vec![OnceCell::new(); games.len() + 2],
            games,
            sample: tree(&Bundle::new(yusha_stock::SAMPLE)),
            stock: tree(&Bundle::new(yusha_stock::ASSETS)),
            reference: reference::entries(),
            played: played.to_vec(),
            presses,
        }
    }

    fn all(&self) -> impl Iterator<Item = &Tree> {
        [&self.workshop, &self.sample].into_iter().chain(&self.games)
    }

    /// The files of any game. The sample is slow to load, and so comes up seldom.
    pub fn any_tree(&self, case: &mut Case) -> Tree {
        match case.below(20) {
            0 => self.sample.clone(),
            1..=6 => self.workshop.clone(),
            _ => case.pick(&self.games).clone(),
        }
    }

    /// Any game, undamaged. The workshop has the most to remember, and so comes up often.
    pub fn any_game(&self, case: &mut Case) -> &Arc<GameData> {
        let index = if case.one_in(2) { 0 } else { case.below(self.loaded.len()) };
        let tree = self.all().nth(index).expect("there is a cell for each game");
        self.loaded[index].get_or_init(|| sound(Case::new(0, None).files(tree)))
    }

    /// The game whose turn it is to have its buttons pressed. It is loaded afresh, so that the
    /// memory of a case is that of one game.
    pub fn played(&self, case: &Case) -> Arc<GameData> {
        match self.played.get(case.number as usize % self.played.len().max(1)) {
            Some(path) => {
                let own = Folder::open(path).expect("--game names a folder");
                sound(Layered { own, stock: Bundle::new(yusha_stock::ASSETS) })
            }
            None => sound(Case::new(0, None).files(&self.sample)),
        }
    }

    /// Some files whose names end so, from any game or the stock set, to borrow words and lines from.
    pub fn texts(&self, case: &mut Case, ending: &str) -> Vec<String> {
        let files = self.all().chain([&self.stock]).flatten();
        let fitting: Vec<_> = files.filter(|(path, _)| path.ends_with(ending)).collect();
        (0..4).map(|_| String::from_utf8_lossy(case.pick(&fitting).1).into_owned()).collect()
    }
}

/// Text files, each opened by a line `=== path`.
pub fn written(text: &str) -> Tree {
    tree(&Bundle::from_text(text))
}

fn tree(files: &dyn Files) -> Tree {
    let read = |path: String| Some((path.clone(), files.read(&path).ok()?.to_vec()));
    files.list().into_iter().filter_map(read).collect()
}

/// The files of each folder that has a `game.toml`.
fn games_in(tree: &Tree) -> impl Iterator<Item = Tree> {
    tree.keys().filter_map(|path| path.strip_suffix("game.toml")).map(|folder| {
        let inside = |(path, bytes): (&String, &Vec<u8>)| {
            Some((path.strip_prefix(folder)?.to_owned(), bytes.clone()))
        };
        tree.iter().filter_map(inside).collect()
    })
}

fn sound(files: impl Files + 'static) -> Arc<GameData> {
    let loaded = GameData::load(files);
    loaded.game.clone().unwrap_or_else(|| panic!("{}", loaded.report()))
}
