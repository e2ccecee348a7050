//! One try: its dice, and the files that it makes.

use std::collections::BTreeMap;
use std::fs;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use yusha_data::files::{Bundle, Files, Layered};
use yusha_data::{Diagnostic, GameData, Severity};
use yusha_rules::{Rng, Roll};

/// Times that the lines with errors are taken out of a game before it is given up.
const MENDINGS: usize = 6;

/// Files by their paths.
pub type Tree = BTreeMap<String, Vec<u8>>;

pub struct Case {
    pub number: u64,
    rng: Rng,
    keep: Option<PathBuf>,
}

impl Case {
    pub fn new(number: u64, keep: Option<PathBuf>) -> Self {
        Self { number, rng: Rng::new(number, 0), keep }
    }

    /// A number from 0 up to `count`, which is left out unless it is 0.
    pub fn below(&mut self, count: usize) -> usize {
        self.rng.below(Roll::Script, count.max(1) as u32) as usize
    }

    pub fn one_in(&mut self, count: usize) -> bool {
        self.below(count) == 0
    }

    /// From 1 to `most`, and mostly few.
    pub fn few(&mut self, most: usize) -> usize {
        let most = 1 + self.below(most);
        1 + self.below(most)
    }

    pub fn pick<'a, T>(&mut self, among: &'a [T]) -> &'a T {
        &among[self.below(among.len())]
    }

    /// One of these, if there are any.
    pub fn any<T>(&mut self, among: impl IntoIterator<Item = T>) -> Option<T> {
        let mut all: Vec<T> = among.into_iter().collect();
        (!all.is_empty()).then(|| all.swap_remove(self.below(all.len())))
    }

    /// To be called with whatever is about to be read, for those who want to see it.
    pub fn keep(&self, path: &str, bytes: &[u8]) {
        if let Some(folder) = &self.keep {
            write(folder, path, bytes);
        }
    }

    /// The files over the stock set.
    pub fn files(&self, tree: &Tree) -> Arc<dyn Files> {
        let mut own = Bundle::default();
        for (path, bytes) in tree {
            self.keep(path, bytes);
            own = own.with(path, bytes.clone());
        }
        Arc::new(Layered { own, stock: Bundle::new(yusha_stock::ASSETS) })
    }

    /// Loads a game as a careless author would, by deleting each line that is complained of. What
    /// is left is odd but legal, and so reaches the rules and the screens.
    pub fn load(&self, tree: &mut Tree) -> Option<Arc<GameData>> {
        for _ in 0..MENDINGS {
            let loaded = GameData::load(self.files(tree));
            std::hint::black_box(loaded.report());
            if loaded.game.is_some() || !delete_errors(tree, &loaded.diagnostics) {
                return loaded.game;
            }
        }
        None
    }
}

pub fn write(folder: &Path, path: &str, bytes: &[u8]) {
    let path = folder.join(path);
    let made = fs::create_dir_all(path.parent().unwrap_or(folder));
    made.and_then(|()| fs::write(path, bytes)).expect("the folder takes files");
}

/// Gives whether there was any line to delete.
pub fn delete_errors(tree: &mut Tree, problems: &[Diagnostic]) -> bool {
    let mut has_changed = false;
    for (path, bytes) in tree {
        let errors = problems.iter().filter(|problem| problem.severity == Severity::Error);
        let here = errors.filter(|problem| problem.spot.path() == path);
        let bad: Vec<usize> = here.filter_map(|problem| problem.spot.line()).collect();
        if !bad.is_empty() {
            let lines = (1..).zip(bytes.split_inclusive(|&byte| byte == b'\n'));
            let good = lines.filter(|(number, _)| !bad.contains(number));
            *bytes = good.flat_map(|(_, line)| line).copied().collect();
            has_changed = true;
        }
    }
    has_changed
}
