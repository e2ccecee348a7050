//! Learns every key by loading our own games, and then made-up ones that fill each table and list
//! found so far, until nothing new is asked for.

use std::fs;

use yusha_data::GameData;
use yusha_data::files::{Bundle, Files, Folder, Layered};
use yusha_data::toml::{Outline, Wanted};

/// Some tables can hold their own kind, without end.
const ROUNDS: usize = 4;

pub fn top(outlines: &[Outline], name: &str) -> usize {
    outlines[0].children.iter().copied().find(|&child| outlines[child].name == name).unwrap()
}

pub fn outlines() -> Vec<Outline> {
    fn load(own: impl Files + 'static, outlines: &mut Vec<Outline>) {
        GameData::outline(Layered { own, stock: Bundle::new(yusha_stock::ASSETS) }, outlines);
    }
    let mut outlines = Vec::new();
    load(Bundle::new(yusha_stock::SAMPLE), &mut outlines);
    for example in fs::read_dir(super::repository().join("examples")).unwrap() {
        let example = example.unwrap().path();
        if example.is_dir() {
            load(Folder::open(&example).unwrap(), &mut outlines);
        }
    }
    for _ in 0..ROUNDS {
        for filler in ["{}", "\"x\"", "1", "[1]"] {
            let probe = Probe { outlines: &outlines, filler };
            let mut game = Bundle::default()
                .with("game.toml", probe.file("game.toml"))
                .with("data/all.toml", probe.file("data"));
            for (path, _) in
                yusha_stock::ASSETS.iter().filter(|asset| asset.0.starts_with("minigames/"))
            {
                game = game.with(path, probe.file("minigames"));
            }
            load(game, &mut outlines);
        }
    }
    outlines
}

/// Writes TOML that reaches every known place.
struct Probe<'a> {
    outlines: &'a [Outline],
    /// The value of a place that takes several types.
    filler: &'a str,
}

impl Probe<'_> {
    fn file(&self, name: &str) -> String {
        let keys = self.outlines[top(self.outlines, name)].children.iter().copied();
        let keys = keys.filter(|&key| self.outlines[key].name != Outline::ANY_KEY);
        keys.filter(|&key| self.is_deep(key)).map(|key| self.pair(key) + "\n").collect()
    }

    /// Whether giving it a value could show more. Some keys are read only if they are there.
    fn is_deep(&self, at: usize) -> bool {
        let wanted = &self.outlines[at].wanted;
        wanted.is_empty()
            || [Wanted::Table, Wanted::List, Wanted::Several].iter().any(|one| wanted.contains(one))
    }

    fn pair(&self, at: usize) -> String {
        format!("{} = {}", self.outlines[at].name.replace(Outline::ANY_KEY, "x"), self.value(at))
    }

    fn value(&self, at: usize) -> String {
        let Outline { wanted, children, .. } = &self.outlines[at];
        let is_item = |&child: &usize| self.outlines[child].name == Outline::ITEM;
        let keys = |at: usize| {
            self.outlines[at].children.iter().copied().filter(move |child| !is_item(child))
        };
        if wanted.is_empty() {
            "{ x = {} }".to_owned()
        } else if wanted.contains(&Wanted::Several) && self.filler != "{}" {
            self.filler.to_owned()
        } else if let Some(item) =
            children.iter().copied().find(is_item).filter(|_| !wanted.contains(&Wanted::Table))
        {
            // In a list of effects, the one key that is there decides which others are read.
            let lone = keys(item).map(|key| format!("{{ {} }}", self.pair(key)));
            format!("[{}]", lone.chain([self.value(item)]).collect::<Vec<_>>().join(", "))
        } else if self.is_deep(at) {
            let pairs: Vec<String> =
                keys(at).filter(|&key| self.is_deep(key)).map(|key| self.pair(key)).collect();
            format!("{{ {} }}", pairs.join(", "))
        } else {
            "1".to_owned()
        }
    }
}
